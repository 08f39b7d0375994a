"""The transducer in Flax: an encoder of letters, and a decoder of actions with hard, monotonic attention.

The decoder never searches the input. At each step it is fed the vectors at its cursor. See actions.py.
"""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import linen as nn

from itn_jax.itn.tagger.encoders import LetterEncoder, stored_encoder
from itn_jax.itn.transducer.actions import COPY, LONGEST, SYMBOLS, action_targets, closed, word_steps
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.t5 import network as t5
from itn_jax.networks.vocabularies import NamedAxes, NamedAxis, output_axes, under
from itn_jax.text.entities import Entity
from itn_jax.text.tokeniser import split_letters
from itn_jax.text.units import Morph

Batch = Mapping[str, Any]
_NEVER = -1e10
_HEADS = 4


class EncodedRow(NamedTuple):
    """An encoded row. Each field starts with [rows, letters]."""

    vectors: jax.Array
    sums: jax.Array  # Of the vectors before each letter, and one more of them all.
    endings: jax.Array  # How much each letter looks like a morph's last.
    steps: jax.Array
    segments: jax.Array


class _Layer(nn.Module):
    config: t5.T5Config

    @nn.compact
    def __call__(
        self, x: jax.Array, past: t5.Memory | None, at: jax.Array, bias: jax.Array
    ) -> tuple[jax.Array, t5.Memory]:
        attention, normed = t5.Attention(self.config, name="attention"), nn.RMSNorm(name="attention_norm")(x)
        memory = t5.remembered(past, attention.remember(normed), at)
        x += attention(normed, memory, bias, False)
        return x + t5.Mlp(self.config, name="mlp")(nn.RMSNorm(name="mlp_norm")(x), False), memory


class TransducerNetwork(nn.Module):
    encoder: nn.Module
    config: t5.T5Config

    def setup(self) -> None:
        config = self.config
        self.encoder_norm, self.endings, self.reading = nn.LayerNorm(), nn.Dense(1), nn.Dense(config.emb_dim)
        self.previous = nn.Embed(config.vocab_size, config.emb_dim, embedding_init=nn.initializers.normal(1))
        self.relpos_bias = t5.RelativeBias(config.num_heads, False)
        self.layers = [_Layer(config) for _ in range(config.num_decoder_layers)]
        self.norm, self.actions = nn.RMSNorm(), nn.Dense(config.vocab_size)

    def encode(self, batch: Batch, training: bool = False) -> EncodedRow:
        vectors = self.encoder_norm(self.encoder(batch, training=training).astype(jnp.float32))
        sums = jnp.pad(jnp.cumsum(vectors, axis=1), ((0, 0), (1, 0), (0, 0)))
        return EncodedRow(vectors, sums, self.endings(vectors)[..., 0], batch["steps"], batch["segments"])

    def decode(
        self,
        source: EncodedRow,
        previous: jax.Array,
        cursors: jax.Array,
        behind: jax.Array,
        segments: jax.Array,
        cache: list[t5.Memory] | None = None,
        at: Any = 0,
    ) -> tuple[jax.Array, list[t5.Memory]]:
        """Returns the logits of the action after each of `previous`, [rows, actions], from place `at` on."""

        def mean(first: jax.Array, stop: jax.Array) -> jax.Array:
            total = _at(source.sums, stop) - _at(source.sums, first)
            return total / jnp.maximum(stop - first, 1)[..., None]

        word, passed = mean(cursors, cursors + _at(source.steps, cursors)), mean(behind, cursors)
        x = self.reading(jnp.concatenate([_at(source.vectors, cursors), word, passed], axis=-1))
        x += self.previous(previous)

        places, length = at + jnp.arange(x.shape[1]), cache[0].keys.shape[2] if cache else x.shape[1]
        bias = self.relpos_bias(places, length) + jnp.where(jnp.arange(length) <= places[:, None], 0, _NEVER)
        bias = bias if cache else bias + t5.within(segments, segments)
        memories = []
        for index, layer in enumerate(self.layers):
            x, memory = layer(x, cache[index] if cache else None, at, bias)
            memories.append(memory)

        # [rows, actions, LONGEST]: where each take would leave the cursor. It must stay in its line.
        landings = cursors[..., None] + jnp.arange(1, LONGEST + 1)
        is_inside = (_at(source.segments, landings) == segments[..., None]) & (
            landings < source.steps.shape[1]
        )
        takes = jnp.where(is_inside, _at(source.endings, landings - 1), _NEVER)
        return self.actions(self.norm(x)).at[..., 1:COPY].add(takes).at[..., 0].set(_NEVER), memories

    def __call__(self, batch: Batch, *, training: bool = False) -> jax.Array:
        """Returns the logits of each of a batch's actions, after the true ones before it."""
        segments = batch["action_segments"]
        line_starts = (segments[:, :, None] == batch["segments"][:, None, :]).argmax(axis=-1)
        goes_on = segments == jnp.pad(segments[:, :-1], ((0, 0), (1, 0)))
        previous = jnp.roll(batch["actions"], 1, axis=1) * goes_on
        cursors, behind = line_starts + batch["cursors"], line_starts + batch["behind"]
        return self.decode(self.encode(batch, training), previous, cursors, behind, segments)[0]


