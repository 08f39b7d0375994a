"""Drops fillers, cut-off words, stutters, repeats and asides. No word of an entity goes."""

import bisect
import dataclasses
import itertools
import re
from collections.abc import Iterator, Sequence

from itn_jax.editing import judge, keys, repairs
from itn_jax.editing.repairs import Repair
from itn_jax.itn.finder import Rules
from itn_jax.itn.tagger.proposals import ordinary_words
from itn_jax.punctuation.words import ends_sentence
from itn_jax.redaction.vocabulary import vocabulary
from itn_jax.stages.deleting import Deletion, delete, is_free
from itn_jax.stages.fillers import fillers_of
from itn_jax.text.doc import Doc

# The log odds from which each kind goes, and what a filler at the break adds. Chosen on switchboard_dev.
LEAST_ODDS = {"aside": 0.0, "repeat": -1.0, "restart": 1.0, "fragment": 0.0}
AFTER_FILLER = 1.5
_TABLE = "cleaning.tsv"
_CUT_OFF = re.compile(r"[^\W\d]\S*?(?<!-)-,?")  # As a transcriber marks it: "resch-".
_SHARES_ITS_ENDING = ("and", "or", "to", "nor")  # Pre- and post-war.


@dataclasses.dataclass(frozen=True)
class Clean:
    rules: Rules

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            fillers = {i for first, stop, _ in fillers_of(doc, self.rules) for i in range(first, stop)}
            gone = {*fillers, *_cut_off(doc)}
            for sentence in _sentences(doc):
                _Sentence(doc, sentence, gone, self.rules).clean()
            delete(doc, [Deletion(i, i + 1, i in fillers) for i in sorted(gone)])


def _cut_off(doc: Doc) -> Iterator[int]:
    for i, word in enumerate(doc.spoken[:-1]):
        if word[-1] in "-," and _CUT_OFF.fullmatch(word) and doc.spoken[i + 1] not in _SHARES_ITS_ENDING:
            yield i


def _sentences(doc: Doc) -> Iterator[range]:
    """Nothing is begun again across the end of a sentence that the text came with."""
    start = 0
    for stop, word in enumerate(doc.spoken, 1):
        if stop == len(doc.spoken) or (not word.endswith(("..", "…")) and ends_sentence(word)):
            yield range(start, stop)
            start = stop


def _matched(pattern: re.Pattern[str], words: Sequence[str]) -> Iterator[int]:
    """Yields the place of each word that starts inside a match."""
    starts = list(itertools.accumulate((len(word) + 1 for word in words), initial=0))
    for found in pattern.finditer(" ".join(words)):
        yield from range(*(bisect.bisect_left(starts, edge) for edge in found.span()))


class _Sentence:
    """Adds to `gone` the places of the words to drop. Each step reads only the words that are left."""

    def __init__(self, doc: Doc, places: range, gone: set[int], rules: Rules) -> None:
        self._doc, self._places, self._gone, self._language = doc, places, gone, rules(doc.lang).language
        self._judge = judge.shipped(self._language.judge) if self._language.judge else None
        self._left: list[int] = []
        self._keys: list[str] = []
        self._in_idioms: set[int] = set()

    def clean(self) -> None:
        if self._judge:
            phrases = [phrase.split() for phrase in self._language.listed(_TABLE, "aside").pattern.split("|")]
            self._drop(list(repairs.asides(self._read(), phrases)))
        for _ in range(2):  # "b b but" and "i i i think i think" take two steps.
            if not self._drop(list(repairs.begun_again(self._read()))):
                break

    def _read(self) -> list[str]:
        spoken = self._doc.spoken
        self._left = [i for i in self._places if i not in self._gone and keys.spelling(spoken[i])]
        read = keys.key if self._judge else keys.spelling
        self._keys = [read(spoken[i]) for i in self._left]
        self._in_idioms = set(_matched(self._language.listed(_TABLE, "idiom"), self._keys))
        return self._keys

    def _drop(self, found: Sequence[Repair]) -> bool:
        done = 0
        for repair in found:
            if repair.first >= done and self._may_go(repair) and self._is_unmeant(repair):
                stop = self._left[repair.stop] if repair.kind != "aside" else self._left[repair.stop - 1] + 1
                self._gone.update(range(self._left[repair.first], stop))
                done = repair.stop
        return done > 0

    def _may_go(self, repair: Repair) -> bool:
        """Entities and idioms stay, and what is read out, and an aside that is all that was said."""
        first, stop, kind, _ = repair
        own = self._keys[first:stop]
        if keys.NUMBER in own or not all(is_free(self._doc, i) for i in self._left[first:stop]):
            return False
        if first in self._in_idioms:
            return False
        if kind == "aside":
            return len(own) < len(self._keys)
        if kind == "restart" and self._loses_meaning(repair):
            return False
        is_letter = [
            len(key) == 1 and key.isascii() and key not in "ai"
            for key in self._keys[max(first - 1, 0) : stop + 2]
        ]
        if kind == "fragment" and len(own) > 1:
            return bool(self._judge) and not self._is_word(own[-1])
        if kind == "fragment":
            return sum(is_letter) < 2 or len(set(self._keys[max(first - 1, 0) : stop])) == 1
        return not (any(is_letter) and len(own[0]) == 1) and not (
            len(own) == 1 and self._is_a("meant", own[0])
        )

    def _loses_meaning(self, repair: Repair) -> bool:
        """Whether a word that tells something is not said again: "the price, the size" is a list."""
        first, stop, _, _ = repair
        again = self._keys[stop : stop + repairs.LONGEST_REPEAT]
        return not all(word in again or self._is_a("light", word) for word in self._keys[first:stop])

    def _is_word(self, fragment: str) -> bool:
        """Whether it is an everyday word as it stands: "the car, the carpet" is a list."""
        word_class = vocabulary(self._language).word_class(fragment)
        return len(fragment) > 2 and (word_class == "common" or word_class.endswith("-or-word"))

    def _is_a(self, role: str, word: str) -> bool:
        return bool(self._language.listed(_TABLE, role).fullmatch(word))

    def _is_unmeant(self, repair: Repair) -> bool:
        first, stop, kind, question = repair
        is_after_filler = kind != "aside" and self._left[stop] > self._left[stop - 1] + 1
        if self._judge:
            return self._judge.odds(question) + AFTER_FILLER * is_after_filler > LEAST_ODDS[kind]
        word = self._keys[first]
        if kind == "fragment":
            tagger = self._language.tagger
            is_unknown = bool(tagger) and not word.isascii() and word not in ordinary_words(tagger)
            return is_unknown or self._is_a("fragment", word)
        is_several = len(set(self._keys[first:stop])) > 1
        return kind == "repeat" and (is_several or is_after_filler or self._is_a("stutter", word))
