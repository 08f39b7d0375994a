"""`itn-jax corpus`"""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from itn_jax.errors import needs_extra


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The corpus folder. Files in it are kept.")],
    lang: Annotated[Literal["ta", "en"] | None, typer.Option(help="Only this language's text.")] = None,
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="A host laid out as raw.githubusercontent.com is.")
    ] = None,
) -> None:
    """Download and prepare openly licensed text for training: about 155 MB, at pinned versions."""
    with needs_extra("train", "downloading"):
        from itn_jax.data.public.folder import make_corpus
        from itn_jax.data.public.sources import GITHUB

    def report(message: str) -> None:
        if sys.stderr.isatty():
            print(message, file=sys.stderr)

    folder.mkdir(parents=True, exist_ok=True)
    make_corpus(folder, [lang] if lang else ["ta", "en"], mirror or GITHUB, report)
