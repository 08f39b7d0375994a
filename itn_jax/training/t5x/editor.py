"""The editor's side of T5X, on either encoder."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from itn_jax.itn.editor.edits import SYMBOL_COLUMNS, mask_symbols, symbol_ids, training_masks
from itn_jax.itn.editor.network import EditorModel
from itn_jax.text.tokeniser import split_letters
from itn_jax.training.protocols import Params
from itn_jax.training.rows import Features
from itn_jax.training.t5x.converter import Arrays
from itn_jax.training.t5x.tagger import LetterFeaturizer


class EditorFeaturizer(LetterFeaturizer[EditorModel]):
    TASKS = "itn.editor."
    IDS = ("targets", "values", "written")

    def __init__(self, model: EditorModel) -> None:
        super().__init__(model)
        task_symbols = mask_symbols(model.encoder.language)
        self._model_ids = np.array(symbol_ids(task_symbols, model.symbols), np.int32)
        self._task_ids = np.array(symbol_ids(model.symbols, task_symbols), np.float32)

    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        places: Any = self._model.network.apply({"params": params}, batch, method="predict")
        symbols = jnp.take(self._task_ids, places[..., SYMBOL_COLUMNS].astype(jnp.int32))
        return places.at[..., SYMBOL_COLUMNS].set(symbols).reshape(len(places), -1)

    def _sentences(self, texts: Sequence[str], ids: Arrays) -> Iterator[Features]:
        for index, text in enumerate(texts):
            letters = split_letters(text)
            tags = ids["targets"][index, : len(letters)]
            if letters:
                places = (tags % 2 + training_masks(tags // 2)).sum()
                symbols = {name: self._model_ids[ids[name][index, :places]] for name in ("values", "written")}
                yield self._model.encoder.features(letters) | {"tags": tags} | symbols
