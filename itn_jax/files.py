"""Reading users' text files line by line, and writing files whole or not at all."""

import contextlib
import functools
import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from itn_jax.errors import InputError

# Ten hours of speech are about 600,000 characters.
MAX_LINE_LENGTH = 10_000_000


class Line(NamedTuple):
    """A line of a file. `bom + text + end` is exactly what the file held."""

    number: int
    text: str
    end: str
    bom: str = ""


def check_length(text: str) -> None:
    """Refuses a line that is too long to be a transcript."""
    if len(text) > MAX_LINE_LENGTH:
        raise InputError(f"the line is longer than {MAX_LINE_LENGTH:,} characters; split it")


def decode_lines(stream: BinaryIO, name: str) -> Iterator[Line]:
    """Yields the lines of UTF-8 `stream` as they arrive. LF, CRLF and CR each end a line."""
    # Bad bytes become lone surrogates here and are refused below, where their line is known.
    reader = io.TextIOWrapper(stream, encoding="utf-8", errors="surrogateescape", newline="")
    for number, raw in enumerate(iter(functools.partial(reader.readline, MAX_LINE_LENGTH + 3), ""), 1):
        bom = "\ufeff" if number == 1 and raw.startswith("\ufeff") else ""
        text = raw.rstrip("\r\n")
        try:
            check_length(text[len(bom) :])
            text.encode()
        except UnicodeEncodeError as error:
            byte = ord(text[error.start]) - 0xDC00
            raise InputError(
                f"{name}, line {number}: byte 0x{byte:02x} is not UTF-8; save the file as UTF-8"
            ) from None
        except InputError as error:
            raise InputError(f"{name}, line {number}: {error}") from None
        yield Line(number, text[len(bom) :], raw[len(text) :], bom)


def read_lines(path: str | os.PathLike[str]) -> Iterator[Line]:
    """Yields the lines of a UTF-8 file."""
    with Path(path).open("rb") as stream:
        yield from decode_lines(stream, str(path))


@contextlib.contextmanager
def write_whole(path: Path) -> Iterator[TextIO]:
    """Opens `path` for UTF-8 text, which replaces what is there only if the block ends normally."""
    if path.exists() and not path.is_file():  # /dev/null or a named pipe cannot be swapped for a file.
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist")
    target = path.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as folder:
        draft = Path(folder, target.name)
        with draft.open("w", encoding="utf-8", newline="") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
