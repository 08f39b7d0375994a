"""What every format is read into.

A *part* is a piece of text with a place of its own in the file: a line, a cell, a timed word, a word of a
subtitle. Parts that run on are the sources of one `Doc`, which is normalized as one line.
"""

import datetime
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from itn_jax.text.doc import LONG_PAUSE, Doc

# Seconds. A cue or a segment is cut where speech breaks off, so a shorter pause after it ends an entity.
PAUSE_BETWEEN_CUES = 1.0
ANY_LABEL = re.compile(r"([^\s:<>][^:<>]{0,60}):(?:\s++|$)")  # "jane doe (she/her): "


def are_labelled(lines: Iterable[str]) -> bool:
    """Whether most lines start with a speaker's name, so that all before a colon can be taken for one."""
    labelled = [bool(ANY_LABEL.match(line)) for line in lines if line.strip()]
    return sum(labelled) > max(1, 0.6 * len(labelled))


class Origin(NamedTuple):
    """Whose speech a part is. No passage has two origins."""

    recording: str = ""
    channel: str = ""
    speaker: str = ""
    turn: int = 0  # It counts the changes of speaker that a file shows without a name.
    label: str = ""  # How a subtitle shows that change: "- ", "ANN: ".
    identifiers: tuple[tuple[str, object], ...] = ()  # The fields that tell its record from the others.
    now: datetime.datetime | None = None

    @property
    def track(self) -> tuple[str, str]:
        """The words of other tracks may stand among those of a passage, as they are heard apart."""
        return self.recording, self.channel


class Part(NamedTuple):
    text: str
    joiner: str | None = None  # What stands between it and the part before. None starts a passage.
    start_time: float | None = None
    end_time: float | None = None
    confidence: float | None = None
    origin: Origin = Origin()
    longest_pause: float = LONG_PAUSE  # So long a silence before it starts a passage too.


def pause_between(last: Part, part: Part) -> float | None:
    """Returns the seconds from `last` to `part`: 0 if they are unknown, None if it does not follow on."""
    if part.joiner is None or part.origin != last.origin:
        return None
    if part.start_time is None or last.start_time is None:
        return 0.0
    if part.start_time < last.start_time:  # Time that runs back is another recording or speaker.
        return None
    return 0.0 if last.end_time is None else max(round(part.start_time - last.end_time, 6), 0.0)


class Joined(NamedTuple):
    """Parts that run on, their places among all parts, and the doc that they make."""

    parts: Sequence[Part]
    indices: Sequence[int]
    doc: Doc

    @property
    def origin(self) -> Origin:
        return self.parts[0].origin


def doc_of(parts: Sequence[Part], pause: float | None = None) -> Doc:
    if len(parts) == 1:
        return Doc(parts[0].text, parts, (0,), pause, parts[0].origin.now)
    pieces = [piece for part in parts for piece in (" " if part.joiner is None else part.joiner, part.text)]
    offsets = list(itertools.accumulate(map(len, pieces[1:]), initial=0))
    return Doc("".join(pieces[1:]), parts, offsets[::2], pause, parts[0].origin.now)


def joined(parts: Sequence[Part]) -> list[Joined]:
    """Returns the passages of `parts`, a track at a time."""
    tracks: dict[tuple[str, str], list[int]] = {}
    for index, part in enumerate(parts):
        tracks.setdefault(part.origin.track, []).append(index)
    return [
        Joined(own := [parts[index] for index in indices], indices, doc_of(own, pause))
        for track in tracks.values()
        for pause, indices in _passages(parts, track)
    ]


def _passages(parts: Sequence[Part], track: list[int]) -> Iterator[tuple[float | None, list[int]]]:
    """Yields the pause before each passage of a track, and the indices of its parts."""
    before, indices, last = None, track[:1], parts[track[0]]
    for index in track[1:]:
        part = parts[index]
        pause = pause_between(last, part)
        if part.joiner != "" and (pause is None or pause >= part.longest_pause):
            yield before, indices
            before, indices = pause, []
        if part.start_time is not None or not indices:  # A word without times hides no pause.
            last = part
        indices.append(index)
    yield before, indices
