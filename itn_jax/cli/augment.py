"""`itn-jax augment`: makes training sentences for the ITN models."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from itn_jax.cli._options import Classes, LexiconFile, OneLang
from itn_jax.cli._streams import expanded
from itn_jax.errors import InputError
from itn_jax.files import check_not_input, note_input
from itn_jax.languages import language
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE


def command(
    destination: Annotated[Path, typer.Option("-o", "--out", metavar="FILE", help="The examples to write.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            callback=expanded,
            help="Your transcripts. Without any, those of the corpus folder.",
        ),
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The corpus folder, or ITN_JAX_DATA.")
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=5_000_000,
            help="How many sentences to write. By default 400,000 or, from your own files, 20,000 and up.",
        ),
    ] = None,
    bootstrapped: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Learn spelling variations from this bootstrap's pairs too."),
    ] = None,
    own_lexicon: Annotated[
        bool,
        typer.Option("--own-lexicon", help="Label with what that bootstrap knows, not the built-in lexicon."),
    ] = False,
    lang: OneLang = DEFAULT_LANGUAGE,
    lexicon: LexiconFile = None,
    project: Annotated[
        int,
        typer.Option(min=0, metavar="N", help="Project temporal expressions from N sentence pairs (XLM-R)."),
    ] = 0,
    classes: Classes = None,
    seed: int = 0,
) -> None:
    """Write labelled sentences: real ones, generated entities, hard negatives and spelling variations."""
    from itn_jax.data.augment import recipe
    from itn_jax.data.corpora import find_data_dir
    from itn_jax.data.examples import write_examples

    if own_lexicon and not bootstrapped:
        raise InputError("--own-lexicon needs --bootstrapped, which names the run")
    for path in filter(None, [*(files or ()), lexicon]):  # So that a refusal comes before the work.
        note_input(path)
    check_not_input(destination, destination)
    own = language.load(lang)
    examples = recipe.augment(
        files or (),
        find_data_dir(data_dir),
        language=own,
        count=count,
        seed=seed,
        lexicon=lexicon,
        bootstrapped=bootstrapped,
        project=project,
        classes=classes,
        teacher=recipe.own_lexicon(bootstrapped, own, lexicon) if own_lexicon and bootstrapped else None,
        report=lambda message: print(message, file=sys.stderr),
    )
    write_examples(destination, examples, own.code)
