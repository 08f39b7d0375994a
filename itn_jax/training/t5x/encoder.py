"""The large model's side of T5X. It learns from the punctuator's tasks, with the same noise."""

import random
from collections.abc import Iterator, Mapping, Sequence

import jax
import jax.numpy as jnp
import numpy as np

from itn_jax.encoder import rows
from itn_jax.punctuation import evidence, network
from itn_jax.punctuation.words import Mark
from itn_jax.text.doc import Token
from itn_jax.training.encoder.model import EncoderModel
from itn_jax.training.protocols import Params
from itn_jax.training.punctuation.examples import pieces
from itn_jax.training.t5x.converter import Arrays, Featurizer
from itn_jax.training.t5x.punctuator import MARK_BYTES


class EncoderFeaturizer(Featurizer):
    TASKS = "punctuate."
    TEXT = "targets"
    IS_NOISY = True

    def __init__(self, model: EncoderModel) -> None:
        self._model = model

    def rows(self, texts: Sequence[str], ids: Arrays) -> Iterator[Arrays]:
        rng = random.Random("".join(texts))  # Each pass groups the lines anew, and so gets new noise.
        return (self._model.row(piece, rng) for piece in pieces(texts, self._model.piece_words))

    def line(self, text: str) -> Arrays:
        """A long line takes several rows, which lie end to end. `places` counts from 1 along them."""
        config, length = self._model.config, self._model.config.length
        passage, prior = evidence.read([Token(word) for word in text.split()], config, final=True)
        laid = [rows.lay_out([window], length) for window in self._model.base.cutter.windows(passage, length)]
        ids, segments, places = zip(*(laid or [rows.lay_out([], length)]), strict=True)
        return {
            "vectors": self._model.base.vectors(np.concatenate(ids)).ravel(),
            "segments": np.concatenate(segments),
            "places": np.array(
                [1 + n * length + place for n, own in enumerate(places) for place in own] + [0], np.int32
            ),
            "prior": prior.ravel(),
        }

    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        """Returns a digit for each word of each line, as bytes: the number of its mark."""
        config, places = self._model.config, batch["places"]
        segments = batch["segments"].reshape(-1, config.length)
        arrays = {
            "vectors": batch["vectors"].reshape(*segments.shape, -1),
            "segments": segments,
            "styles": jnp.tile(jnp.array(config.mixture(), jnp.float32), (len(segments), 1)),
        }
        logits = self._model.heads(params, arrays).marks.reshape(len(places), -1, len(Mark))
        logits = jnp.take_along_axis(logits, jnp.maximum(places - 1, 0)[..., None], axis=1)
        marks = network.choose(jnp, logits.reshape(-1, len(Mark)) + batch["prior"].reshape(-1, len(Mark)))
        return jnp.where(places > 0, jnp.take(np.array(MARK_BYTES), marks.reshape(places.shape)), 0)

    def random_params(self, rng: jax.Array) -> Params:
        return self._model.init(rng, self.sample)
