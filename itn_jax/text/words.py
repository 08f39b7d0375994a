"""What goes into the pipeline: words, and the passages that they form."""

import bisect
import dataclasses
from collections.abc import Sequence
from typing import NamedTuple


@dataclasses.dataclass(frozen=True, slots=True)
class Word:
    """A word and, where they are known, its times in seconds, its speaker and a confidence from 0 to 1."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | int | None = None
    confidence: float | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"a Word's text must be a str, not {self.text!r:.60}")
        for number in self.start, self.end, self.confidence:
            if number is not None and not hasattr(number, "__float__"):
                raise TypeError(f"a Word's times and confidence must be numbers or None, not {number!r:.60}")


class Passage(NamedTuple):
    """What one speaker says without a long pause: a line, or some cues or timed words that run on.

    `words` are the stretches of `text` that a file gave one by one, and `offsets` says where each starts.
    A plain line has none, as nothing but their text is known of its words.
    """

    text: str
    words: Sequence[Word] = ()
    offsets: Sequence[int] = ()

    def words_in(self, start: int, end: int) -> Sequence[Word]:
        """Returns the words that the characters `start:end` touch."""
        first = max(bisect.bisect_right(self.offsets, start) - 1, 0)
        if self.words and self.offsets[first] + len(self.words[first].text) <= start:
            first += 1
        return self.words[first : bisect.bisect_left(self.offsets, end)]

    def pause_before(self, offset: int) -> float | None:
        """Returns the seconds of silence before the word that starts at `offset`, if they are known."""
        index = bisect.bisect_left(self.offsets, offset)
        if not 0 < index < len(self.words) or self.offsets[index] != offset:
            return None
        end, start = self.words[index - 1].end, self.words[index].start
        return None if end is None or start is None else max(start - end, 0.0)
