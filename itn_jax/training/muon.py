"""Muon, with which a small network from scratch learns far more from each batch than with AdamW."""

import re
from typing import Any

import jax
import optax

from itn_jax.training.loop import rate_schedule


def muon(
    steps: int,
    learning_rate: float,
    decay: float = 0.7,
    hidden: str = "(?<!logits_dense)/kernel$",
    cycle: int | None = None,
) -> optax.GradientTransformation:
    """Orthogonalizes the updates of hidden matrices. Tables, scales and output layers go by Adam.

    Args:
      hidden: a regular expression that is found in the paths of the hidden matrices, such as `mlp/wo/kernel`.
    """
    rate = rate_schedule(steps, learning_rate, decay=decay, cycle=cycle)

    def label(path: Any, _: Any) -> str:
        name = jax.tree_util.keystr(path, simple=True, separator="/")
        return "hidden" if re.search(hidden, name) else "other"

    by_label = {
        "hidden": optax.contrib.muon(lambda step: 2 * rate(step), ns_steps=4, weight_decay=0.01),
        "other": optax.adam(rate, b2=0.99),
    }
    return optax.chain(
        optax.clip_by_global_norm(1.0),
        optax.partition(by_label, lambda params: jax.tree.map_with_path(label, params)),
    )
