"""Keeping compiled networks on disk, so that only a machine's first start pays for compiling."""

import contextlib
import os
from pathlib import Path

import jax


def use_disk_cache() -> None:
    """Points JAX's compilation cache at the user's cache folder, unless the program has its own.

    Where that folder cannot be written, networks are compiled at every start.
    """
    settings = jax.config.values
    if settings["jax_compilation_cache_dir"] is not None or not settings["jax_enable_compilation_cache"]:
        return
    with contextlib.suppress(OSError, RuntimeError):  # RuntimeError: the user has no home folder.
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "itn-jax")
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            jax.config.update("jax_compilation_cache_dir", str(folder))
            jax.config.update("jax_persistent_cache_min_compile_time_secs", 0.05)
