"""`itn-jax export`"""

from pathlib import Path
from typing import Annotated

import typer


def command(
    model: Annotated[str, typer.Argument(metavar="RUN", help="A run's folder, or one checkpoint in it.")],
    folder: Annotated[Path, typer.Option("-o", "--out", metavar="DIR", help="The model folder to write.")],
    float32: Annotated[bool, typer.Option("--float32", help="Do not quantize the weights to int8.")] = False,
) -> None:
    """Write a trained model as a small folder that the base install can serve."""
    from itn_jax.training.export import export

    export(model, folder, int8=not float32)
