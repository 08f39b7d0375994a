"""Tells a language that is written in Latin letters from English, by the words of its romanised.tsv."""

import collections
import re
from collections.abc import Iterable

from itn_jax.files import Row, split_cell
from itn_jax.text.cache import Cache

_ENOUGH = 3
_LONGEST_WORD = 40
_ONE_IN = 12  # Of its words, at least, must speak for it. An English line may quote a word.


class Romanised:
    def __init__(self, rows: Iterable[Row]) -> None:
        patterns = collections.defaultdict[int, list[str]](list)
        for _, (weight, words) in rows:
            patterns[int(weight)] += [words[1:]] if words.startswith("~") else split_cell(words)
        self._patterns = [(weight, re.compile("|".join(each))) for weight, each in patterns.items()]
        self._weights = Cache(self._weight)

    def claims(self, text: str) -> bool:
        words = text.split()
        weight = sum(map(self._weights.__getitem__, set(words)))
        return weight >= max(_ENOUGH, _ENOUGH * len(words) / _ONE_IN)

    def _weight(self, word: str) -> int:
        word = word.strip(".,?!").lower()[:_LONGEST_WORD]
        return next((weight for weight, pattern in self._patterns if pattern.fullmatch(word)), 0)
