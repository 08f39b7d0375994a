"""The network of compact.py as a Flax module, for training."""

from collections.abc import Mapping
from typing import Any

import jax
import jax.numpy as jnp
from flax import linen as nn

from itn_jax.networks import compact


class CompactModule(nn.Module):
    config: compact.CompactConfig
    ngram_dropout: float

    @nn.compact
    def __call__(self, batch: Mapping[str, Any], *, training: bool) -> jax.Array:
        initializers = {
            "embedding": nn.initializers.normal(0.2),
            "kernel": nn.initializers.variance_scaling(0.5, "fan_in", "normal"),
            "bias": nn.initializers.zeros,
        }
        params = {
            name: self.param(name, next(init for kind, init in initializers.items() if kind in name), shape)
            for name, shape in compact.parameter_shapes(self.config).items()
        }
        drop = nn.Dropout(self.ngram_dropout, broadcast_dims=(-1,), deterministic=not training)
        return compact.encode(jnp, self.config, params, batch["letters"], batch["segments"], drop)
