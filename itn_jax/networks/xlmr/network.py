"""The XLM-R encoder. Its outputs equal those of `transformers.XLMRobertaModel`."""

import dataclasses

import flax.linen as nn
import jax
import jax.numpy as jnp

PAD = 1
FIRST_POSITION = PAD + 1  # RoBERTa numbers positions from just after the padding token's id.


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
    dtype: str = "float32"  # Of activations. Parameters are always float32.

    @property
    def max_tokens(self) -> int:
        return self.positions - FIRST_POSITION


class _Layer(nn.Module):
    config: XlmrConfig

    @nn.compact
    def __call__(self, x: jax.Array, mask: jax.Array, train: bool) -> jax.Array:
        config = self.config
        dropout = nn.Dropout(config.dropout, deterministic=not train)

        def dense(name: str, size: int = config.width) -> nn.Dense:
            return nn.Dense(size, dtype=config.dtype, kernel_init=nn.initializers.normal(0.02), name=name)

        def norm(name: str) -> nn.LayerNorm:
            return nn.LayerNorm(config.epsilon, dtype=config.dtype, use_fast_variance=False, name=name)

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
            force_fp32_for_softmax=True,
        )
        x = norm("attention_norm")(x + dropout(dense("attention_out")(attended.reshape(x.shape))))
        hidden = nn.gelu(dense("mlp_in", config.hidden)(x), approximate=False)
        return norm("mlp_norm")(x + dropout(dense("mlp_out")(hidden)))


class Transformer(nn.Module):
    """All that follows the lookup of subwords, so that their 770 MB table may stay off the device."""

    config: XlmrConfig
    frozen_layers: int = 0  # No gradient reaches this many lower layers, or the embeddings under them.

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
        x = nn.LayerNorm(config.epsilon, dtype=config.dtype, use_fast_variance=False, name="norm")(x)
        x = nn.Dropout(config.dropout, deterministic=not train or self.frozen_layers > 0)(x)
        for index in range(config.layers):
            is_frozen = index < self.frozen_layers
            x = _Layer(config, name=f"layer_{index}")(x, mask, train and not is_frozen)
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