def _at(array: jax.Array, places: jax.Array) -> jax.Array:
    """Returns each row's items at its `places`. One past the end stands for the last."""
    return jax.vmap(lambda row, wanted: jnp.take(row, wanted, axis=0, mode="clip"))(array, places)


class _Search(NamedTuple):
    at: jax.Array
    previous: jax.Array  # [rows, 1], as are the next two.
    cursors: jax.Array
    behind: jax.Array
    cache: list[t5.Memory]
    written: jax.Array  # [rows, actions, 2]


@dataclasses.dataclass(frozen=True)
class TransducerModel:
    """The transducer as both launchers train it. `width` and `layers` size its decoder.

    Args:
      values: it writes each entity's value itself, after its units, and does not leave that to the grammar.
    """

    encoder: LetterEncoder
    width: int = 96
    layers: int = 2
    values: bool = False
    symbols: tuple[str, ...] = SYMBOLS
    kind: ClassVar[str] = "transducer"

    @classmethod
    def from_stored(cls, stored: StoredModel) -> "TransducerModel":
        config = stored.config
        sizes = {name: config[name] for name in ("width", "layers", "values")}
        return cls(stored_encoder(stored), **sizes).with_vocabularies(config)

    def with_vocabularies(self, config: Mapping[str, Any]) -> "TransducerModel":
        encoder = self.encoder.with_vocabularies(config["encoder"])
        return dataclasses.replace(self, encoder=encoder, symbols=tuple(config["symbols"]))

    @property
    def network(self) -> TransducerNetwork:
        config = t5.T5Config(
            vocab_size=len(self.symbols),
            emb_dim=self.width,
            num_heads=_HEADS,
            head_dim=self.width // _HEADS,
            mlp_dim=2 * self.width,
            num_decoder_layers=self.layers,
            dropout_rate=0,
        )
        return TransducerNetwork(self.encoder.module(), config)

    @property
    def lengths(self) -> dict[str, int]:
        # Augmented sentences have about this many actions for each letter.
        actions = int(self.encoder.lengths["letters"] * (0.625 if self.values else 0.45))
        return {**self.encoder.lengths, **dict.fromkeys(("actions", "cursors", "behind"), actions)}

    def describe(self) -> dict[str, Any]:
        return {
            "language": self.encoder.language,
            "encoder": self.encoder.describe(),
            "width": self.width,
            "layers": self.layers,
            "values": self.values,
            "symbols": list(self.symbols),
        }

    def files(self) -> dict[str, bytes]:
        return dict(self.encoder.files())

    def named_axes(self) -> NamedAxes:
        return {
            **under("encoder", self.encoder.named_axes()),
            **output_axes("actions", self.symbols),
            "previous/embedding": NamedAxis(0, self.symbols),
        }

    def inputs(self, letters: Sequence[str]) -> dict[str, np.ndarray]:
        return self.encoder.features(closed(letters)) | {"steps": word_steps(closed(letters))}

    def features(
        self, text: str, entities: Sequence[Entity], morphs: Sequence[Morph]
    ) -> dict[str, np.ndarray]:
        entities = entities if self.values else ()
        targets = action_targets(text, morphs, entities, self.symbols, self.encoder.language)
        return self.inputs(split_letters(text)) | targets

    def init(self, rng: jax.Array, batch: Batch) -> Any:
        params = jax.jit(self.network.init)(rng, {name: array[:1] for name, array in batch.items()})["params"]
        return params | {"encoder": self.encoder.starting_params(params["encoder"])}

    def loss(self, params: Any, batch: Batch, rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        logits: Any = self.network.apply({"params": params}, batch, training=True, rngs={"dropout": rng})
        is_action = batch["actions"] > 0
        losses = optax.softmax_cross_entropy_with_integer_labels(logits, batch["actions"])
        return jnp.sum(losses, where=is_action), jnp.sum(is_action, dtype=jnp.float32)

    def predict(self, params: Any, batch: Batch) -> jax.Array:
        """Decodes a line a row, greedily. Returns [rows, actions, 2]: each action and its probability."""
        network: Any = self.network
        variables = {"params": params}
        source: EncodedRow = network.apply(variables, batch, method="encode")
        rows, most = len(source.steps), 2 * source.steps.shape[1]
        ends = jnp.sum(source.segments > 0, axis=1, keepdims=True)

        def act(now: _Search) -> _Search:
            state = now.previous, now.cursors, now.behind, jnp.ones_like(ends), now.cache, now.at
            logits, cache = network.apply(variables, source, *state, method="decode")
            chances = jax.nn.softmax(logits)
            action = chances.argmax(axis=-1) * (now.cursors < ends)
            moved = jnp.where(action == COPY, _at(source.steps, now.cursors), action * (action < COPY))
            behind = jnp.where(moved > 0, now.cursors, now.behind)
            written = now.written.at[:, now.at].set(jnp.concatenate([action, chances.max(axis=-1)], axis=1))
            return _Search(now.at + 1, action, now.cursors + moved, behind, cache, written)

        zeros, cache = jnp.zeros_like(ends), t5.empty_cache(network.config, rows, most)
        first = _Search(jnp.int32(0), zeros, zeros, zeros, cache, jnp.zeros((rows, most, 2)))
        return jax.lax.while_loop(
            lambda now: (now.at < most) & jnp.any(now.cursors < ends), act, first
        ).written
