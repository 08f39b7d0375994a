"""`itn-jax train`: from gin files to the loop."""

import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import gin.config  # Without gin-config, a bare `import gin` in a clone finds the folder of recipes.

from itn_jax import files
from itn_jax.errors import InputError
from itn_jax.networks import model_folder
from itn_jax.training import configuration, loop, starting


def launch(
    gin_files: Sequence[str], run_dir: Path, macros: Mapping[str, Any], bindings: Sequence[str]
) -> None:
    """Trains the `Job` that the gin files describe, and keeps a copy of its configuration in the run."""
    is_resumed = (run_dir / model_folder.DESCRIPTION).is_file()
    with files.guarding_inputs() if is_resumed else contextlib.nullcontext():  # It may be given its own copy.
        configuration.parse(gin_files, macros, bindings)
    with configuration.explained():
        job = gin.get_configurable(loop.Job)()
    config = run_dir / configuration.RUN_CONFIG
    if not is_resumed and (config.exists() or starting.is_resumed(run_dir)):
        raise InputError(
            f"{run_dir}: it holds another program's {config.name} or checkpoints; name a new folder"
        )

    def save_config() -> None:
        with files.write_whole(config) as stream:
            stream.write(gin.config_str())

    loop.train(run_dir, job, save_config)
