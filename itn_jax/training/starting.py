"""Where training starts, under either launcher: from nothing, from another model, or from its own run."""

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jax
import numpy as np

from itn_jax.errors import InputError
from itn_jax.networks import checkpoints, model_folder, vocabularies
from itn_jax.training.protocols import Batch, Model, Params, VocabularyModel


def model_for_run(run_dir: Path, model: Model) -> Model:
    """Returns the model to train in a folder. A resumed run keeps the vocabularies that it began with.

    A folder in which training would overwrite another model is refused.
    """
    if not (run_dir / model_folder.DESCRIPTION).is_file():
        return model
    found = model_folder.read_description(run_dir)
    if model_folder.WEIGHTS in found["files"]:
        raise InputError(f"{run_dir}: this is an exported model; train into a new folder, with --init")
    if not is_resumed(run_dir):
        return model
    model = _with_vocabularies(model, found["config"])
    if (found["kind"], _identity(found["config"])) != (model.kind, _identity(model.describe())):
        raise InputError(f"{run_dir}: holds the run of a different model; train into a new folder")
    return model


def is_resumed(run_dir: Path) -> bool:
    return any(map(checkpoints.is_checkpoint, run_dir.glob("*")))


def _identity(config: Mapping[str, Any]) -> Any:
    """A chooser also records the grammar's own weights, which change from release to release."""
    return json.loads(json.dumps({**config, "cues": None}))


def first_params(model: Model, rng: jax.Array, batch: Batch, init_from: Any) -> Params:
    """Returns the weights of the model that `init_from` names, or new ones if it is None.

    Rows and columns that stand for a vocabulary are copied by name, and those that it lacks are new.
    """
    if init_from is None:
        return model.init(rng, batch)
    stored = model_folder.load(init_from)
    as_stored = _with_vocabularies(model, stored.config)
    wanted = jax.eval_shape(lambda: as_stored.init(rng, batch))
    if jax.tree.map(np.shape, stored.params) != jax.tree.map(lambda leaf: leaf.shape, wanted):
        raise InputError(f"{init_from}: its weights do not fit the model that the gin files describe")
    if isinstance(model, VocabularyModel) and isinstance(as_stored, VocabularyModel):
        old_axes, axes = as_stored.named_axes(), model.named_axes()
        if old_axes != axes:
            return vocabularies.copy_by_name(stored.params, old_axes, model.init(rng, batch), axes)
    return stored.params


def _with_vocabularies(model: Model, config: Mapping[str, Any]) -> Model:
    if isinstance(model, VocabularyModel):
        with contextlib.suppress(KeyError):  # The config is another kind's, which the caller will refuse.
            return model.with_vocabularies(config)
    return model
