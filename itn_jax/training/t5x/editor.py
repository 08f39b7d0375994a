"""The editor's side of T5X, on either encoder."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import jax

from itn_jax.itn.editor.edits import training_masks
from itn_jax.itn.tagger.labels import split_letters
from itn_jax.training.protocols import Params
from itn_jax.training.rows import Features
from itn_jax.training.t5x.converter import Arrays
from itn_jax.training.t5x.tagger import TaggerFeaturizer


class EditorFeaturizer(TaggerFeaturizer):
    TASKS = "itn.editor."
    IDS = ("targets", "values", "written")

    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        places: Any = self._model.network.apply({"params": params}, batch, method="predict")
        return places.reshape(len(places), -1)

    def _sentences(self, texts: Sequence[str], ids: Arrays) -> Iterator[Features]:
        for index, text in enumerate(texts):
            letters = split_letters(text)
            tags = ids["targets"][index, : len(letters)]
            if letters:
                places = (tags % 2 + training_masks(tags // 2)).sum()
                symbols = {name: ids[name][index, :places] for name in ("values", "written")}
                yield self._model.encoder.features(letters) | {"tags": tags} | symbols
