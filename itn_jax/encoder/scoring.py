"""Under `--model large`, the encoder has its say on each run that the chooser is not sure of."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from itn_jax.encoder import parses
from itn_jax.itn.chooser.features import RunLayout, own_features
from itn_jax.itn.chooser.scoring import ParseScorer, competing
from itn_jax.semiotics.grammar import Offered
from itn_jax.semiotics.lattice import hand_weights
from itn_jax.text.doc import Doc

if TYPE_CHECKING:
    from itn_jax.encoder.predictor import EncoderPredictor

_SURE = 0.995  # The chooser's chance for each parse of its best path, above which the encoder is not asked.


class EncoderScorer:
    def __init__(self, chooser: ParseScorer, encoder: "EncoderPredictor") -> None:
        self._chooser, self._encoder = chooser, encoder

    def score(self, docs: Sequence[Doc], offers: Sequence[Sequence[Offered]]) -> list[list[float]]:
        scores, weights = self._chooser.score(docs, offers), hand_weights()
        runs = ((doc, run) for doc, own in zip(docs, offers, strict=True) for run in own)
        asked, excerpts = [], []
        for (doc, run), own in zip(runs, scores, strict=True):
            lattice, layout = run.lattice, RunLayout(run.morphs)
            chances = lattice.probabilities(own)
            if all(chances[index] > _SURE for index in lattice.best_path(own)):
                continue
            by_hand = [sum(map(weights.__getitem__, parse.features)) for parse in lattice.parses]
            if weighed := competing(lattice, by_hand):
                found = [lattice.parses[index] for index in weighed]
                extents = [layout.span(run, parse) for parse in found]
                excerpts.append(parses.excerpt(doc, extents, [own_features(run, layout, p) for p in found]))
                asked.append((own, by_hand, weighed))
        share = self._encoder.config.parse_share
        for (own, by_hand, weighed), added in zip(asked, self._encoder.parse_scores(excerpts), strict=True):
            for index, more in zip(weighed, added.tolist(), strict=True):
                own[index] += share * (parses.HAND_SHARE * by_hand[index] + more - own[index])
        return scores
