"""The models whose tasks hold whole labelled sentences, and no numbered targets: each makes its own.

Predictions are numbered as a new model's would be, for the task's postprocessor.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import jax
import jax.numpy as jnp
import numpy as np

from itn_jax.data.examples import Example, from_json, to_json
from itn_jax.itn.editor.edits import SYMBOL_COLUMNS, symbol_ids
from itn_jax.itn.editor.network import EditorModel
from itn_jax.itn.editor.unit_edits import UNIT_SYMBOLS
from itn_jax.itn.transducer.actions import action_ids
from itn_jax.itn.transducer.network import TransducerModel
from itn_jax.text.tokeniser import split_letters
from itn_jax.training.itn_sources import fitting_features
from itn_jax.training.protocols import Params
from itn_jax.training.rows import pack_rows
from itn_jax.training.t5x.converter import Arrays, Featurizer

M = TypeVar("M", EditorModel, TransducerModel)


class _ExampleFeaturizer(Featurizer, Generic[M]):
    TEXT = "targets"
    SAMPLE = to_json(Example("A", (), ()))

    def __init__(self, model: M) -> None:
        self._model: M = model

    def rows(self, texts: Sequence[str], ids: Arrays) -> Iterable[Arrays]:
        parts = (fitting_features(from_json(text), self._model, split_long=True) for text in texts)
        return pack_rows((features for part in parts for features in part), self._model.lengths)

    def line(self, text: str) -> Arrays:
        inputs = self._model.inputs(split_letters(text))
        return inputs | {"segments": np.ones(len(inputs["letters"]), np.int32)}

    def random_params(self, rng: jax.Array) -> Params:
        return self._model.network.init(rng, self.sample)["params"]


class UnitEditorFeaturizer(_ExampleFeaturizer[EditorModel]):
    TASKS = "itn.unit_editor."

    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        places: Any = self._model.network.apply({"params": params}, batch, method="predict")
        task_ids = jnp.array(symbol_ids(self._model.symbols, UNIT_SYMBOLS), jnp.float32)
        symbols = task_ids[places[..., SYMBOL_COLUMNS].astype(jnp.int32)]
        return places.at[..., SYMBOL_COLUMNS].set(symbols).reshape(len(places), -1)


class TransducerFeaturizer(_ExampleFeaturizer[TransducerModel]):
    TASKS = "itn.transducer."

    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        """Returns whether the model writes values, and then each action and its probability."""
        written = self._model.predict(params, batch)
        task_ids = jnp.array(action_ids(self._model.symbols), jnp.float32)
        actions = (
            written.at[..., 0].set(task_ids[written[..., 0].astype(jnp.int32)]).reshape(len(written), -1)
        )
        return jnp.pad(actions, ((0, 0), (1, 0)), constant_values=float(self._model.values))
