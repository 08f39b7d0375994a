"""The large model's network: a pretrained transformer, its adapters, and heads for punctuation and parses."""

import dataclasses
import functools
import math
import os
from pathlib import Path
from typing import Any, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np

from itn_jax.encoder import parses
from itn_jax.encoder.config import EncoderConfig
from itn_jax.encoder.rows import Cutter
from itn_jax.errors import InputError
from itn_jax.networks.hub_files import NameOrFolder
from itn_jax.networks.xlmr import hub
from itn_jax.networks.xlmr.network import Transformer, XlmrConfig
from itn_jax.punctuation.words import Mark

BASE_VARIABLE = "ITN_JAX_BASE"
_CPU_FLAGS = Path("/proc/cpuinfo")


@dataclasses.dataclass(frozen=True)
class Base:
    """A pretrained model. Each part is read when it is first needed."""

    source: NameOrFolder

    @classmethod
    def of(cls, config: EncoderConfig, copies: NameOrFolder | None = None) -> "Base":
        """Returns a model's base: from the hub, or from `copies` or the folder that ITN_JAX_BASE names.

        That is the base's own folder, or one that holds it under its name: roberta-base.
        """
        folder = copies or os.environ.get(BASE_VARIABLE)
        if not folder or Path(config.base).is_dir():
            return cls(config.base)
        name = config.base.partition("@")[0]
        inside = Path(folder, name.rpartition("/")[2])
        if not Path(folder).is_dir():
            raise InputError(f"{folder}: no such folder; it should hold the files of {name}")
        base = cls(inside if inside.is_dir() else folder)
        if config.subwords not in (None, base.sizes.vocabulary):
            raise InputError(f"{base.source}: this is not {name}; put that model's files in {inside}")
        return base

    @functools.cached_property
    def sizes(self) -> XlmrConfig:
        return dataclasses.replace(hub.read_config(self.source), dropout=0.0)

    @functools.cached_property
    def cutter(self) -> Cutter:
        return Cutter(hub.read_tokenizer(self.source))

    @functools.cached_property
    def params(self) -> dict[str, Any]:
        return hub.read_params(self.source, self.sizes)

    def vectors(self, ids: np.ndarray) -> np.ndarray:
        """Looks subwords up on the host, since XLM-R's table is twice the size of all its layers."""
        return self.params["subwords"][ids]


class Heads(NamedTuple):
    marks: jax.Array  # [rows, subwords, marks] logits.
    edges: jax.Array  # [rows, subwords, 2, parse width]: a word's vectors as a parse's first and as its last.


class EncoderNetwork(nn.Module):
    sizes: XlmrConfig
    frozen_layers: int = 0
    adapter_rank: int = 0
    parse_width: int = 0

    @nn.compact
    def __call__(self, vectors: jax.Array, segments: jax.Array, styles: jax.Array) -> Heads:
        """`styles` is [rows, styles]: each style's share."""
        transformer = Transformer(self.sizes, self.frozen_layers, self.adapter_rank, name="transformer")
        x = transformer(vectors, segments)

        def head(name: str, *shape: int) -> jax.Array:
            if not math.prod(shape):
                return jnp.zeros((*x.shape[:2], *shape))
            dense = nn.Dense(math.prod(shape), kernel_init=nn.initializers.zeros, name=name)
            return dense(x).reshape(*x.shape[:2], *shape)

        if self.parse_width:
            self.param(parses.TABLE, nn.initializers.normal(0.1), (parses.BUCKETS, self.parse_width))
        by_style = head("styles", styles.shape[1], len(Mark)) * styles[:, None, :, None]
        return Heads(head("marks", len(Mark)) + by_style.sum(axis=2), head("edges", 2, self.parse_width))


def in_dtype(params: Any, dtype: str) -> Any:
    """Returns a transformer's parameters with its kernels in `dtype`. Small ones keep their precision."""
    return jax.tree_util.tree_map_with_path(
        lambda path, leaf: jnp.asarray(leaf, dtype if path[-1].key == "kernel" else None), params
    )


def resolve_dtype(dtype: str) -> str:
    """Reads "auto" as bfloat16 where the processor multiplies that, twice as fast. Else it is slower."""
    if dtype != "auto":
        return dtype
    has_bfloat16 = _CPU_FLAGS.is_file() and b"avx512_bf16" in _CPU_FLAGS.read_bytes()
    return "bfloat16" if has_bfloat16 or jax.default_backend() != "cpu" else "float32"
