"""Telling a file's format: by content that only one format has, else by its name, else by its shape."""

import csv
import functools
import itertools
import re
from collections.abc import Sequence
from pathlib import Path, PurePath

from itn_jax.errors import InputError
from itn_jax.files import read_lines
from itn_jax.formats import FORMATS, lines, stamped, wrapped
from itn_jax.formats.chunks import Input

_NAMED = {".text": "kaldi", ".sbv": "stamped", ".lrc": "stamped"} | {
    f".{name}": name for name in ("trn", "stm", "ctm", "csv", "tsv", "srt", "vtt")
}
_NAMED |= dict.fromkeys(FORMATS["json"].extensions, "json")
_TABLES = {"\t": "tsv", ",": "csv", ";": "csv", "|": "csv"}
_MOST_LINES, _LONGEST_LINE = 60, 2000  # That are looked at.
_JSON = re.compile(r"""\{\s*(?:["'][^\n]*["']\s*:|\}|\Z)|\[\s*(?:[{\]]|\[\s*["\d]|"[^\n]*"\s*[,\]]|\Z)""")
_CUE_TIMES = re.compile(r"\s*\d[\d:.,]*:[\d.,]+\s*[-–—]+>\s*\d[\d:.,]*(?:\s+[A-Za-z]\w*:\S+)*\s*")
_CTM_ROW = re.compile(
    r"\s*\S+\s+\S+\s+(?:-?\d*\.?\d+\s+\d*\.?\d+|\*\s+\*)\s+\S+(?:\s+(?:[-\d.e]+|NA)(?:\s+\S+){0,2})?\s*"
)
_NAME = re.compile(r"[A-Za-z_#][\w.#()/-]*(?: [\w.#()/-]+){0,2}", re.ASCII)  # Of a column.
_DATUM = re.compile(r"\S*\d\S*")
_AUDIO_FIRST = re.compile(r"[^\s,;|]+\.(?:wav|mp3|flac|ogg|opus|m4a|sph)(?=[,;|\t])", re.IGNORECASE)


def find_format(source: Input) -> str:
    """Returns the format that was given, or else the one that the file is in."""
    if source.format is not None:
        if source.format not in FORMATS:
            raise InputError(f"unknown format {source.format!r}; choose from {', '.join(FORMATS)}")
        return source.format
    head, extension = source.head(), PurePath(source.name).suffix.lower()
    shown = [line[:_LONGEST_LINE] for line in head.splitlines()[: 4 * _MOST_LINES]]
    full = [line for line in shown if line.strip()][:_MOST_LINES]
    start, named = head.lstrip(" \t\r\n")[: _MOST_LINES * _LONGEST_LINE], _NAMED.get(extension)
    if found := _by_signature(start, full):
        return found
    refuse_foreign(source.name, start, extension)
    if named and named != "kaldi":
        return named
    found = _by_shape(full, source.field.strip().casefold(), is_kaldi=named == "kaldi")
    if found is None and named and full:
        cause = "its name says Kaldi's format, but its lines start with no identifier"
        raise InputError(f"{source.name}: {cause}; give --format text, or --format kaldi")
    return found or ("wrapped" if wrapped.is_wrapped(shown) else "text")


def _by_signature(start: str, full: Sequence[str]) -> str | None:
    if start.startswith("WEBVTT"):
        return "vtt"
    if _JSON.match(start):
        return "json"
    if any(map(_CUE_TIMES.fullmatch, full[:6])):
        return "srt"
    return None


@functools.cache
def _foreign() -> list[list[str]]:
    rows = (line.text for line in read_lines(Path(__file__).with_name("foreign.tsv")))
    return [row.split("\t") for row in rows if not row.startswith("#")]


def refuse_foreign(source: str, start: str, extension: str = "") -> None:
    """Refuses a file that is known, by the `start` of its content or by its name, to be none that is read."""
    by_content = (row for row in _foreign() if re.match(row[2], start[:_LONGEST_LINE]))
    by_name = (row for row in _foreign() if start and extension in row[1].split())
    for name, _, _, advice in itertools.chain(by_content, by_name):
        raise InputError(f"{source}: it is {name}, which itn-jax does not read; {advice}")


def _by_shape(full: Sequence[str], field: str, *, is_kaldi: bool) -> str | None:
    """Prose may look a little like any of these, so each asks for much."""
    rows = [line for line in full if not line.lstrip().startswith((";;", "#"))]
    if not rows:
        return None
    for delimiter, name in _TABLES.items():
        if _has_header(full, delimiter, field):
            return name
    has_times = any("." in row.split()[2] + row.split()[3] for row in rows if _CTM_ROW.fullmatch(row))
    if _nearly_all(_CTM_ROW, rows) and (has_times or len(rows) > 2):
        return "ctm"
    if _nearly_all(stamped.STM_ROW, rows) and re.search(r"\d\.\d", rows[0]):
        return "stm"
    if stamped.is_stamped(rows):
        return "stamped"
    table = next((table for delimiter, table in _TABLES.items() if _is_table(rows, delimiter)), None)
    has_columns = table == "csv" or max(row.strip().count("\t") for row in rows) > 1
    if not has_columns and lines.is_kaldi(rows, is_named=is_kaldi):
        return "kaldi"
    if len(rows) > 1 and _nearly_all(lines.TRN_ROW, rows):
        return "trn"
    return table


def _nearly_all(pattern: re.Pattern[str], rows: Sequence[str]) -> bool:
    """The reader will name a row that is at fault."""
    return sum(bool(pattern.fullmatch(row)) for row in rows) >= 0.75 * len(rows)


def _cells(rows: Sequence[str], delimiter: str) -> list[list[str]]:
    if delimiter in "\t|":
        return [row.split(delimiter) for row in rows]
    return list(csv.reader((f"{row}\n" for row in rows), delimiter=delimiter))


def _has_header(rows: Sequence[str], delimiter: str, field: str) -> bool:
    """Whether a row near the top names columns, the text's among them. "call, text, write" alone does not."""
    table = _cells(rows, delimiter)
    for place, cells in enumerate(table[:20]):
        names = [cell.strip().strip('"').casefold() for cell in cells]
        if len(names) > 1 and field in names and all(len(name.split()) < 5 for name in names):
            is_tight = not any(cell.startswith(" ") for cell in cells)
            below = [len(row) for row in table[place + 1 :]]
            return is_tight or (bool(below) and min(below[:3]) >= len(cells))
    return False


def _is_table(rows: Sequence[str], delimiter: str) -> bool:
    """Whether rows have as many cells each, under names or beside a column of numbers or identifiers."""
    if all((audio := _AUDIO_FIRST.match(row)) and row[audio.end()] == delimiter for row in rows):
        return True
    if delimiter == "\t":
        rows = [row.strip() for row in rows]
    # In prose a space follows a comma, but for that of 1,000.
    is_tight = re.compile(r"\D,\S|\d,[^\d\s]" if delimiter == "," else rf"{re.escape(delimiter)}\S").search
    table = _cells(rows, delimiter)
    table = table[:-1] if len(rows) == _MOST_LINES else table  # The last may be cut off.
    even = [cells for cells in table if len(cells) == len(table[-1]) > 1]
    if len(even) < max(2, 0.9 * len(table)) or not all(is_tight(delimiter.join(cells)) for cells in even):
        return False
    has_data = any(all(map(_DATUM.fullmatch, column)) for column in zip(*even, strict=True))
    return delimiter == "\t" or has_data or all(map(_NAME.fullmatch, even[0]))
