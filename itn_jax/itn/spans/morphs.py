"""Morphs as a network sees them: *spans* of whole letters, each with its units and its marks."""

import bisect
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from itn_jax.languages.language import load
from itn_jax.languages.spelling import Spelling
from itn_jax.text.tokeniser import clean, split_letters
from itn_jax.text.units import CATEGORIES, Morph, Unit

# "lends" is for a morph whose last vowel begins the next: the ா of ஐந்தாம் (fifth).
MARKS = ("english", "bound", "lends")
# Gaps, trigger words and digits are left to the lexicon.
UNITS = tuple(u for u, kind in CATEGORIES.items() if kind.name not in ("gap", "trigger") and u != "written")


class UnitSpan(NamedTuple):
    first: int
    stop: int
    units: tuple[str, ...]
    marks: tuple[str, ...] = ()
    confidence: float | None = None


def letter_offsets(letters: Sequence[str]) -> list[int]:
    return list(itertools.accumulate(map(len, letters), initial=0))


def spans_of(text: str, morphs: Sequence[Morph], language: str) -> Iterator[UnitSpan]:
    """Yields a span for each morph. That of a suffix which is only a lent vowel has no letter."""
    offsets, vowels = letter_offsets(split_letters(text)), load(language).spelling.vowels
    for morph, following in itertools.zip_longest(morphs, morphs[1:]):
        lends = following and following.fused and following.text[:1] in vowels
        lends = lends and not text.startswith(following.text[:1], following.start, following.end)
        first, stop = (bisect.bisect_left(offsets, offset) for offset in (morph.start, morph.end))
        marks = itertools.compress(MARKS, (morph.english, morph.bound, lends))
        yield UnitSpan(first, stop, morph.units, tuple(marks))


def writable_spans(text: str, morphs: Sequence[Morph], language: str) -> list[UnitSpan]:
    """Returns the spans that a network is taught to write."""
    spans = spans_of(text, morphs, language)
    return [span for span in spans if span.first < span.stop and span.units[0] in UNITS]


def morphs_of(letters: Sequence[str], spans: Sequence[UnitSpan], spelling: Spelling) -> Iterator[Morph]:
    """Undoes `spans_of`. A space is no morph, though a network may tag one."""
    spans = [span for span in spans if not "".join(letters[span.first : span.stop]).isspace()]
    offsets, lent = letter_offsets(letters), ""
    for index, (first, stop, units, marks, confidence) in enumerate(spans):
        text = "".join(letters[first:stop])
        yield Morph(
            cast("tuple[Unit, ...]", units),
            offsets[first],
            offsets[stop],
            text if text.isascii() else lent + clean(text),
            english="english" in marks,
            bound="bound" in marks,
            fused=index > 0 and spans[index - 1].stop == first,
            confidence=confidence,
        )
        vowel = spelling.letter_sounds(letters[stop - 1])[1:].removeprefix(spelling.nukta)
        lent = vowel if "lends" in marks and vowel and vowel[0] in spelling.vowels else ""
        if lent and not (index + 1 < len(spans) and spans[index + 1].first == stop):
            # The whole suffix is that vowel: மூணா (is it three?), பத்தே கால் (ten and a quarter).
            unit: Unit = "+link" if lent == spelling.link_vowel else "+suffix"
            yield Morph((unit,), offsets[stop], offsets[stop], lent, fused=True, confidence=confidence)
            lent = ""
