"""Parameter trees as safetensors, with large matrices in eight bits.

The tree {"a": {"b": x}} is stored under the name "a/b". An int8 matrix has "a/b:scale" beside it.
"""

from typing import Any

import numpy as np
import safetensors.numpy
from flax import traverse_util

_SCALE = ":scale"
_SMALLEST_QUANTIZED = 1024


def _quantize(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # One scale for each vector along the longer side: an embedding's rows, or a wide kernel's columns.
    axis = -1 if matrix.shape[-2] > matrix.shape[-1] else -2
    scale = np.maximum(np.abs(matrix).max(axis=axis, keepdims=True), np.float32(1e-12)) / 127
    return np.rint(matrix / scale).astype(np.int8), scale


def to_bytes(params: Any, *, int8: bool) -> bytes:
    tensors = {}
    for name, leaf in traverse_util.flatten_dict(params, sep="/").items():
        tensors[name] = leaf = np.array(leaf, np.float32, order="C")
        if int8 and leaf.ndim >= 2 and leaf.size >= _SMALLEST_QUANTIZED:
            tensors[name], tensors[name + _SCALE] = _quantize(leaf)
    return safetensors.numpy.save(tensors)


def from_bytes(data: bytes) -> Any:
    """Returns the tree in float32."""
    tensors = safetensors.numpy.load(data)
    leaves = {
        name: tensor * tensors[name + _SCALE] if name + _SCALE in tensors else tensor
        for name, tensor in tensors.items()
        if not name.endswith(_SCALE)
    }
    return traverse_util.unflatten_dict(leaves, sep="/")
