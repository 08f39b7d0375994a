"""From a training run to a model folder that needs neither Orbax nor gin."""

import os
import shutil
from pathlib import Path

from itn_jax.errors import InputError
from itn_jax.networks import model_folder, weights


def export(model: str | os.PathLike[str], folder: Path, *, int8: bool = True) -> None:
    """Writes a model to `folder`, which must be new, empty or an earlier export, even a killed one."""
    stored = model_folder.load(model)
    files = stored.files | {model_folder.WEIGHTS: weights.to_bytes(stored.params, int8=int8)}
    drafts = list(folder.glob(f"{model_folder.DRAFT}*"))
    others = {path.name for path in folder.glob("*") if path not in drafts}
    if model_folder.DESCRIPTION in others:
        is_free = model_folder.WEIGHTS in model_folder.read_description(folder)["files"]
    else:
        is_free = not others or (bool(drafts) and others <= files.keys())
    if not is_free:
        raise InputError(f"{folder}: the folder holds something other than an exported model; name a new one")
    model_folder.describe(folder, stored.kind, stored.config, files)
    for draft in drafts:
        shutil.rmtree(draft)
