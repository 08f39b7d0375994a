"""From passages of words to rows of subwords.

A *window* is a stretch of one passage. It reads `<s> words </s>`, with "..." at an end where the passage
goes on. Windows lie end to end in a row, and do not see each other. A word is scored at its last subword.
"""

import bisect
import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from itn_jax.networks.xlmr.network import PAD
from itn_jax.punctuation.features import Passage
from itn_jax.punctuation.words import TAG, Mark

if TYPE_CHECKING:
    import tokenizers

_START, _END = 0, 2  # <s> and </s>
_FRAME = 4  # Subwords of a window that are not its words', at most.
_LONGEST_WORD = 10  # Subwords. A longer word loses its middle.


class Window(NamedTuple):
    ids: list[int]
    words: range  # Those of the passage that this window scores.
    places: list[int]  # Where in `ids` each of those is scored.


class Cutter:
    def __init__(self, tokenizer: "tokenizers.Tokenizer") -> None:
        self._tokenizer = tokenizer
        self._subwords = functools.lru_cache(maxsize=1 << 16)(self._encode)
        self._cut = self._encode(" ...")[-1:]
        self._marks = {mark: self._encode(" a" + mark.text)[1:] for mark in Mark}

    def first(self, passage: Passage, length: int) -> Window:
        """Returns as much of the start of a passage as fits in `length` subwords, all of it scored."""
        words = range(bisect.bisect(self._starts(passage), length - _FRAME, lo=1) - 1)
        return self._window(passage, words, words)

    def windows(self, passage: Passage, length: int) -> Iterator[Window]:
        """Yields windows that score each word once, with an eighth of `length` to spare at each cut."""
        starts, count = self._starts(passage), len(passage.keys)
        margin, done = length // 8, 0
        while done < count:
            first = bisect.bisect_left(starts, starts[done] - margin)
            stop = bisect.bisect(starts, starts[first] + length - _FRAME) - 1
            scored = count if stop == count else bisect.bisect(starts, starts[stop] - margin) - 1
            yield self._window(passage, range(first, stop), range(done, scored))
            done = scored

    def _starts(self, passage: Passage) -> list[int]:
        """Returns how many subwords come before each word, and then how many there are."""
        pairs = zip(passage.keys, passage.marks, strict=True)
        return [0, *itertools.accumulate(len(self._word(key)) + len(self._marks[m]) for key, m in pairs)]

    def _window(self, passage: Passage, read: range, scored: range) -> Window:
        ids, places = [_START], []
        if read.start > 0 or not passage.opens:
            ids += self._cut
        for index in read:
            ids += self._word(passage.keys[index])
            if index in scored:
                places.append(len(ids) - 1)
            ids += self._marks[passage.marks[index]]
        if read.stop < len(passage.keys) or not passage.closes:
            ids += self._cut
        return Window([*ids, _END], scored, places)

    def _word(self, key: str) -> list[int]:
        return self._subwords(" *" if key == TAG else f" {key}") or self._cut

    def _encode(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(text.encode(errors="replace").decode(), add_special_tokens=False).ids
        return ids if len(ids) <= _LONGEST_WORD else ids[: _LONGEST_WORD // 2] + ids[-_LONGEST_WORD // 2 :]


def pack(windows: Iterable[Window], length: int) -> Iterator[list[Window]]:
    """Groups windows into rows, in their order."""
    row: list[Window] = []
    room = length
    for window in windows:
        if len(window.ids) > room:
            yield row
            row, room = [], length
        row.append(window)
        room -= len(window.ids)
    if row:
        yield row


def lay_out(row: Sequence[Window], length: int) -> tuple[np.ndarray, np.ndarray, list[int]]:
    """Returns a row's ids and segments, both [length], and where its words are scored."""
    ids, segments = np.full(length, PAD, np.int32), np.zeros(length, np.int32)
    start, places = 0, []
    for number, window in enumerate(row, 1):
        stop = start + len(window.ids)
        ids[start:stop], segments[start:stop] = window.ids, number
        places += [start + place for place in window.places]
        start = stop
    return ids, segments, places
