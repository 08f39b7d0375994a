"""The tagger's side of T5X, on either encoder."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

import jax
import jax.numpy as jnp
import numpy as np

from itn_jax.itn.editor.network import EditorModel
from itn_jax.itn.tagger.labels import split_letters
from itn_jax.itn.tagger.network import TaggerModel
from itn_jax.training.protocols import Params
from itn_jax.training.rows import Features, pack_rows
from itn_jax.training.t5x.converter import Arrays, Featurizer


class TaggerFeaturizer(Featurizer):
    TASKS = "itn.tagger."
    TEXT = "inputs"
    IDS: ClassVar[tuple[str, ...]] = ("tags", "targets", "marks")

    def __init__(self, model: TaggerModel | EditorModel) -> None:
        self._model = model

    def rows(self, texts: Sequence[str], ids: Arrays) -> Iterable[Arrays]:
        return pack_rows(self._sentences(texts, ids), self._model.lengths)

    def line(self, text: str) -> Arrays:
        letters = split_letters(text)
        return self._model.encoder.features(letters) | {"segments": np.ones(len(letters), np.int32)}

    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        """Returns the fields of `Scores`, letter after letter. Decoding them is left to the host."""
        logits: Any = self._model.network.apply({"params": params}, batch)
        units = jax.nn.softmax(logits["units"])
        best = units.argmax(axis=-1, keepdims=True), units.max(axis=-1, keepdims=True)
        scores = jnp.concatenate([jax.nn.softmax(logits["tags"]), *best, logits["marks"]], axis=-1)
        return scores.reshape(len(scores), -1)

    def random_params(self, rng: jax.Array) -> Params:
        return self._model.network.init(rng, self.sample)["params"]

    def _sentences(self, texts: Sequence[str], ids: Arrays) -> Iterator[Features]:
        for text, tags, units, marks in zip(texts, ids["tags"], ids["targets"], ids["marks"], strict=True):
            if size := len(letters := split_letters(text)):
                targets = {"tags": tags[:size], "units": units[:size], "marks": marks[:size]}
                yield self._model.encoder.features(letters) | targets
