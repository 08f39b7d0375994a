"""`itn-jax normalize`: spoken form to written form."""

import sys
from typing import Annotated, Any

import typer

import itn_jax
from itn_jax.cli._normalizer import build, with_normalizer_options
from itn_jax.cli._options import Jobs
from itn_jax.cli._streams import Destination, Encoding, Field, Files, Format, LineLength, NowField, transcribe
from itn_jax.cli._workers import Workers
from itn_jax.formats.chunks import FileOptions
from itn_jax.formats.destinations import Output


@with_normalizer_options
def command(
    options: dict[str, Any],
    files: Files = None,
    destination: Destination = None,
    file_format: Format = None,
    field: Field = "text",
    encoding: Encoding = "utf-8",
    output: Annotated[
        Output | None,
        typer.Option(
            help="Show the entities, or write paragraphs or subtitles. By default, the input's format."
        ),
    ] = None,
    line_length: LineLength = None,
    now_field: NowField = None,
    jobs: Jobs = 1,
) -> None:
    """Write the numbers, amounts, dates and times of a transcript in digits."""
    if options["prefer"] and not (options["now"] or now_field):
        raise itn_jax.InputError("--prefer is for resolving dates; add --now or --now-field")
    how = FileOptions(file_format, field, encoding, output, line_length, now_field, options["redact"])
    with Workers(build(options).pipeline, jobs) as workers:
        transcribe(files, destination, workers, how)
    if rejected := workers.rejected_blocks:
        print(
            f"itn-jax: blocks left spoken because they did not fit the input: {rejected:,}", file=sys.stderr
        )
