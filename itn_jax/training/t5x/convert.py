"""Brings a T5 1.1 from elsewhere, such as byT5, into a run that both T5X and itn-jax can read.

    python -m itn_jax.training.t5x.convert google/byt5-small -o byt5     # from the hub, or a folder like it
    python -m itn_jax.training.t5x.convert checkpoint_1000000 -o byt5    # from a checkpoint of T5X
    python -m itn_jax.training.t5x.convert run                           # a run of T5X's own gin files

The first two write byt5/checkpoint_0. It has a new Adafactor state, as `t5x/configs/runs/finetune.gin`
expects of INITIAL_CHECKPOINT_PATH. The last only adds a model.json, and leaves the checkpoints as they are.
"""

from pathlib import Path
from typing import Annotated, Any

import jax
import numpy as np
import typer
from etils import epath
from t5x import adafactor, partitioning, train_state
from t5x import checkpoints as t5x_checkpoints

from itn_jax.errors import InputError
from itn_jax.itn.seq2seq.model import Seq2seqModel
from itn_jax.networks import checkpoints, model_folder
from itn_jax.networks.t5 import hub
from itn_jax.networks.t5.network import config_of
from itn_jax.training.t5x import runs
from itn_jax.training.t5x.seq2seq import Seq2seqAdapter


def _read_params(source: str) -> Any:
    path: Any = epath.Path(source)
    if (path / "checkpoint").is_file():  # T5X's format before Orbax, in which its public models are.
        params = t5x_checkpoints.load_t5x_checkpoint(source)[checkpoints.PARAMS]
    elif (path / checkpoints.ITEM).is_dir():
        params = checkpoints.read_params(path)
    else:
        params = hub.read_params(source, hub.read_config(source))
    return jax.tree.map(np.float32, params)


def _model(source: str, params: Any, lengths: tuple[int, int]) -> Seq2seqModel:
    try:
        return Seq2seqModel(config_of(params), *lengths)
    except ValueError as error:
        raise InputError(f"{source}: {error}") from None


def _write_run(folder: Path, model: Seq2seqModel, params: Any) -> None:
    variables = Seq2seqAdapter(model, None, None, "float32").variables(jax.device_put(params))
    optimizer = adafactor.Adafactor(logical_factor_rules=adafactor.standard_logical_factor_rules())
    state = train_state.FlaxOptimTrainState.create(optimizer, variables)
    folder.mkdir(parents=True)
    partitioner = partitioning.PjitPartitioner(num_partitions=1)
    manager = t5x_checkpoints.OrbaxCheckpointManagerInterface(str(folder.resolve()), state, partitioner)
    manager.save(state)
    manager.close()
    (folder / model_folder.T5X_MARK).write_text("Converted by itn-jax.\n", "utf-8")
    runs.write_description(str(folder), model)


def _describe_run(source: str, lengths: tuple[int, int]) -> None:
    run: Any = epath.Path(source)
    if not (run / model_folder.T5X_MARK).exists():
        raise InputError(f"{source}: not a run of t5x.train; to convert a model, name a new folder with -o")
    if (run / model_folder.DESCRIPTION).exists():
        raise InputError(f"{source}: it has a {model_folder.DESCRIPTION} already, and needs no converting")
    runs.write_description(source, _model(source, checkpoints.read_params(checkpoints.newest(run)), lengths))


def main(
    source: Annotated[str, typer.Argument(help="A name on the hub, a folder, a checkpoint or a run.")],
    folder: Annotated[Path | None, typer.Option("-o", "--out", help="A new folder.")] = None,
    lengths: Annotated[
        tuple[int, int], typer.Option(help="The bytes of input and of target that it was trained on.")
    ] = (450, 450),
) -> None:
    """Write a pretrained T5 as a run, or describe a run of T5X's own gin files."""
    if folder and folder.exists():
        raise typer.BadParameter(f"{folder} exists; name a new folder")
    try:
        if folder:
            params = _read_params(source)
            _write_run(folder, _model(source, params, lengths), params)
        else:
            _describe_run(source, lengths)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


if __name__ == "__main__":
    typer.run(main)
