"""Turns the network's probabilities into chances of being right.

A model folder may hold calibration.json, which tools/calibrate_tagger.py fits on dev sets. Its "alone" is the
`Curve` of the tagger by itself.
"""

import json
import math
from typing import NamedTuple

from itn_jax.networks.model_folder import StoredModel
from itn_jax.text.spans import Span

FILE = "calibration.json"
_MOST_MISSPELLINGS, _MOST_LETTERS = 4, 8  # More than these say nothing more.


def logit(probability: float) -> float:
    probability = min(max(probability, 1e-3), 1 - 1e-4)
    return math.log(probability / (1 - probability))


def _expit(score: float) -> float:
    return 1 / (1 + math.exp(-score))


class Curve(NamedTuple):
    """Platt scaling of an entity's weakest morph: a line through the logits."""

    slope: float = 1.0
    bias: float = 0.0

    @classmethod
    def of(cls, stored: StoredModel) -> "Curve":
        return cls(*json.loads(stored.files.get(FILE, "{}")).get("alone", []))

    def __call__(self, span: Span) -> Span:
        if span.confidence is None or span.confidence == 1:  # Only a user's own words are certain.
            return span._replace(confidence=1.0)
        return span._replace(confidence=_expit(self.slope * logit(span.confidence) + self.bias))


class Evidence(NamedTuple):
    """What speaks for a proposed word."""

    probability: float  # The network's, for the weakest of its stems.
    misspellings: float  # The sounds by which a stem differs from the nearest known spelling of its units.
    letters: int
    beside_known: bool  # The word before it or after it is part of an entity, or is counted.

    @property
    def chance(self) -> float:
        """The chance that the word is what the network takes it for.

        The weights were chosen on the dev sets. Talk is full of short words that are one sound from a
        numeral, as நானு (I) is from நாலு (4), so length and company count for more than the network's view.
        """
        misspellings, letters = min(self.misspellings, _MOST_MISSPELLINGS), min(self.letters, _MOST_LETTERS)
        score = (
            0.35 * logit(self.probability)
            - 0.7 * misspellings
            + 0.75 * letters
            + 1.5 * self.beside_known
            - 4.6
        )
        return min(round(_expit(score), 3), 0.999)
