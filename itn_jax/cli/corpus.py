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
    texts: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Your copy of a source of labelled sentences. Repeatable."),
    ] = None,
) -> None:
    """Download and prepare public text for training and scoring: about 205 MB, at pinned versions."""
    with needs_extra("train", "downloading"):
        from itn_jax.data.public.folder import make_corpus
        from itn_jax.data.public.sources import GITHUB

    def report(message: str) -> None:
        if sys.stderr.isatty():
            print(message, file=sys.stderr)

    folder.mkdir(parents=True, exist_ok=True)
    lacking = make_corpus(folder, [lang] if lang else codes(), mirror or GITHUB, report, texts or ())
    for name, why in lacking.items():
        print(f"Not made: {name}, as {why}; --texts can name their source", file=sys.stderr)
