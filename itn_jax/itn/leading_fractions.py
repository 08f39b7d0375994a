"""A fraction that is said before its number is one morph with it: Hindi's साढ़े तीन (half more, three) is 3½.

The grammar then reads it as it does "three and a half". With no number after it, the number is one:
सवा लाख (a quarter more, lakh) is 1¼ lakh.
"""

from collections.abc import Sequence

from itn_jax.text.units import BELOW_HUNDRED, LEADING_FRACTIONS, Morph, Unit, number_units


def with_leading_fractions(text: str, morphs: Sequence[Morph]) -> list[Morph]:
    joined: list[Morph] = []
    for morph in morphs:
        lead = joined[-1] if joined and joined[-1].units[0] in LEADING_FRACTIONS else None
        if lead and not text[lead.end : morph.start].strip(" -") and (whole := _whole(morph)):
            rated = (one.confidence for one in (lead, morph) if one.confidence is not None)
            joined[-1] = Morph(
                _units(lead, whole), lead.start, morph.end, text[lead.start : morph.end], fused=lead.fused
            )._replace(confidence=min(rated, default=None))
        else:
            joined.append(morph)
    return [_alone(morph) if morph.units[0] in LEADING_FRACTIONS else morph for morph in joined]


def _whole(morph: Morph) -> int:
    """Returns the number from 1 to 99 that a morph is, or 0."""
    if morph.units == ("written",):
        return int(morph.text) if morph.text.isdigit() and len(morph.text) <= 2 else 0
    is_small = all(unit in BELOW_HUNDRED for unit in morph.units)
    return sum(BELOW_HUNDRED[unit] for unit in morph.units) if is_small else 0


def _units(lead: Morph, whole: int) -> tuple[Unit, ...]:
    step, fraction = LEADING_FRACTIONS[lead.units[0]]
    return (*number_units(whole + step), "and", fraction) if whole + step else (fraction,)


def _alone(lead: Morph) -> Morph:
    """One and a half has a word of its own, so "half more" has lost its number, and the rest stays spoken."""
    return lead._replace(units=("garbled",) if lead.units == ("half-more",) else _units(lead, 1))
