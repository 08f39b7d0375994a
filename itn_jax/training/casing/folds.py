"""Case counts for training: a table of the whole corpus, and one for each fold.

A network that trains on a sentence must not see that sentence's own counts, or it learns to copy
them. So sentences are dealt into *folds*, and each fold gets a table made from the others alone.
"""

from typing import NamedTuple

import numpy as np

from itn_jax.casing.counts import ORDERS, CaseCounts, ngram_keys
from itn_jax.casing.pieces import CaseShape
from itn_jax.training.casing.corpus import CHUNK, Corpus

_MIN_COUNTS = (1, 1, 2)  # By order.
_UNCOUNTED = 255
_PRIOR = 0.5  # How many sightings the shorter n-grams' opinion is worth.


class _Ngrams(NamedTuple):
    """The distinct n-grams of one order."""

    keys: np.ndarray  # [n]
    counts: np.ndarray  # [n, 4]
    cells: list[np.ndarray]  # For each fold, the flat index into `counts` of each sighting.
    heads: np.ndarray  # [n]: this n-gram without its last word, among those of the order below.
    tails: np.ndarray  # [n]: and without its first.


class _Words(NamedTuple):
    """A corpus without its marks. Each array has an item for each word."""

    hashes: np.ndarray
    shapes: np.ndarray
    fold_ids: np.ndarray
    telling: np.ndarray  # The capital that opens a sentence tells nothing.
    sentence_ids: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus, fold_ids: np.ndarray, positional: np.ndarray) -> "_Words":
        shapes = corpus.shapes[corpus.form_ids]
        telling = np.ones(len(shapes), bool)
        firsts = corpus.first_words()[positional]
        telling[firsts] = shapes[firsts] > CaseShape.TITLE
        words = ~corpus.vocabulary.marks[corpus.form_ids]
        sentence_ids = np.repeat(np.arange(len(corpus), dtype=np.int32), np.diff(corpus.offsets))[words]
        hashes = corpus.vocabulary.hashes.astype(np.uint32)[corpus.form_ids[words]]
        return cls(
            hashes, shapes[words], fold_ids.astype(np.uint8)[sentence_ids], telling[words], sentence_ids
        )

    def sightings(self, order: int) -> np.ndarray:
        """Returns 4 * fold + pattern for the n-gram that starts at each word, or `_UNCOUNTED`."""
        size = max(len(self.hashes) - order, 0)
        capitals = (self.shapes > 0).astype(np.uint8)
        patterns = 2 * capitals[:size] + capitals[order:] if order else self.shapes
        counted = self.telling[:size] & (self.sentence_ids[:size] == self.sentence_ids[order:])
        return np.where(counted, self.fold_ids[:size] * 4 + patterns, _UNCOUNTED).astype(np.uint8)


def _grouped(hashes: np.ndarray, order: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns the distinct keys of an order, where they occur key by key, and a flag on each one's first."""
    # Sorting keys with their places attached is far quicker than an argsort.
    pairs = np.empty(max(len(hashes) - order, 0), "<u8")
    for at in range(0, len(pairs), CHUNK):
        keys = ngram_keys(hashes[at : at + CHUNK + order].astype(np.uint64))[order].astype(np.uint64)
        pairs[at : at + CHUNK] = keys << np.uint64(32) | np.arange(at, at + len(keys), dtype=np.uint64)
    pairs.sort()
    places, keys = pairs.view("<u4").reshape(-1, 2).T
    is_new = np.append(True, keys[1:] != keys[:-1])[: len(keys)]
    repeated = ~(is_new & np.append(is_new[1:], True)) | (_MIN_COUNTS[order] == 1)
    return keys[is_new & repeated], places[repeated], is_new[repeated]


def _collect(words: _Words, folds: int) -> list[_Ngrams]:
    orders = []
    # Which n-gram of the order below starts at each word.
    shorter = np.zeros(len(words.hashes) + 1, np.int32)
    for order in range(ORDERS):
        keys, places, is_new = _grouped(words.hashes, order)
        groups = np.cumsum(is_new, dtype=np.int32) - 1
        sightings = words.sightings(order)[places]
        counts, cells = np.zeros(4 * len(keys), np.float32), []
        for fold in range(folds):
            here = sightings // 4 == fold
            cells.append(groups[here] * 4 + sightings[here] % 4)
            counts += np.bincount(cells[-1], minlength=len(counts))
        examples = places[is_new]
        orders.append(_Ngrams(keys, counts.reshape(-1, 4), cells, shorter[examples], shorter[examples + 1]))
        shorter[places] = groups
        del places, groups  # Gigabytes, which the next order's sort needs.
    return orders


def _table(orders: list[_Ngrams], without: int | None, min_gain: float, mixed: dict[str, str]) -> CaseCounts:
    """Keeps every word, and the n-grams that explain `min_gain` nats more than their parts do."""
    kept_keys, kept_counts = [], []
    first = last = np.array([0.5], np.float32)  # The chance of a capital at either end of each n-gram.
    for order in range(ORDERS):
        keys, counts, cells, heads, tails = orders[order]
        if without is not None:
            counts = counts.copy()
            np.subtract.at(counts.ravel(), cells[without], np.float32(1))
        total = counts @ np.ones(4, np.float32)
        first, last = first[heads], last[tails]
        keep = total >= _MIN_COUNTS[order]
        if order:
            seen = counts[:, 2] + counts[:, 3], counts[:, 1] + counts[:, 3]
            keep &= _gain(seen[0], total, first) + _gain(seen[1], total, last) > min_gain
        else:
            seen = (total - counts[:, CaseShape.LOWER],) * 2
        first = np.where(keep, (seen[0] + _PRIOR * first) / (total + _PRIOR), first)
        last = np.where(keep, (seen[1] + _PRIOR * last) / (total + _PRIOR), last)
        kept_keys.append(keys[keep])
        kept_counts.append(counts[keep])
    return CaseCounts.of(np.concatenate(kept_keys), np.concatenate(kept_counts), mixed)


def _gain(capitals: np.ndarray, total: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """How much likelier the sightings are under their own share of capitals than under `expected`."""
    share = np.clip(capitals / np.maximum(total, 1), 1e-4, 1 - 1e-4)
    expected = np.clip(expected, 1e-4, 1 - 1e-4)
    return capitals * np.log(share / expected) + (total - capitals) * np.log((1 - share) / (1 - expected))


def _mixed_forms(corpus: Corpus) -> dict[str, str]:
    sightings = np.bincount(corpus.form_ids, minlength=len(corpus.forms))
    mixed = np.flatnonzero(corpus.shapes == CaseShape.MIXED)
    commonest_last = mixed[np.argsort(sightings[mixed], kind="stable")]
    return {corpus.vocabulary.keys[form_id]: corpus.forms[form_id] for form_id in commonest_last}


def count_cases(
    corpus: Corpus, *, folds: int, fold_ids: np.ndarray, min_gain: float, positional: np.ndarray
) -> tuple[CaseCounts, list[CaseCounts]]:
    """Returns the table of the whole corpus, and for each fold one made without it.

    `fold_ids` has each sentence's fold. `positional` flags the sentences whose first capital is there
    because they start.
    """
    orders, mixed = _collect(_Words.of(corpus, fold_ids, positional), folds), _mixed_forms(corpus)
    whole, *others = (_table(orders, fold, min_gain, mixed) for fold in (None, *range(folds)))
    return whole, others
