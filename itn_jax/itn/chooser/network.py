"""The chooser's network: one function over either `numpy` or `jax.numpy`, so serving needs no JAX.

A parse's score is a share of its score by hand, plus what the network adds. The product of the parse's
vector with its context's says how well "a time" goes with "lands at"; a hidden layer takes in the rest.
"""

from collections.abc import Mapping
from types import ModuleType
from typing import Any

Array = Any
KIND = "chooser"
FEATURES = "features.txt"  # A feature a line. The table's first row is for padding, and the rest for these.
CLASSES = "classes.txt"  # Of words. It may be empty.


def parameter_shapes(rows: int, width: int, hidden: int) -> dict[str, tuple[int, ...]]:
    return {"table": (rows, width), "kernel": (3 * width, hidden), "bias": (hidden,), "output": (hidden,)}


def added_scores(xp: ModuleType, params: Mapping[str, Array], own: Array, context: Array) -> Array:
    """Maps the summed feature vectors of parses, each [parses, width], to [parses]."""
    product = own * context
    hidden = xp.concatenate([own, context, product], axis=-1) @ params["kernel"] + params["bias"]
    # The first column of a parse's own vector is a plain weight.
    return (
        own[..., 0] + product[..., 1:].sum(axis=-1) + (xp.maximum(hidden, 0) * params["output"]).sum(axis=-1)
    )
