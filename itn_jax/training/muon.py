"""Muon, with which a small transformer from scratch learns far more from each batch than with AdamW."""

from typing import Any

import jax
import optax

from itn_jax.training.loop import rate_schedule


def muon(steps: int, learning_rate: float, decay: float = 0.7) -> optax.GradientTransformation:
    """Orthogonalizes the updates of hidden matrices. Tables, scales and the output layer go by Adam."""
    rate = rate_schedule(steps, learning_rate, decay=decay)

    def labels(params: Any) -> Any:
        def label(path: Any, _: Any) -> str:
            return "hidden" if path[-1].key == "kernel" and path[-2].key != "logits_dense" else "other"

        return jax.tree.map_with_path(label, params)

    by_label = {
        "hidden": optax.contrib.muon(lambda step: 2 * rate(step), ns_steps=4, weight_decay=0.01),
        "other": optax.adam(rate, b2=0.99),
    }
    return optax.chain(optax.clip_by_global_norm(1.0), optax.partition(by_label, labels))
