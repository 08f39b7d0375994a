"""`itn-jax truecase`"""

from typing import Annotated

import typer

from itn_jax.casing.truecaser import DEFAULT_MODEL, Mode, Truecaser
from itn_jax.cli._options import Jobs, KeepCase, Words
from itn_jax.cli._streams import (
    Destination,
    Encoding,
    Field,
    Files,
    Format,
    LineLength,
    Readable,
    transcribe,
)
from itn_jax.cli._workers import Workers
from itn_jax.formats.chunks import FileOptions
from itn_jax.stages import Pipeline
from itn_jax.stages.case import RestoreCase
from itn_jax.text.doc import LONG_PAUSE


def command(
    files: Files = None,
    destination: Destination = None,
    mode: Annotated[
        Mode,
        typer.Option(
            help="Capitalise sentence starts, or give each word the case it has anywhere, ignoring its own."
        ),
    ] = "sentence",
    keep_case: KeepCase = None,
    words: Words = None,
    model: Annotated[
        str, typer.Option(metavar="NAME|DIR", help="A shipped model, an exported one, or a training run.")
    ] = DEFAULT_MODEL,
    file_format: Format = None,
    field: Field = "text",
    encoding: Encoding = "utf-8",
    output: Readable = None,
    line_length: LineLength = None,
    jobs: Jobs = 1,
) -> None:
    """Restore the letter case of English text, and change nothing else."""
    truecaser = Truecaser(mode=mode, model=model, words=words, keep_case=keep_case)
    with Workers(Pipeline([], [RestoreCase(truecaser, LONG_PAUSE)]), jobs) as workers:
        transcribe(
            files, destination, workers, FileOptions(file_format, field, encoding, output, line_length)
        )
