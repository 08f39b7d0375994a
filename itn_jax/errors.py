"""The one exception that bad input raises."""

import contextlib
from collections.abc import Iterator


class InputError(ValueError):
    """Text, a file or an option cannot be used. The message says where, why, and the likely fix.

    The command line prints it without a traceback and exits with status 2.
    """


@contextlib.contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Goes around imports that come with an extra, and says how to get a package that is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"{purpose} needs {error.name}; run pip install 'itn-jax[{extra}]'") from None
