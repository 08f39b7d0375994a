"""Words as lists of morphs: the grain at which the network's and the lexicon's findings are merged."""

import bisect
from collections.abc import Iterable

from itn_jax.itn.scanner import WORD, scan
from itn_jax.languages.lexicon import Lexicon
from itn_jax.semiotics.units import CATEGORIES, WORDS, Morph

Word = list[Morph]
_CONTEXT = frozenset(("measure", "period", "cue", "joiner", "suffix", "gap"))


def group_words(morphs: Iterable[Morph]) -> list[Word]:
    words: list[Word] = []
    for morph in morphs:
        if morph.fused and words:
            words[-1].append(morph)
        else:
            words.append([morph])
    return words


def whole_words(text: str, morphs: list[Morph]) -> list[Word]:
    """Holds the network's morphs to the words of `text`, whatever it emitted.

    A word that is tagged from its middle is dropped, and so is anything in an address or with a digit.
    A word with an untagged end, such as மாதத்தவணை (monthly instalment), keeps that end as another word.
    A number that is a part of a word in any other way is garbled, which leaves its neighbours spoken too.
    """
    if not morphs:
        return []
    spans = [word.span() for word in WORD.finditer(text)]
    words: list[Word] = []
    for word in group_words(morphs):
        first, last = (
            bisect.bisect_left(spans, (offset,)) - 1 for offset in (word[0].start + 1, word[-1].end)
        )
        if first < 0 or word[0].start >= spans[first][1] or word[-1].end > spans[last][1]:
            continue
        start, end = spans[first][0], spans[last][1]
        if any(c.isdigit() or c in "@/_" for c in text[start:end]):
            continue
        is_number = any(CATEGORIES[morph.units[0]] == "number" for morph in word)
        if start < word[0].start or (is_number and word[-1].end < end):
            while words and words[-1][-1].end > start:
                start = min(start, words.pop()[0].start)
            words += [[Morph(("garbled",), start, end)]] * is_number
        elif word[-1].end < end:
            words.append([*word, Morph((WORDS,), word[-1].end, end, text[word[-1].end : end], fused=True)])
        else:
            words.append(word)
    return words


def users_words(text: str, additions: Lexicon | None) -> list[Word]:
    """Returns the words that a user's lexicon lists. They are certain, whatever the network thinks."""
    words = (
        group_words(morph._replace(confidence=1.0) for morph in scan(text, additions)) if additions else []
    )
    return [word for word in words if CATEGORIES[word[0].units[0]] not in ("suffix", "cue", "measure")]


def is_context(word: Word) -> bool:
    """Whether a word can only help to read its neighbours."""
    return all(CATEGORIES[morph.units[0]] in _CONTEXT or morph.units == ("first",) for morph in word)


def touches(words: list[Word], start: int, end: int) -> bool:
    """Whether any of `words`, which are in order, overlaps a span."""
    nearest = bisect.bisect_right(words, start, key=lambda word: word[-1].end)
    return nearest < len(words) and words[nearest][0].start < end


def uncovered(top: list[Word], bottom: list[Word]) -> list[Word]:
    """Returns the words of `bottom` that none of `top` touches."""
    return [word for word in bottom if not touches(top, word[0].start, word[-1].end)] if top else bottom


def overlay(top: list[Word], bottom: list[Word]) -> list[Word]:
    """Returns the words of `top` and those of `bottom` that they leave uncovered, in order."""
    return sorted(top + uncovered(top, bottom), key=lambda word: word[0].start)
