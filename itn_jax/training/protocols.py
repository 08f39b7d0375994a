"""What a launcher needs of a model and of its data. Neither needs to know which launcher it is."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol, Self, runtime_checkable

import jax
import numpy as np

from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.vocabularies import NamedAxes

Params = Any  # A linen tree of parameters.
Batch = Mapping[str, np.ndarray]


class Model(Protocol):
    @property
    def kind(self) -> str:
        """The name by which the code that serves the model knows its folder."""

    def describe(self) -> dict[str, Any]:
        """Returns the JSON from which the network can be built again."""

    def init(self, rng: jax.Array, batch: Batch) -> Params:
        """Returns the parameters to start from, random or pretrained."""

    def loss(self, params: Params, batch: Batch, rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        """Returns the summed loss of a batch and the sum of its weights. It must be pure."""


@runtime_checkable
class VocabularyModel(Model, Protocol):
    """A model whose vocabularies grow with the project. See networks/vocabularies.py."""

    def with_vocabularies(self, config: Mapping[str, Any]) -> Self:
        """Returns this model with the vocabularies in `config`, which a model of its kind described."""

    def named_axes(self) -> NamedAxes:
        """Returns the names along each parameter whose size a vocabulary decides."""


class BatchSource(Protocol):
    def batch(self, step: int, devices: int) -> Batch:
        """Returns a step's arrays: the same in every process, and of the same shapes at every step.

        Their first axis is split among the devices, so its length is a multiple of `devices`.
        """

    def files(self) -> Mapping[str, bytes]:
        """Returns what serving needs beside the weights, such as a vocabulary, by file name."""


@runtime_checkable
class VocabularySource(BatchSource, Protocol):
    """The source of a `VocabularyModel`."""

    def with_vocabularies(self, config: Mapping[str, Any]) -> Self:
        """Returns this source with its batches numbered by the vocabularies in a model's `config`."""


@runtime_checkable
class CountingSource(BatchSource, Protocol):
    """A source that numbers the model's rows by what it finds in its data."""

    def continuing(self, run_dir: Path) -> Self:
        """Returns this source with the rows that a run has numbered, whatever the data has become."""


# Given a model as serving would load it, returns its dev scores by name.
Scorer = Callable[[StoredModel], Mapping[str, float]]
