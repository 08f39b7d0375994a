"""Words as lists of morphs: the grain at which the network's and the lexicon's findings are merged."""

import bisect
from collections.abc import Iterable

from itn_jax.itn.finder import LexiconFinder
from itn_jax.itn.scanner import Scanner
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span
from itn_jax.text.tokeniser import FORM
from itn_jax.text.units import WORDS, Morph

Morphs = list[Morph]


def group_words(morphs: Iterable[Morph]) -> list[Morphs]:
    words: list[Morphs] = []
    for morph in morphs:
        if morph.fused and words:
            words[-1].append(morph)
        else:
            words.append([morph])
    return words


def whole_words(text: str, morphs: list[Morph]) -> list[Morphs]:
    """Holds the network's morphs to the words of `text`, whatever it emitted.

    A word that is tagged from its middle is dropped, and so is anything in an address or with a digit.
    A word with an untagged end, such as மாதத்தவணை (monthly instalment), keeps that end as another word.
    A number that is a part of a word in any other way is garbled, which leaves its neighbours spoken too.
    """
    if not morphs:
        return []
    spans = [word.span() for word in FORM.finditer(text)]
    words: list[Morphs] = []
    for word in group_words(morphs):
        first, last = (
            bisect.bisect_left(spans, (offset,)) - 1 for offset in (word[0].start + 1, word[-1].end)
        )
        if first < 0 or word[0].start >= spans[first][1] or word[-1].end > spans[last][1]:
            continue
        start, end = spans[first][0], spans[last][1]
        if any(c.isdigit() or c in "@/_" for c in text[start:end]):
            continue
        is_number = any(morph.category.name == "number" for morph in word)
        if start < word[0].start or (is_number and word[-1].end < end):
            while words and words[-1][-1].end > start:
                start = min(start, words.pop()[0].start)
            if is_number:
                words.append([Morph(("garbled",), start, end)])
        elif word[-1].end < end:
            words.append([*word, Morph((WORDS,), word[-1].end, end, text[word[-1].end : end], fused=True)])
        else:
            words.append(word)
    return words


def users_words(text: str, additions: Scanner | None) -> list[Morphs]:
    """Returns the words that a user's lexicon lists. They are certain, whatever the network thinks."""
    morphs = additions.scan(Doc(text), homographs=False) if additions else []
    words = group_words(morph._replace(confidence=1.0) for morph in morphs)
    # A word that is listed as no entity is a gap.
    return [w for w in words if not is_figure(w) and (not w[0].category.is_context or w[0].units == (WORDS,))]


def with_users_words(text: str, spans: list[Span], rules: LexiconFinder) -> list[Span]:
    """Where a user's lexicon has a word, the rules read the whole entity, in place of a network."""
    if not (theirs := users_words(text, rules.users_scanner)):
        return spans
    taken = [m._replace(confidence=1.0) for m in rules.read(text) if touches(theirs, m.start, m.end)]

    def is_free(other: Span) -> bool:
        nearest = bisect.bisect_right(taken, other.start, key=lambda span: span.end)
        return nearest == len(taken) or other.end <= taken[nearest].start

    return sorted([*taken, *filter(is_free, spans)], key=lambda span: span.start)


def is_figure(word: Morphs) -> bool:
    """Whether the input has the word in digits, or it is the sign of a currency. No network reads those."""
    return word[0].units == ("written",) or not word[0].text[:1].isalpha()


def is_context(word: Morphs) -> bool:
    """Whether a word can only help to read its neighbours."""
    return all(m.category.is_context or m.category.name == "period" or m.units == ("first",) for m in word)


def touches(words: list[Morphs], start: int, end: int) -> bool:
    """Whether any of `words`, which are in order, overlaps a span."""
    nearest = bisect.bisect_right(words, start, key=lambda word: word[-1].end)
    return nearest < len(words) and words[nearest][0].start < end


def uncovered(top: list[Morphs], bottom: list[Morphs]) -> list[Morphs]:
    """Returns the words of `bottom` that none of `top` touches."""
    return [word for word in bottom if not touches(top, word[0].start, word[-1].end)] if top else bottom


def overlay(top: list[Morphs], bottom: list[Morphs]) -> list[Morphs]:
    """Returns the words of `top` and those of `bottom` that they leave uncovered, in order."""
    return sorted(top + uncovered(top, bottom), key=lambda word: word[0].start)
