"""JSON files: what kind each is, and writing it back. A value in which nothing changes is copied."""

import contextlib
import functools
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from itn_jax.formats.chunks import Chunk, Converted, Input
from itn_jax.formats.manifest import dump_like, read_manifest
from itn_jax.formats.recognisers import paths
from itn_jax.formats.recognisers.descriptions import Description, describe
from itn_jax.formats.recognisers.pieces import BadValue
from itn_jax.formats.recognisers.transcript import Transcript

_SPACE = re.compile(r"\s*")
_INDENT = re.compile(r"\n([ \t]+)")


class _Value(NamedTuple):
    """A top-level JSON value, and where it stands in the file."""

    content: Any
    start: int
    end: int
    line: int


def read_json(source: Input) -> Iterator[Chunk]:
    """Reads a recogniser's JSON, or a manifest, which NeMo names .json too."""
    first = _first_record(source)
    is_named = source.field in first and (source.field != "text" or source.now_field is not None)
    return read_manifest(source) if is_named or "audio_filepath" in first else read_recogniser(source)


def read_json_lines(source: Input) -> Iterator[Chunk]:
    """Reads a manifest, or a recogniser's results if they hold more copies of the text than one."""
    first = _first_record(source)
    description = describe([first])
    if source.field != "text" or source.now_field or "audio_filepath" in first or not description:
        return read_manifest(source)
    is_nested = any(
        any(paths.find([first], path)) for path in (*description.words, *description.texts) if "." in path
    )
    return read_recogniser(source) if is_nested or "partial" in first else read_manifest(source)


def read_recogniser(source: Input) -> Iterator[Chunk]:
    bom, text = source.whole()
    values = list(_values(source, text))
    is_list = len(values) == 1 and isinstance(values[0].content, list)
    contents = values[0].content if is_list else [value.content for value in values]
    if not contents:
        yield Chunk([], lambda _: bom + text)
        return
    if source.now_field:
        raise source.error(values[0].line, "--now-field is for a table, or a manifest of one record a line")
    description = _description(source, contents, values[0].line)
    with _located(source, description, values):
        transcript = Transcript(contents, description, strict=source.field != "text")

    def write(converted: Converted) -> str:
        with _located(source, description, values):
            transcript.update(converted, source.convert, redact=source.redact)
        return bom + _written(text, values, [contents] if is_list else contents)

    yield Chunk(transcript.parts, write)


def _first_record(source: Input) -> dict[str, Any]:
    try:
        record = json.loads("".join(source.peek(1)))
    except (ValueError, RecursionError):  # It takes more than a line, or will be refused with its cause.
        return {}
    return record if isinstance(record, dict) else {}


def _description(source: Input, contents: list[Any], line: int) -> Description:
    if source.field != "text":
        if not all(isinstance(content, dict) and source.field in content for content in contents):
            raise source.error(line, f"not every record has the key {source.field!r} that --field names")
        if not source.field.isidentifier():
            raise source.error(line, f"to convert the key {source.field!r}, write one record a line")
        return Description("a list of records", texts=[source.field])
    if description := describe(contents):
        return description
    keys = ", ".join(map(repr, list(contents[0])[:10])) if isinstance(contents[0], dict) else ""
    advice = f"; its keys are {keys}, so if one is the text, name it with --field" if keys else ""
    raise source.error(line, f"not the JSON of a recogniser that itn-jax knows{advice}")


@contextlib.contextmanager
def _located(source: Input, description: Description, values: list[_Value]) -> Iterator[None]:
    try:
        yield
    except BadValue as error:
        line = values[min(error.index, len(values) - 1)].line
        raise source.error(line, f"it looks like the JSON of {description.name}, but {error}") from None
    except RecursionError:
        raise source.error(values[0].line, "its lists and objects are nested too deeply") from None


def _values(source: Input, text: str) -> Iterator[_Value]:
    """Yields the values of a file. Vosk's examples print one after another."""
    decoder, end, line, counted = json.JSONDecoder(), 0, 1, 0
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            content, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise source.error(error.lineno, f"not JSON ({error.msg}, column {error.colno})") from None
        except (ValueError, RecursionError) as error:
            raise source.error(line, f"not JSON that can be read ({error})") from None
        yield _Value(content, start, end, line)


def _written(text: str, values: list[_Value], contents: list[Any]) -> str:
    dump = functools.partial(_dump, text)
    if len(contents) != len(values):  # Each was a word.
        between = text[values[0].end : values[1].start] if len(values) > 1 else "\n"
        return (
            text[: values[0].start]
            + between.join(dump(values[0], c) for c in contents)
            + text[values[-1].end :]
        )
    pieces: list[str] = []
    position = 0
    for value, content in zip(values, contents, strict=True):
        pieces += text[position : value.start], dump(value, content)
        position = value.end
    return "".join(pieces) + text[position:]


def _dump(text: str, value: _Value, content: Any) -> str:
    original = text[value.start : value.end]
    if content == json.loads(original):
        return original
    indent = _INDENT.search(original)
    dumped = dump_like(content, original, indent[1] if indent else None)
    return dumped.replace("\n", "\r\n") if "\r\n" in original else dumped
