"""The punctuator's side of T5X. Training rows get the same noise as under `itn-jax train`."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
import seqio

from itn_jax.punctuation import evidence, network
from itn_jax.punctuation.words import Mark
from itn_jax.text.doc import Token
from itn_jax.training.encoder.model import EncoderModel
from itn_jax.training.protocols import Params
from itn_jax.training.punctuation.examples import pieces
from itn_jax.training.punctuation.model import PunctuatorModel
from itn_jax.training.t5x.converter import Arrays, Featurizer

_MARK_BYTES = seqio.ByteVocabulary().encode("".join(str(int(mark)) for mark in Mark))
Punctuating = TypeVar("Punctuating", PunctuatorModel, EncoderModel)


class MarkFeaturizer(Featurizer, Generic[Punctuating]):
    """What the punctuator and the large model share. Each predicts a digit for each word: its mark."""

    TASKS = "punctuate."
    TEXT = "targets"
    IS_NOISY = True

    def __init__(self, model: Punctuating) -> None:
        self._model: Punctuating = model

    def rows(self, texts: Sequence[str], ids: Arrays) -> Iterator[Arrays]:
        rng = random.Random("".join(texts))  # Each pass groups the lines anew, and so gets new noise.
        return (self._model.row(piece, rng) for piece in pieces(texts, self._model.piece_words))


def mark_bytes(logits: jax.Array, prior: jax.Array, is_word: jax.Array) -> jax.Array:
    """Returns the number of each word's mark, as the byte of a digit. Padding is 0."""
    marks = network.choose(jnp, logits.reshape(-1, len(Mark)) + prior.reshape(-1, len(Mark)))
    return jnp.where(is_word, jnp.take(np.array(_MARK_BYTES), marks.reshape(is_word.shape)), 0)


class PunctuatorFeaturizer(MarkFeaturizer[PunctuatorModel]):
    def line(self, text: str) -> Arrays:
        passage, prior = evidence.read([Token(word) for word in text.split()], self._model.config, final=True)
        arrays = self._model.featurizer.arrays([passage]) | {"prior": prior}
        return {name: array.ravel() for name, array in arrays.items()}

    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        states = batch["states"]
        arrays = {
            "words": batch["words"].reshape(*states.shape, -1),
            "pairs": batch["pairs"],
            "states": states,
        }
        logits: Any = self._model.network.apply({"params": params}, arrays)
        return mark_bytes(logits, batch["prior"], states > 0)

    def random_params(self, rng: jax.Array) -> Params:
        return self._model.network.init(rng, self.sample)["params"]
