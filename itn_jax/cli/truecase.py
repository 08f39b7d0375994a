"""`itn-jax truecase`"""

from pathlib import Path
from typing import Annotated

import typer

from itn_jax.casing.truecaser import DEFAULT_MODEL, Mode, Truecaser
from itn_jax.cli._streams import Destination, Field, Files, Format, LineLength, Readable, recasing, transcribe


def command(
    files: Files = None,
    destination: Destination = None,
    mode: Annotated[
        Mode, typer.Option(help="Capitalise sentence starts, or give each word the case it has anywhere.")
    ] = "sentence",
    keep_case: Annotated[
        bool,
        typer.Option(
            "--keep-case", help="A word with a capital keeps its case, unless its line is in capitals."
        ),
    ] = False,
    words: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your spellings, one a line. They win over the model.")
    ] = None,
    model: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="A shipped model, an exported one, or a training run.")
    ] = DEFAULT_MODEL,
    file_format: Format = None,
    field: Field = "text",
    output: Readable = None,
    line_length: LineLength = None,
) -> None:
    """Restore the letter case of English text, and change nothing else."""
    truecaser = Truecaser(mode=mode, model=model, words=words, keep_case=keep_case)
    transcribe(
        files, destination, recasing(truecaser.batch), file_format, field, output, line_length=line_length
    )
