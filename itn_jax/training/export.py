"""From a training run to a model folder that needs neither Orbax nor gin."""

import os
from pathlib import Path

from itn_jax.errors import InputError
from itn_jax.networks import model_folder, weights


def export(model: str | os.PathLike[str], folder: Path, *, int8: bool = True) -> None:
    """Writes a model to `folder`, which must be new, empty or an earlier export."""
    stored = model_folder.load(model)
    files = stored.files | {model_folder.WEIGHTS: weights.to_bytes(stored.params, int8=int8)}
    if folder.exists() and any(folder.iterdir()):
        is_model = (folder / model_folder.DESCRIPTION).is_file()
        if not is_model or model_folder.WEIGHTS not in model_folder.read_description(folder)["files"]:
            raise InputError(
                f"{folder}: the folder holds something other than an exported model; name a new one"
            )
    model_folder.describe(folder, stored.kind, stored.config, files)
