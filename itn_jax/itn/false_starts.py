"""A numeral that is cut off and begun again is one word: "twen twenty", இருப இருபது (twenty)."""

import re
from collections.abc import Sequence

from itn_jax.text.tokeniser import SENTENCE_ENDS, split_letters
from itn_jax.text.units import UNJUDGED, Morph

_SHORTEST = 3  # Characters. "On one" and நா நாலு (I, four) are two words.
_LONGEST = 16
_WORD_BEFORE = re.compile(rf"(?<!\S)(\S{{{_SHORTEST},{_LONGEST}}}?)(?:-|,)? \Z")


def with_false_starts(text: str, morphs: Sequence[Morph]) -> list[Morph]:
    """Has each numeral take in the start of itself that stands before it, unless that is a known word."""
    kept: list[Morph] = []
    for morph in morphs:
        if morph.category.name == "number" and (start := _false_start(text, morph.start)) is not None:
            own = [other for other in kept[-_SHORTEST:] if other.end > start]
            if all(other.confidence is not None or other.units == UNJUDGED for other in own):
                del kept[len(kept) - len(own) :]
                morph = morph._replace(start=start)
        kept.append(morph)
    return kept


def _false_start(text: str, start: int) -> int | None:
    # Most words begin like none of those just before them.
    if text.rfind(text[start : start + _SHORTEST - 1], max(start - _LONGEST - 2, 0), start) < 0:
        return None
    found = _WORD_BEFORE.search(text, max(start - _LONGEST - 2, 0), start)
    if not found or not text.startswith(found[1], start) or len(split_letters(found[1])) < 2:
        return None
    is_cut = text[start + len(found[1]) : start + len(found[1]) + 1].strip(f" ,{SENTENCE_ENDS}")
    return found.start() if is_cut and not found[1][0].isdigit() else None
