"""Tells a language that is written in Latin letters from English, by the words of its romanised.tsv."""

import collections
import re
from collections.abc import Iterable, Mapping, Sequence

from itn_jax.files import split_cell
from itn_jax.text.cache import Cache

_ENOUGH = 3
_LONGEST_WORD = 40
_ONE_IN = 12  # Of its words, at least, must speak for it. An English line may quote a word.


class Romanised:
    """`tables` has each language's rows."""

    def __init__(self, tables: Mapping[str, Iterable[Sequence[str]]]) -> None:
        patterns = collections.defaultdict[tuple[str, int], list[str]](list)
        for code, rows in tables.items():
            for weight, words in rows:
                patterns[code, int(weight)] += [words[1:]] if words.startswith("~") else split_cell(words)
        self._patterns = [(*key, re.compile("|".join(each))) for key, each in patterns.items()]
        self._weights = Cache(self._weigh)

    def claimant(self, text: str) -> str | None:
        """Returns the language whose words weigh most, if they weigh enough."""
        words = text.split()
        if not any(map(self._weights.__getitem__, words)):
            return None
        totals: dict[str, int] = {}
        for weights in filter(None, map(self._weights.__getitem__, dict.fromkeys(words))):
            for code, weight in weights.items():
                totals[code] = totals.get(code, 0) + weight
        best = max(totals, key=totals.__getitem__)
        return best if totals[best] >= max(_ENOUGH, _ENOUGH * len(words) / _ONE_IN) else None

    def _weigh(self, word: str) -> dict[str, int]:
        word = word.strip(".,?!").lower()[:_LONGEST_WORD]
        return {code: weight for code, weight, pattern in self._patterns[::-1] if pattern.fullmatch(word)}
