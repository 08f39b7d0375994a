"""The punctuator's side of T5X. Training rows get the same noise as under `itn-jax train`."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import seqio

from itn_jax.punctuation import evidence, network
from itn_jax.punctuation.words import Mark
from itn_jax.text.doc import Token
from itn_jax.training.protocols import Params
from itn_jax.training.punctuation.examples import pieces
from itn_jax.training.punctuation.model import PunctuatorModel
from itn_jax.training.t5x.converter import Arrays, Featurizer

MARK_BYTES = seqio.ByteVocabulary().encode("".join(str(int(mark)) for mark in Mark))


class PunctuatorFeaturizer(Featurizer):
    TASKS = "punctuate."
    TEXT = "targets"
    IS_NOISY = True

    def __init__(self, model: PunctuatorModel) -> None:
        self._model = model

    def rows(self, texts: Sequence[str], ids: Arrays) -> Iterator[Arrays]:
        rng = random.Random("".join(texts))  # Each pass groups the lines anew, and so gets new noise.
        return (self._model.row(piece, rng) for piece in pieces(texts, self._model.piece_words))

    def line(self, text: str) -> Arrays:
        passage, prior = evidence.read([Token(word) for word in text.split()], self._model.config, final=True)
        arrays = self._model.featurizer.arrays([passage]) | {"prior": prior}
        return {name: array.ravel() for name, array in arrays.items()}

    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        """Returns a digit for each word of each line, as bytes: the number of its mark."""
        states = batch["states"]
        arrays = {
            "words": batch["words"].reshape(*states.shape, -1),
            "pairs": batch["pairs"],
            "states": states,
        }
        logits: Any = self._model.network.apply({"params": params}, arrays)
        marks = network.choose(jnp, logits.reshape(-1, len(Mark)) + batch["prior"].reshape(-1, len(Mark)))
        return jnp.where(states > 0, jnp.take(np.array(MARK_BYTES), marks.reshape(states.shape)), 0)

    def random_params(self, rng: jax.Array) -> Params:
        return self._model.network.init(rng, self.sample)["params"]
