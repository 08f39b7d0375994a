"""Writing a file whole or not at all."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from itn_jax.errors import InputError
from itn_jax.files.decoding import BOM, UTF8
from itn_jax.files.inputs import File, check_not_input


@contextlib.contextmanager
def write_whole(
    path: Path, encoding: str = UTF8, *, marked: bool = False, conversion_of: File | None = None
) -> Iterator[TextIO]:
    """Opens `path` for text, which replaces what is there only if the block ends normally.

    Args:
      encoding: of a file, if it can hold the text. Else it is UTF-8, as all that goes to a pipe is.
      marked: whether UTF-8 that takes another encoding's place starts with a byte order mark.
      conversion_of: the one input of the command that may be replaced.
    """
    if (descriptor := _descriptor(path)) is not None:  # The shell may have opened it to append.
        check_not_input(descriptor, path)
        with os.fdopen(os.dup(descriptor), "w", encoding=UTF8, newline="") as stream:
            yield stream
        return
    if path.exists() and not path.is_file():  # /dev/null or a named pipe cannot be swapped for a file.
        with path.open("w", encoding=UTF8, newline="") as stream:
            yield stream
        return
    check_not_input(path, path, conversion_of=conversion_of)
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{path}: the file is read-only; name another")
    target = path.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name[:50]}.") as folder:
        draft = Path(folder, "draft")
        with draft.open("w", encoding=UTF8, newline="") as stream:
            yield stream
        if encoding != UTF8:
            draft = _recoded(draft, encoding, BOM * marked)
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def _recoded(draft: Path, encoding: str, mark: str) -> Path:
    """Returns a copy of a UTF-8 file in `encoding` or, if that lacks a character, in UTF-8 after `mark`."""
    copy = draft.with_name("recoded")

    def write(encoding: str, start: str) -> None:
        with (
            draft.open(encoding=UTF8, newline="") as old,
            copy.open("w", encoding=encoding, newline="") as new,
        ):
            new.write(start)
            shutil.copyfileobj(old, new)

    try:
        write(encoding, "")
    except UnicodeEncodeError:
        write(UTF8, mark)
    return copy


def _descriptor(path: Path) -> int | None:
    """Returns the number of the open file that `path` stands for: 1 for /dev/stdout, or a link to that."""
    try:
        path.stat()  # It raises an error for links that go round in a loop.
    except FileNotFoundError:
        return None
    while path.parent.resolve() != Path("/dev/fd").resolve():
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    return int(path.name)
