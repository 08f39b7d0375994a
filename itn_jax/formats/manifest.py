"""JSON-lines manifests. Only the string of the text's key is written anew; every other byte is copied."""

import copy
import functools
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from itn_jax.errors import InputError
from itn_jax.files import Line
from itn_jax.formats.chunks import Chunk, Converted, Input
from itn_jax.formats.parts import Part
from itn_jax.formats.records import record_part
from itn_jax.text import write

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s{,:]*+")
_COLON = re.compile(r"\s*:\s*")


class _Record(NamedTuple):
    line: Line
    part: Part = Part("")


class _Value(NamedTuple):
    key: str
    content: Any
    start: int  # Of its JSON in the line.
    end: int


def read_manifest(source: Input) -> Iterator[Chunk]:
    for lines in source.batches():
        records: list[_Record] = []
        try:
            records.extend(_read_record(source, line) for line in lines)
        except InputError:
            yield _chunk(source, records)
            raise
        yield _chunk(source, records)


def dump_like(value: object, original: str, indent: str | None = None) -> str:
    """Returns `value` as JSON, escaped only if `original` was, or if it holds half a surrogate pair."""
    is_compact = indent is None and '": ' not in original and '" : ' not in original
    colon = ":" if is_compact else " : " if '" : ' in original and '": ' not in original else ": "
    dumped = json.dumps(
        value,
        ensure_ascii=original.isascii() and "\\u" in original,
        indent=indent,
        separators=("," if is_compact or indent else ", ", colon),
    )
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
        if _is_silent_event(record):
            return _Record(line)
        keys = ", ".join(map(repr, record))
        raise source.error(line.number, f"no key {source.field!r}; name one of {keys} with --field")
    text = record.pop(source.field)
    if not isinstance(text, str | None):
        raise source.error(line.number, f"the value of {source.field!r} is not a string")
    return _Record(line, record_part(source, line.number, text or "", record))


def _is_silent_event(record: dict[str, Any]) -> bool:
    """A service's log has events with no words among those that carry speech."""
    has_words = any(isinstance(value, str) and " " in value.strip() for value in record.values())
    return not has_words and ("type" in record or "event" in record)


def _values(record: str) -> Iterator[_Value]:
    """Walks the keys of a valid object."""
    position = 0
    while (gap := _BETWEEN.match(record, position)) and record[gap.end() : gap.end() + 1] not in "}":
        key, position = _DECODER.raw_decode(record, gap.end())
        colon = _COLON.match(record, position)
        assert colon
        content, position = _DECODER.raw_decode(record, colon.end())
        yield _Value(key, content, colon.end(), position)


def _chunk(source: Input, records: list[_Record]) -> Chunk:
    return Chunk([record.part for record in records], functools.partial(_write, source, records))


def _write(source: Input, records: list[_Record], converted: Converted) -> str:
    rows = []
    for (line, part), new, stretch in zip(records, converted.texts(), converted.stretches, strict=True):
        values = list(_values(line.text)) if source.redaction or new != part.text else []
        contents = [value.content for value in values]
        if source.redaction:  # A key may come twice, so each is an object of its own.
            others = [{v.key: None if v.content == part.text else copy.deepcopy(v.content)} for v in values]
            source.redaction.in_record(others, stretch.doc)
            masked = write.result(stretch.doc).text
            contents = [
                masked if v.content == part.text else own[v.key]
                for v, own in zip(values, others, strict=True)
            ]
        texts = [place for place, value in enumerate(values) if value.key == source.field]
        if texts:  # As in `json.loads`, the last counts.
            contents[texts[-1]] = values[texts[-1]].content and new
        pairs = zip(values, contents, strict=True)
        rows.append(_row(line, [(value, own) for value, own in pairs if repr(own) != repr(value.content)]))
    return "".join(rows)


def _row(line: Line, changes: list[tuple[_Value, object]]) -> str:
    pieces, position = [line.bom], 0
    for value, new in changes:
        pieces += line.text[position : value.start], dump_like(new, line.text)
        position = value.end
    return "".join(pieces) + line.text[position:] + line.end
