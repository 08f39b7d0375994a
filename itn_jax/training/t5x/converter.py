"""From a task's examples to a model's arrays, by the model's own NumPy featurizer.

For training, groups of examples are packed into *rows* of fixed shapes. For prediction, each line is a row
by itself, padded to the longest line of the dataset, so that no length need be set and no line is cut.
"""

import abc
import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import jax
import numpy as np
import seqio
import tensorflow as tf

from itn_jax.errors import InputError
from itn_jax.training.protocols import Params

Arrays = Mapping[str, np.ndarray]
_BYTES = seqio.ByteVocabulary()
_GROUP = 1024  # Examples packed together. Only a group's last row is left part empty.


class Featurizer(abc.ABC):
    """What T5X needs of one kind of model, beyond what the `Model` protocol gives."""

    TASKS: ClassVar[str]  # How the names of its tasks begin.
    TEXT: ClassVar[str]  # The task's feature of bytes that training reads.
    SAMPLE: ClassVar[str] = "A"  # A short value of that feature.
    IDS: ClassVar[tuple[str, ...]] = ()  # Its other features that training reads.
    IS_NOISY: ClassVar[bool] = False  # Whether each epoch makes other rows of the same lines.

    @abc.abstractmethod
    def rows(self, texts: Sequence[str], ids: Arrays) -> Iterable[Arrays]:
        """Packs examples for `Model.loss`. Each of `ids` is [examples, length], padded with zeros."""

    @abc.abstractmethod
    def line(self, text: str) -> Arrays:
        """Returns the arrays that `predict` needs of a line: of one axis each, and safe to pad with zeros."""

    @abc.abstractmethod
    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        """Returns [lines, length] outputs, for the task's postprocessor."""

    @abc.abstractmethod
    def random_params(self, rng: jax.Array) -> Params:
        """Returns parameters of the right shapes, without reading any pretrained ones."""

    @functools.cached_property
    def sample(self) -> Arrays:
        """A batch of one training row."""
        (row,) = self.rows([self.SAMPLE], {name: np.zeros((1, 1), np.int32) for name in self.IDS})
        return {name: array[None] for name, array in row.items()}


class Converter(seqio.PassThroughFeatureConverter):
    """T5X asks for `pack` in training, and not in evaluation or inference."""

    TASK_FEATURES: ClassVar[Mapping[str, Any]] = {}

    def __init__(self, featurizer: Featurizer, pack: bool, **_: Any) -> None:
        self.featurizer, self._pack = featurizer, pack

    def __call__(self, ds: tf.data.Dataset, task_feature_lengths: Any) -> tf.data.Dataset:
        featurizer = self.featurizer
        if missing := {"inputs", featurizer.TEXT, *featurizer.IDS} - set(ds.element_spec):
            raise InputError(
                f"the task has no {', '.join(sorted(missing))}; this model needs one of {featurizer.TASKS}*"
            )
        return self._rows(ds) if self._pack else self._lines(ds)

    def _rows(self, ds: tf.data.Dataset) -> tf.data.Dataset:
        featurizer, sample = self.featurizer, self.featurizer.sample

        def pack(texts: np.ndarray, *ids: np.ndarray) -> list[np.ndarray]:
            decoded = [text.decode() for text in texts]
            rows = list(featurizer.rows(decoded, dict(zip(featurizer.IDS, ids, strict=True))))
            return [
                np.array([row[name] for row in rows], like.dtype).reshape(-1, *like.shape[1:])
                for name, like in sample.items()
            ]

        def select(example: Mapping[str, tf.Tensor]) -> tuple[tf.Tensor, ...]:
            return _BYTES.decode_tf(example[featurizer.TEXT]), *(example[name] for name in featurizer.IDS)

        specs = {name: tf.TensorSpec([None, *a.shape[1:]], a.dtype) for name, a in sample.items()}
        groups = ds.map(select).padded_batch(_GROUP)
        return groups.map(lambda *group: _call(pack, group, specs)).prefetch(1).unbatch()

    def _lines(self, ds: tf.data.Dataset) -> tf.data.Dataset:
        if ds.cardinality() == tf.data.INFINITE_CARDINALITY:
            raise InputError("training needs DatasetConfig.pack = True")
        texts, line = ds.map(lambda example: _BYTES.decode_tf(example["inputs"])), self.featurizer.line
        sample = line("a")
        lengths = {name: len(array) for name, array in sample.items()}
        for text in texts.as_numpy_iterator():
            lengths = {name: max(lengths[name], len(array)) for name, array in line(text.decode()).items()}

        def pad(text: bytes) -> list[np.ndarray]:
            arrays = line(text.decode())
            return [np.pad(arrays[name], (0, size - len(arrays[name]))) for name, size in lengths.items()]

        specs = {name: tf.TensorSpec([size], sample[name].dtype) for name, size in lengths.items()}
        return texts.map(lambda text: _call(pad, [text], specs))


def _call(function: Any, arguments: Any, specs: Mapping[str, tf.TensorSpec]) -> dict[str, tf.Tensor]:
    values = tf.numpy_function(function, arguments, [spec.dtype for spec in specs.values()])
    return {
        name: tf.ensure_shape(value, specs[name].shape) for name, value in zip(specs, values, strict=True)
    }
