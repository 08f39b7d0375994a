"""Parameter trees as safetensors, with large matrices in eight bits.

The tree {"a": {"b": x}} is stored under the name "a/b". An int8 matrix has "a/b:scale" beside it.
"""

import functools
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import safetensors.numpy

_SCALE = ":scale"
_SMALLEST_QUANTIZED = 1024


def _quantize(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # One scale for each vector along the longer side: an embedding's rows, or a wide kernel's columns.
    axis = -1 if matrix.shape[-2] > matrix.shape[-1] else -2
    scale = np.maximum(np.abs(matrix).max(axis=axis, keepdims=True), np.float32(1e-12)) / 127
    return np.rint(matrix / scale).astype(np.int8), scale


def _leaves(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    # Flax can do this, but a model that is served by NumPy should not wait for it to import.
    for name, branch in tree.items():
        if isinstance(branch, Mapping):
            yield from _leaves(branch, f"{prefix}{name}/")
        else:
            yield prefix + name, branch


def to_bytes(params: Any, *, int8: bool) -> bytes:
    tensors = {}
    for name, leaf in _leaves(params):
        tensors[name] = leaf = np.array(leaf, np.float32, order="C")
        if int8 and leaf.ndim >= 2 and leaf.size >= _SMALLEST_QUANTIZED:
            tensors[name], tensors[name + _SCALE] = _quantize(leaf)
    return safetensors.numpy.save(tensors)


def from_bytes(data: bytes) -> Any:
    """Returns the tree in float32."""
    tensors = safetensors.numpy.load(data)
    tree: dict[str, Any] = {}
    for name in (name for name in tensors if not name.endswith(_SCALE)):
        *path, last = name.split("/")
        branch = functools.reduce(lambda parent, key: parent.setdefault(key, {}), path, tree)
        branch[last] = tensors[name] * tensors[name + _SCALE] if name + _SCALE in tensors else tensors[name]
    return tree
