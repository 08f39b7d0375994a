"""The speech that several copies stand for: the words of the fullest, with the times of the finest."""

import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.formats.copies import MARKS, match_runs
from itn_jax.formats.parts import Origin, Part
from itn_jax.formats.recognisers.pieces import Copy, track_order


class _Source(NamedTuple):
    """The parts of one copy in which a word stands."""

    copy: Copy
    first: int
    last: int

    @property
    def parts(self) -> list[Part]:
        return self.copy.parts[self.first : self.last + 1]


def spoken_parts(copies: Sequence[Copy], *, apart: bool) -> list[Part]:
    """Returns a part for each word. With `apart`, each text is a turn of its own unless there are times."""
    deciding = [copy for copy in copies if copy.may_decide]
    if not deciding:
        return []
    apart = apart and not any(copy.is_timed for copy in deciding)
    parts: list[Part] = []
    last_timed: _Source | None = None
    for word, sources in _words(deciding):
        last = parts[-1] if parts else Part("")
        if not sources:  # It is all signs.
            parts.append(Part(word, " ", origin=last.origin))
            continue
        part = Part(word, " ", origin=_origin(sources, apart))
        timed = next((source for source in sources if source.copy.is_timed), None)
        if timed and timed == last_timed:
            part = last._replace(text=word, origin=part.origin)
        elif timed:
            part = _with_times(
                part, timed, last if last_timed and last_timed.copy is not timed.copy else None
            )
        parts.append(part)
        last_timed = timed
    if any(
        copy.is_timed for copy in deciding
    ):  # So that each track's words stand together, as they do in the copies.
        parts.sort(key=track_order)
    return parts


def _words(copies: Sequence[Copy]) -> Iterator[tuple[str, list[_Source]]]:
    """Yields each word of the fullest copy, and where the copies have it, from the finest on."""
    fullest = max(copies, key=_fullness)
    finest_first = sorted(
        copies, key=lambda copy: (not copy.is_words, len(copy.spelled.keys) / len(copy.parts))
    )
    matches = [(copy, match_runs(fullest.spelled.keys, copy.spelled.keys)) for copy in finest_first]
    for offset, word in fullest.doc.words:
        runs, sources = fullest.spelled.touched(offset, offset + len(word)), []
        for copy, places in matches:
            if found := [places[run] for run in runs if run in places]:
                first = bisect.bisect(copy.doc.offsets, copy.spelled.starts[found[0]]) - 1
                last = bisect.bisect_left(copy.doc.offsets, copy.spelled.ends[found[-1]]) - 1
                sources.append(_Source(copy, first, last))
        yield word, sources


def _fullness(copy: Copy) -> tuple[bool, int, bool]:
    text = copy.spelled.text
    return copy.leads, sum(map(len, copy.spelled.keys)) + sum(map(text.count, MARKS)), text != text.lower()


def _origin(sources: list[_Source], apart: bool) -> Origin:
    origins = [source.copy.parts[source.first].origin for source in sources]
    texts = [source.first for source in sources if apart and not source.copy.is_words]
    return Origin(
        origins[0].recording,
        next((origin.channel for origin in origins if origin.channel), ""),
        next((origin.speaker for origin in origins if origin.speaker), ""),
        texts[0] if texts else max(origin.turn for origin in origins),
        identifiers=origins[0].identifiers,
    )


def _with_times(part: Part, source: _Source, last: Part | None) -> Part:
    """`last` is the word before, if another copy gave its times: a segment may start before that word."""
    own = source.parts
    start, end = own[0].start_time, own[-1].end_time
    if (
        last
        and start is not None
        and last.start_time is not None
        and end is not None
        and end >= last.start_time
    ):
        start = max(start, min(last.end_time or last.start_time, end))
    confidences = [p.confidence for p in own if p.confidence is not None and source.copy.is_words]
    return Part(part.text, " ", start, end, min(confidences, default=None), part.origin, own[0].longest_pause)
