"""Written text as people read it: in turns and paragraphs, with its times.

A *phrase* is a written word, or the words that an entity holds together: "we", "paid", "$1.5 million,".
"""

import bisect
import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from itn_jax.files import read_rows
from itn_jax.formats.parts import Joined, Origin
from itn_jax.punctuation.words import ends_sentence
from itn_jax.text import write
from itn_jax.text.doc import LONG_PAUSE, LONGEST_HESITATION
from itn_jax.text.entities import Entity

_SPACE, _SPACE_IN_LINE = re.compile(r"\s"), re.compile(r"[^\S\n]")
# Seconds for a letter, where words share a cue's or a segment's time: usually, and at most.
_USUAL_PACE, _SLOWEST_PACE = 0.07, 0.2
_LONGEST_SHARED = 7.0  # Seconds that words may share, however few they are.
_YIELDING_PAUSE = 0.5  # Seconds in which another channel can have the floor.
# A paragraph that has so many characters ends at a sentence's end with a pause of so many seconds.
_PARAGRAPH_ENDS = ((0, LONG_PAUSE), (300, 0.7), (600, 0.0))
_UNMARKED_PARAGRAPH_ENDS = ((0, LONGEST_HESITATION), (1200, 0.3), (2400, 0.0))  # The same, without marks.


class TimedPhrase(NamedTuple):
    text: str
    start: float  # In seconds; 0 if its turn is not timed.
    end: float
    entities: tuple[Entity, ...] = ()  # Their written offsets count from the start of `text`.


class Turn(NamedTuple):
    """What one speaker says until another speaks."""

    origin: Origin
    phrases: list[TimedPhrase]
    is_timed: bool
    speaker: str = ""  # The name to show.


@functools.cache
def break_words(role: str) -> frozenset[str]:
    """Returns the words that breaks.tsv lists under `role`."""
    rows = read_rows(Path(__file__).with_name("breaks.tsv"))
    return frozenset(word for _, (name, listed) in rows if name == role for word in listed.split())


def turn_of(stretch: Joined) -> Turn:
    """Returns the phrases of one doc."""
    clock, space = _Clock(stretch), _SPACE_IN_LINE if stretch.doc.holds_breaks else _SPACE
    phrases = [
        TimedPhrase(space.sub(" ", text), *clock.times(start, end), entities)
        for text, start, end, entities in write.phrases(stretch.doc)
    ]
    return Turn(stretch.origin, phrases, clock.is_timed)


def in_order(passages: Sequence[Turn]) -> list[Turn]:
    """Returns the turns that `passages` make as they were heard, a recording at a time, with their names."""
    recordings: dict[str, list[Turn]] = {}
    for passage in passages:
        if passage.phrases:
            recordings.setdefault(passage.origin.recording, []).append(passage)
    turns: list[Turn] = []
    for own in recordings.values():
        has_channels = len({passage.origin.channel for passage in own}) > 1
        own = list(_all_timed(own)) if any(passage.is_timed for passage in own) else own
        if has_channels and own[0].is_timed:
            own = sorted(
                (u for passage in own for u in _utterances(passage)), key=lambda u: u.phrases[0].start
            )
        for origin, phrases, is_timed, _ in own:
            if (
                turns
                and is_timed
                and turns[-1].origin == origin
                and turns[-1].phrases[-1].start <= phrases[0].start
            ):
                turns[-1].phrases.extend(phrases)
            else:
                turns.append(Turn(origin, list(phrases), is_timed, _name(origin, has_channels)))
    return turns


def paragraphs(turn: Turn) -> Iterator[list[TimedPhrase]]:
    paragraph, length = [turn.phrases[0]], 0
    for last, phrase in itertools.pairwise(turn.phrases):
        length += len(last.text) + 1
        ends = _PARAGRAPH_ENDS if ends_sentence(last.text) else _UNMARKED_PARAGRAPH_ENDS
        if any(length >= least and max(phrase.start - last.end, 0) >= pause for least, pause in ends):
            yield paragraph
            paragraph, length = [], 0
        paragraph.append(phrase)
    yield paragraph


def _all_timed(passages: list[Turn]) -> Iterator[Turn]:
    """A passage that a recogniser could not align follows the one before."""
    time = 0.0
    for passage in passages:
        if not passage.is_timed:
            passage = Turn(passage.origin, [p._replace(start=time, end=time) for p in passage.phrases], True)
        time = passage.phrases[-1].end
        yield passage


def _utterances(passage: Turn) -> Iterator[Turn]:
    """Cuts a passage wherever another channel's words may stand in a transcript."""
    phrases = passage.phrases
    cuts = [
        index
        for index, (last, phrase) in enumerate(itertools.pairwise(phrases), 1)
        if ends_sentence(last.text) or phrase.start - last.end >= _YIELDING_PAUSE
    ]
    return (passage._replace(phrases=phrases[a:b]) for a, b in itertools.pairwise([0, *cuts, len(phrases)]))


def _name(origin: Origin, has_channels: bool) -> str:
    kind, name = ("Speaker", origin.speaker) if origin.speaker else ("Channel", origin.channel * has_channels)
    return f"{kind} {name}" if name.isdecimal() else " ".join(name.split())


class _Span(NamedTuple):
    first: int  # Offsets into a passage's text.
    stop: int
    start: float
    end: float


class _Clock:
    """When each character of a passage was said. Words that share a time share it by their letters."""

    def __init__(self, stretch: Joined) -> None:
        parts = stretch.parts
        runs = [
            list(run)
            for _, run in itertools.groupby(
                range(len(parts)), lambda n: (parts[n].start_time, parts[n].end_time)
            )
        ]
        self.is_timed = any(part.start_time is not None for part in parts)
        self._spans: list[_Span] = []
        if self.is_timed:
            for run, following in itertools.zip_longest(runs, runs[1:]):
                first, part = stretch.doc.offsets[run[0]], parts[run[0]]
                stop = stretch.doc.offsets[run[-1]] + len(parts[run[-1]].text)
                start, end, usual = part.start_time, part.end_time, (stop - first) * _USUAL_PACE
                limit = parts[following[0]].start_time if following else None
                if start is None:
                    start = self._spans[-1].end if self._spans else max((limit or 0) - usual, 0)
                end = start + usual if end is None else end
                end = min(end, start + max((stop - first) * _SLOWEST_PACE, _LONGEST_SHARED))
                self._spans.append(
                    _Span(first, stop, start, max(end if limit is None else min(end, limit), start))
                )
        self._firsts = [span.first for span in self._spans]

    def times(self, first: int, stop: int) -> tuple[float, float]:
        if not self.is_timed:
            return 0.0, 0.0
        start = self._at(bisect.bisect_right(self._firsts, first) - 1, first)
        return start, max(self._at(bisect.bisect_left(self._firsts, stop) - 1, stop), start)

    def _at(self, index: int, offset: int) -> float:
        first, stop, start, end = self._spans[max(index, 0)]
        if offset >= stop or offset <= first:
            return end if offset >= stop else start
        return start + (end - start) * (offset - first) / (stop - first)
