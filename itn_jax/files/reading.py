"""Reading text files line by line."""

import itertools
import lzma
import os
import re
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from itn_jax.errors import InputError
from itn_jax.files.decoding import BAD_BYTE, BOM, Decoded
from itn_jax.files.inputs import note_input

# Ten hours of speech are about 600,000 characters.
MAX_LINE_LENGTH = 10_000_000
_ROW = re.compile(r"(?=.)([^\r\n]*)(\r\n?|\n|)", re.DOTALL)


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
        raise TypeError(f"expected a line of text as a str, not {type(text).__name__}")
    check_length(text)
    return text


def check_length(text: str) -> None:
    if len(text) > MAX_LINE_LENGTH:
        raise InputError(f"the line is longer than {MAX_LINE_LENGTH:,} characters; split it")


def line_batches(decoded: Decoded, name: str, advice: str) -> Iterator[list[Line]]:
    """Yields lines in batches of whatever has arrived. `advice` is for a file with bytes that are no text.

    LF, CRLF and CR each end a line. The lines before a bad one are yielded before it is refused.
    """
    number = 0
    for text in _whole_lines(decoded.pieces):
        batch: list[Line] = []
        for row in _ROW.finditer(text):
            number += 1
            bom = BOM if row[1].startswith(BOM) else ""  # On any line, as files may have been joined.
            line = Line(number, row[1][len(bom) :], row[2], bom)
            try:
                check_length(line.text)
                if bad := BAD_BYTE.search(line.text):
                    raise InputError(f"{decoded.cause(bad[0])}; {advice}")
            except InputError as error:
                yield batch
                raise InputError(f"{name}, line {number}: {error}") from None
            batch.append(line)
        yield batch


def read_lines(path: str | os.PathLike[str]) -> Iterator[Line]:
    """Yields the lines of a file in UTF-8 or with a byte order mark. One named .xz is compressed."""
    note_input(path)
    with lzma.open(path) if Path(path).suffix == ".xz" else Path(path).open("rb") as stream:
        try:
            batches = line_batches(
                Decoded(typing.cast(BinaryIO, stream)), str(path), "save the file as UTF-8"
            )
            yield from itertools.chain.from_iterable(batches)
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


def _whole_lines(pieces: Iterator[str]) -> Iterator[str]:
    """Yields text up to the last line end that has arrived, or a line that has grown too long."""
    parts: list[str] = []
    length = 0
    for text in pieces:
        cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1  # A last CR may be half of a CRLF.
        if cut or length > MAX_LINE_LENGTH + 2:
            yield "".join([*parts, text[:cut]])
            parts, length = [], 0
        parts.append(text[cut:])
        length += len(text) - cut
    yield "".join(parts)


def read_text(path: str | os.PathLike[str]) -> Iterator[str]:
    """Yields the lines of a file that are not blank."""
    return (line.text for line in read_lines(path) if line.text.strip())
