"""Runs a trained chooser: from the runs of some docs to a score for each of their parses."""

import functools
import itertools
import weakref
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from itn_jax.itn.chooser import features, network
from itn_jax.itn.chooser.features import RunLayout, Surroundings
from itn_jax.networks import blas
from itn_jax.networks.model_folder import StoredModel
from itn_jax.semiotics.grammar import Offered
from itn_jax.semiotics.lattice import Lattice, hand_weights
from itn_jax.text.doc import Doc

_PARSES_AT_ONCE = 2048
_BLOCK = 16  # Matrix products come in whole blocks of rows, so that the same kernel sums them in any batch.
# No labelled sentence has times, so what a pause inside a parse costs it, a second, is set by hand. It is
# little, as people do stop in the middle of an amount.
_PAUSE_COST, _BREATH = 1.2, 0.15
_SETTLED = 1e-6  # Where hand weights leave every other parse less likely than this, none competes.


class _Prepared(NamedTuple):
    """All that is known of a lattice before its context is."""

    layout: RunLayout
    by_hand: list[float]
    weighed: list[int]  # The parses for the network to score.
    own: np.ndarray  # [weighed, width]


class _Contexts:
    """The features of the words on one side of a parse, once for all the parses that share that side."""

    def __init__(self) -> None:
        self.sides: list[list[int]] = []
        self.pairs: list[tuple[int, int]] = []  # For each parse, the sides before and after it.

    def add_side(self, rows: list[int]) -> int:
        self.sides.append(rows)
        return len(self.sides) - 1


def competing(lattice: Lattice, by_hand: Sequence[float]) -> list[int]:
    """Returns the parses to weigh: those on a whole path, but for steps. None, if one path is plain."""
    chances = lattice.probabilities(by_hand)
    if all(chance < _SETTLED or chance > 1 - _SETTLED for chance in chances):
        return []
    return [index for index, parse in enumerate(lattice.parses) if parse.features and chances[index] > 0]


class ParseScorer:
    def __init__(self, stored: StoredModel) -> None:
        try:
            self._params, self._table = stored.params, np.array(stored.params["table"])
            self._table[0] = 0  # It pads the shorter bags.
            self._weights = hand_weights() | stored.config["cues"]  # A feature that is newer keeps its own.
            self._hand_share = float(stored.config["hand_share"])
            names = stored.file(network.FEATURES).decode().splitlines()
            self._rows = {name: row for row, name in enumerate(names, 1)}
            classes = features.read_classes(stored.file(network.CLASSES))
            vector = self._table[len(names) : len(names) + 1]
            network.added_scores(np, self._params, vector, vector).item()
        except (KeyError, TypeError, ValueError) as error:
            raise stored.damaged(f"its weights and its description disagree: {error!r}") from None
        self._prepared: weakref.WeakKeyDictionary[Lattice, _Prepared] = weakref.WeakKeyDictionary()
        self._word_rows = functools.lru_cache(1 << 16)(
            lambda side, place, word: self._find(features.word_features(side, place, word, classes))
        )

    def score(self, docs: Sequence[Doc], offers: Sequence[Sequence[Offered]]) -> list[list[float]]:
        """Returns the scores of each run's parses, for the runs of all the docs in order."""
        scores: list[list[float]] = []
        waiting: list[tuple[list[float], _Prepared]] = []
        contexts = _Contexts()
        for doc, runs in zip(docs, offers, strict=True):
            surroundings = None
            for run in runs:
                prepared = self._prepare(run)
                scores.append(list(prepared.by_hand))
                if prepared.weighed:
                    surroundings = surroundings or Surroundings(doc)
                    waiting.append((scores[-1], prepared))
                    spans = [prepared.layout.span(run, run.lattice.parses[i]) for i in prepared.weighed]
                    self._add_contexts(contexts, spans, surroundings)
                    if doc.sources:
                        for index, span in zip(prepared.weighed, spans, strict=True):
                            pause = surroundings.longest_pause(*span)
                            scores[-1][index] -= _PAUSE_COST * max(pause - _BREATH, 0)
                if len(contexts.pairs) >= _PARSES_AT_ONCE:
                    self._add_scores(waiting, contexts)
                    waiting, contexts = [], _Contexts()
        if waiting:
            self._add_scores(waiting, contexts)
        return scores

    def _prepare(self, run: Offered) -> _Prepared:
        if (prepared := self._prepared.get(run.lattice)) is None:
            parses, layout = run.lattice.parses, RunLayout(run.morphs)
            by_hand = [sum(map(self._weights.__getitem__, parse.features)) for parse in parses]
            weighed = competing(run.lattice, by_hand)
            own = self._sums([self._find(features.own_features(run, layout, parses[i])) for i in weighed])
            shared = [self._hand_share * score for score in by_hand] if weighed else by_hand
            prepared = self._prepared[run.lattice] = _Prepared(layout, shared, weighed, own)
        return prepared

    def _add_contexts(self, contexts: _Contexts, spans: list[tuple[int, int]], around: Surroundings) -> None:
        starts, ends = map(set, zip(*spans, strict=True))
        before = {start: contexts.add_side(self._side("before", around.before(start))) for start in starts}
        after = {end: contexts.add_side(self._side("after", around.after(end))) for end in ends}
        contexts.pairs += [(before[start], after[end]) for start, end in spans]

    def _side(self, side: str, words: Sequence[str]) -> list[int]:
        rows = self._find([features.pair_feature(side, words)])
        for place, word in enumerate(words, 1):
            rows += self._word_rows(side, place, word)
        return rows

    def _add_scores(self, waiting: list[tuple[list[float], _Prepared]], contexts: _Contexts) -> None:
        padding = np.zeros((-len(contexts.pairs) % _BLOCK, self._table.shape[1]), np.float32)
        own = np.concatenate([*(prepared.own for _, prepared in waiting), padding])
        with blas.one_thread():
            context = np.concatenate(
                [self._sums(contexts.sides)[np.array(contexts.pairs)].sum(axis=1), padding]
            )
            added = iter(network.added_scores(np, self._params, own, context).tolist())
        for scores, prepared in waiting:
            for index in prepared.weighed:
                scores[index] += next(added)

    def _find(self, names: Iterable[str]) -> list[int]:
        return list(filter(None, map(self._rows.get, names)))

    def _sums(self, bags: list[list[int]]) -> np.ndarray:
        """Returns the sum of each bag's rows of the table."""
        if not bags:
            return self._table[:0]
        rows = np.array(list(itertools.zip_longest(*bags, fillvalue=0)), np.intp).reshape(-1, len(bags))
        return self._table.take(rows, axis=0).sum(axis=0)
