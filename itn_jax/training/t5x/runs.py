"""What T5X writes and reads: runs that are also model folders, and results. Paths may be in a bucket."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gin
import jax
import seqio
import tensorflow as tf
from etils import epath
from t5x import gin_utils

from itn_jax.errors import InputError
from itn_jax.itn.models import language_of
from itn_jax.itn.seq2seq.model import Seq2seqModel
from itn_jax.networks import checkpoints, model_folder
from itn_jax.training import starting
from itn_jax.training.kinds import KINDS
from itn_jax.training.protocols import Model

_LONGEST_LINE = 2048  # Bytes. Attention over a batch of such lines takes gigabytes.


def resumed(model: Model) -> Model:
    """Returns `model` with the vocabularies of the run in MODEL_DIR, if there is one to resume."""
    try:
        # T5X tells a model nothing of its folder, and a user's own run file may bind nothing but the macro.
        model_dir = gin.query_parameter("%MODEL_DIR")
    except ValueError:
        return model
    return starting.model_for_run(_folder(model_dir), model) if isinstance(model_dir, str) else model


def _folder(path: str) -> Any:
    return epath.Path(path)  # It has the methods of `Path`, and reads buckets too.


def describe(model_dir: str, summary_writer: Any, step: int, *, model: Model) -> None:
    """T5X's `summarize_config_fn`. It also writes what `--model` and `export` need beside a checkpoint."""
    model = starting.model_for_run(_folder(model_dir), model)
    gin_utils.summarize_gin_config(model_dir, summary_writer, step)
    if jax.process_index() == 0:
        write_description(model_dir, model)


def write_description(model_dir: str, model: Any) -> None:
    with tempfile.TemporaryDirectory() as drafts:
        files = model.files()
        model_folder.describe(Path(drafts), model.kind, model.describe(), files)
        for name in [*files, model_folder.DESCRIPTION]:
            epath.Path(drafts, name).copy(epath.Path(model_dir, name), overwrite=True)


def to_keep(model_dir: str, most: int | None) -> int | None:
    """Returns how many checkpoints to keep. A run that has been keeping more loses none on resuming."""
    run = _folder(model_dir)
    held = sum(map(checkpoints.is_checkpoint, run.iterdir())) if run.is_dir() else 0
    return None if most is None or held > most + 1 else most  # T5X saves one before it deletes one.


def checkpoint(path: str) -> str:
    """Returns `path` if it is a checkpoint, and else the newest one in that run."""
    run, named = _run(path), epath.Path(path)
    return absolute(str(named if checkpoints.is_checkpoint(named) else checkpoints.newest(run)))


def absolute(path: str) -> str:
    """Orbax needs it. `resolve()` would take a bucket's address for a folder named "gs:"."""
    return path if "://" in path else str(Path(path).resolve())


def trained_model(path: str) -> Model:
    """Returns the model of a run or a checkpoint, so that no gin file need describe it again."""
    run = _run(path)
    description = model_folder.read_description(run)
    kind, config = description["kind"], description["config"]
    files = {name: (run / name).read_bytes() for name in description["files"]}
    return KINDS[kind].from_stored(model_folder.StoredModel(run, kind, config, files, params=None))


def lengths(path: str, task: str | None = None, split: str = "test") -> dict[str, int] | None:
    """Returns TASK_FEATURE_LENGTHS for inference, where no target can size a seq2seq output.

    They are the model's own, or more if a line of the task's split needs it.
    """
    if not isinstance(model := trained_model(path), Seq2seqModel):
        return None
    sizes = model.lengths
    examples = seqio.get_mixture_or_task(task).get_dataset(None, split, shuffle=False) if task else ()
    for number, example in enumerate(examples, 1):
        if (size := len(example["inputs"])) > _LONGEST_LINE:
            raise InputError(
                f"{task}, line {number}: it has {size:,} bytes, and T5X reads a line whole; split it to at "
                f"most {_LONGEST_LINE:,}, or use `itn-jax normalize --model`, which reads it in windows"
            )
        longest_output = max(sizes["targets"], len(example["targets"]), 2 * size)
        sizes = {"inputs": max(sizes["inputs"], size), "targets": longest_output}
    return sizes


def _run(path: str) -> Any:
    run = checkpoints.run_of(_folder(path))
    if not (run / model_folder.T5X_MARK).exists():
        raise InputError(f"{path}: not a run of t5x.train, or a finished checkpoint in one")
    if not (run / model_folder.DESCRIPTION).exists():
        raise model_folder.undescribed(run)
    return run


def suits(model: Model, task: str) -> bool:
    """Whether a task is in the model's language. Each language numbers its letters and labels its own way."""
    from itn_jax.tasks import language_of_task

    return language_of_task(task) in ("", Path(language_of(model.describe())).name)


def task_of(name: str, files: Sequence[str]) -> str:
    """Returns the task to infer on: the one named or, given `files`, one like it on their lines."""
    from itn_jax.tasks import for_files

    return for_files(name, files) if files else name


def training_task(name: str, files: Sequence[str]) -> str:
    """Returns the task to train on: the one named or, given `files`, one like it on those."""
    from itn_jax.tasks import trained_on

    return trained_on(name, files) if files else name


def write_results(
    path: str,
    inferences: Any,
    task_ds: tf.data.Dataset,
    mode: str,
    vocabulary: seqio.Vocabulary,
    *,
    task: str,
) -> None:
    """T5X's `write_fn`: the postprocessor's object for each line, as `--output jsonl` writes it."""
    postprocess = seqio.get_subtasks(seqio.get_mixture_or_task(task))[0].postprocess_fn
    with epath.Path(path).open("wb") as file:
        for output, example in zip(inferences[0], task_ds.as_numpy_iterator(), strict=True):
            record = postprocess(vocabulary.decode(output), example=example, is_target=False)
            file.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")
