"""What every format is read into, and how rewritten text finds its way back.

A *part* is a piece of text with a place of its own in the file: a line, a cell, a timed word, a word of a
subtitle. Parts that run on form a *passage*, which is normalized as one line:

    parts     "it costs twenty"   "five dollars, sir"
    passage   "it costs twenty five dollars, sir"   →   "it costs $25, sir"
    parts     "it costs $25,"     "sir"
"""

import bisect
import datetime
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from itn_jax.text.results import Result
from itn_jax.text.words import LONG_PAUSE, Passage, Word

# Seconds. A cue or a segment is cut where speech breaks off, so a shorter pause after it ends an entity.
PAUSE_BETWEEN_CUES = 1.0
_REST_OF_WORD = re.compile(r"\S*")
ANY_LABEL = re.compile(r"([^\s:<>][^:<>]{0,60}):(?:\s++|$)")  # "jane doe (she/her): "


def are_labelled(lines: Iterable[str]) -> bool:
    """Whether most lines start with a speaker's name, so that all before a colon can be taken for one."""
    labelled = [bool(ANY_LABEL.match(line)) for line in lines if line.strip()]
    return sum(labelled) > max(1, 0.6 * len(labelled))


class Dropped(str):
    """The new text of a part that was left out: empty, as is that of one which went into the part before."""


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


class Joined:
    """Parts that run on, and the passage that they make. `indices` are their places among all parts."""

    def __init__(
        self, parts: Sequence[Part], indices: Sequence[int] = (), pause: float | None = None
    ) -> None:
        self.parts, self.indices, self.origin = parts, indices, parts[0].origin
        pieces = [
            piece for part in parts for piece in (" " if part.joiner is None else part.joiner, part.text)
        ]
        offsets = list(itertools.accumulate(map(len, pieces[1:]), initial=0))
        self.starts, self.ends = offsets[::2], offsets[1::2]
        self.passage = Passage("".join(pieces[1:]), pause=pause, now=self.origin.now)
        if any(part.start_time is not None or part.confidence is not None for part in parts):
            words = [Word(part.text, part.start_time, part.end_time, None, part.confidence) for part in parts]
            self.passage = self.passage._replace(words=words, offsets=self.starts)

    def split(self, result: Result) -> list[str]:
        """Returns each part's share of `result.written`. What runs across parts goes to the first."""
        if len(self.parts) == 1:
            return [result.written or Dropped()]
        # A mark that is added where a part ends goes with that part, so it counts as starting before.
        edit_starts = [edit.start - (edit.start == edit.end) for edit in result.edits]

        def locate(offset: int) -> tuple[int, bool]:
            """Returns where `offset` is in the written text, and whether an edit carried it along."""
            index = bisect.bisect_left(edit_starts, offset) - 1
            if index < 0:
                return offset, False
            edit = result.edits[index]
            if offset >= edit.end or edit.written_start == edit.written_end:
                return edit.written_end + max(offset - edit.end, 0), False
            # The comma of "five dollars," goes with the amount.
            limit = self.ends[min(bisect.bisect_left(self.ends, edit.end), len(self.ends) - 1)]
            limit = min(limit, result.edits[index + 1].start) if index + 1 < len(edit_starts) else limit
            rest = _REST_OF_WORD.match(self.passage.text, edit.end, max(limit, edit.end))
            return locate(rest.end() if rest else edit.end)[0], True

        texts = []
        for part, start, end in zip(self.parts, self.starts, self.ends, strict=True):
            first, was_carried = locate(start)
            text = result.written[first : locate(end)[0]]
            text = text.lstrip(" ") if was_carried and part.joiner else text
            if not part.text.endswith(" "):  # The space before a last word that was dropped.
                text = text.rstrip(" ")
            texts.append(Dropped() if part.text and not text and not was_carried else text)
        return texts


def joined(parts: Sequence[Part]) -> list[Joined]:
    """Returns the passages of `parts`, a track at a time."""
    tracks: dict[tuple[str, str], list[int]] = {}
    for index, part in enumerate(parts):
        tracks.setdefault(part.origin.track, []).append(index)
    return [
        Joined([parts[index] for index in indices], indices, pause)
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
