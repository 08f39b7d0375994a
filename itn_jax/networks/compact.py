"""The compact encoder: dilated convolutions over letters, small enough to ship.

It is one function over either `numpy` or `jax.numpy`. Training differentiates it under JAX; serving runs it
under NumPy, and so starts without importing JAX or compiling anything.

Many lines share a row, told apart by `segments`. A letter sees only its own line, and only `reach`
letters to either side, so a line can be cut into overlapping windows without changing any result.
"""

import dataclasses
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

import numpy as np

Array = Any
# Matrix products come in whole blocks of rows, so that the same kernel sums them in any batch.
BLOCK = 64


@dataclasses.dataclass(frozen=True)
class CompactConfig:
    bases: int  # A letter's id is base * signs + sign.
    signs: int
    width: int = 96
    dilations: tuple[int, ...] = (1, 2, 4, 1, 8, 16)
    buckets: int = 16384  # Of hashed pairs and triples of letters.

    @property
    def reach(self) -> int:
        return sum(self.dilations) + 1


def parameter_shapes(config: CompactConfig) -> dict[str, tuple[int, ...]]:
    width = config.width
    shapes: dict[str, tuple[int, ...]] = {
        "base_embedding": (config.bases, width),
        "sign_embedding": (config.signs, width),
        "letter_embedding": (config.bases * config.signs, width),
        "ngram_embedding": (config.buckets, width),
    }
    for layer in range(len(config.dilations)):
        shapes |= {f"kernel_{layer}": (3 * width, width), f"bias_{layer}": (width,)}
    return shapes


def encode(
    xp: ModuleType,
    config: CompactConfig,
    params: Mapping[str, Array],
    letters: Array,
    segments: Array,
    drop: Callable[[Array], Array] = lambda vectors: vectors,
) -> Array:
    """Maps `letters` and `segments` [rows, length] to vectors [rows, length, width].

    `drop` is the dropout of n-gram vectors, which keeps the network from leaning on exact spellings.
    """
    before, after = (_neighbours(xp, letters[..., None], segments, step)[..., 0] for step in (-1, 1))
    pairs = letters * 1531 + after  # Ids are below 1,531, and no hash reaches 2**31.
    triples = (pairs % 65521) * 1543 + before + 7919
    x = params["letter_embedding"][letters]
    x += params["base_embedding"][letters // config.signs]
    x += params["sign_embedding"][letters % config.signs]
    for ngrams in (pairs, triples):
        x += drop(params["ngram_embedding"][ngrams % config.buckets])

    for layer, step in enumerate(config.dilations):
        kernel = params[f"kernel_{layer}"]
        mixed = _mix_sparsely(x, segments, step, kernel) if xp is np else _mix(xp, x, segments, step, kernel)
        mixed += params[f"bias_{layer}"]
        x += xp.maximum(mixed, 0)
    return x


def _mix(xp: ModuleType, x: Array, segments: Array, step: int, kernel: Array) -> Array:
    """Multiplies each place's vector, between those of its neighbours at `step`, by `kernel`."""
    before, after = _neighbours(xp, x, segments, -step), _neighbours(xp, x, segments, step)
    return xp.concatenate([before, x, after], axis=-1) @ kernel


def _mix_sparsely(x: np.ndarray, segments: np.ndarray, step: int, kernel: np.ndarray) -> np.ndarray:
    """As `_mix`, but skips the neighbours that are not there: in a word by itself, over half."""
    before, own, after = kernel.reshape(3, -1, kernel.shape[1])
    rows, columns = np.nonzero(segments[:, step:] == segments[:, :-step])
    # The first of each pair of neighbours. A pair that is repeated, to fill a block, is still added once.
    firsts = np.resize(rows * segments.shape[1] + columns, len(rows) + -len(rows) % BLOCK)
    vectors = x.reshape(-1, len(own))
    mixed = vectors @ own
    for places, neighbours, weights in (firsts + step, firsts, before), (firsts, firsts + step, after):
        mixed[places] = mixed.take(places, axis=0) + vectors.take(neighbours, axis=0) @ weights
    return mixed.reshape(x.shape)


def _neighbours(xp: ModuleType, x: Array, segments: Array, step: int) -> Array:
    """Returns for each place what stands `step` further on, or zeros if that is outside its line."""
    places = xp.arange(segments.shape[1]) + step
    inside = (xp.roll(segments, -step, axis=1) == segments) & (places >= 0) & (places < segments.shape[1])
    return xp.roll(x, -step, axis=1) * inside[..., None].astype(x.dtype)
