"""Keeping the capitals that text comes with: a recogniser that writes 5 mW knows more than the model."""

import re
from collections.abc import Callable

import regex

from itn_jax.casing import pieces
from itn_jax.casing.sentences import listed_words

_SENTENCE_BREAK = re.compile(r"[.?!…:\"“]")
Told = Callable[[str], object]
_SPACING = re.compile(r"(\s+)")
_LABEL = re.compile(
    r"\([^()]{1,40}\)|\[[^\[\]]{1,40}\]|^[\s>-]*[A-Z][a-z]\w*(?: \w+)?:(?=\s+\S)"
)  # (sighs), Ann:
_WORD = regex.compile(r"(?<![\w'’-])\p{L}[\p{L}'’-]*+(?![\w@])")
_CAPITAL = regex.compile(r"(?<!\\)\p{Lu}")  # Not that of a subtitle's line break, \N.
_INNER_CAPITAL = regex.compile(r"(?<!\\)\w\p{Lu}|\p{Lu}\d")


def is_in_capitals(line: str) -> bool:
    """Whether the words of `line` are in capitals. Symbols, labels, addresses and codes, such as 5th, aside.

    A few may not be ("McDONALD"), if a small word such as THE shows that capitals mean nothing here.
    """
    if line == line.lower():
        return False
    found = pieces.find(_LABEL.sub(" ", line))
    words = [piece for piece in found if piece.isalpha() or pieces.key(piece) == pieces.FOREIGN_KEY]
    capitals = [word.lower() for word in words if word.isupper()]
    is_shouted = not listed_words("minor", "nameless").isdisjoint(word for word in capitals if len(word) > 2)
    return bool(words) and len(capitals) >= len(words) * (0.75 if is_shouted else 1)


def is_in_title_case(line: str) -> bool:
    """Whether the words of `line` have capitals for being words: "Send The Report To Me".

    "Rose and Grace" may be names. So a small word must have a capital too, or else four words in a row.
    """
    sentences = [_WORD.findall(sentence) for sentence in _SENTENCE_BREAK.split(line)]
    words = [word for sentence in sentences for word in sentence]
    lower = [word for word in words if word.islower()]
    if not listed_words("minor").issuperset(lower):
        return False
    inner = [
        word.lower()
        for sentence in sentences
        for word in sentence[1:]
        if word[1:].islower() and word[0].isupper()
    ]
    return (len(inner) >= 3 and not lower) or not listed_words("minor", "nameless").isdisjoint(inner)


def told_by(line: str) -> Told | None:
    """Returns what shows that a word of `line` has a capital of its own, or None if none can have.

    In Title Case a first capital says nothing, but those of NASA and McAllister do.
    """
    if line == line.lower() or is_in_capitals(line):
        return None
    return _INNER_CAPITAL.search if is_in_title_case(line) else _CAPITAL.search


def keep_capitals(given: str, restored: str, is_told: Told | None) -> str:
    """Returns `restored`, but with each word whose case `given` tells as it is there.

    A word here is whatever spaces set apart, so "Follow-up" is kept whole.
    """
    if is_told is None:
        return restored
    pairs = zip(_SPACING.split(given), _SPACING.split(restored), strict=True)
    return "".join([old if is_told(old) else new for old, new in pairs])
