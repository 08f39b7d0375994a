"""`itn-jax truecase`"""

import enum
from pathlib import Path
from typing import Annotated

import typer

from itn_jax.cli._streams import Destination, Files, rewrite


class Mode(enum.StrEnum):
    SENTENCE = "sentence"
    INTRINSIC = "intrinsic"


def command(
    files: Files = None,
    destination: Destination = None,
    mode: Annotated[
        Mode, typer.Option(help="Capitalise sentence starts, or give each word the case it has anywhere.")
    ] = Mode.SENTENCE,
    words: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your spellings, one a line. They win over the model.")
    ] = None,
    model: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="A shipped model, an exported one, or a training run.")
    ] = "truecaser",
) -> None:
    """Restore the letter case of English text, and change nothing else."""
    from itn_jax.casing.truecaser import Truecaser

    rewrite(files, destination, Truecaser(mode=mode.value, model=model, words=words).batch)
