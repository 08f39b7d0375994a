"""A `Doc`: one passage of speech, and all that the pipeline's stages have said of it.

Its text never changes, and every offset counts the characters of that text. `write.py` makes the new one.
"""

import bisect
import dataclasses
import datetime
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from itn_jax.text import tokeniser
from itn_jax.text.cache import once
from itn_jax.text.spans import Span
from itn_jax.text.units import Morph

LONG_PAUSE = 2.0  # Seconds. It ends an entity and, unless a punctuator is there to judge, a sentence.
LONGEST_HESITATION = 3.0  # Seconds. No sentence goes on after it.


class Source(Protocol):
    """A stretch of the text that a file gave by itself: a timed word, a cell, a word of a subtitle."""

    @property
    def text(self) -> str: ...
    @property
    def start_time(self) -> float | None: ...
    @property
    def end_time(self) -> float | None: ...
    @property
    def confidence(self) -> float | None: ...


class Verbatim(str):
    """A user's own text, whose case no stage changes."""


class Rewrite(NamedTuple):
    """What is written in the place of some characters. A mark replaces none, and a filler has no text."""

    start: int
    end: int
    text: str
    kept: int = 0  # How many spoken words come before one that it keeps: 1 for "$2 million".


@dataclasses.dataclass(slots=True)
class Token:
    """A written word, with the marks that it came with: "sir,". It holds no space.

    "twenty five dollars, sir" has the tokens "$25," (from characters 0 to 20) and "sir" (21 to 24).
    """

    text: str
    start: int = 0  # Of the spoken words that it stands for.
    end: int = 0
    kind: str = ""  # The class of its entity, if it is in one.
    continued: bool = False  # The next token is in the same expression, so no mark may come between them.
    pause: float | None = None  # The seconds of silence after it, where times are known.
    mark: str = ""  # What the punctuator adds after it.


class Forms(NamedTuple):
    """The forms and marks of a text. See `tokeniser.py`."""

    starts: list[int]
    texts: list[str]


@dataclasses.dataclass(eq=False)
class Doc:
    """What one speaker says without a long pause: a line, or some cues or timed words that run on.

    No entity reaches out of a doc, but a sentence may. A plain line has no `sources`.
    """

    text: str
    sources: Sequence[Source] = ()
    offsets: Sequence[int] = ()  # Where each source starts.
    pause: float | None = None  # The seconds since the doc before, if that is the same speaker's.
    now: datetime.datetime | None = None  # When it was spoken, if its record says so.
    expect: str = ""  # What it answers, if that is known: an amount, a date.
    holds_breaks: bool = True  # Whether a dictated line break can be written where its text goes.
    # In live captions: whether more words are to come, the settled tokens that it follows, and how many of
    # its own characters are settled words that are only read again.
    is_open: bool = False
    before: Sequence[Token] = ()
    settled: int = 0
    # For redaction: the `Call` that it is a turn of, and its place among the others.
    call: Any = None
    order: float = 0

    # What the stages add, in their order.
    lang: str = ""
    replacements: Sequence[Rewrite] = ()  # The user's own, in which no entity is looked for.
    morphs: Sequence[Morph] | None = None  # All of them, or None if no stage has needed all.
    spans: Sequence[Span] = ()  # The entities, in order and without overlap.
    answers: Sequence[Span] = ()  # Those of them that are what was expected.
    line: Any = None  # The compounds' view of it, which the stages after that one share.
    terms: Sequence[Any] = ()  # Redaction's view of it,
    fields: Any = None  # and what masks its call's secrets in the rest of its file.
    unreported: Sequence[Span] = ()  # They only help to resolve a date: the week of "a week from today".
    rewrites: Sequence[Rewrite] = ()  # In order and without overlap.
    tokens: list[Token] | None = None  # See `write.tokens`.
    cased: str | None = None  # The written text, in the case that the truecaser gave it.

    @once
    def spoken(self) -> list[str]:
        """Its words."""
        return self.text.split()

    @once
    def words(self) -> list[tuple[int, str]]:
        """Each word after its offset."""
        return list(tokeniser.placed(self.text, self.spoken))

    @once
    def forms(self) -> Forms:
        return Forms(*tokeniser.placed_forms(self.words))

    def rewrite(self, more: Iterable[Rewrite]) -> None:
        self.rewrites = sorted([*self.rewrites, *more])

    def sources_range(self, start: int, end: int) -> range:
        """Returns the indices of the sources that the characters `start:end` touch, or lie between."""
        return range(
            max(bisect.bisect_right(self.offsets, start) - 1, 0), bisect.bisect_right(self.offsets, end)
        )

    def held_together(self) -> set[int]:
        """Returns the sources that an entity or a figure joins to the one before."""
        whole = [*(span[:2] for span in self.spans), *(new[:2] for new in self.rewrites if new.text)]
        return {index for start, end in whole for index in self.sources_range(start, end)[1:]}

    def sources_in(self, start: int, end: int) -> Sequence[Source]:
        """Returns the sources that the characters `start:end` touch."""
        first = max(bisect.bisect_right(self.offsets, start) - 1, 0)
        if self.sources and self.offsets[first] + len(self.sources[first].text) <= start:
            first += 1
        return self.sources[first : bisect.bisect_left(self.offsets, end)]

    def pause_before(self, offset: int) -> float | None:
        """Returns the seconds of silence before the word that starts at `offset`, if they are known."""
        index = bisect.bisect_left(self.offsets, offset)
        if not 0 < index < len(self.sources) or self.offsets[index] != offset:
            return None
        last, word = self.sources[index - 1], self.sources[index]
        if last.end_time is None or word.start_time is None or last.start_time == word.start_time:
            return None  # The words of one cue share its times.
        return max(word.start_time - last.end_time, 0.0)

    def runs_on(self, longest_pause: float) -> bool:
        """Whether the speaker of the doc before goes on, after a pause shorter than `longest_pause`."""
        return self.pause is not None and self.pause < longest_pause

    def __getstate__(self) -> dict[str, Any]:
        """A worker sends back only what is needed to write it."""
        unneeded = ("spoken", "words", "forms", "morphs", "line", "terms", "tokens")
        return {name: value for name, value in self.__dict__.items() if name not in unneeded}


def running_on(docs: Sequence[Doc], longest_pause: float) -> list[Sequence[Doc]]:
    """Returns `docs` in runs that only pauses shorter than `longest_pause` part."""
    starts = [i for i, doc in enumerate(docs) if i == 0 or not doc.runs_on(longest_pause)]
    return [docs[start:stop] for start, stop in zip(starts, [*starts[1:], len(docs)], strict=False)]


def touched(stretches: Sequence[Sequence[Any]], start: int, end: int) -> range:
    """Returns which of some entities or rewrites, that are in order, touch the characters `start:end`."""
    first = bisect.bisect_right(stretches, start, key=lambda one: one[1])
    return range(first, max(first, bisect.bisect_left(stretches, end, key=lambda one: one[0])))
