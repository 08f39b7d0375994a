"""Keeping the capitals that text comes with: a recogniser that writes 5 mW knows more than the model."""

import re

import regex

from itn_jax.casing import pieces
from itn_jax.casing.sentences import listed_words, split_sentences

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
    sentences = [_WORD.findall(sentence) for sentence in split_sentences(line)]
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


def keep_capitals(given: str, restored: str) -> str:
    """Returns `restored`, but with each word that has a capital in `given` as it is there.

    A word here is whatever spaces set apart, so "Follow-up" is kept whole. In Title Case a first capital
    says nothing, but those of NASA and McAllister do.
    """
    if given == given.lower() or is_in_capitals(given):
        return restored
    is_told = _INNER_CAPITAL.search if is_in_title_case(given) else _CAPITAL.search
    pairs = zip(_SPACING.split(given), _SPACING.split(restored), strict=True)
    return "".join([old if is_told(old) else new for old, new in pairs])
