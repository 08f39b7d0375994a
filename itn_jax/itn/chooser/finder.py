"""The default finder: the lexicon and the tagger find morphs, and the learned chooser their entities."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from itn_jax.itn.chooser.decoding import decode
from itn_jax.itn.finder import LexiconFinder, unreplaced, without_overlap
from itn_jax.semiotics.grammar import Offered
from itn_jax.semiotics.lattice import hand_weights
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span
from itn_jax.text.units import Morph

Scan = Callable[[Sequence[Doc]], Iterable[Sequence[Morph]]]


class Scorer(Protocol):
    def score(self, docs: Sequence[Doc], offers: Sequence[Sequence[Offered]]) -> list[list[float]]:
        """Returns the scores of each run's parses, for the runs of all the docs in order."""


class HandScorer:
    """The `Scorer` of a language that has no chooser."""

    def score(self, docs: Sequence[Doc], offers: Sequence[Sequence[Offered]]) -> list[list[float]]:
        weights = hand_weights()
        lattices = (run.lattice for runs in offers for run in runs)
        return [[sum(map(weights.__getitem__, parse.features)) for parse in it.parses] for it in lattices]


class ChooserFinder:
    """`scan` gives the morphs of each doc. By default they are the lexicon's alone."""

    def __init__(self, scorer: Scorer, rules: LexiconFinder, scan: Scan | None = None) -> None:
        self._scorer, self._rules, self._scan = (
            scorer,
            rules,
            scan or functools.partial(map, rules.near_entities),
        )

    def recognize(self, docs: Sequence[Doc]) -> list[list[Span]]:
        scanned = zip(docs, self._scan(docs), strict=True)
        offers = [
            self._rules.offer(doc.text, unreplaced(doc, morphs)) if morphs else [] for doc, morphs in scanned
        ]
        scores = iter(self._scorer.score(docs, offers))
        return [
            without_overlap([span for run in runs for span in decode(doc, run, next(scores))])
            for doc, runs in zip(docs, offers, strict=True)
        ]
