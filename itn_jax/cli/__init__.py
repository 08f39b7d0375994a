"""The `itn-jax` command. Each subcommand is the function `command` of the module of its name."""

import atexit
import gc
import importlib
import io
import os
import sys
from typing import Annotated

import typer

from itn_jax import __version__
from itn_jax.errors import InputError
from itn_jax.files import guarding_inputs

_COMMANDS = (
    "normalize",
    "truecase",
    "punctuate",
    "serve",
    "evaluate",
    "bootstrap",
    "augment",
    "corpus",
    "train",
    "distill",
    "export",
    "gin-path",
)


def _app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
    )

    @app.callback()
    def _root(
        version: Annotated[
            bool, typer.Option("--version", callback=_show_version, help="Show the version.")
        ] = False,
    ) -> None:
        """Turn speech transcripts into readable text and structured entities."""

    # A command pays for importing only itself.
    for name in [name for name in _COMMANDS if name in arguments[:1]] or _COMMANDS:
        app.command(name)(importlib.import_module(f"{__name__}.{name.replace('-', '_')}").command)
    return app


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"itn-jax {__version__}")
        raise typer.Exit


def collect_seldom() -> None:
    """Looking for cycles after every 700 new objects, as Python does, takes a tenth of the time or more."""
    gc.set_threshold(700_000)
    atexit.register(gc.freeze)  # Its last look, through all the remembered words, would take up to 0.4 s.


def main(arguments: list[str] | None = None) -> None:
    """Runs a subcommand and exits: with status 2 and one message if its input is bad."""
    arguments = sys.argv[1:] if arguments is None else arguments
    collect_seldom()
    _write_utf8()
    try:
        with guarding_inputs():
            _app(arguments)(arguments, prog_name="itn-jax")
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{os.fsdecode(error.filename)}: {error.strerror}" if error.filename else str(error))


def _write_utf8() -> None:
    """On Windows a pipe is in the system's code page, which has no Tamil, and line ends are changed."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")


def _fail(message: str) -> None:
    print(f"itn-jax: {message}", file=sys.stderr)
    sys.exit(2)
