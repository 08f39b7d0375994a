"""Making the tables of `counts.py` from a corpus.

A network that trains on a sentence must not see that sentence's own counts, or it learns to copy
them. So sentences are dealt into *folds*, and each fold gets a table made from the others alone.
"""

from typing import NamedTuple

import numpy as np

from itn_jax.casing.corpus import Corpus
from itn_jax.casing.counts import ORDERS, CaseCounts, ngram_keys
from itn_jax.casing.tokens import Shape

_MIN_COUNTS = (1, 1, 2)  # By order.
_PRIOR = 0.5  # How many sightings the shorter n-grams' opinion is worth.


class _Ngrams(NamedTuple):
    """The distinct n-grams of one order."""

    keys: np.ndarray  # [n]
    counts: np.ndarray  # [n, 4]
    cells: list[np.ndarray]  # For each fold, the flat index into `counts` of each sighting.
    heads: np.ndarray  # [n]: this n-gram without its last word, among those of the order below.
    tails: np.ndarray  # [n]: and without its first.


def _collect(corpus: Corpus, folds: int, positional: np.ndarray) -> list[_Ngrams]:
    shapes = corpus.shapes[corpus.form_ids]
    telling = np.ones(len(shapes), bool)  # The capital that opens a sentence tells nothing.
    firsts = corpus.first_words()[positional]
    telling[firsts] = shapes[firsts] > Shape.TITLE
    words = ~corpus.vocabulary.marks[corpus.form_ids]
    sentence_ids = np.repeat(np.arange(len(corpus), dtype=np.int32), np.diff(corpus.offsets))[words]
    shapes, telling = shapes[words], telling[words]
    capitals = (shapes > 0).astype(np.uint8)
    fold_ids = (sentence_ids % folds).astype(np.uint8)

    orders = []
    shorter = np.zeros(len(shapes) + 1, np.int32)  # Which n-gram of the order below starts at each word.
    for order, keys in enumerate(ngram_keys(corpus.vocabulary.hashes[corpus.form_ids[words]])):
        size = len(keys)
        patterns = 2 * capitals[:size] + capitals[order:] if order else shapes
        counted = telling[:size] & (sentence_ids[:size] == sentence_ids[order:])
        # Sorting keys with their places attached is far quicker than an argsort.
        pairs = np.sort(keys.astype(np.uint64) << np.uint64(32) | np.arange(size, dtype=np.uint64))
        places, keys = pairs.astype(np.uint32), (pairs >> np.uint64(32)).astype(np.uint32)
        is_new = np.append(True, keys[1:] != keys[:-1])[:size]
        repeated = ~(is_new & np.append(is_new[1:], True)) | (_MIN_COUNTS[order] == 1)
        places, keys, is_new = places[repeated], keys[repeated], is_new[repeated]
        groups = np.cumsum(is_new, dtype=np.int32) - 1
        details = np.where(counted, fold_ids[:size] * 4 + patterns, 255).astype(np.uint8)[places]
        cells = [
            groups[here] * 4 + details[here] % 4 for fold in range(folds) for here in [details // 4 == fold]
        ]
        counts = np.bincount(np.concatenate(cells), minlength=4 * is_new.sum()).astype(np.float32)
        examples = places[is_new]
        orders.append(
            _Ngrams(keys[is_new], counts.reshape(-1, 4), cells, shorter[examples], shorter[examples + 1])
        )
        shorter[places] = groups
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
            seen = (total - counts[:, Shape.LOWER],) * 2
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
    mixed = np.flatnonzero(corpus.shapes == Shape.MIXED)
    commonest_last = mixed[np.argsort(sightings[mixed], kind="stable")]
    return {corpus.vocabulary.keys[form_id]: corpus.forms[form_id] for form_id in commonest_last}


def count_cases(
    corpus: Corpus, *, folds: int, min_gain: float, positional: np.ndarray
) -> tuple[CaseCounts, list[CaseCounts]]:
    """Returns the table of the whole corpus, and for each fold one made without it.

    Sentence `i` is in fold `i % folds`. `positional` flags the sentences whose first capital is
    there because they start.
    """
    orders, mixed = _collect(corpus, folds, positional), _mixed_forms(corpus)
    whole, *others = (_table(orders, fold, min_gain, mixed) for fold in (None, *range(folds)))
    return whole, others
