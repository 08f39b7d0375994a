"""`itn-jax normalize`: spoken form to written form."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import itn_jax
from itn_jax.cli._options import (
    Base,
    Classes,
    DropFillers,
    Jobs,
    KeepCase,
    Lang,
    LexiconFile,
    MinConfidence,
    Model,
)
from itn_jax.cli._streams import Destination, Encoding, Field, Files, Format, LineLength, NowField, transcribe
from itn_jax.cli._workers import Workers
from itn_jax.formats.chunks import FileOptions
from itn_jax.formats.destinations import Output
from itn_jax.semiotics.resolving import Preference


def command(
    files: Files = None,
    destination: Destination = None,
    lang: Lang = "auto",
    model: Model = None,
    base: Base = None,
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
    readable: Annotated[
        bool,
        typer.Option("--readable", help="All that a reader wants: --classes all --punctuate --truecase."),
    ] = False,
    classes: Classes = None,
    redact: Annotated[
        bool, typer.Option("--redact", help="Mask cards, codes, phones, addresses, names and dates of birth.")
    ] = False,
    mask: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help="With --redact: some of phone, address, code, name, street and birth. All by default. "
            "digits adds every run of three or more.",
        ),
    ] = None,
    punctuate: Annotated[
        bool, typer.Option("--punctuate", help="Restore commas, periods and question marks as well.")
    ] = False,
    truecase: Annotated[bool, typer.Option("--truecase", help="Restore letter case as well.")] = False,
    keep_case: KeepCase = None,
    drop_fillers: DropFillers = False,
    words: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --truecase: your spellings, one a line.")
    ] = None,
    lexicon: LexiconFile = None,
    min_confidence: MinConfidence = None,
    min_number: Annotated[
        int | None, typer.Option(metavar="N", help="Smaller counts stay words. 10 in English.")
    ] = None,
    locale: Annotated[
        str | None, typer.Option(metavar="NAME", help="How digits are grouped: en-IN, en-US…")
    ] = None,
    now: Annotated[
        str | None, typer.Option(metavar="TIME", help="Resolve dates and times against this ISO 8601 time.")
    ] = None,
    now_field: NowField = None,
    prefer: Annotated[
        Preference | None,
        typer.Option(help="With --now: which way a bare weekday, day or date lies."),
    ] = None,
    jobs: Jobs = 1,
) -> None:
    """Write the numbers, amounts, dates and times of a transcript in digits."""
    truecase = truecase or readable
    if (words or keep_case) and not truecase:
        raise itn_jax.InputError(
            f"{'--words' if words else '--keep-case'} is for the truecaser; add --truecase"
        )
    if mask is not None and not redact:
        raise itn_jax.InputError("--mask says what to redact; add --redact")
    if prefer and not (now or now_field):
        raise itn_jax.InputError("--prefer is for resolving dates; add --now or --now-field")
    normalizer = itn_jax.Normalizer(
        lang,
        model=model,
        base=base,
        lexicon=lexicon,
        min_confidence=min_confidence,
        min_number=min_number,
        locale=locale,
        now=now,
        prefer=prefer,
        classes=classes,
        redact=redact,
        mask=mask,
        truecase=truecase and itn_jax.Truecaser(words=words),
        keep_case=keep_case,
        punctuate=punctuate,
        readable=readable,
        drop_fillers=drop_fillers,
    )
    options = FileOptions(file_format, field, encoding, output, line_length, now_field, redact)
    with Workers(normalizer.pipeline, jobs) as workers:
        transcribe(files, destination, workers, options)
    if rejected := workers.rejected_blocks:
        print(
            f"itn-jax: blocks left spoken because they did not fit the input: {rejected:,}", file=sys.stderr
        )
