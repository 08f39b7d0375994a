"""T5 1.1 in Flax: for training on packed rows, and for decoding with a cache, many tokens at a time.

Its parameters have the names and shapes of `t5x.examples.t5.network`, so either runs the other's weights.
"""

import dataclasses
import functools
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from flax import linen as nn

BUCKETS, MAX_DISTANCE = 32, 128  # Of relative positions.
_dense = functools.partial(nn.Dense, use_bias=False)
_norm = functools.partial(nn.RMSNorm, epsilon=1e-6)


@dataclasses.dataclass(frozen=True)
class T5Config:
    """The names are T5X's. The defaults are byT5-small's."""

    vocab_size: int = 384
    emb_dim: int = 1472
    num_heads: int = 6
    num_encoder_layers: int = 12
    num_decoder_layers: int = 4
    head_dim: int = 64
    mlp_dim: int = 3584
    dropout_rate: float = 0.1


class Memory(NamedTuple):
    """What one attention looks at. Each is [rows, heads, length, head_dim]."""

    keys: jax.Array
    values: jax.Array


def remembered(past: Memory | None, new: Memory, at: jax.Array) -> Memory:
    """Returns a cache with `new` in it from place `at` on. In training there is no cache."""
    if past is None:
        return new
    return jax.tree.map(lambda old, more: jax.lax.dynamic_update_slice_in_dim(old, more, at, 2), past, new)


@functools.cache
def buckets(length: int, bidirectional: bool) -> np.ndarray:
    """Returns the bucket of each distance back from a query, from 1 - `length` up to `length` - 1."""
    back = np.arange(1 - length, length)
    count = BUCKETS // 2 if bidirectional else BUCKETS
    distance, exact = np.abs(back) if bidirectional else np.maximum(back, 0), count // 2
    logarithm = np.log(distance.astype(np.float32) / exact + np.finfo(np.float32).eps)
    far = exact + (logarithm / np.log(MAX_DISTANCE / exact) * (count - exact)).astype(np.int32)
    return np.where(distance < exact, distance, np.minimum(far, count - 1)) + count * (
        bidirectional & (back < 0)
    )


