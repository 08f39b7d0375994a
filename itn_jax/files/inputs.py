"""The files that a command reads, so that it writes over none of them.

`read_lines` notes each file that it opens, and `write_whole` checks each that it would replace. A file is
known by what it is and not by its name, so links and other spellings of a path make no difference.
"""

import contextlib
import contextvars
import os
import stat
from collections.abc import Iterator

from itn_jax.errors import InputError

File = str | os.PathLike[str] | int  # A path, or the number of an open file.
Identity = tuple[int, int, int]
_INPUTS: contextvars.ContextVar[set[Identity] | None] = contextvars.ContextVar("inputs", default=None)
_TRANSCRIPTS: contextvars.ContextVar[set[Identity]] = contextvars.ContextVar("transcripts")


@contextlib.contextmanager
def guarding_inputs() -> Iterator[None]:
    """Goes around one command."""
    inputs, transcripts = _INPUTS.set(set()), _TRANSCRIPTS.set(set())
    try:
        yield
    finally:
        _INPUTS.reset(inputs)
        _TRANSCRIPTS.reset(transcripts)


def note_input(file: File, *, is_converted: bool = False) -> None:
    """Notes a file that the command reads. One that `is_converted` may give way to its own conversion."""
    if (inputs := _INPUTS.get()) is not None and (found := _identity(file)):
        (_TRANSCRIPTS.get() if is_converted else inputs).add(found)


def check_not_input(file: File, name: object, *, conversion_of: File | None = None) -> None:
    """Refuses to write a file that the command reads, unless what it writes is that file's conversion."""
    if (inputs := _INPUTS.get()) is None or (found := _identity(file)) is None:
        return
    is_own = conversion_of is not None and _identity(conversion_of) == found
    if found in inputs or (found in _TRANSCRIPTS.get() and not is_own):
        raise InputError(f"{name}: this command reads that file, and will not write over it; name another")


def _identity(file: File) -> Identity | None:
    """With its time, since a new file may get the number of one that is gone. A pipe or a device has none."""
    try:
        found = os.stat(file)  # noqa: PTH116
    except OSError:
        return None
    return (found.st_dev, found.st_ino, found.st_mtime_ns) if stat.S_ISREG(found.st_mode) else None
