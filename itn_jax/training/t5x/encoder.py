"""The large model's side of T5X. It learns from the punctuator's tasks, with the same noise."""

from collections.abc import Mapping

import jax
import jax.numpy as jnp
import numpy as np

from itn_jax.encoder import rows
from itn_jax.punctuation import evidence
from itn_jax.punctuation.words import Mark
from itn_jax.text.doc import Token
from itn_jax.training.encoder.model import EncoderModel
from itn_jax.training.protocols import Params
from itn_jax.training.t5x.converter import Arrays
from itn_jax.training.t5x.punctuator import MarkFeaturizer, mark_bytes


class EncoderFeaturizer(MarkFeaturizer[EncoderModel]):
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
        config, places = self._model.config, batch["places"]
        segments = batch["segments"].reshape(-1, config.length)
        arrays = {
            "vectors": batch["vectors"].reshape(*segments.shape, -1),
            "segments": segments,
            "styles": jnp.tile(jnp.array(config.mixture(), jnp.float32), (len(segments), 1)),
        }
        logits = self._model.heads(params, arrays).marks.reshape(len(places), -1, len(Mark))
        logits = jnp.take_along_axis(logits, jnp.maximum(places - 1, 0)[..., None], axis=1)
        return mark_bytes(logits, batch["prior"], places > 0)

    def random_params(self, rng: jax.Array) -> Params:
        return self._model.init(rng, self.sample)
