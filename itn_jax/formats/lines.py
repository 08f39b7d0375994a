"""Formats of one utterance a line: plain text, and Kaldi's `text`, which puts an identifier first."""

import functools
import re
from collections.abc import Iterator

from itn_jax.files import Line
from itn_jax.formats.chunks import Chunk, Input
from itn_jax.formats.parts import Origin, Part

_IDENTIFIER = re.compile(r"\s*(\S*)\s*")


def read_text(source: Input) -> Iterator[Chunk]:
    for lines in source.batches():
        yield _chunk(lines, [Part(line.text) for line in lines])


def read_kaldi(source: Input) -> Iterator[Chunk]:
    for lines in source.batches():
        yield _chunk(lines, [_utterance(match) for line in lines if (match := _IDENTIFIER.match(line.text))])


def _utterance(identifier: re.Match[str]) -> Part:
    origin = Origin(identifiers=(("id", identifier[1]),) if identifier[1] else ())
    return Part(identifier.string[identifier.end() :], origin=origin)


def _chunk(lines: list[Line], parts: list[Part]) -> Chunk:
    write = functools.partial(_write, lines, parts)
    return Chunk(parts, lambda converted: write(converted.texts()), write)


def _write(lines: list[Line], parts: list[Part], texts: list[str]) -> str:
    rows = zip(lines, parts, texts, strict=True)
    return "".join(
        line.bom + line.text.removesuffix(part.text) + text + line.end for line, part, text in rows
    )
