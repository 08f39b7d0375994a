"""The transcripts that are searched, and where each of their words occurs."""

import collections
import random
import sys
from collections.abc import Iterable
from typing import NamedTuple

from itn_jax.text.tokeniser import FORM, clean

_KEPT_OCCURRENCES = 24
_CONTEXT_WORDS = 6


class Occurrence(NamedTuple):
    """A word and its neighbours, with "" at an end of the sentence."""

    before: str
    word: str
    after: str


class Transcripts:
    """Words in their clean spelling, each with its count and a fair sample of the places where it stands."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self.counts: collections.Counter[str] = collections.Counter()
        # The places of a word share the list of their sentence's words, so a place costs one pair.
        self._places: dict[str, list[tuple[list[str], int]]] = {}
        rng = random.Random(0)
        for sentence in sentences:
            words = list(map(sys.intern, FORM.findall(clean(sentence))))
            for index, word in enumerate(words):
                self.counts[word] += 1
                if self.counts[word] <= _KEPT_OCCURRENCES:
                    self._places.setdefault(word, []).append((words, index))
                elif (slot := int(rng.random() * self.counts[word])) < _KEPT_OCCURRENCES:
                    self._places[word][slot] = words, index

    def occurrences(self, word: str) -> list[Occurrence]:
        return [
            Occurrence(words[index - 1] if index else "", word, "".join(words[index + 1 : index + 2]))
            for words, index in self._places.get(word, ())
        ]

    def quotes(self, word: str) -> list[str]:
        """Returns `word` with the words around it, for each kept occurrence."""
        return [
            " ".join(words[max(0, index - _CONTEXT_WORDS) : index + _CONTEXT_WORDS + 1])
            for words, index in self._places.get(word, ())
        ]
