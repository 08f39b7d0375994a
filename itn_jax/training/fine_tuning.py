"""An optimizer for fine-tuning XLM-R on a small machine."""

from typing import Any

import jax
import optax

from itn_jax.training import loop


def adamw(
    steps: int, learning_rate: float, new_rate: float, frozen_layers: int, cycle: int | None = None
) -> optax.GradientTransformation:
    """Returns AdamW at `learning_rate` for XLM-R, and at `new_rate` for the parameters around it.

    The embeddings and the first `frozen_layers` layers stay as they are and get no optimizer state, which
    for the table of subwords alone would take 1.5 GB.
    """

    def group(path: tuple[Any, ...], _: Any) -> str:
        names = [key.key for key in path]
        if "xlmr" not in names:
            return "new"
        layers = [int(name.removeprefix("layer_")) for name in names if name.startswith("layer_")]
        return "pretrained" if layers and layers[0] >= frozen_layers else "frozen"

    optimizers = {
        "frozen": optax.set_to_zero(),
        "pretrained": loop.adamw(steps, learning_rate, warmup=0.06, cycle=cycle),
        "new": loop.adamw(steps, new_rate, cycle=cycle),
    }
    return optax.partition(optimizers, lambda params: jax.tree.map_with_path(group, params))
