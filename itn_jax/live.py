"""Following a speech recogniser while it listens, for live captions and voice bots. See docs/live.md.

Each update converts only the words that are not settled. The last settled ones are their context: as they
were spoken for finding entities, and as they were written for marks and case.
"""

import dataclasses
import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from itn_jax.formats.copies import match_runs
from itn_jax.formats.parts import Joined, joined
from itn_jax.formats.word_lists import checked, word_part, written_words
from itn_jax.stages import Pipeline
from itn_jax.text import write
from itn_jax.text.doc import LONGEST_HESITATION, Doc, Token
from itn_jax.text.entities import Entity
from itn_jax.text.results import Result
from itn_jax.text.tokeniser import SENTENCE_ENDS
from itn_jax.text.words import Word

LAG = 15  # Words that must follow a word, or its entity, before it is settled.
_SPOKEN_CONTEXT, _WRITTEN_CONTEXT = 12, 32  # Settled words, and settled tokens, that are read again.
_LONGEST_CHAIN = 32  # Words: the longest phone number, code or address, which is in pieces until it is whole.
_MOST_HELD = 400  # Words. Past it a turn is ended, so that an endless string of digits costs no more.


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


class Revision(NamedTuple):
    """The settled words of the present utterance: as they read, and as the recogniser now hears them."""

    was: str
    now: str


class _Captions(NamedTuple):
    settled: Caption  # It goes after all that was settled before, and will never change.
    provisional: Caption  # It follows that, in place of the last update's.


class Update(_Captions):
    """A pair of captions. `revised` tells of a revision that came too late for its settled words."""

    revised: Revision | None = None


