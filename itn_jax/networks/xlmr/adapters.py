"""Parameter trees of a `Transformer` with adapters, which are trained and stored apart from their base."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from flax import traverse_util

from itn_jax.networks.xlmr.network import ADAPTER

Tree = Mapping[str, Any]


def only(params: Tree) -> Tree:
    """Returns the adapters among a transformer's parameters."""
    flat = traverse_util.flatten_dict(params)
    kept = {path: leaf for path, leaf in flat.items() if any(name.endswith(ADAPTER) for name in path)}
    return traverse_util.unflatten_dict(kept)


def beside(base: Tree, adapters: Tree) -> Tree:
    """Returns the parameters of a transformer with adapters. In this form they are trained."""
    return {**base, **{layer: {**base[layer], **own} for layer, own in adapters.items()}}


def merged(base: Tree, adapters: Tree) -> Tree:
    """Returns the parameters of a transformer without adapters that gives the same outputs, sooner."""
    flat = traverse_util.flatten_dict(base)
    for layer, own in adapters.items():
        for name, adapter in own.items():
            path = layer, name.removesuffix(ADAPTER), "kernel"
            flat[path] = flat[path] + np.asarray(adapter["down"]) @ np.asarray(adapter["up"])
    return traverse_util.unflatten_dict(flat)
