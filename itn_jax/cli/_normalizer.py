"""The options that describe a `Normalizer`, which `normalize` and `serve` share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import itn_jax
from itn_jax.cli._options import (
    Base,
    Classes,
    Clean,
    DropFillers,
    KeepCase,
    Lang,
    LexiconFile,
    MinConfidence,
    Model,
)
from itn_jax.semiotics.resolving import Preference
from itn_jax.stages.expecting import Expected


def _options(
    lang: Lang = "auto",
    model: Model = None,
    base: Base = None,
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
    clean: Clean = False,
    dictation: Annotated[
        bool,
        typer.Option("--dictation", help="As --readable, but the speaker says the marks and line breaks."),
    ] = False,
    replace: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your rewrites, one a line: spoken, a tab, and written."),
    ] = None,
    expect: Annotated[
        Expected | None, typer.Option(help="What each turn answers, so that a bare number is that.")
    ] = None,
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
    prefer: Annotated[
        Preference | None,
        typer.Option(help="With --now: which way a bare weekday, day or date lies."),
    ] = None,
) -> None:
    """Only its signature is used. Each option but `words` is a keyword of `Normalizer`."""


def with_normalizer_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command those options in the place of its `options`, which it then gets as a dict."""
    shared, own = inspect.signature(_options).parameters, inspect.signature(command).parameters

    @functools.wraps(command)
    def wrapped(**arguments: Any) -> None:
        options = {name: arguments.pop(name) for name in shared}
        command(options, **arguments)

    parameters = [*(it for name, it in own.items() if name != "options"), *shared.values()]
    wrapped.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapped.__annotations__ = {it.name: it.annotation for it in parameters}
    return wrapped


def build(options: dict[str, Any]) -> itn_jax.Normalizer:
    options = dict(options)
    words, truecase = options.pop("words"), options["truecase"] or options["readable"] or options["dictation"]
    if (words or options["keep_case"] is not None) and not truecase:
        raise itn_jax.InputError(
            f"{'--words' if words else '--keep-case'} is for the truecaser; add --truecase"
        )
    if options["mask"] is not None and not options["redact"]:
        raise itn_jax.InputError("--mask says what to redact; add --redact")
    options["truecase"] = truecase and itn_jax.Truecaser(words=words)
    return itn_jax.Normalizer(**options)
