"""Turns the network's probability for an entity's weakest morph into the chance that the entity is right.

A model folder may hold calibration.json, which tools/calibrate_tagger.py fits on dev sets. Without it, the
network's own probability is the confidence.
"""

import json
import math
from typing import NamedTuple

from itn_jax.networks.model_folder import StoredModel
from itn_jax.semiotics.matches import Match

FILE = "calibration.json"


def logit(probability: float) -> float:
    probability = min(max(probability, 1e-3), 1 - 1e-4)
    return math.log(probability / (1 - probability))


class Curve(NamedTuple):
    """Platt scaling: a line through the logits."""

    slope: float = 1.0
    bias: float = 0.0

    def __call__(self, match: Match) -> Match:
        if match.confidence is None or match.confidence == 1:  # Only a user's own words are certain.
            return match._replace(confidence=1.0)
        return match._replace(
            confidence=1 / (1 + math.exp(-self.slope * logit(match.confidence) - self.bias))
        )


class Calibration(NamedTuple):
    alone: Curve = Curve()  # For the tagger by itself.
    known: Curve = Curve()  # Beside the lexicon, for an entity all of whose words that knows.
    proposed: Curve = Curve()  # And for one with a word that only the network knows.

    @classmethod
    def of(cls, stored: StoredModel) -> "Calibration":
        curves = json.loads(stored.files.get(FILE, "{}"))
        return cls(**{name: Curve(*numbers) for name, numbers in curves.items()})
