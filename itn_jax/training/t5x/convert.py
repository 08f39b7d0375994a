"""Turns a T5 1.1 of the Hugging Face hub, such as byT5, into a checkpoint for T5X's own gin files.

    python -m itn_jax.training.t5x.convert google/byt5-small -o byt5     # writes byt5/checkpoint_0

It has a new Adafactor state, as `t5x/configs/runs/finetune.gin` expects of INITIAL_CHECKPOINT_PATH. The
project's own recipes need no such step: they read the hub's weights themselves.
"""

from pathlib import Path
from typing import Annotated

import jax
import typer
from t5x import adafactor, checkpoints, partitioning, train_state

from itn_jax.errors import InputError
from itn_jax.itn.seq2seq.model import Seq2seqModel
from itn_jax.networks.t5 import hub
from itn_jax.training.t5x.seq2seq import Seq2seqAdapter


def main(
    source: Annotated[str, typer.Argument(help="A name on the hub, or a folder.")],
    folder: Annotated[Path, typer.Option("-o", "--out", help="A new folder.")],
) -> None:
    """Write a pretrained T5 as a T5X checkpoint."""
    if folder.exists():
        raise typer.BadParameter(f"{folder} exists; name a new folder")
    try:
        config = hub.read_config(source)
        params = hub.read_params(source, config)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    variables = Seq2seqAdapter(Seq2seqModel(config), None, None, "float32").variables(jax.device_put(params))
    optimizer = adafactor.Adafactor(logical_factor_rules=adafactor.standard_logical_factor_rules())
    state = train_state.FlaxOptimTrainState.create(optimizer, variables)
    folder.mkdir(parents=True)
    partitioner = partitioning.PjitPartitioner(num_partitions=1)
    manager = checkpoints.OrbaxCheckpointManagerInterface(str(folder.resolve()), state, partitioner)
    manager.save(state)
    manager.close()


if __name__ == "__main__":
    typer.run(main)
