"""CSV and TSV. Only the cells of the text's column are written anew.

The `csv` module is not used because it cannot give a row back as it was quoted.
"""

import functools
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from itn_jax.errors import InputError
from itn_jax.formats.parts import Chunk, Input, Part

_HEADER_WITHIN = 20  # Rows. Titles and notes may stand above the header.
_ROW_END = re.compile(r"\r\n?|\n|\Z")
_NUMBER = re.compile(r"-[\d,.]+%?")


class _Cell(NamedTuple):
    start: int
    end: int
    text: str
    quoted: bool


class _Row(NamedTuple):
    line: int
    cells: list[_Cell]


def read_csv(source: Input) -> Iterator[Chunk]:
    return _read(source, ",;\t|")


def read_tsv(source: Input) -> Iterator[Chunk]:
    return _read(source, "\t")


def _read(source: Input, delimiters: str) -> Iterator[Chunk]:
    lines = source.lines()
    text = "".join(line.text + line.end for line in lines)
    bom = lines[0].bom if lines else ""
    if not text.strip():
        yield Chunk([], lambda _: bom + text)
        return
    delimiter, header, column = _find_column(source, text, delimiters)
    cells = []
    for row in _rows(source, text, delimiter):
        if header and row.line <= header.line:
            continue
        if header and any(cell.text.strip() for cell in row.cells[len(header.cells) :]):
            cause = f"{len(row.cells)} cells under a header of {len(header.cells)}"
            raise source.error(row.line, f"{cause}; put quotes around a cell that holds {delimiter!r}")
        # Tables that were pasted together repeat their header.
        if column < len(row.cells) and not (header and _texts(row) == _texts(header)):
            cells.append(row.cells[column])
    yield Chunk([Part(cell.text) for cell in cells], functools.partial(_write, bom, text, delimiter, cells))


def _find_column(source: Input, text: str, delimiters: str) -> tuple[str, _Row | None, int]:
    """Returns the delimiter, the header and the text's column. A number for a field means no header."""
    tops = {delimiter: _top_rows(source, text, delimiter) for delimiter in delimiters}
    wanted = source.field.strip().casefold()
    headers = [(d, row) for d, rows in tops.items() for row in rows if wanted in _texts(row)]
    if headers:
        delimiter, header = min(headers, key=lambda found: (-len(found[1].cells), found[1].line))
        if _texts(header).count(wanted) > 1:
            raise source.error(header.line, f"two columns are named {source.field!r}; rename one")
        return delimiter, header, _texts(header).index(wanted)
    delimiter = max(tops, key=lambda d: sum(len(row.cells) for row in tops[d]))
    widest = max(tops[delimiter] or _rows(source, text, delimiter), key=lambda row: len(row.cells))
    if wanted.isdecimal() and len(wanted) < 6 and 1 <= int(wanted) <= len(widest.cells):
        return delimiter, None, int(wanted) - 1
    names = ", ".join(repr(cell.text[:40]) for cell in widest.cells[:20])
    advice = f"name one of {names} with --field, or give its number if there is no header"
    raise source.error(widest.line, f"no column is named {source.field!r}; {advice}")


def _top_rows(source: Input, text: str, delimiter: str) -> list[_Row]:
    rows: list[_Row] = []
    try:
        rows.extend(itertools.islice(_rows(source, text, delimiter), _HEADER_WITHIN))
    except InputError:  # Under the wrong delimiter, quotes seem misplaced.
        return rows
    return rows


def _texts(row: _Row) -> list[str]:
    return [cell.text.strip().casefold() for cell in row.cells]


def _rows(source: Input, text: str, delimiter: str) -> Iterator[_Row]:
    d = re.escape(delimiter)
    # In TSV a quote is mostly just text, so one that is not closed within its cell is taken as such.
    inside = r'[^"\t]' if delimiter == "\t" else '[^"]'
    cell_pattern = re.compile(rf' *"((?:{inside}|"")*+)" *(?={d}|[\r\n]|\Z)|[^{d}\r\n]*')
    position, line = 0, 1
    while position < len(text):
        row = _Row(line, [])
        while cell := cell_pattern.match(text, position):
            if cell[1] is not None:
                row.cells.append(_Cell(cell.start(1) - 1, cell.end(1) + 1, cell[1].replace('""', '"'), True))
                line += cell[1].count("\n")
            elif cell[0].startswith('"') and cell[0].count('"') % 2 and delimiter != "\t":
                raise source.error(line, "a quote opens a cell and is not closed at its end")
            else:
                row.cells.append(_Cell(*cell.span(), cell[0], False))
            if end := _ROW_END.match(text, cell.end()):
                position, line = end.end(), line + 1
                break
            position = cell.end() + 1
        yield row


def _write(bom: str, text: str, delimiter: str, cells: list[_Cell], texts: list[str]) -> str:
    pieces, position = [bom], 0
    for cell, new in zip(cells, texts, strict=True):
        if new == cell.text:
            continue
        if new.startswith("-") and not cell.text.startswith("-") and not _NUMBER.fullmatch(new):
            new = f"\u2212{new[1:]}"  # With a hyphen, a spreadsheet takes "-5 degrees" for a formula.
        if cell.quoted or delimiter in new:
            new = '"' + new.replace('"', '""') + '"'
        pieces += text[position : cell.start], new
        position = cell.end
    return "".join(pieces) + text[position:]
