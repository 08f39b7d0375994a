"""What goes into the pipeline: words, and the passages that they form."""

import bisect
import dataclasses
import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

LONG_PAUSE = 2.0  # Seconds. It ends an entity and, unless a punctuator is there to judge, a sentence.
LONGEST_HESITATION = 3.0  # Seconds. No sentence goes on after it.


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
    A plain line has none, as nothing but their text is known of its words. No entity reaches out of a
    passage, but a sentence may.
    """

    text: str
    words: Sequence[Word] = ()
    offsets: Sequence[int] = ()
    pause: float | None = None  # The seconds since the passage before, if that is the same speaker's.
    is_open: bool = False  # More words are to come, so its end need not be a sentence's.
    now: datetime.datetime | None = None  # When it was spoken, if its record says so.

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
        last, word = self.words[index - 1], self.words[index]
        if last.end is None or word.start is None or last.start == word.start:  # Words of one cue share it.
            return None
        return max(word.start - last.end, 0.0)


def running_on(passages: Sequence[Passage], longest_pause: float) -> list[range]:
    """Returns the indices of `passages`, in runs that only pauses shorter than `longest_pause` part."""
    starts = [i for i, p in enumerate(passages) if i == 0 or p.pause is None or p.pause >= longest_pause]
    return list(map(range, starts, [*starts[1:], len(passages)]))


def recased(
    lines: Sequence[str], runs: Sequence[range], recase: Callable[[list[str]], Iterable[str]]
) -> Iterator[str]:
    """Yields the lines of `runs` in the case that `recase` gives them when it reads each run as one line."""
    for run, line in zip(runs, recase([" ".join(lines[run.start : run.stop]) for run in runs]), strict=True):
        at = 0
        for index in run:
            yield line[at : at + len(lines[index])]
            at += len(lines[index]) + 1
