"""What the tagger predicts for each letter: a tag, the units of its morph, and the morph's marks.

A letter is a character with its vowel sign. As in the paper, B begins a morph, I continues it, U is a
morph of one letter, L is the last letter of an entity, and O is everything else:

    ஐ   நூ   று   ␣   ரூ   பா        (500 rupees)
    B    I    I    O   B    L
    5 1C ⋯   ⋯        INR  ⋯

The paper joins tag and unit into one label. Here they are two softmaxes, which spares a factor of four.
"""

import bisect
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from itn_jax.itn.spans.morphs import MARKS, UNITS, letter_offsets, spans_of
from itn_jax.languages.language import load
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE, indices, numbered
from itn_jax.text.tokeniser import split_letters
from itn_jax.text.units import UNJUDGED, Morph

TAGS = "OBILU"
IGNORED = 1 << len(MARKS)  # One more bit of `marks`, which no network predicts: the letter has no loss.
_MORPH = re.compile("U|BI*L?")


def unit_labels(language: str = DEFAULT_LANGUAGE) -> tuple[str, ...]:
    """Returns the labels of a new model: each unit, and each run of units that is one morph."""
    runs = {" ".join(entry.units) for entry in load(language).entries() if len(entry.units) > 1}
    return numbered("labels", language, sorted({*UNITS, *runs}))


def letter_targets(
    text: str,
    morphs: Sequence[Morph],
    entity_ends: Sequence[int],
    labels: Sequence[str],
    language: str = DEFAULT_LANGUAGE,
) -> dict[str, np.ndarray]:
    """Returns `tags`, `units` and `marks` (one bit each) for the letters of `text`."""
    offsets = letter_offsets(split_letters(text))
    tags, units, marks = np.zeros((3, len(offsets) - 1), np.int32)
    ids = indices(tuple(labels))
    for span in spans_of(text, morphs, language):
        if span.units == UNJUDGED:
            marks[span.first : span.stop] = IGNORED
            continue
        marks[span.first : span.stop] = sum(1 << MARKS.index(mark) for mark in span.marks)
        _label(tags, units, _spread(span.units, span.first, span.stop, ids))
    _close(tags, (bisect.bisect_left(offsets, end) - 1 for end in entity_ends))
    return {"tags": tags, "units": units, "marks": marks}


def relabelled(
    targets: Mapping[str, np.ndarray], given: Sequence[str], labels: Sequence[str]
) -> dict[str, np.ndarray]:
    """Returns the targets of a model with `labels`, from those that were made with the labels `given`."""
    tags, units = np.zeros((2, len(targets["tags"])), np.int32)
    ids = indices(tuple(labels))
    for morph in _MORPH.finditer("".join(TAGS[tag] for tag in targets["tags"])):
        label = given[targets["units"][morph.start()]]
        _label(tags, units, _spread(tuple(label.split()), *morph.span(), ids))
    _close(tags, np.flatnonzero(targets["tags"] == TAGS.index("L")))
    return {"tags": tags, "units": units, "marks": targets["marks"]}


def _label(tags: np.ndarray, units: np.ndarray, morphs: Iterable[tuple[int, int, int]]) -> None:
    for label, start, end in morphs:
        units[start:end] = label
        tags[start:end] = TAGS.index("I")
        tags[start] = TAGS.index("B" if end - start > 1 else "U")


def _close(tags: np.ndarray, last_letters: Iterable[int]) -> None:
    for last in last_letters:
        if tags[last] == TAGS.index("I"):
            tags[last] = TAGS.index("L")


def _spread(
    units: tuple[str, ...], first: int, stop: int, ids: dict[str, int]
) -> Iterator[tuple[int, int, int]]:
    """Yields a label and its letters. A run of units that is no label shares the letters out evenly."""
    parts = [" ".join(units)] if " ".join(units) in ids else units
    cuts = [first + (stop - first) * part // len(parts) for part in range(len(parts) + 1)]
    for part, (start, end) in zip(parts, itertools.pairwise(cuts), strict=True):
        if start < end and part in ids:
            yield ids[part], start, end
