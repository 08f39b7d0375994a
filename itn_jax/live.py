"""Following a recogniser while it listens, for live captions and voice bots. See docs/live.md.

Each update converts a window: the last words that were settled, and all that came after them.
"""

import bisect
import dataclasses
import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self

from itn_jax.formats.chunks import Converted, Converter, moved
from itn_jax.formats.copies import match_runs
from itn_jax.formats.parts import Part
from itn_jax.formats.phrases import ends_sentence
from itn_jax.formats.word_lists import checked, word_part, written_words
from itn_jax.text.entities import Entity
from itn_jax.text.results import Result
from itn_jax.text.words import LONGEST_HESITATION, Passage, Word

LAG = 15  # Words that must follow a word, or its entity, before it is settled. No stage looks further.
_CONTEXT = 40  # Settled words that are read again.
_LONGEST_CHAIN = 32  # Words: the longest phone number, code or address, which is in pieces until it is whole.
_MOST_HELD = 400  # Words. Past it a turn is ended, so that an endless string of digits costs no more.
_SPACES = re.compile(" +")


class Caption(str):
    """Written text that knows what it came from. After the first of a turn, it starts with a space.

    Attributes:
      text: the words as they were spoken.
      entities: with offsets into `text` and into the caption itself.
      words: the written words, with their times, speaker and confidence.
    """

    text: str
    entities: tuple[Entity, ...]
    words: tuple[Word, ...]

    def __new__(
        cls, written: str = "", text: str = "", entities: Iterable[Entity] = (), words: Iterable[Word] = ()
    ) -> Self:
        caption = super().__new__(cls, written)
        caption.text, caption.entities, caption.words = text, tuple(entities), tuple(words)
        return caption

    @property
    def written(self) -> str:
        return str(self)

    def to_dict(self) -> dict[str, Any]:
        """Returns the object of `--output jsonl`, with the `words` too."""
        words = [dataclasses.asdict(word) for word in self.words]
        return Result(self.text, self.written, self.entities).to_dict() | {"words": words}


class Update(NamedTuple):
    settled: Caption  # It goes after all that was settled before, and will never change.
    provisional: Caption  # It follows that, in place of the last update's.


class Live:
    """One channel of speech. One thread uses it at a time."""

    def __init__(self, convert: Converter, mask: Callable[[Result], Result]) -> None:
        self._convert, self._mask = convert, mask
        self._start_turn()

    def _start_turn(self) -> None:
        self._context: list[Word] = []
        self._final: list[Word] = []  # The unsettled words of final results,
        self._partial: list[Word] = []  # and those of the last partial one.
        self._done = 0  # How many words of that are settled,
        self._last_done: list[Word | str] = []  # and the last of them.
        self._has_written = False
        self._at_edge: tuple[bool, str] | None = None  # Whether a sentence ended there, and the next word.

    def update(self, words: str | Iterable[Word | str], final: bool = False) -> Update:
        """Takes the recogniser's result for its present utterance, in place of the last partial one.

        After a `final` result the next utterance starts. A sentence or a number may still run on into it.
        """
        heard: list[Word | str] = list(words.split() if isinstance(words, str) else words)
        done = self._find_settled(heard)
        fresh = [(place, word) for place in range(done, len(heard)) if (word := _as_word(heard[place])).text]
        unsettled = self._final + [word for _, word in fresh]
        certain = len(unsettled) if final else len(self._final)
        is_stuck = len(self._final) + len(self._partial) > _MOST_HELD
        update, count = self._settle(unsettled, certain, ends_turn=is_stuck)
        if count > len(self._final):
            done = fresh[count - len(self._final) - 1][0] + 1
        self._final, self._partial = unsettled[count:certain], unsettled[max(count, certain) :]
        self._done, self._last_done = (0, []) if final else (done, heard[max(done - LAG, 0) : done])
        return update

    def finish(self) -> Update:
        """Ends the turn and settles all of it, the last partial result too. Another turn can follow."""
        unsettled = self._final + self._partial
        update, _ = self._settle(unsettled, len(unsettled), ends_turn=True)
        self._start_turn()
        return update

    def _find_settled(self, heard: list[Word | str]) -> int:
        """Returns how many of `heard` stand for words that are settled. A revision may have moved them."""
        count = len(self._last_done)
        if heard[self._done - count : self._done] == self._last_done:
            return self._done
        skipped = max(self._done - 2 * LAG, 0)
        known = [_key(item) for item in (*self._last_done, *self._partial)]
        places = match_runs(known, [_key(item) for item in heard[skipped:]])
        before = max((index for index in places if index < count), default=None)
        after = min((index for index in places if index >= count), default=None)
        if after == count and before != count - 1:  # The last settled words were revised.
            return skipped + places[after]
        guess = self._done if before is None else skipped + places[before] + count - before
        return min(guess, len(heard) if after is None else skipped + places[after])

    def _settle(self, unsettled: list[Word], certain: int, *, ends_turn: bool) -> tuple[Update, int]:
        """Returns the update, and how many of `unsettled` it settles. The first `certain` will not change."""
        if not unsettled:
            return Update(Caption(), Caption()), 0
        words, first = self._context + unsettled, len(self._context)
        window = _Window(words, self._convert, is_open=not ends_turn)
        if not window.may_cut(first):  # An entity now reaches back into settled text.
            window = _Window(words, self._convert, is_open=not ends_turn, apart_from=first)
        if self._at_edge:
            window.keep_case(first, *self._at_edge)
        cut = (
            len(words)
            if ends_turn
            else max(window.settled_until(), window.turn_start(first + certain), first)
        )
        settled = window.caption(first, cut, spaced=self._has_written)
        self._has_written = self._has_written or bool(settled)
        provisional = window.caption(cut, len(words), spaced=self._has_written)
        if settled:
            self._at_edge = ends_sentence(settled), provisional.strip().partition(" ")[0]
        start = next(index for index in range(max(cut - _CONTEXT, 0), cut + 1) if window.may_cut(index))
        self._context = words[start:cut]
        return Update(self._masked(settled), self._masked(provisional)), cut - first

    def _masked(self, caption: Caption) -> Caption:
        result = self._mask(Result(caption.text, caption.written, caption.entities))
        return Caption(caption.written, result.text, result.entities, caption.words)


