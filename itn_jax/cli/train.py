"""`itn-jax train`"""

from pathlib import Path
from typing import Annotated

import typer

from itn_jax.errors import needs_extra
from itn_jax.languages import language


def command(
    gin_files: Annotated[
        list[str], typer.Argument(metavar="GIN_FILE...", help="Your own, or under `itn-jax gin-path`.")
    ],
    run_dir: Annotated[
        Path, typer.Option("-o", "--out", metavar="DIR", help="The run's folder. A run in it is resumed.")
    ],
    data_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", envvar="ITN_JAX_DATA", help="The corpus folder.")
    ] = None,
    files: Annotated[
        list[Path] | None, typer.Option("--file", metavar="PATH", help="Your own training data. Repeatable.")
    ] = None,
    init: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="Start from this model's weights.")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE|DIR", help="The language, for a recipe that serves any.")
    ] = None,
    bindings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A gin binding. Repeatable.")
    ] = None,
) -> None:
    """Train a model on this machine. Prints the loss and dev scores at each checkpoint."""
    with needs_extra("train", "training"):
        from itn_jax.training.launch import launch

    macros = {
        "DATA_DIR": data_dir and str(data_dir),
        "FILES": [str(path.absolute()) for path in files or ()],
        "INIT_FROM": init,
        "LANGUAGE": lang and language.load(lang).code,
    }
    launch(gin_files, run_dir, {name: value for name, value in macros.items() if value}, bindings or [])
