"""Reading the parameters of an Orbax checkpoint.

Both launchers use T5X's layout: RUN/checkpoint_N/state holds a tree with the parameters at "target".
"""

import re
from pathlib import Path
from typing import Any

import numpy as np

from itn_jax.errors import InputError, needs_extra

PREFIX = "checkpoint"
ITEM = "state"
PARAMS = "target"


def is_checkpoint(path: Path) -> bool:
    """Whether `path` is a checkpoint that was written to its end."""
    return re.fullmatch(rf"{PREFIX}_\d+", path.name) is not None and path.is_dir() and _is_finished(path)


def _is_finished(path: Path) -> bool:
    """On a disk, Orbax writes under another name and then renames. In a bucket it writes in place.

    There it adds a file at the end. Its metadata tells the same of a copy, in which that file is missing.
    """
    if (path / "commit_success.txt").exists():
        return True
    metadata = path / "_CHECKPOINT_METADATA"
    is_uncommitted = metadata.exists() and re.search(
        rb'"commit_timestamp_nsecs": *null', metadata.read_bytes()
    )
    return "://" not in str(path) and not is_uncommitted


def run_of(path: Path) -> Path:
    """Returns the run that holds `path`, if that is a checkpoint, and else `path` itself."""
    return path.parent if is_checkpoint(path) else path


def newest(run_dir: Path) -> Path:
    found = list(filter(is_checkpoint, run_dir.iterdir()))
    if not found:
        raise InputError(f"{run_dir}: the run has no checkpoint yet")
    return max(found, key=lambda path: int(path.name.rpartition("_")[2]))


def read_params(checkpoint: Path) -> Any:
    """Returns a checkpoint's parameters as NumPy arrays, whatever devices wrote it."""
    with needs_extra("train", f"{checkpoint}: reading a checkpoint"):
        import jax
        import orbax.checkpoint as ocp
        from etils import epath
    path, handler = epath.Path((checkpoint / ITEM).resolve()), ocp.PyTreeCheckpointHandler()
    try:
        wanted = {PARAMS: handler.metadata(path).tree[PARAMS]}
        as_numpy = jax.tree.map(lambda _: ocp.RestoreArgs(restore_type=np.ndarray), wanted)
        arguments = ocp.args.PyTreeRestore(wanted, restore_args=as_numpy, partial_restore=True)
        return handler.restore(path, args=arguments)[PARAMS]
    except Exception as error:  # Orbax and TensorStore raise many kinds, plain Exception among them.
        raise InputError(
            f"{checkpoint}: the checkpoint is damaged; delete it to use the one before"
        ) from error
