"""Runs a trained transducer."""

from collections.abc import Sequence

import jax
import numpy as np

from itn_jax.itn.spans.finder import Output
from itn_jax.itn.tagger.encoders import line_batch
from itn_jax.itn.transducer.actions import read_actions
from itn_jax.itn.transducer.network import TransducerModel
from itn_jax.networks.model_folder import StoredModel


class TransducerWriter:
    def __init__(self, stored: StoredModel) -> None:
        self._model, self._params = TransducerModel.from_stored(stored), jax.device_put(stored.params)
        self._predict = jax.jit(self._model.predict)

    def write(self, letters: Sequence[str]) -> Output:
        written = np.asarray(self._predict(self._params, line_batch(self._model.inputs(letters))))[0]
        return read_actions(letters, written, self._model.symbols, has_values=self._model.values)
