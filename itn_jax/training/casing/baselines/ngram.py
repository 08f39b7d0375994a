"""The word-based baseline: a hidden Markov model whose states are cased forms (Lita et al., 2003).

Zhang et al. compile theirs into a transducer. This one searches the same space with a beam, under an
n-gram language model with stupid backoff.
"""

import collections
from collections.abc import Sequence

import numpy as np

from itn_jax.casing import pieces
from itn_jax.casing.features import mix
from itn_jax.training.casing.corpus import Corpus

_BACKOFF = 0.4
_BEAM = 8
_UNKNOWN = 2**32


class NgramTruecaser:
    """Keeps the forms and n-grams of `corpus` that it has at least `min_count` times."""

    def __init__(self, corpus: Corpus, *, order: int = 5, min_count: int = 1) -> None:
        self._order, self._total = order, len(corpus.form_ids)
        ids = corpus.form_ids.astype(np.uint64)
        steps = np.arange(len(ids)) - np.repeat(corpus.offsets[:-1], np.diff(corpus.offsets))
        # An n-gram is hashed from its last form backwards, so each order extends the one below.
        state, tables = np.zeros_like(ids), []
        for back in range(order):
            state = mix(state, np.roll(ids, back))
            keys, counts = np.unique(state[steps >= back], return_counts=True)
            tables.append((keys[counts >= min_count], counts[counts >= min_count]))
        keys, counts = map(np.concatenate, zip(*tables, strict=True))
        self._keys, self._counts = np.sort(keys), counts[np.argsort(keys)]

        self._forms: dict[str, dict[int, str]] = collections.defaultdict(dict)
        for form_id in np.flatnonzero(np.bincount(corpus.form_ids) >= min_count).tolist():
            self._forms[pieces.lower(corpus.forms[form_id])][form_id] = corpus.forms[form_id]

    @property
    def size(self) -> int:
        """The number of n-grams."""
        return len(self._keys)

    def _suffix_counts(self, ngrams: np.ndarray) -> np.ndarray:
        """Returns how often the last 1, 2, ... forms of each of [n, order] n-grams were seen."""
        keys, state = np.empty_like(ngrams), np.zeros_like(ngrams[:, 0])
        for back in range(self._order):
            state = keys[:, back] = mix(state, ngrams[:, -1 - back])
        places = np.searchsorted(self._keys, keys) % len(self._keys)
        return self._counts[places] * (self._keys[places] == keys)

    def _sentence(self, words: Sequence[str]) -> list[str]:
        paths: list[tuple[str, ...]] = [()]
        ngrams = np.full((1, self._order), _UNKNOWN, np.uint64)
        scores, seen = np.zeros(1), np.zeros((1, self._order))
        penalties = _BACKOFF ** np.arange(self._order)[::-1]
        for word in words:
            forms = (pieces.is_caseable(word) or word == pieces.upper(word)) and self._forms.get(word)
            ids, spellings = zip(*(forms or {_UNKNOWN: word}).items(), strict=True)
            parents, choices = np.divmod(np.arange(len(paths) * len(ids)), len(ids))
            ngrams = np.column_stack([ngrams[parents, 1:], np.array(ids, np.uint64)[choices]])
            histories = np.column_stack([np.full(len(parents), self._total), seen[parents, :-1]])
            seen = self._suffix_counts(ngrams)
            longest = np.maximum((seen > 0).sum(axis=1, keepdims=True) - 1, 0)
            chances = np.maximum(seen, 0.5) / np.maximum(histories, 1) * penalties
            scores = scores[parents] + np.log(np.take_along_axis(chances, longest, axis=1)[:, 0])
            best = np.argsort(-scores, kind="stable")[:_BEAM]
            paths = [(*paths[parents[at]], spellings[choices[at]]) for at in best]
            ngrams, scores, seen = ngrams[best], scores[best], seen[best]
        return list(paths[0])

    def predict(self, words: Sequence[str], lengths: np.ndarray) -> list[str]:
        ends = np.cumsum(lengths)
        return [
            form
            for end, size in zip(ends, lengths, strict=True)
            for form in self._sentence(words[end - size : end])
        ]
