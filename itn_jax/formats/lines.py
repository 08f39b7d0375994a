"""Formats of one utterance a line: plain text, and Kaldi's `text`, which puts an identifier first."""

import functools
import re
from collections.abc import Iterator

from itn_jax.files import Line
from itn_jax.formats.parts import Chunk, Input, Part

_IDENTIFIER = re.compile(r"\s*\S*\s*")


def read_text(source: Input) -> Iterator[Chunk]:
    for lines in source.batches():
        yield _chunk(lines, [0] * len(lines))


def read_kaldi(source: Input) -> Iterator[Chunk]:
    for lines in source.batches():
        yield _chunk(lines, [match.end() for line in lines if (match := _IDENTIFIER.match(line.text))])


def _chunk(lines: list[Line], starts: list[int]) -> Chunk:
    parts = [Part(line.text[start:]) for line, start in zip(lines, starts, strict=True)]
    return Chunk(parts, functools.partial(_write, lines, starts), is_plain=True)


def _write(lines: list[Line], starts: list[int], texts: list[str]) -> str:
    rows = zip(lines, starts, texts, strict=True)
    return "".join(line.bom + line.text[:start] + text + line.end for line, start, text in rows)
