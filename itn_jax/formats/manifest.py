"""JSON-lines manifests. Only the string of the text's key is written anew; every other byte is copied."""

import functools
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from itn_jax.errors import InputError
from itn_jax.files import Line
from itn_jax.formats.parts import Chunk, Input, Part

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s{,:]*+")
_COLON = re.compile(r"\s*:\s*")


class _Record(NamedTuple):
    line: Line
    text: str = ""
    start: int = 0  # Of the text's JSON string in the line.
    end: int = 0


def read_manifest(source: Input) -> Iterator[Chunk]:
    for lines in source.batches():
        records: list[_Record] = []
        try:
            records.extend(_read_record(source, line) for line in lines)
        except InputError:
            yield _chunk(records)
            raise
        yield _chunk(records)


def dump_like(value: object, original: str, indent: str | None = None) -> str:
    """Returns `value` as JSON, escaped only if `original` was, or if it holds half a surrogate pair."""
    dumped = json.dumps(value, ensure_ascii=original.isascii() and "\\u" in original, indent=indent)
    return dumped.encode("utf-8", "backslashreplace").decode()


def _read_record(source: Input, line: Line) -> _Record:
    if not line.text.strip():
        return _Record(line)
    try:
        record = json.loads(line.text)
    except (ValueError, RecursionError) as error:
        raise source.error(line.number, f"not JSON ({str(error).replace('line 1 ', '')})") from None
    if not isinstance(record, dict):
        raise source.error(line.number, "not a JSON object")
    if source.field not in record:
        keys = ", ".join(map(repr, record))
        raise source.error(line.number, f"no key {source.field!r}; name one of {keys} with --field")
    text = record[source.field]
    if text is None:
        return _Record(line)
    if not isinstance(text, str):
        raise source.error(line.number, f"the value of {source.field!r} is not a string")
    return _Record(line, text, *_value_span(line.text, source.field))


def _value_span(record: str, field: str) -> tuple[int, int]:
    """Walks the keys of a valid object. As in `json.loads`, the last of a name counts."""
    span, position = (0, 0), 0
    while (gap := _BETWEEN.match(record, position)) and record[gap.end()] != "}":
        key, position = _DECODER.raw_decode(record, gap.end())
        colon = _COLON.match(record, position)
        assert colon
        _, position = _DECODER.raw_decode(record, colon.end())
        if key == field:
            span = colon.end(), position
    return span


def _chunk(records: list[_Record]) -> Chunk:
    return Chunk([Part(record.text) for record in records], functools.partial(_write, records))


def _write(records: list[_Record], texts: list[str]) -> str:
    rows = []
    for (line, old, start, end), new in zip(records, texts, strict=True):
        row = line.text if new == old else line.text[:start] + dump_like(new, line.text) + line.text[end:]
        rows.append(line.bom + row + line.end)
    return "".join(rows)
