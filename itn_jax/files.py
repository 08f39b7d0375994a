"""Reading users' text files line by line, and writing files whole or not at all."""

import codecs
import contextlib
import itertools
import lzma
import os
import re
import shutil
import tempfile
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from itn_jax.errors import InputError

# Ten hours of speech are about 600,000 characters.
MAX_LINE_LENGTH = 10_000_000
BATCH_BYTES = 1 << 18
_ROW = re.compile(r"(?=.)([^\r\n]*)(\r\n?|\n|)", re.DOTALL)
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # NUL gives away UTF-16 without a BOM.


class Line(NamedTuple):
    """A line of a file. `bom + text + end` is exactly what the file held."""

    number: int
    text: str
    end: str
    bom: str = ""


class Row(NamedTuple):
    line: int
    cells: list[str]


def check_text(text: str) -> str:
    """Returns `text`, if it is a string that is not too long to be a transcript."""
    if not isinstance(text, str):
        raise TypeError(f"expected a line of text as a str, not the {type(text).__name__} {text!r:.60}")
    check_length(text)
    return text


def check_length(text: str) -> None:
    if len(text) > MAX_LINE_LENGTH:
        raise InputError(f"the line is longer than {MAX_LINE_LENGTH:,} characters; split it")


def decode_batches(stream: BinaryIO, name: str, size: int = BATCH_BYTES) -> Iterator[list[Line]]:
    """Yields the lines of UTF-8 `stream` in batches of whatever has arrived, up to `size` bytes.

    LF, CRLF and CR each end a line. The lines before a bad one are yielded before it is refused.
    """
    number = 0
    for text in _whole_lines(stream, size):
        batch: list[Line] = []
        for row in _ROW.finditer(text):
            number += 1
            bom = "\ufeff" if number == 1 and row[1].startswith("\ufeff") else ""
            line = Line(number, row[1][len(bom) :], row[2], bom)
            try:
                _check_bytes(line.text)
            except InputError as error:
                yield batch
                raise InputError(f"{name}, line {number}: {error}") from None
            batch.append(line)
        yield batch


def decode_lines(stream: BinaryIO, name: str) -> Iterator[Line]:
    return itertools.chain.from_iterable(decode_batches(stream, name))


def read_lines(path: str | os.PathLike[str]) -> Iterator[Line]:
    """Yields the lines of a UTF-8 file, which is compressed if its name ends in .xz."""
    with lzma.open(path) if Path(path).suffix == ".xz" else Path(path).open("rb") as stream:
        try:
            yield from decode_lines(typing.cast(BinaryIO, stream), str(path))
        except (lzma.LZMAError, EOFError) as error:
            raise InputError(f"{path}: not a whole .xz file ({error})") from None


def read_rows(path: str | os.PathLike[str], columns: int = 0) -> Iterator[Row]:
    """Yields the rows of a table with tabs, less empty ones and # comments, padded to `columns` cells."""
    for line in read_lines(path):
        cells = split_row(line.text)
        if any(cells) and not cells[0].startswith("#"):
            yield Row(line.number, cells + [""] * (columns - len(cells)))


def split_row(text: str) -> list[str]:
    # A spreadsheet puts quotes around a cell with commas.
    return [cell.strip().strip('"').strip() for cell in text.split("\t")]


def split_cell(cell: str) -> list[str]:
    """Returns the items of a cell that lists them with commas."""
    return [item.strip() for item in cell.split(",") if item.strip()]


def _whole_lines(stream: BinaryIO, size: int) -> Iterator[str]:
    """Yields text up to the last line end that has arrived, or a line that has grown too long."""
    # Bad bytes become lone surrogates here and are refused later, where their line is known.
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    parts: list[str] = []
    length = 0
    while chunk := stream.read1(size):  # type: ignore[attr-defined]
        text = decoder.decode(chunk)
        cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1  # A last CR may be half of a CRLF.
        if cut or length > MAX_LINE_LENGTH + 2:
            yield "".join([*parts, text[:cut]])
            parts, length = [], 0
        parts.append(text[cut:])
        length += len(text) - cut
    yield "".join(parts) + decoder.decode(b"", final=True)


def _check_bytes(text: str) -> None:
    check_length(text)
    if bad := _NOT_TEXT.search(text):
        raise InputError(f"byte 0x{ord(bad[0]) & 0xFF:02x} is not UTF-8 text; save the file as UTF-8")


@contextlib.contextmanager
def write_whole(path: Path) -> Iterator[TextIO]:
    """Opens `path` for UTF-8 text, which replaces what is there only if the block ends normally."""
    if (descriptor := _descriptor(path)) is not None:  # The shell may have opened it to append.
        with os.fdopen(os.dup(descriptor), "w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    if path.exists() and not path.is_file():  # /dev/null or a named pipe cannot be swapped for a file.
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist")
    target = path.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name[:50]}.") as folder:
        draft = Path(folder, target.name)
        with draft.open("w", encoding="utf-8", newline="") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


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
