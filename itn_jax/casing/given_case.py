"""Keeping the capitals that text comes with: a recogniser that writes 5 mW knows more than the model."""

import re

from itn_jax.casing import pieces

_SPACING = re.compile(r"(\s+)")


def is_in_capitals(line: str) -> bool:
    """Whether `line` has words and all are in capitals. Symbols, addresses and codes, such as 5th, aside."""
    if line == line.lower():
        return False
    words = (
        piece for piece in pieces.find(line) if piece.isalpha() or pieces.key(piece) == pieces.FOREIGN_KEY
    )
    return {word.isupper() for word in words} == {True}


def keep_capitals(given: str, restored: str) -> str:
    """Returns `restored`, but with each word that has a capital in `given` as it is there.

    A word here is whatever spaces set apart, so "Follow-up" is kept whole.
    """
    if given == given.lower() or is_in_capitals(given):
        return restored
    pairs = zip(_SPACING.split(given), _SPACING.split(restored), strict=True)
    return "".join([new if old == old.lower() else old for old, new in pairs])
