"""The encoder of XLM-R and RoBERTa. Its outputs equal those of `transformers.XLMRobertaModel`."""

import dataclasses
import functools
from collections.abc import Callable

import flax.linen as nn
import jax
import jax.numpy as jnp

PAD = 1
FIRST_POSITION = PAD + 1  # RoBERTa numbers positions from just after the padding token's id.
ADAPTER = "_adapter"  # Ends the name of a dense layer's adapter.


@dataclasses.dataclass(frozen=True)
class XlmrConfig:
    """The sizes of xlm-roberta-base, unless told otherwise."""

    vocabulary: int = 250_002
    width: int = 768
    layers: int = 12
    heads: int = 12
    hidden: int = 3072
    positions: int = 514
    epsilon: float = 1e-5
    dropout: float = 0.1
    dtype: str = "float32"  # Of what the dense layers multiply. Their sums, and all else, are float32.

    @property
    def max_tokens(self) -> int:
        return self.positions - FIRST_POSITION


@functools.partial(jax.custom_vjp, nondiff_argnums=(0,))
def _product(dtype: str, x: jax.Array, kernel: jax.Array) -> jax.Array:
    """Returns `x @ kernel`. A CPU multiplies bfloat16 fast only into float32, so the gradients do so too."""
    return jnp.dot(x.astype(dtype), kernel.astype(dtype), preferred_element_type=jnp.float32)


def _product_gradients(dtype: str, inputs: tuple[jax.Array, ...], above: jax.Array) -> tuple[jax.Array, ...]:
    x, kernel = inputs
    left, right = x.reshape(-1, x.shape[-1]), above.reshape(-1, above.shape[-1])
    # Only the narrower side is transposed. Left to itself, XLA spends half of a step on the wider one.
    if left.shape[1] <= right.shape[1]:
        of_kernel = _product(dtype, jax.lax.optimization_barrier(left.T), right)
    else:
        of_kernel = jax.lax.optimization_barrier(
            _product(dtype, jax.lax.optimization_barrier(right.T), left)
        ).T
    return _product(dtype, above, kernel.T), of_kernel.astype(kernel.dtype)


_product.defvjp(lambda dtype, x, kernel: (_product(dtype, x, kernel), (x, kernel)), _product_gradients)


class _Dense(nn.Module):
    size: int
    dtype: str

    @nn.compact
    def __call__(self, x: jax.Array) -> jax.Array:
        kernel = self.param("kernel", nn.initializers.normal(0.02), (x.shape[-1], self.size))
        return _product(self.dtype, x, kernel) + self.param("bias", nn.initializers.zeros, (self.size,))


class _Adapter(nn.Module):
    """A change of low rank to a dense layer's kernel (Hu et al., 2021). A new one changes nothing."""

    rank: int
    size: int
    dtype: str

    @nn.compact
    def __call__(self, x: jax.Array) -> jax.Array:
        down = self.param("down", nn.initializers.lecun_normal(), (x.shape[-1], self.rank))
        up = self.param("up", nn.initializers.zeros, (self.rank, self.size))
        return _product(self.dtype, _product(self.dtype, x, down), up)


class _Layer(nn.Module):
    config: XlmrConfig
    adapter_rank: int

    @nn.compact
    def __call__(self, x: jax.Array, mask: jax.Array, train: bool) -> jax.Array:
        config = self.config
        dropout = nn.Dropout(config.dropout, deterministic=not train)

        def dense(name: str, size: int = config.width) -> Callable[[jax.Array], jax.Array]:
            layer = _Dense(size, config.dtype, name=name)
            if not self.adapter_rank:
                return layer
            adapter = _Adapter(self.adapter_rank, size, config.dtype, name=name + ADAPTER)
            return lambda x: layer(x) + adapter(x)

        def norm(name: str) -> nn.LayerNorm:
            return nn.LayerNorm(config.epsilon, use_fast_variance=False, name=name)

        # [batch, tokens, heads, width / heads]
        query, key, value = (
            dense(name)(x).reshape(*x.shape[:2], config.heads, -1) for name in ("query", "key", "value")
        )
        attended = nn.dot_product_attention(
            query,
            key,
            value,
            mask=mask,
            dropout_rng=self.make_rng("dropout") if train and config.dropout else None,
            dropout_rate=config.dropout,
            deterministic=not train,
        )
        x = norm("attention_norm")(x + dropout(dense("attention_out")(attended.reshape(x.shape))))
        hidden = nn.gelu(dense("mlp_in", config.hidden)(x), approximate=False)
        return norm("mlp_norm")(x + dropout(dense("mlp_out")(hidden)))


class Transformer(nn.Module):
    """All that follows the lookup of subwords, so that their 770 MB table may stay off the device."""

    config: XlmrConfig
    frozen_layers: int = 0  # No gradient reaches this many lower layers, or the embeddings under them.
    adapter_rank: int = 0  # Above 0, each dense layer over the frozen layers has an adapter.

    @nn.compact
    def __call__(self, subwords: jax.Array, segments: jax.Array, *, train: bool = False) -> jax.Array:
        """Maps vectors [batch, tokens, width] to the same shape.

        `segments` [batch, tokens] numbers the texts of a row, which do not see each other. Padding is 0.
        """
        config = self.config
        positions = self.param("positions", nn.initializers.normal(0.02), (config.positions, config.width))
        mask = segments[:, None, :, None] == segments[:, None, None, :]  # [batch, 1, tokens, tokens]
        places = jnp.arange(segments.shape[1]) - mask[:, 0].argmax(axis=-1)
        x = subwords + jnp.take(positions, FIRST_POSITION + places, axis=0, mode="clip")
        x = nn.LayerNorm(config.epsilon, use_fast_variance=False, name="norm")(x)
        x = nn.Dropout(config.dropout, deterministic=not train or self.frozen_layers > 0)(x)
        for index in range(config.layers):
            is_frozen = index < self.frozen_layers
            layer = _Layer(config, 0 if is_frozen else self.adapter_rank, name=f"layer_{index}")
            x = layer(x, mask, train and not is_frozen)
            x = jax.lax.stop_gradient(x) if is_frozen else x
        return x


class Xlmr(nn.Module):
    config: XlmrConfig
    frozen_layers: int = 0

    @nn.compact
    def __call__(self, ids: jax.Array, segments: jax.Array, *, train: bool = False) -> jax.Array:
        """Maps subword ids [batch, tokens] to [batch, tokens, width]. `segments` is the Transformer's."""
        shape = self.config.vocabulary, self.config.width
        table = self.param("subwords", nn.initializers.normal(0.02), shape)
        transformer = Transformer(self.config, self.frozen_layers, name="transformer")
        return transformer(jnp.take(table, ids, axis=0), segments, train=train)
