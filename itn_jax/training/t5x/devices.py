"""Sharing out the devices. Importing this hides GPUs from TensorFlow, which only reads the data.

`t5x.train` does that itself. `t5x.eval` and `t5x.infer` do not, and TensorFlow would take the memory that JAX
needs. It must happen before TensorFlow's first tensor, so the gin files import this before the tasks.
"""

import contextlib
from typing import Any

import tensorflow as tf

with contextlib.suppress(RuntimeError):  # A program that has started TensorFlow keeps its own choice.
    tf.config.set_visible_devices([], "GPU")


def whole_batch(size: int, partitioner: Any) -> int:
    """Rounds a batch up, so that it divides among the copies of the model."""
    return size + -size % partitioner.data_mesh_size