def _as_word(item: Word | str) -> Word:
    word = Word(item) if isinstance(item, str) else checked(item)
    text = " ".join(word.text.split())
    return word if text == word.text else dataclasses.replace(word, text=text)


def _key(item: Word | str) -> str:
    return _as_word(item).text.strip(",.?!").lower()


class _Window:
    """Some words as they are written. A *place* is the gap before the word of that index."""

    def __init__(
        self, words: list[Word], convert: Converter, *, is_open: bool, apart_from: int | None = None
    ) -> None:
        def convert_so_far(passages: Sequence[Passage]) -> Sequence[Result]:
            return convert([*passages[:-1], passages[-1]._replace(is_open=is_open)])

        parts: list[Part] = list(map(word_part, words))
        if apart_from is not None:
            parts[apart_from] = parts[apart_from]._replace(longest_pause=0)
        converted = Converted(parts, convert_so_far)
        self._words, self._texts, self._result = words, converted.texts(), converted.whole()
        self._starts = [0, *itertools.accumulate(len(word.text) + 1 for word in words)]
        self._turn_starts = [
            stretch.indices[0]
            for stretch, _ in converted.pairs
            if stretch.passage.pause is None or stretch.passage.pause >= LONGEST_HESITATION
        ]
        self._entities = [self._places(entity.start, entity.end) for entity in self._result.entities]
        rewritten = [
            self._places(e.start, e.end) for e in self._result.edits if e.written_start < e.written_end
        ]
        self._inside = {
            place for first, stop in self._entities + rewritten for place in range(first + 1, stop)
        }

    def may_cut(self, place: int) -> bool:
        return place not in self._inside

    def settled_until(self) -> int:
        """Returns the last place that enough words follow, outside all that may yet become one entity."""
        count = chain = len(self._words)
        for first, stop in reversed(self._entities):  # A word such as "dot" or "at" may stand between two.
            if stop < chain - 1 or first < count - _LONGEST_CHAIN:
                break
            chain = first
        return next((place for place in range(min(count - LAG, chain), 0, -1) if self.may_cut(place)), 0)

    def turn_start(self, stop: int) -> int:
        """Returns the last place before `stop` that follows a change of speaker or a long silence."""
        return max(place for place in self._turn_starts if place < max(stop, 1))

    def keep_case(self, place: int, ended: bool, word: str) -> None:
        """The mark before `place` is settled. If it would now be another, the next word keeps its case."""
        before = next((text for text in reversed(self._texts[:place]) if text), "")
        after = next((index for index in range(place, len(self._texts)) if self._texts[index]), None)
        if (
            after is not None
            and ends_sentence(before) != ended
            and self._texts[after][0].lower() == word[:1].lower()
        ):
            self._texts[after] = word[0] + self._texts[after][1:]

    def caption(self, first: int, stop: int, *, spaced: bool) -> Caption:
        texts, words = self._texts[first:stop], self._words[first:stop]
        written = " ".join(filter(None, texts))
        space = " " * bool(spaced and written)
        skipped = sum(len(text) + 1 for text in self._texts[:first] if text)
        entities = []
        for entity, (place, _) in zip(self._result.entities, self._entities, strict=True):
            if first <= place < stop:
                # A passage that was all fillers leaves a space too many.
                at = len(_SPACES.sub(" ", self._result.written[: entity.written_start]).lstrip()) - skipped
                entity = dataclasses.replace(entity, written=written[at : at + len(entity.written)])
                entities.append(moved(entity, -self._starts[first], len(space) + at - entity.written_start))
        spoken = " ".join(word.text for word in words)
        return Caption(space + written, spoken, entities, written_words(words, texts))

    def _places(self, start: int, end: int) -> tuple[int, int]:
        return bisect.bisect_right(self._starts, start) - 1, bisect.bisect_left(self._starts, end)
