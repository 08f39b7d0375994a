"""The punctuator as the launchers see it: its Flax parameters, and its loss."""

import dataclasses
import functools
import random
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax

from itn_jax.networks import model_folder
from itn_jax.punctuation import features, network
from itn_jax.punctuation.config import KIND, WORDS, Config
from itn_jax.punctuation.words import Mark
from itn_jax.training.punctuation import taught, vectors
from itn_jax.training.punctuation.noise import Noise, targets

ROW = 256  # Positions.


def _shift(x: jax.Array, step: int) -> jax.Array:
    # Without the barrier XLA computes x again for each of its shifts, and a step takes a fifth longer.
    return jax.lax.optimization_barrier(jax.lax.pad(x, 0.0, [(-step, step, 0), (0, 0, 0)]))


class _Dense(nn.Module):
    inputs: int
    outputs: int
    bias: float | None = None
    scale: float = 1.0

    @nn.compact
    def __call__(self) -> None:
        start = nn.initializers.normal(self.scale / self.inputs**0.5)
        self.param("kernel", start, (self.inputs, self.outputs))
        if self.bias is not None:
            self.param("bias", nn.initializers.constant(self.bias), (self.outputs,))


class _Block(nn.Module):
    config: Config

    @nn.compact
    def __call__(self) -> None:
        width, hidden, pooled = self.config.width, self.config.hidden, self.config.pooled
        self.param(
            "taps", lambda rng: 0.4 * jax.random.normal(rng, (3, width)) + jnp.array([[0], [0.7], [0]])
        )
        _Dense(width, pooled, bias=1.0, name="forget")()
        _Dense(width, pooled, name="far")()
        _Dense(width, hidden - pooled, name="near")()
        _Dense(width, hidden, bias=0.0, name="gate")()
        _Dense(hidden, width, scale=0.3, name="out")()


class PunctuatorNetwork(nn.Module):
    """Declares the parameters of `network.scores`, and applies it to a batch of rows."""

    config: Config
    table_rows: int

    @nn.compact
    def __call__(self, arrays: Mapping[str, Any]) -> jax.Array:
        config, small = self.config, nn.initializers.normal(0.02)
        self.param("words", small, (self.table_rows, config.width))
        self.param("pairs", small, (config.pair_buckets, config.pair_width))
        self.param("states", nn.initializers.normal(0.2), (features.STATES, config.width))
        _Dense(config.pair_width, config.width, name="pairs_dense")()
        for number in range(len(config.reaches)):
            _Block(config, name=f"block_{number}")()
        _Dense(config.width, len(Mark), bias=0.0, scale=0.3, name="logits_dense")()
        # Every row ends in a gap, so the rows can lie end to end.
        flat = {name: array.reshape(-1, *array.shape[2:]) for name, array in arrays.items()}
        logits = network.scores(network.Backend(jnp, _shift), config, self.variables["params"], flat)
        return logits.reshape(*arrays["states"].shape, len(Mark))


@dataclasses.dataclass(frozen=True)
class PunctuatorModel:
    """The `Model` of the punctuator."""

    config: Config
    words: Sequence[str] = ()  # Those with a row of their own. All others are hashed.
    pretrained: str | None = None  # A BERT whose vectors of those words a new run starts from.
    noise: Noise = dataclasses.field(default_factory=Noise)  # Of its training rows, under either launcher.
    kind: ClassVar[str] = KIND
    piece_words: ClassVar[int] = ROW - 6  # This leaves room for what noise adds.

    @classmethod
    def from_stored(cls, stored: model_folder.StoredModel) -> "PunctuatorModel":
        return cls(*features.stored_shape(stored))

    @functools.cached_property
    def featurizer(self) -> features.WordFeaturizer:
        return features.WordFeaturizer(self.config, self.words)

    @property
    def network(self) -> PunctuatorNetwork:
        return PunctuatorNetwork(self.config, self.featurizer.table_rows)

    def describe(self) -> dict[str, Any]:
        return dataclasses.asdict(self.config)

    def files(self) -> dict[str, bytes]:
        return {WORDS: "".join(f"{word}\n" for word in self.words).encode()}

    def row(self, piece: str, rng: random.Random, source: str = "") -> features.Arrays:
        """Returns the network's arrays with "labels", which are each mark's chance, and their "weights"."""
        passages, labels, weights = [], [], []
        for passage, marks in self.noise.passages(piece, rng):
            passages.append(passage)
            labels += [*marks, Mark.NONE]
            weights += [*targets(passage), False]
        arrays = self.featurizer.arrays(passages)
        draws = np.random.default_rng(rng.getrandbits(64))
        arrays["words"] *= draws.random(arrays["words"].shape) >= self.noise.forget
        # A pair's row would give away a forgotten word, and is easily learned by heart.
        arrays["pairs"] *= draws.random(arrays["pairs"].shape) >= 3 * self.noise.forget
        arrays |= {"labels": taught.chances(labels), "weights": np.array(weights, np.float32)}
        row = {name: np.zeros((ROW, *array.shape[1:]), array.dtype) for name, array in arrays.items()}
        for name, array in arrays.items():
            size = min(len(array), ROW - 1)  # The last position is a gap.
            row[name][:size] = array[:size]
        return row

    def init(self, rng: jax.Array, batch: Mapping[str, Any]) -> Any:
        params = jax.jit(self.network.init)(rng, batch)["params"]
        if self.pretrained:
            known = vectors.of_words(self.pretrained, self.words, self.config.width)
            params["words"] = params["words"].at[1 : len(known) + 1].set(known)
        return params

    def loss(self, params: Any, batch: Mapping[str, Any], rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        logits: Any = self.network.apply({"params": params}, batch)
        losses = optax.softmax_cross_entropy(logits, batch["labels"])
        return (losses * batch["weights"]).sum(), batch["weights"].sum()


def build(
    config: Config, noise: Noise, pretrained: str | None = None, init_from: str | None = None
) -> PunctuatorModel:
    """Returns a new model or, if `init_from` names one to fine-tune, a model of its shape and words."""
    if init_from is not None:
        return PunctuatorModel(*features.stored_shape(model_folder.load(init_from)), noise=noise)
    return PunctuatorModel(config, vectors.whole_words(pretrained) if pretrained else (), pretrained, noise)
