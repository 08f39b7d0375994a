"""The large model as the launchers see it. Its parameters are the adapters and heads, not the base."""

import dataclasses
import functools
import random
from collections.abc import Mapping
from typing import Any, ClassVar

import jax
import jax.numpy as jnp
import numpy as np
import optax

from itn_jax.encoder import parses, rows
from itn_jax.encoder.config import KIND, EncoderConfig
from itn_jax.encoder.network import Base, EncoderNetwork, in_dtype, resolve_dtype
from itn_jax.networks import model_folder
from itn_jax.networks.xlmr import adapters
from itn_jax.punctuation.features import Arrays
from itn_jax.training.chooser.model import lattice_loss
from itn_jax.training.punctuation.noise import Noise, targets

_SHORTEST_WINDOW = 8  # Subwords.
_LATTICE_WEIGHT = 6.0  # The loss of a lattice counts as that of so many words.


@dataclasses.dataclass(frozen=True)
class EncoderModel:
    """The `Model` of the large model."""

    config: EncoderConfig
    noise: Noise = dataclasses.field(default_factory=Noise)
    piece_words: int = 180  # Enough to fill a row. What does not fit is left out.
    dtype: str = "float32"  # Of the base's kernels.
    learns_parses: bool = False  # If not, a head for parses goes stale as the adapters move, and is not used.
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
        return EncoderNetwork(sizes, self.config.frozen_layers, self.config.rank, self.config.parse_width)

    def describe(self) -> dict[str, Any]:
        config = self.config if self.learns_parses else dataclasses.replace(self.config, parse_language="")
        return dataclasses.asdict(config) | {"subwords": self.base.sizes.vocabulary}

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

    def heads(self, params: Any, batch: Mapping[str, Any]) -> Any:
        whole = {**params, "transformer": adapters.beside(self._frozen, params["transformer"])}
        return self.network.apply({"params": whole}, *_inputs(batch))

    def loss(self, params: Any, batch: Mapping[str, Any], rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        heads = self.heads(params, batch)
        losses = optax.softmax_cross_entropy_with_integer_labels(heads.marks, batch["labels"])
        loss, weight = (losses * batch["weights"]).sum(), batch["weights"].sum()
        if "own" not in batch:
            return loss, weight

        def row_loss(row: Mapping[str, Any], vectors: jax.Array) -> jax.Array:
            added = parses.added_scores(jnp, params[parses.TABLE], row["own"], vectors, row["edges"])
            return lattice_loss(row, added, parses.HAND_SHARE)

        of_parses, lattices = (
            jax.vmap(row_loss)(batch, heads.edges).sum(),
            (batch["starts"].max(-1) > 0).sum(),
        )
        return loss + _LATTICE_WEIGHT * of_parses, weight + _LATTICE_WEIGHT * lattices

    @functools.cached_property
    def _frozen(self) -> Any:
        with jax.ensure_compile_time_eval():
            return in_dtype(self.base.params["transformer"], self.dtype)


def _inputs(batch: Mapping[str, Any]) -> tuple[Any, Any, Any]:
    return batch["vectors"], batch["segments"], batch["styles"]


def build(
    config: EncoderConfig,
    noise: Noise,
    piece_words: int,
    dtype: str,
    init_from: str | None = None,
    learns_parses: bool = False,
) -> EncoderModel:
    """Returns a new model or, if `init_from` names one to fine-tune, a model of its shape and base."""
    if init_from is not None:
        config = EncoderConfig.from_stored(model_folder.load(init_from))
    return EncoderModel(config, noise, piece_words, resolve_dtype(dtype), learns_parses)
