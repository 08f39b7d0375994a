"""Finding and parsing gin files."""

import contextlib
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from itn_jax import files
from itn_jax.errors import InputError

RUN_CONFIG = "config.gin"
_MOVED = "baselines|corpus|examples|model|sampling|scoring|shards|texts"
_FIRST_RELEASE_IMPORT = re.compile(rf"^from itn_jax\.casing(?=(?: import |\.)(?:{_MOVED})\b)", re.MULTILINE)


def gin_folder() -> Path:
    """Returns the folder of the project's gin files: inside a wheel's package, or beside a checkout's."""
    package = Path(__file__).resolve().parent.parent
    return package / "gin" if (package / "gin").is_dir() else package.parent / "gin"


def _read(name: str) -> str:
    for path in Path(name), gin_folder() / name:
        if path.is_file():
            text = "".join(line.text + "\n" for line in files.read_lines(path))
            return _migrated(text) if path.name == RUN_CONFIG else text
    raise InputError(f"{name}: no such gin file, here or in {gin_folder()}")


def _migrated(config: str) -> str:
    """A run of version 0.1.0 imports the truecaser's training code from where it was then."""
    return _FIRST_RELEASE_IMPORT.sub("from itn_jax.training.casing", config)


@contextlib.contextmanager
def explained() -> Iterator[None]:
    """Turns what gin raises for a mistake in a file or a binding into an `InputError`."""
    try:
        yield
    except InputError as error:  # Gin adds a line for each configurable that the error passed through.
        raise InputError(str(error).partition("\n  In ")[0]) from None
    except (
        SyntaxError,
        ValueError,
        TypeError,
        NameError,
        AttributeError,
        ImportError,
        RuntimeError,
    ) as error:
        raise InputError(f"bad configuration: {' '.join(str(error).split())}") from error


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """Gin logs an error for each place where it looks for an included file in vain."""
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def parse(gin_files: Sequence[str], macros: Mapping[str, Any], bindings: Sequence[str]) -> None:
    """Replaces gin's configuration with that of the files, then `macros`, then `bindings`."""
    import gin

    gin.clear_config()
    gin.add_config_file_search_path(str(gin_folder()))
    with explained(), _quiet():
        for name in gin_files:
            text = _read(name)
            try:
                gin.parse_config(text)
            except Exception as error:
                raise InputError(f"{name}: {' '.join(str(error).split())}") from error
        gin.parse_config([f"{name} = {value!r}" for name, value in macros.items()])
        so_far = gin.config_str()
        for binding in bindings:
            name = binding.partition("=")[0].strip()
            if name.isidentifier() and not re.search(rf"%{name}\b", so_far):
                raise InputError(f"--set {binding}: {name} is not a macro that the gin files use")
        # With the files' imports before it, a binding can name whatever they can.
        imports = [line for line in so_far.splitlines() if line.startswith(("from ", "import "))]
        gin.parse_config([*imports, *bindings])
