"""JSON files: what kind each is, and writing it back. A value in which nothing changes is copied."""

import contextlib
import functools
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from itn_jax.files.decoding import BAD_BYTE
from itn_jax.formats.chunks import Chunk, Converted, Input
from itn_jax.formats.manifest import dump_like, read_manifest
from itn_jax.formats.recognisers.descriptions import Description, describe, failure, has_sign
from itn_jax.formats.recognisers.pieces import BadValue
from itn_jax.formats.recognisers.shapes import join_cut_letters
from itn_jax.formats.recognisers.transcript import Transcript

# Ten hours of Tamil from whisper.cpp, with every token's times, are about 200 MB.
MAX_BYTES = 500_000_000
_SPACE = re.compile(r"\s*")
_INDENT = re.compile(r"\n([ \t]+)")
_RECORDS_SEEN, _DEEPEST = 200, 12


class _Value(NamedTuple):
    """A top-level JSON value, and where it stands in the file."""

    content: Any
    start: int
    end: int
    line: int


def read_json(source: Input) -> Iterator[Chunk]:
    """Reads a recogniser's results, or a manifest: an object on each line, with one copy of its speech."""
    records = _first_records(source)
    if not records:
        return read_recogniser(source)
    if description := _described(source, records):
        other_copies = [path for path in (*description.words, *description.texts) if "." in path]
        is_manifest = description.may_be_flat and not has_sign(records, [*other_copies, "partial"])
    else:
        is_flat = not any(isinstance(value, list | dict) for value in records[0].values())
        is_manifest = is_flat or (
            len(records) > 1 and isinstance(records[0].get(source.field, {}), str | None)
        )
    is_manifest = is_manifest and (source.field in records[0] or not (description or failure(records[:1])))
    return read_manifest(source) if is_manifest or source.now_field else read_recogniser(source)


def read_recogniser(source: Input) -> Iterator[Chunk]:
    bom, text = source.whole(MAX_BYTES, checked=False)
    values = _values(source, text)
    is_list = len(values) == 1 and isinstance(values[0].content, list)
    contents = values[0].content if is_list else [value.content for value in values]
    description = _described(source, contents)
    if (
        description
        and description.cut_letters
        and source.decoded.encoding == "utf-8"
        and BAD_BYTE.search(text)
    ):
        join_cut_letters(contents, description)
        source.check_bytes(json.dumps(contents, ensure_ascii=False))
    else:
        source.check_bytes(text)
    if not contents:
        yield Chunk([], lambda _: bom + text)
        return
    if source.now_field:
        raise source.error(values[0].line, "--now-field is for a table, or a manifest of one record a line")
    description = description or _of_field(source, contents, values[0].line)
    with _located(source, description, values):
        transcript = Transcript(contents, description)
    if not transcript.parts:
        _refuse_failure(source, contents, values[0].line)

    def write(converted: Converted) -> str:
        with _located(source, description, values):
            transcript.update(converted, source.convert, source.redaction)
        return bom + _written(text, values, [contents] if is_list else contents)

    yield Chunk(transcript.parts, write)


def _first_records(source: Input) -> list[dict[str, Any]]:
    """Returns the objects that the first lines each hold."""
    records = []
    for line in filter(str.strip, source.head().split("\n", _RECORDS_SEEN)[:_RECORDS_SEEN]):
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):  # It takes more than a line, or will be refused with its cause.
            break
        if not isinstance(record, dict):
            break
        records.append(record)
    return records


def _described(source: Input, contents: list[Any]) -> Description | None:
    """Returns the description of `contents`, unless `--field` names a key that is not its speech."""
    description = describe(contents)
    if description is None or source.field in description.texts:
        return description
    is_other_key = source.field != "text" or ("text" in description.kept and has_sign(contents[:1], ["text"]))
    return None if is_other_key else description


def _of_field(source: Input, contents: list[Any], line: int) -> Description:
    """Returns the description of records whose speech is under the key that `--field` names."""
    if not isinstance(first := contents[0], dict):
        raise source.error(line, "not a JSON object, nor a list of objects")
    key = source.field.rpartition(".")[2]
    found = list(dict.fromkeys(path for content in contents for path in _paths_of_strings(content)))
    texts = [path for path in found if path.rpartition(".")[2] == key]
    if not texts or (source.field == "text" and "text" not in first):
        _refuse_failure(source, contents, line)
        names = ", ".join(map(repr, list(dict.fromkeys(_as_field(path) for path in found))[:12]))
        cause = (
            "not the JSON of a recogniser that itn-jax knows" if source.field == "text" else f"no key {key!r}"
        )
        raise source.error(
            line, cause + f"; if one of {names} is the text, name it with --field" * bool(names)
        )
    # Another string may be another's transcript, but a list of words is a copy of this one.
    kept = [path for path in found if "." not in path and path not in texts]
    kept += ["word", "segment", "char"] * (source.field == "text")
    return Description("a list of records", texts=texts, kept=kept, apart=True)


def _paths_of_strings(value: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    if isinstance(value, str) and path[-1:] != ("*",):
        yield ".".join(path)
    elif isinstance(value, list) and len(path) < _DEEPEST:
        for item in value:
            yield from _paths_of_strings(item, (*path, "*"))
    elif isinstance(value, dict) and len(path) < _DEEPEST:
        for key, item in value.items():
            if re.fullmatch(r"[^\W\d][\w -]{0,40}", key):  # Any other would be more than a key in a path.
                yield from _paths_of_strings(item, (*path, key))


def _as_field(path: str) -> str:
    """A nested `text` is named with what leads to it, as the name alone would ask for nothing new."""
    steps = [step for step in path.split(".") if step != "*"]
    return ".".join(steps) if steps[-1] == "text" else steps[-1]


def _refuse_failure(source: Input, contents: list[Any], line: int) -> None:
    if cause := failure(contents):
        raise source.error(line, f"this is no transcript, as {cause}")


@contextlib.contextmanager
def _located(source: Input, description: Description, values: list[_Value]) -> Iterator[None]:
    try:
        yield
    except BadValue as error:
        line = values[min(error.index, len(values) - 1)].line
        raise source.error(line, f"it looks like the JSON of {description.name}, but {error}") from None
    except RecursionError:
        raise source.error(values[0].line, "its lists and objects are nested too deeply") from None


def _values(source: Input, text: str) -> list[_Value]:
    """Returns the values of a file. Vosk's examples print one after another."""
    decoder, end, line, counted, values = json.JSONDecoder(), 0, 1, 0, []
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            content, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            source.check_bytes(text)
            raise source.error(error.lineno, f"not JSON ({error.msg}, column {error.colno})") from None
        except (ValueError, RecursionError) as error:
            raise source.error(line, f"not JSON that can be read ({error})") from None
        values.append(_Value(content, start, end, line))
    return values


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