class Live:
    """One channel of speech. One thread uses it at a time."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._start_turn()

    def _start_turn(self) -> None:
        self._spoken: list[Word] = []  # The last settled words,
        self._written: list[Token] = []  # and the last settled tokens.
        self._final: list[Word] = []  # The unsettled words of final results,
        self._partial: list[Word] = []  # and those of the last partial one.
        self._done: list[Word | str] = []  # The words of that which are settled.
        self._provisional = Caption()
        self._has_written = False

    def update(self, words: str | Iterable[Word | str], final: bool = False) -> Update:
        """Takes the recogniser's result for its present utterance, in place of the last partial one.

        After a `final` result the next utterance starts. A sentence or a number may still run on into it.
        """
        heard: list[Word | str] = list(words.split() if isinstance(words, str) else words)
        done = self._find_settled(heard)
        revised = self._revision(heard[:done])
        fresh = [(place, word) for place in range(done, len(heard)) if (word := _as_word(heard[place])).text]
        unsettled = self._final + [word for _, word in fresh]
        certain = len(unsettled) if final else len(self._final)
        if not final and unsettled == self._final + self._partial:
            update, count = Update(Caption(), self._provisional), 0
        else:
            is_stuck = len(self._final) + len(self._partial) > _MOST_HELD
            update, count = self._settle(unsettled, certain, ends_turn=is_stuck)
        if count > len(self._final):
            done = fresh[count - len(self._final) - 1][0] + 1
        self._final, self._partial = unsettled[count:certain], unsettled[max(count, certain) :]
        self._done, update.revised = [] if final else heard[:done], revised
        return update

    def finish(self) -> Update:
        """Ends the turn and settles all of it, the last partial result too. Another turn can follow."""
        unsettled = self._final + self._partial
        update, _ = self._settle(unsettled, len(unsettled), ends_turn=True)
        self._start_turn()
        return update

    def _find_settled(self, heard: list[Word | str]) -> int:
        """Returns how many of `heard` stand for words that are settled. A revision may have moved them."""
        done, last = len(self._done), self._done[-LAG:]
        if heard[done - len(last) : done] == last:
            return done
        skipped, count = max(done - 2 * LAG, 0), len(last)
        places = match_runs(_keys([*last, *self._partial]), _keys(heard[skipped:]))
        before = max((index for index in places if index < count), default=None)
        after = min((index for index in places if index >= count), default=None)
        if after == count and before != count - 1:  # The last settled words were revised.
            return skipped + places[after]
        guess = done if before is None else skipped + places[before] + count - before
        return min(guess, len(heard) if after is None else skipped + places[after])

    def _revision(self, settled: list[Word | str]) -> Revision | None:
        if settled == self._done or _keys(settled) == _keys(self._done):
            return None
        texts = (" ".join(_as_word(item).text for item in items) for items in (self._done, settled))
        return Revision(*map(write.text, self._pipeline(list(map(self._alone, texts)))))

    def _alone(self, text: str) -> Doc:
        return Doc(text, is_open=True)

    def _settle(self, unsettled: list[Word], certain: int, *, ends_turn: bool) -> tuple[Update, int]:
        """Returns the update, and how many of `unsettled` it settles. The first `certain` will not change."""
        if not unsettled:
            self._provisional = Caption()
            return Update(Caption(), Caption()), 0
        tail = self._convert(unsettled, is_open=not ends_turn)
        shown = len(unsettled) if ends_turn else self._shown(tail)
        cut = shown if ends_turn else min(max(self._last_safe_place(tail), tail.turn_start(certain)), shown)
        self._settled(cut)
        settled = tail.caption(0, cut, spaced=self._has_written)
        self._has_written = self._has_written or bool(settled)
        self._provisional = tail.caption(cut, shown, spaced=self._has_written)
        if cut:
            self._spoken = (self._spoken + unsettled[:cut])[-_SPOKEN_CONTEXT:]
            self._written = tail.tokens_before(cut)[-_WRITTEN_CONTEXT:]
        return Update(settled, self._provisional), cut

    def _convert(self, words: list[Word], *, is_open: bool) -> "Tail":
        docs = self._parsed(self._spoken, words)
        if docs is None:  # An entity would reach back into settled text.
            docs = self._parsed(self._spoken, words, apart=True)
        assert docs
        docs[-1].is_open = is_open
        if docs[0].runs_on(LONGEST_HESITATION):
            docs[0].before = self._written
        self._pipeline.finish(docs)
        return Tail(words, docs)

    def _parsed(self, context: list[Word], words: list[Word], *, apart: bool = False) -> list[Doc] | None:
        """Returns the docs of `words` with their entities, or None if one of those starts in `context`."""
        parts = list(map(word_part, context + words))
        if apart:
            parts[len(context)] = parts[len(context)]._replace(longest_pause=0)
        stretches = [stretch for stretch in joined(parts) if stretch.indices[-1] >= len(context)]
        docs = [stretch.doc for stretch in stretches]
        self._parse(stretches, len(context))
        if (first := len(context) - stretches[0].indices[0]) > 0:
            if first in docs[0].held_together():
                return None
            docs[0] = write.part(docs[0], first, len(docs[0].sources))
            docs[0].pause = 0.0
        return docs

    def _parse(self, stretches: Sequence[Joined], settled: int) -> None:
        """The first `settled` words are only context."""
        self._pipeline.parse([stretch.doc for stretch in stretches])

    def _shown(self, tail: "Tail") -> int:
        """Returns how many of the unsettled words may be shown."""
        return len(tail.words)

    def _settled(self, count: int) -> None:
        """It is told how many words of the last tail are now settled."""

    def _last_safe_place(self, tail: "Tail") -> int:
        """Returns the last place that enough words follow, outside all that may yet become one entity."""
        count = chain = len(tail.words)
        for first, stop in reversed(tail.entities):  # A word such as "dot" or "at" may stand between two.
            if stop < chain - 1 or first < count - _LONGEST_CHAIN:
                break
            chain = first
        return next((place for place in range(min(count - LAG, chain), 0, -1) if place not in tail.inside), 0)


def _as_word(item: Word | str) -> Word:
    word = Word(item) if isinstance(item, str) else checked(item)
    text = " ".join(word.text.split())
    return word if text == word.text else dataclasses.replace(word, text=text)


def _keys(items: Sequence[Word | str]) -> list[str]:
    return [_as_word(item).text.strip(f",{SENTENCE_ENDS}").lower() for item in items]


class Tail:
    """The unsettled words as they are written. A *place* is the gap before the word of that index."""

    def __init__(self, words: list[Word], docs: list[Doc]) -> None:
        self.words = words
        firsts = itertools.accumulate((len(doc.sources) for doc in docs), initial=0)
        self._docs = list(zip(firsts, docs, strict=False))
        self.inside = {first + place for first, doc in self._docs for place in doc.held_together()}
        ranges = ((first, doc.sources_range(*span[:2])) for first, doc in self._docs for span in doc.spans)
        self.entities = [(first + own.start, first + own.stop) for first, own in ranges]

    def turn_start(self, stop: int) -> int:
        """Returns the last place before `stop` that follows a change of speaker or a long silence."""
        starts = (first for first, doc in self._docs if not doc.runs_on(LONGEST_HESITATION))
        return max((first for first in starts if first < stop), default=0)

    def tokens_before(self, place: int) -> list[Token]:
        """Returns the tokens of the turn that goes on at `place`, as far as that."""
        tokens: list[Token] = []
        for first, doc in self._docs:
            if first < place:
                is_new = not doc.runs_on(LONGEST_HESITATION)
                end = doc.offsets[place - first] if place - first < len(doc.sources) else len(doc.text)
                own = [token for token in write.tokens(doc) if token.start < end]
                tokens = own if is_new else [*tokens, *doc.before, *own]
        return tokens

    def caption(self, start: int, stop: int, *, spaced: bool) -> Caption:
        places = ((doc, max(start - at, 0), min(stop - at, len(doc.sources))) for at, doc in self._docs)
        parts = [write.part(doc, first, last) for doc, first, last in places if first < last]
        if not parts:
            return Caption()
        doc = write.joined(parts)
        result = write.result(doc)
        written = result.written.rstrip()  # A filler that was last leaves its space.
        space = " " * bool(spaced and written)
        entities = [entity.shifted(len(space)) for entity in result.entities] if space else result.entities
        return Caption(space + written, result.text, entities, written_words(doc, self.words[start:stop]))