class RelativeBias(nn.Module):
    heads: int
    bidirectional: bool

    @nn.compact
    def __call__(self, places: jax.Array, length: int) -> jax.Array:
        """Returns [1, heads, queries, length] for queries at `places`."""

        def nearer_first(*_: object) -> jax.Array:
            # From scratch, heads that start out local learn to read words far sooner (as in ALiBi).
            steps = np.arange(BUCKETS) % (BUCKETS // 2 if self.bidirectional else BUCKETS)
            return jnp.asarray(-np.outer(2.0 ** -np.linspace(0, 3, self.heads), steps), jnp.float32)

        table = self.param("rel_embedding", nearer_first)[:, buckets(length, self.bidirectional)]
        return table[None, :, jnp.minimum(places, length - 1)[:, None] - jnp.arange(length) + length - 1]


class Attention(nn.Module):
    config: T5Config

    def setup(self) -> None:
        config, width = self.config, self.config.num_heads * self.config.head_dim
        # T5 does not divide its logits by the root of the depth; its queries start that much smaller.
        smaller = nn.initializers.variance_scaling(1 / config.head_dim, "fan_in", "normal")
        self.query, self.key, self.value = _dense(width, kernel_init=smaller), _dense(width), _dense(width)
        self.out, self.dropout = _dense(config.emb_dim), nn.Dropout(config.dropout_rate, broadcast_dims=(-2,))

    def remember(self, x: jax.Array) -> Memory:
        return Memory(self._heads(self.key(x)), self._heads(self.value(x)))

    def __call__(self, x: jax.Array, memory: Memory, bias: jax.Array, train: bool) -> jax.Array:
        logits = self._heads(self.query(x)) @ memory.keys.swapaxes(-1, -2) + bias
        mixed = self.dropout(jax.nn.softmax(logits), deterministic=not train) @ memory.values
        return self.dropout(self.out(mixed.swapaxes(1, 2).reshape(*x.shape[:2], -1)), deterministic=not train)

    def _heads(self, x: jax.Array) -> jax.Array:
        return x.reshape(*x.shape[:2], self.config.num_heads, -1).swapaxes(1, 2)


class Mlp(nn.Module):
    config: T5Config

    @nn.compact
    def __call__(self, x: jax.Array, train: bool) -> jax.Array:
        dropout = nn.Dropout(self.config.dropout_rate, broadcast_dims=(-2,), deterministic=not train)
        gate, linear = (_dense(self.config.mlp_dim, name=f"wi_{index}")(x) for index in range(2))
        return dropout(_dense(self.config.emb_dim, name="wo")(dropout(nn.gelu(gate) * linear)))


class EncoderLayer(nn.Module):
    config: T5Config

    @nn.compact
    def __call__(self, x: jax.Array, bias: jax.Array, train: bool) -> jax.Array:
        attention, normed = (
            Attention(self.config, name="attention"),
            _norm(name="pre_attention_layer_norm")(x),
        )
        x += attention(normed, attention.remember(normed), bias, train)
        return x + Mlp(self.config, name="mlp")(_norm(name="pre_mlp_layer_norm")(x), train)


class Encoder(nn.Module):
    config: T5Config

    @nn.compact
    def __call__(self, x: jax.Array, segments: jax.Array, train: bool) -> jax.Array:
        """Maps [rows, length, emb_dim] to the same. A place sees only its own segment."""
        config, length = self.config, x.shape[1]
        dropout = nn.Dropout(config.dropout_rate, broadcast_dims=(-2,), deterministic=not train)
        bias = RelativeBias(config.num_heads, True, name="relpos_bias")(jnp.arange(length), length)
        bias, x = bias + within(segments, segments), dropout(x)
        for index in range(config.num_encoder_layers):
            x = EncoderLayer(config, name=f"layers_{index}")(x, bias, train)
        return dropout(_norm(name="encoder_norm")(x))


class DecoderLayer(nn.Module):
    config: T5Config

    def setup(self) -> None:
        self.self_attention, self.encoder_decoder_attention = Attention(self.config), Attention(self.config)
        self.pre_self_attention_layer_norm, self.pre_cross_attention_layer_norm = _norm(), _norm()
        self.pre_mlp_layer_norm, self.mlp = _norm(), Mlp(self.config)

    def __call__(
        self,
        x: jax.Array,
        source: Memory,
        past: Memory | None,
        at: jax.Array,
        biases: tuple[jax.Array, jax.Array],
        train: bool,
    ) -> tuple[jax.Array, Memory]:
        normed = self.pre_self_attention_layer_norm(x)
        own = remembered(past, self.self_attention.remember(normed), at)
        x += self.self_attention(normed, own, biases[0], train)
        x += self.encoder_decoder_attention(self.pre_cross_attention_layer_norm(x), source, biases[1], train)
        return x + self.mlp(self.pre_mlp_layer_norm(x), train), own


class Encoded(NamedTuple):
    """An encoded input, as each decoder layer looks at it."""

    memories: list[Memory]
    segments: jax.Array


class Decoder(nn.Module):
    config: T5Config

    def setup(self) -> None:
        config = self.config
        self.layers = [DecoderLayer(config) for _ in range(config.num_decoder_layers)]
        self.relpos_bias, self.decoder_norm = RelativeBias(config.num_heads, False), _norm()
        self.logits_dense = _dense(config.vocab_size)
        self.dropout = nn.Dropout(config.dropout_rate, broadcast_dims=(-2,))

    def __call__(
        self,
        x: jax.Array,
        segments: jax.Array,
        source: Encoded,
        cache: list[Memory] | None,
        at: jax.Array,
        train: bool,
    ) -> tuple[jax.Array, list[Memory]]:
        places, length = at + jnp.arange(x.shape[1]), cache[0].keys.shape[2] if cache else x.shape[1]
        own = self.relpos_bias(places, length) + jnp.where(jnp.arange(length) <= places[:, None], 0, -1e10)
        biases = own if cache else own + within(segments, segments), within(segments, source.segments)
        x, memories = self.dropout(x, deterministic=not train), []
        for index, layer in enumerate(self.layers):
            x, memory = layer(x, source.memories[index], cache[index] if cache else None, at, biases, train)
            memories.append(memory)
        return self.logits_dense(self.dropout(self.decoder_norm(x), deterministic=not train)), memories


class T5(nn.Module):
    """Segments number the examples of a row from 1, and are 0 on padding."""

    config: T5Config

    def setup(self) -> None:
        config = self.config
        self.token_embedder = nn.Embed(
            config.vocab_size, config.emb_dim, embedding_init=nn.initializers.normal(1)
        )
        self.encoder, self.decoder = Encoder(config), Decoder(config)

    def __call__(
        self,
        inputs: jax.Array,
        input_segments: jax.Array,
        previous: jax.Array,
        segments: jax.Array,
        train: bool,
    ) -> jax.Array:
        """Returns [rows, length, vocab_size]: the logits of the token after each of `previous`."""
        source = self.encode(inputs, input_segments, train)
        return self.decoder(self.token_embedder(previous), segments, source, None, jnp.int32(0), train)[0]

    def encode(self, inputs: jax.Array, segments: jax.Array, train: bool = False) -> Encoded:
        encoded = self.encoder(self.token_embedder(inputs), segments, train)
        return Encoded(
            [layer.encoder_decoder_attention.remember(encoded) for layer in self.decoder.layers], segments
        )

    def extend(
        self, source: Encoded, cache: list[Memory], at: jax.Array, tokens: jax.Array
    ) -> tuple[jax.Array, list[Memory]]:
        """Returns the logits of `tokens`, and `cache` with them in it from place `at` on."""
        return self.decoder(self.token_embedder(tokens), jnp.ones_like(tokens), source, cache, at, False)


def config_of(params: Any) -> T5Config:
    """Returns the sizes that some parameters have. Those of another architecture raise `ValueError`."""
    try:
        vocab_size, emb_dim = params["token_embedder"]["embedding"].shape
        heads, first = len(params["encoder"]["relpos_bias"]["rel_embedding"]), params["encoder"]["layers_0"]
        encoders, decoders = (
            sum("layers_" in name for name in params[side]) for side in ("encoder", "decoder")
        )
        head_dim = first["attention"]["query"]["kernel"].shape[1] // heads
        config = T5Config(
            vocab_size, emb_dim, heads, encoders, decoders, head_dim, len(first["mlp"]["wo"]["kernel"])
        )
    except (KeyError, TypeError) as error:
        raise ValueError(f"these are not the weights of a T5: they have no {error}") from None
    ones = jnp.ones((1, 2), jnp.int32)
    wanted = jax.eval_shape(lambda: T5(config).init(jax.random.key(0), ones, ones, ones, ones, False))
    if jax.tree.map(np.shape, params) != jax.tree.map(lambda leaf: leaf.shape, wanted["params"]):
        raise ValueError("these are not the weights of a T5 1.1, which is byT5's architecture")
    return config


def empty_cache(config: T5Config, rows: int, length: int) -> list[Memory]:
    zeros = jnp.zeros((rows, config.num_heads, length, config.head_dim))
    return [Memory(zeros, zeros)] * config.num_decoder_layers


def within(queries: jax.Array, keys: jax.Array) -> jax.Array:
    """Returns the bias that keeps each query to the keys of its own segment."""
    return jnp.where(queries[:, None, :, None] == keys[:, None, None, :], 0, -1e10)
