"""The truecaser as the launchers see it."""

import dataclasses
from collections.abc import Mapping
from typing import Any, ClassVar

import jax

from itn_jax.casing.network import Config
from itn_jax.casing.predictor import KIND
from itn_jax.networks.model_folder import StoredModel
from itn_jax.training.casing.network import TruecaserNetwork


@dataclasses.dataclass(frozen=True)
class TruecaserModel:
    """The `Model` of the hierarchical truecaser."""

    config: Config
    kind: ClassVar[str] = KIND

    @classmethod
    def from_stored(cls, stored: StoredModel) -> "TruecaserModel":
        return cls(Config.from_json(stored.config))

    def files(self) -> dict[str, bytes]:
        return {}  # Its source has the counts.

    @property
    def network(self) -> Any:
        return TruecaserNetwork(self.config)

    def describe(self) -> dict[str, Any]:
        return dataclasses.asdict(self.config)

    def init(self, rng: jax.Array, batch: Mapping[str, Any]) -> Any:
        block = {name: blocks[0] for name, blocks in batch.items()}
        return jax.jit(self.network.init)(rng, block)["params"]

    def loss(self, params: Any, batch: Mapping[str, Any], rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        def block_loss(block: Mapping[str, Any], rng: jax.Array) -> jax.Array:
            return self.network.apply({"params": params}, block, rngs={"dropout": rng})

        blocks = len(batch["weights"])
        if blocks == 1:  # Mapping over one block costs a CPU some copies.
            losses = block_loss({name: arrays[0] for name, arrays in batch.items()}, rng)
        else:
            losses = jax.vmap(block_loss)(batch, jax.random.split(rng, blocks))
        return losses.sum(), batch["weights"].sum()
