"""`itn-jax punctuate`"""

from typing import Annotated

import typer

from itn_jax.cli._options import Base, Clean, DropFillers, Jobs, KeepCase, Lang, Words
from itn_jax.cli._streams import Destination, Encoding, Field, Files, Format, LineLength, Readable, transcribe
from itn_jax.cli._workers import Workers
from itn_jax.formats.chunks import FileOptions
from itn_jax.pipeline import punctuation


def command(
    files: Files = None,
    destination: Destination = None,
    lang: Lang = "auto",
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|DIR", help="large, or your own punctuator for every line. By default, a small one."
        ),
    ] = None,
    base: Base = None,
    keep_case: KeepCase = None,
    words: Words = None,
    drop_fillers: DropFillers = False,
    clean: Clean = False,
    file_format: Format = None,
    field: Field = "text",
    encoding: Encoding = "utf-8",
    output: Readable = None,
    line_length: LineLength = None,
    jobs: Jobs = 1,
) -> None:
    """Restore commas, periods and question marks and, in English, case. Numbers stay as they are."""
    pipeline = punctuation(
        lang, model=model, base=base, keep_case=keep_case, words=words, drop_fillers=drop_fillers, clean=clean
    )
    with Workers(pipeline, jobs) as workers:
        transcribe(
            files, destination, workers, FileOptions(file_format, field, encoding, output, line_length)
        )
