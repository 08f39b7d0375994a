"""CSV and TSV. Only the cells of the text's column are written anew.

The `csv` module is not used because it cannot give a row back as it was quoted.
"""

import collections
import functools
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from itn_jax.errors import InputError
from itn_jax.formats.chunks import Chunk, Converted, Input
from itn_jax.formats.parts import Part
from itn_jax.formats.records import record_part, running_on
from itn_jax.formats.times import are_milliseconds, from_milliseconds

_HEADER_WITHIN = 20  # Rows. Titles and notes may stand above the header.
_UNIT = r"(?:[ _-]?(?:time|ts|timecode))?(?:[ _-]?\(?(?:s|secs?|seconds|ms)\)?)?"
_KNOWN_NAMES = {
    "start": rf"(?:start|begin){_UNIT}|ts",
    "end": rf"(?:end|stop){_UNIT}",
    "speaker": "speaker(?:[ _]?name)?",
}
_ROW_END = re.compile(r"\r\n?|\n|\Z")
_NUMBER = re.compile(r"\s*-?[\d,.]+%?\s*")
_HAS_NUMBER = re.compile(r"(?<!\w)\d")
_FORMULA = re.compile(r"(\s*)([-+=@])")


class _Cell(NamedTuple):
    start: int
    end: int
    text: str
    quoted: bool


class _Row(NamedTuple):
    line: int
    cells: list[_Cell]


class _Layout(NamedTuple):
    delimiter: str
    header: _Row | None
    width: int
    column: int  # The text's.


def read_csv(source: Input) -> Iterator[Chunk]:
    return _read(source, ",;|\t")  # The later that one is here, the less likely it is to be text.


def read_tsv(source: Input) -> Iterator[Chunk]:
    return _read(source, "\t")


def _read(source: Input, delimiters: str) -> Iterator[Chunk]:
    bom, text = source.whole()
    if not text.strip():
        yield Chunk([], lambda _: bom + text)
        return
    layout = delimiter, header, width, column = _find_layout(source, text, delimiters)
    names = _names(source, layout)
    rows, parts, titles = [], [], []
    for row in _rows(source, text, delimiter):
        # Tables that were pasted together repeat their header.
        if header and (row.line <= header.line or _texts(row) == _texts(header)):
            titles.append(row)
            continue
        if (header or column == width - 1) and any(cell.text.strip() for cell in row.cells[width:]):
            cause = f"{len(row.cells)} cells {'under a header' if header else 'among rows'} of {width}"
            raise source.error(row.line, f"{cause}; put quotes around a cell that holds {delimiter!r}")
        if column < len(row.cells):
            others = {name: cell.text.strip() for name, cell in zip(names, row.cells, strict=False) if name}
            is_empty = not any(cell.text.strip() for cell in row.cells)
            parts.append(
                Part(row.cells[column].text)
                if is_empty
                else record_part(source, row.line, row.cells[column].text, others)
            )
            rows.append(row if source.redaction else _Row(row.line, [row.cells[column]]))
        else:
            titles.append(row)
    if are_milliseconds(parts):  # As Whisper writes them.
        parts = list(map(from_milliseconds, parts))
    yield Chunk(running_on(parts), functools.partial(_write, source, bom, text, layout, rows, titles))


def _names(source: Input, layout: _Layout) -> list[str]:
    """Returns the names of the other columns: their numbers, without a header. The text's is empty."""
    header = layout.header
    names = (
        [cell.text.strip() for cell in header.cells] if header else [str(n + 1) for n in range(layout.width)]
    )
    for known, pattern in _KNOWN_NAMES.items():
        if place := [n for n, name in enumerate(names) if re.fullmatch(pattern, name, re.IGNORECASE)][:1]:
            names[place[0]] = names[place[0]] if known in names else known
    now = source.now_field or ""
    return [
        "" if n == layout.column else now if name.casefold() == now.casefold() else name
        for n, name in enumerate(names)
    ]


def _find_layout(source: Input, text: str, delimiters: str) -> _Layout:
    """Finds the column that `--field` names. If that is a column's number, there is no header."""
    tops = {delimiter: _top_rows(source, text, delimiter) for delimiter in delimiters}
    wanted = source.field.strip().casefold()
    delimiter = max(reversed(delimiters), key=lambda d: _evenness(tops[d], d))
    rows = tops[delimiter] or list(_rows(source, text, delimiter))
    width = _usual_width(rows)
    is_number = wanted.isdecimal() and len(wanted) < 6 and 1 <= int(wanted) <= width
    if is_number and _texts(rows[0]) != list(map(str, range(width))):  # pandas names columns so.
        return _Layout(delimiter, None, width, int(wanted) - 1)
    headers = [(d, header) for d in tops if (header := _header(tops[d], wanted))]
    if headers:
        delimiter, header = min(headers, key=lambda found: (-len(found[1].cells), found[1].line))
        if _texts(header).count(wanted) > 1:
            raise source.error(header.line, f"two columns are named {source.field!r}; rename one")
        return _Layout(delimiter, header, len(header.cells), _texts(header).index(wanted))
    first = next(row for row in rows if len(row.cells) == width)
    names = ", ".join(repr(cell.text[:40]) for cell in first.cells[:20])
    advice = f"name one of {names} with --field, or give its number if there is no header"
    raise source.error(first.line, f"no column is named {source.field!r}; {advice}")


