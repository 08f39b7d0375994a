"""The JSON of Whisper and of Vosk. A file, or a Vosk result, in which nothing changes is copied as it was."""

import functools
import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from itn_jax.errors import InputError
from itn_jax.formats.manifest import dump_like
from itn_jax.formats.parts import Chunk, Input
from itn_jax.formats.segments import Transcript, checked_records

_SPACE = re.compile(r"\s*")
_INDENT = re.compile(r"\n([ \t]+)")


class _Value(NamedTuple):
    """A top-level JSON value, and where it stands in the file."""

    content: Any
    start: int
    end: int
    line: int


def read_json(source: Input) -> Iterator[Chunk]:
    return _read(source, None)


def read_whisper(source: Input) -> Iterator[Chunk]:
    return _read(source, _add_whisper)


def read_vosk(source: Input) -> Iterator[Chunk]:
    return _read(source, _add_vosk)


def _read(source: Input, add: Callable[[Transcript, Any], None] | None) -> Iterator[Chunk]:
    lines = source.lines()
    text = "".join(line.text + line.end for line in lines)
    values, transcript = list(_values(source, text)), Transcript()
    for content, _, _, line in values:
        is_whisper = isinstance(content, dict) and not {"segments", "words"}.isdisjoint(content)
        try:
            (add or (_add_whisper if is_whisper else _add_vosk))(transcript, content)
        except InputError as error:
            advice = "" if add else "; if it is a manifest, give --format jsonl"
            raise source.error(line, f"not a transcript by Whisper or Vosk: {error}{advice}") from None
    yield Chunk(
        transcript.parts, functools.partial(_write, lines[0].bom if lines else "", text, values, transcript)
    )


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


def _add_whisper(transcript: Transcript, content: Any) -> None:
    if not isinstance(content, dict) or {"text", "segments"}.isdisjoint(content):
        raise InputError("it has neither `text` nor `segments`")
    segments = checked_records(content.get("segments") or [], "segments", "text")
    transcript.add_segments(segments, "words", anew=True)
    if "text" in content:
        checked_records([content], "transcript", "text")
        transcript.add_whole(content, segments)
    transcript.add_words(checked_records(content.get("word_segments") or [], "word_segments", "word"))


def _add_vosk(transcript: Transcript, content: Any) -> None:
    for result in content if isinstance(content, list) else [content]:
        if isinstance(result, dict) and "alternatives" in result:
            for alternative in checked_records(result["alternatives"], "alternatives", "text"):
                transcript.add_segments([alternative], "result", anew=True)
        elif not (isinstance(result, dict) and "partial" in result):
            results = checked_records([result], "results", "text")
            transcript.add_segments(results, "result", anew="result" not in result)


def _write(bom: str, text: str, values: list[_Value], transcript: Transcript, texts: list[str]) -> str:
    transcript.update(texts)
    pieces, position = [bom], 0
    for content, start, end, _ in values:
        original = text[start:end]
        if content != json.loads(original):
            indent = _INDENT.search(original)
            dumped = dump_like(content, original, indent[1] if indent else None)
            pieces += text[position:start], dumped.replace("\n", "\r\n") if "\r\n" in original else dumped
            position = end
    return "".join(pieces) + text[position:]
