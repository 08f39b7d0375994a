"""`itn-jax corpus`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from itn_jax.errors import needs_extra
from itn_jax.languages.language import codes


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The corpus folder. Files in it are kept.")],
    lang: Annotated[str | None, typer.Option(metavar="CODE", help="Only this language's text.")] = None,
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="A host laid out as raw.githubusercontent.com is.")
    ] = None,
) -> None:
    """Download and prepare openly licensed text for training: about 165 MB, at pinned versions."""
    with needs_extra("train", "downloading"):
        from itn_jax.data.public.folder import make_corpus
        from itn_jax.data.public.sources import GITHUB

    def report(message: str) -> None:
        if sys.stderr.isatty():
            print(message, file=sys.stderr)

    folder.mkdir(parents=True, exist_ok=True)
    make_corpus(folder, [lang] if lang else codes(), mirror or GITHUB, report)
