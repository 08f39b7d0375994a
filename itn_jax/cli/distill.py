"""`itn-jax distill`"""

from pathlib import Path
from typing import Annotated

import typer

from itn_jax.casing.truecaser import DISTILLATION_PREFIX
from itn_jax.cli._streams import expanded


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", callback=expanded, help="UTF-8 text, plain or .xz.")
    ],
    teacher: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="A truecaser, or a large model such as encoder_en.")
    ],
    folder: Annotated[
        Path, typer.Option("-o", "--out", metavar="DIR", help="Where the shards go. Finished ones are kept.")
    ],
    prefix: Annotated[
        str, typer.Option(help="What the teacher reads before each sentence.")
    ] = DISTILLATION_PREFIX,
    keep_gold: Annotated[
        bool, typer.Option("--keep-gold", help="Keep the text's own case for all but first words.")
    ] = False,
) -> None:
    """Make a student's training text: a teacher's case, or its chances of each punctuation mark."""
    from itn_jax.training.distill import distill

    distill(teacher, files, folder, prefix=prefix, keep_gold=keep_gold)
