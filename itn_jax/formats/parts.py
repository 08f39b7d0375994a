"""What every format is read into, and how rewritten text finds its way back.

A *part* is a piece of text with a place of its own in the file: a line, a cell, a timed word, a subtitle's
text between two tags. Parts that run on form a *passage*, which is normalized as one line:

    parts     "it costs twenty"   "five dollars, sir"
    passage   "it costs twenty five dollars, sir"   →   "it costs $25, sir"
    parts     "it costs $25,"     "sir"
"""

import bisect
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO, NamedTuple

from itn_jax.errors import InputError
from itn_jax.files import Line, decode_batches, decode_lines
from itn_jax.text.results import Result
from itn_jax.text.words import Passage, Word

LONG_PAUSE = 2.0  # Seconds. It ends a number, and a sentence.
_REST_OF_WORD = re.compile(r"\S*")


class Dropped(str):
    """The new text of a part that was left out: empty, as is that of one which went into the part before."""


class Part(NamedTuple):
    text: str
    joiner: str | None = None  # What stands between it and the part before. None starts a passage.
    start_time: float | None = None
    end_time: float | None = None
    confidence: float | None = None


class Chunk(NamedTuple):
    """A stretch of a file. Given each part's new text, `write` returns that stretch as it now reads."""

    parts: list[Part]
    write: Callable[[list[str]], str]
    is_plain: bool = False  # Each part is a line's text, which markup can take the place of.


class Input(NamedTuple):
    name: str
    stream: BinaryIO
    field: str = "text"

    def batches(self) -> Iterator[list[Line]]:
        return decode_batches(self.stream, self.name)

    def lines(self) -> list[Line]:
        return list(decode_lines(self.stream, self.name))

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}")


Reader = Callable[[Input], Iterator[Chunk]]


def is_pause(end_time: float | None, start_time: float | None) -> bool:
    """Whether speech breaks off between two times. Time that runs back is another recording or speaker."""
    return end_time is not None and start_time is not None and abs(start_time - end_time) >= LONG_PAUSE


class Joined:
    """Parts that run on, and the passage that they make."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = parts
        pieces = [piece for part in parts for piece in (part.joiner or "", part.text)]
        offsets = list(itertools.accumulate(map(len, pieces)))
        self._starts, self._ends = offsets[::2], offsets[1::2]
        self.passage = Passage("".join(pieces))
        if any(part.start_time is not None or part.confidence is not None for part in parts):
            words = [Word(part.text, part.start_time, part.end_time, None, part.confidence) for part in parts]
            self.passage = self.passage._replace(words=words, offsets=self._starts)

    def split(self, result: Result) -> list[str]:
        """Returns each part's share of `result.written`. What runs across parts goes to the first."""
        if len(self._parts) == 1:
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
            limit = self._ends[min(bisect.bisect_left(self._ends, edit.end), len(self._ends) - 1)]
            limit = min(limit, result.edits[index + 1].start) if index + 1 < len(edit_starts) else limit
            rest = _REST_OF_WORD.match(result.text, edit.end, max(limit, edit.end))
            return locate(rest.end() if rest else edit.end)[0], True

        texts = []
        for part, start, end in zip(self._parts, self._starts, self._ends, strict=True):
            first, was_carried = locate(start)
            text = result.written[first : locate(end)[0]]
            text = text.lstrip(" ") if was_carried and part.joiner else text
            if not part.text.endswith(" "):  # The space before a last word that was dropped.
                text = text.rstrip(" ")
            texts.append(Dropped() if part.text and not text and not was_carried else text)
        return texts


def joined(parts: Sequence[Part]) -> list[Joined]:
    starts = [index for index, part in enumerate(parts) if part.joiner is None or index == 0]
    return [Joined(parts[start:end]) for start, end in itertools.pairwise([*starts, len(parts)])]
