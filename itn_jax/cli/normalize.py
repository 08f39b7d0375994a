"""`itn-jax normalize`: spoken form to written form."""

import enum
import json
from pathlib import Path
from typing import Annotated

import typer

from itn_jax.cli._streams import Destination, Files, open_each
from itn_jax.files import decode_batches
from itn_jax.itn.normalizer import Normalizer


class Output(enum.StrEnum):
    MARKUP = "markup"
    JSONL = "jsonl"


def command(
    files: Files = None,
    destination: Destination = None,
    lang: Annotated[
        str, typer.Option(metavar="auto|ta|en", help="auto goes by script, line by line.")
    ] = "auto",
    model: Annotated[str | None, typer.Option(metavar="NAME|DIR", help="lexicon.")] = None,
    output: Annotated[Output | None, typer.Option(help="Write entities too.")] = None,
    lexicon: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your additions to the lexicon.")
    ] = None,
    min_number: Annotated[int | None, typer.Option(metavar="N", help="Smaller counts stay words.")] = None,
    locale: Annotated[str | None, typer.Option(help="How digits are grouped, such as en-IN.")] = None,
) -> None:
    """Write the numbers, amounts, dates and times of a transcript in digits."""
    normalizer = Normalizer(lang, model=model, lexicon=lexicon, min_number=min_number, locale=locale)
    for name, source, sink in open_each(files, destination):
        for lines in decode_batches(source, name):
            for line, result in zip(lines, normalizer.batch(line.text for line in lines), strict=True):
                if output == Output.JSONL:
                    sink.write(json.dumps(result.to_dict(), ensure_ascii=False) + "\n")
                else:
                    sink.write(line.bom + (result.markup if output else result.written) + line.end)
            sink.flush()
