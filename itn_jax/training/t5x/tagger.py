"""The tagger's side of T5X, on either encoder.

Tasks number their targets as a new model would. An older model has its own numbering, so targets are mapped
to it by name, and predictions back.
"""

import abc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

import jax
import jax.numpy as jnp
import numpy as np

from itn_jax.errors import InputError
from itn_jax.itn.editor.network import EditorModel
from itn_jax.itn.tagger.labels import relabelled, unit_labels
from itn_jax.itn.tagger.network import TaggerModel
from itn_jax.networks.vocabularies import indices
from itn_jax.text.tokeniser import split_letters
from itn_jax.training.protocols import Params
from itn_jax.training.rows import Features, pack_rows
from itn_jax.training.t5x.converter import Arrays, Featurizer

M = TypeVar("M", TaggerModel, EditorModel)


class LetterFeaturizer(Featurizer, Generic[M]):
    """What the tagger and the editor share: an encoder of letters."""

    TEXT = "inputs"

    def __init__(self, model: M) -> None:
        self._model: M = model

    def rows(self, texts: Sequence[str], ids: Arrays) -> Iterable[Arrays]:
        return pack_rows(self._sentences(texts, ids), self._model.lengths)

    def line(self, text: str) -> Arrays:
        letters = split_letters(text)
        return self._model.encoder.features(letters) | {"segments": np.ones(len(letters), np.int32)}

    def random_params(self, rng: jax.Array) -> Params:
        return self._model.network.init(rng, self.sample)["params"]

    @abc.abstractmethod
    def _sentences(self, texts: Sequence[str], ids: Arrays) -> Iterator[Features]:
        """Yields the inputs and targets of each line that is not empty."""


class TaggerFeaturizer(LetterFeaturizer[TaggerModel]):
    TASKS = "itn.tagger."
    IDS = ("tags", "targets", "marks")

    def __init__(self, model: TaggerModel) -> None:
        super().__init__(model)
        self._task_labels = unit_labels(model.encoder.language)
        ids = indices(self._task_labels)
        if lost := [label for label in model.labels if label not in ids]:
            raise InputError(
                f"the tasks no longer have this run's label {lost[0]!r}; "
                "score it with `itn-jax evaluate`, or start a new run from it with INIT_FROM"
            )
        self._task_ids = np.array([ids[label] for label in model.labels])

    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        """Returns the fields of `Scores`, letter after letter. Decoding them is left to the host."""
        logits: Any = self._model.network.apply({"params": params}, batch)
        units = jax.nn.softmax(logits["units"])
        best = (
            jnp.take(self._task_ids, units.argmax(axis=-1, keepdims=True)),
            units.max(axis=-1, keepdims=True),
        )
        scores = jnp.concatenate([jax.nn.softmax(logits["tags"]), *best, logits["marks"]], axis=-1)
        return scores.reshape(len(scores), -1)

    def _sentences(self, texts: Sequence[str], ids: Arrays) -> Iterator[Features]:
        for text, tags, units, marks in zip(texts, ids["tags"], ids["targets"], ids["marks"], strict=True):
            if size := len(letters := split_letters(text)):
                targets = {"tags": tags[:size], "units": units[:size], "marks": marks[:size]}
                if self._model.labels != self._task_labels:
                    targets = relabelled(targets, self._task_labels, self._model.labels)
                yield self._model.encoder.features(letters) | targets
