"""The grammar: composes a line's units into entities. Units that no rule accepts stay spoken."""

from collections.abc import Callable, Iterable

from itn_jax.semiotics.entities import Match
from itn_jax.semiotics.grammar.amounts import read_amount, read_currency_first
from itn_jax.semiotics.grammar.clock import read_clock
from itn_jax.semiotics.grammar.dates import read_date, read_year
from itn_jax.semiotics.grammar.digits import read_digit_string, read_label
from itn_jax.semiotics.grammar.sequence import MARGIN, Reading, Sequence
from itn_jax.semiotics.grammar.temporal import read_temporal
from itn_jax.semiotics.units import Morph

_Rule = Callable[[Sequence, int], Reading | None]

# By the category of the first unit. The first rule that reads something wins.
_RULES: dict[str, tuple[_Rule, ...]] = {
    "number": (read_label, read_date, read_clock, read_digit_string, read_year, read_amount),
    "cue": (read_label,),
    "numeric": (read_date, read_digit_string, read_amount),
    "currency": (read_currency_first,),
    "clock": (read_clock,),
    "month": (read_date, read_temporal),
    **dict.fromkeys(("weekday", "daypart", "day", "period", "modifier", "edge"), (read_temporal,)),
}


def compose(morphs: Iterable[Morph], length: int) -> list[Match]:
    """Returns the entities of a line of `length` characters, in order and without overlap."""
    line = Sequence(morphs, length)
    matches: list[Match] = []
    i, last = MARGIN, len(line.units) - MARGIN
    while i < last:
        for rule in _RULES.get(line.categories[i], ()):
            if reading := rule(line, i):
                i = reading.stop
                if reading.match and (not matches or matches[-1].end <= reading.match.start):
                    matches.append(reading.match)
                break
        else:
            i += 1
    return matches