def _header(rows: list[_Row], wanted: str) -> _Row | None:
    """Returns the first row with a cell `wanted`, unless that is data: numbered, or under other names."""
    names_above = 0
    for row in rows:
        cells = [cell for cell in _texts(row) if cell]
        if wanted in cells:
            is_numbered = cells[0].isdecimal() and not wanted.isdecimal()
            return None if is_numbered or names_above >= max(len(cells), 2) else row
        is_names = not any(_HAS_NUMBER.search(cell) or cell.count(" ") > 2 for cell in cells)
        names_above = max(names_above, len(cells) * is_names) if cells else 0
    return None


def _usual_width(rows: list[_Row]) -> int:
    widths = collections.Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return min(widths, key=lambda width: (-widths[width], width), default=1)


def _evenness(rows: list[_Row], delimiter: str) -> int:
    """Under the right delimiter the most rows have as many cells, and it is not the comma of "yes, sir"."""
    width = _usual_width(rows)
    is_prose = delimiter == "," and all(cell.text[:1] == " " for row in rows for cell in row.cells[1:])
    return sum(len(row.cells) == width > 1 for row in rows) // (1 + is_prose) + is_prose * (width > 1)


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
    # Between tabs or bars a quote is mostly just text, so one that is not closed in its cell is taken so.
    is_lax = delimiter in "\t|"
    inside = '[^"]' if not is_lax else r'[^"\t]' if delimiter == "\t" else r'[^"\n]'
    cell_pattern = re.compile(rf' *"((?:{inside}|"")*+)" *(?={d}|[\r\n]|\Z)|[^{d}\r\n]*')
    position, line = 0, 1
    while position < len(text):
        row = _Row(line, [])
        while cell := cell_pattern.match(text, position):
            if cell[1] is not None:
                row.cells.append(_Cell(cell.start(1) - 1, cell.end(1) + 1, cell[1].replace('""', '"'), True))
                line += cell[1].count("\n")
            elif cell[0].startswith('"') and cell[0].count('"') % 2 and not is_lax:
                raise source.error(line, "a quote opens a cell and is not closed at its end")
            else:
                row.cells.append(_Cell(*cell.span(), cell[0], False))
            if end := _ROW_END.match(text, cell.end()):
                position, line = end.end(), line + 1
                break
            position = cell.end() + 1
        yield row


def _write(
    source: Input,
    bom: str,
    text: str,
    layout: _Layout,
    rows: list[_Row],
    titles: list[_Row],
    converted: Converted,
) -> str:
    if source.redaction:
        changes: Iterable[tuple[_Cell, str]] = sorted(_redacted(source, layout, rows, titles, converted))
    else:
        changes = zip((row.cells[0] for row in rows), converted.texts(), strict=True)
    pieces, position = [bom], 0
    for cell, new in changes:
        if new == cell.text:
            continue
        new = new if _FORMULA.match(cell.text) else _as_text(new)
        has_new_quote = new.count('"') > cell.text.count('"') and layout.delimiter != "\t"
        if cell.quoted or has_new_quote or layout.delimiter in new or "\n" in new:
            new = '"' + new.replace('"', '""') + '"'
        pieces += text[position : cell.start], new
        position = cell.end
    return "".join(pieces) + text[position:]


def _redacted(
    source: Input, layout: _Layout, rows: list[_Row], titles: list[_Row], converted: Converted
) -> Iterator[tuple[_Cell, str]]:
    """Yields every cell with its new text. `titles` are the rows that have no speech."""
    assert source.redaction
    docs = {index: stretch.doc for stretch in converted.stretches for index in stretch.indices}
    names = _names(source, layout)
    for index, (row, text) in enumerate(zip(rows, converted.texts(), strict=True)):
        for place, cell in enumerate(row.cells):
            name = names[place] if place < len(names) else ""
            is_text = place == layout.column
            yield cell, text if is_text else str(source.redaction.value(name, cell.text, docs[index].fields))
    fields = source.redaction.fields(list(docs.values()))
    yield from ((cell, str(fields.hide("", cell.text))) for row in titles for cell in row.cells)


def _as_text(cell: str) -> str:
    """A spreadsheet would take "-5 degrees" or "+91 98765 43210" for a formula."""
    sign = _FORMULA.match(cell)
    if not sign or _NUMBER.fullmatch(cell):
        return cell
    return f"{sign[1]}\u2212{cell[sign.end() :]}" if sign[2] == "-" else f"{sign[1]}'{cell.lstrip()}"
