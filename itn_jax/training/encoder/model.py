"""The large model as the launchers see it. Its parameters are the adapters and heads, not the base."""

import dataclasses
import functools
import random
from collections.abc import Mapping
from typing import Any, ClassVar

import jax
import numpy as np
import optax

from itn_jax.encoder import rows
from itn_jax.encoder.config import KIND, EncoderConfig
from itn_jax.encoder.network import Base, EncoderNetwork, in_dtype, resolve_dtype
from itn_jax.networks import model_folder
from itn_jax.networks.xlmr import adapters
from itn_jax.punctuation.features import Arrays
from itn_jax.training.punctuation.noise import Noise, targets

_SHORTEST_WINDOW = 8  # Subwords.


@dataclasses.dataclass(frozen=True)
class EncoderModel:
    """The `Model` of the large model."""

    config: EncoderConfig
    noise: Noise = dataclasses.field(default_factory=Noise)
    piece_words: int = 180  # Enough to fill a row. What does not fit is left out.
    dtype: str = "float32"  # Of the base's kernels.
    kind: ClassVar[str] = KIND

    @classmethod
    def from_stored(cls, stored: model_folder.StoredModel) -> "EncoderModel":
        return cls(EncoderConfig.from_stored(stored))

    @functools.cached_property
    def base(self) -> Base:
        return Base.of(self.config)

    @property
    def network(self) -> EncoderNetwork:
        sizes = dataclasses.replace(self.base.sizes, dtype=self.dtype)
        return EncoderNetwork(sizes, self.config.frozen_layers, self.config.rank)

    def describe(self) -> dict[str, Any]:
        return dataclasses.asdict(self.config) | {"subwords": self.base.sizes.vocabulary}

    def files(self) -> dict[str, bytes]:
        return {}

    def row(self, piece: str, rng: random.Random, source: str = "") -> Arrays:
        """Returns the network's arrays with "labels" and their "weights"."""
        length = room = self.config.length
        windows, labels, weights = [], [], []
        for passage, marks in self.noise.passages(piece, rng):
            window = self.base.cutter.first(passage, room)
            windows.append(window)
            labels += marks[: len(window.words)]
            weights += targets(passage)[: len(window.words)]
            room -= len(window.ids)
            if room < _SHORTEST_WINDOW:
                break
        ids, segments, places = rows.lay_out(windows, length)
        row = {"labels": np.zeros(length, np.int32), "weights": np.zeros(length, np.float32)}
        row["labels"][places], row["weights"][places] = labels, weights
        styles = np.array(self.config.mixture(source), np.float32)
        return row | {"vectors": self.base.vectors(ids), "segments": segments, "styles": styles}

    def init(self, rng: jax.Array, batch: Mapping[str, Any]) -> Any:
        def own_params(rng: jax.Array) -> Any:
            params = self.network.init(rng, *_inputs(batch))["params"]
            return params | {"transformer": adapters.only(params["transformer"])}

        return jax.jit(own_params)(rng)

    def logits(self, params: Any, batch: Mapping[str, Any]) -> Any:
        whole = {**params, "transformer": adapters.beside(self._frozen, params["transformer"])}
        return self.network.apply({"params": whole}, *_inputs(batch))

    def loss(self, params: Any, batch: Mapping[str, Any], rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        losses = optax.softmax_cross_entropy_with_integer_labels(self.logits(params, batch), batch["labels"])
        return (losses * batch["weights"]).sum(), batch["weights"].sum()

    @functools.cached_property
    def _frozen(self) -> Any:
        with jax.ensure_compile_time_eval():
            return in_dtype(self.base.params["transformer"], self.dtype)


def _inputs(batch: Mapping[str, Any]) -> tuple[Any, Any, Any]:
    return batch["vectors"], batch["segments"], batch["styles"]


def build(
    config: EncoderConfig, noise: Noise, piece_words: int, dtype: str, init_from: str | None = None
) -> EncoderModel:
    """Returns a new model or, if `init_from` names one to fine-tune, a model of its shape and base."""
    if init_from is not None:
        config = EncoderConfig.from_stored(model_folder.load(init_from))
    return EncoderModel(config, noise, piece_words, resolve_dtype(dtype))
