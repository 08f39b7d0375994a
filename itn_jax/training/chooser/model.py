"""The chooser in Flax, and its loss: a conditional random field over the paths of each lattice."""

import dataclasses
from collections.abc import Mapping
from typing import Any, ClassVar

import jax
import jax.numpy as jnp
from flax import linen as nn

from itn_jax.errors import InputError
from itn_jax.itn.chooser import network
from itn_jax.networks import model_folder
from itn_jax.semiotics.lattice import hand_weights

Batch = Mapping[str, Any]
MOST_PLACES = 32  # Between the parses of a lattice, its ends included.
_NEVER = -1e9


class ChooserNetwork(nn.Module):
    rows: int
    width: int
    hidden: int
    dropout: float

    @nn.compact
    def __call__(self, own: jax.Array, context: jax.Array, *, training: bool) -> jax.Array:
        """Maps two bags of rows of the table, each [parses, features] with 0 for padding, to [parses]."""
        initializers = {
            "table": nn.initializers.normal(0.03),
            "kernel": nn.initializers.lecun_normal(),
            "bias": nn.initializers.zeros,
            "output": nn.initializers.zeros,
        }
        shapes = network.parameter_shapes(self.rows, self.width, self.hidden)
        params = {name: self.param(name, initializers[name], shape) for name, shape in shapes.items()}
        drop = nn.Dropout(self.dropout, deterministic=not training)

        def summed(bags: jax.Array) -> jax.Array:
            return jnp.einsum("rf,rfw->rw", drop((bags > 0).astype(jnp.float32)), params["table"][bags])

        return network.added_scores(jnp, params, summed(own), summed(context))


def log_total(scores: jax.Array, starts: jax.Array, stops: jax.Array) -> jax.Array:
    """Returns the log of the summed weight of each lattice's paths. All are [lattices, parses].

    Places are counted back from a lattice's end, which is 0, so a parse's start is above its stop. Padding
    starts at 0, where no parse does.
    """

    def step(totals: jax.Array, place: jax.Array) -> tuple[jax.Array, None]:
        through = scores + jnp.take_along_axis(totals, stops, axis=1)
        return totals.at[:, place].set(
            jax.nn.logsumexp(jnp.where(starts == place, through, _NEVER), axis=1)
        ), None

    totals, _ = jax.lax.scan(step, jnp.zeros((len(scores), MOST_PLACES)), jnp.arange(1, MOST_PLACES))
    return jnp.take_along_axis(totals, starts.max(axis=1, keepdims=True), axis=1)[:, 0]


def lattice_loss(block: Batch, added: jax.Array, hand_share: float) -> jax.Array:
    """Returns the summed loss of a block's lattices. `added` has a network's score of each weighed parse."""
    scores = hand_share * block["by_hand"] + jnp.append(0.0, added)[block["weighed"]]
    allowed = jnp.where(block["allowed"], scores, _NEVER)
    places = block["starts"], block["stops"]
    return jnp.sum(log_total(scores, *places) - log_total(allowed, *places))


@dataclasses.dataclass(frozen=True)
class ChooserModel:
    """The chooser as `itn-jax train` trains it. source.py describes its batches.

    Args:
      rows: the most features that it can know.
      dropout: the share of features that each step hides, so that no choice rests on one word.
      hand_share: how much of a parse's score by hand it starts from.
      caution: the cost of what the network adds to a score, squared. The labelled sentences are mostly hard
        ones, and without it the network learns to doubt plain numerals too.
    """

    language: str
    rows: int = 40_000
    width: int = 32
    hidden: int = 64
    dropout: float = 0.25
    caution: float = 0.004
    hand_share: float = 0.6
    kind: ClassVar[str] = network.KIND

    @property
    def network(self) -> ChooserNetwork:
        return ChooserNetwork(self.rows, self.width, self.hidden, self.dropout)

    def describe(self) -> dict[str, Any]:
        sizes = {"rows": self.rows, "width": self.width, "hidden": self.hidden}
        by_hand = {"hand_share": self.hand_share, "cues": hand_weights()}
        return {"version": 1, "language": self.language, **sizes, **by_hand}

    def init(self, rng: jax.Array, batch: Batch) -> Any:
        return self.network.init(rng, batch["own"][0, :1], batch["context"][0, :1], training=False)["params"]

    def loss(self, params: Any, batch: Batch, rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        def block_loss(block: Batch, rng: jax.Array) -> jax.Array:
            added: Any = self.network.apply(
                {"params": params}, block["own"], block["context"], training=True, rngs={"dropout": rng}
            )
            is_parse = (block["own"] > 0).any(axis=-1)
            penalty = self.caution * jnp.sum(is_parse * added**2)
            return lattice_loss(block, added, self.hand_share) + penalty

        losses = jax.vmap(block_loss)(batch, jax.random.split(rng, len(batch["own"])))
        return losses.sum(), jnp.sum(batch["starts"].max(axis=-1) > 0, dtype=jnp.float32)


def stored_config(init_from: str | None) -> Mapping[str, Any]:
    """Returns the configuration of the chooser that is to be fine-tuned."""
    if init_from is None:
        raise InputError("name the chooser to start from with --init, such as chooser_en")
    stored = model_folder.load(init_from)
    if stored.kind != network.KIND:
        raise InputError(f"{init_from}: this is a {stored.kind}, and no chooser")
    return stored.config


def sized_like(config: Mapping[str, Any], model: ChooserModel) -> ChooserModel:
    kept = "rows", "width", "hidden", "hand_share"
    return dataclasses.replace(model, **{name: config[name] for name in kept})
