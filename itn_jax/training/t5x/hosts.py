"""Importing this joins the processes of a job on several hosts. t5x/hardware/hosts.gin imports it.

T5X joins them only in `t5x.train`, and only under `--multiprocess_gpu`. Without that each host of a TPU
pod would write checkpoints as if it were alone.
"""

import os
import re

import jax

from itn_jax.errors import InputError

VARIABLE = "ITN_JAX_HOST"


def join(place: str | None) -> None:
    """`place` is such as "0/4". Without it JAX asks the cluster: a Cloud TPU, Slurm or Open MPI."""
    if place is None:
        jax.distributed.initialize()
        return
    found = re.fullmatch(r"(\d+)/(\d+)", place)
    if not found or int(found[1]) >= int(found[2]):
        raise InputError(f"{VARIABLE} is {place!r}; give this host's number from 0 and the count, as in 0/4")
    if "JAX_COORDINATOR_ADDRESS" not in os.environ:
        raise InputError(f"{VARIABLE} needs JAX_COORDINATOR_ADDRESS too: host 0's address and a free port")
    jax.distributed.initialize(None, int(found[2]), int(found[1]), cluster_detection_method="deactivate")


if not jax.distributed.is_initialized():
    join(os.environ.get(VARIABLE))
