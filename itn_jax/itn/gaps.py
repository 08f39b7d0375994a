"""Gaps: what the grammar is told of the text between two morphs."""

import re
from collections.abc import Iterable, Iterator

from itn_jax.text.tokeniser import INVISIBLE
from itn_jax.text.units import COMMA, STOP, WORDS, Morph, Unit

_SPACE = re.compile(rf"[ \u00a0\u202f{INVISIBLE}]*+|-")
_COMMA = re.compile(r" ?,[ \u00a0]*")


def with_gaps(text: str, morphs: Iterable[Morph]) -> Iterator[Morph]:
    """Puts a gap wherever more than a space or a hyphen parts two morphs, or follows the last."""
    position, after_filler = 0, False
    for morph in morphs:
        is_filler = morph.units == ("filler",)
        if position < morph.start and not _SPACE.fullmatch(text, position, morph.start):
            gap = _gap(text, position, morph.start)
            # The commas of "forty, um, six" are the um's.
            if gap != COMMA or not (is_filler or after_filler):
                yield Morph((gap,), position, morph.start)
        yield morph
        position, after_filler = morph.end, is_filler
    if _gap(text, position, len(text)) == WORDS:
        yield Morph((WORDS,), position, len(text))


def _gap(text: str, start: int, end: int) -> Unit:
    if _COMMA.fullmatch(text, start, end):
        return COMMA
    space = _SPACE.match(text, start + text.startswith("-", start), end)
    assert space
    return WORDS if space.end() < end and text[space.end()].isalnum() else STOP
