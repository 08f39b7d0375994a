"""Formats of one utterance a line: plain text, and Kaldi's and sclite's, which add an identifier."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from itn_jax.files import Line
from itn_jax.formats.chunks import Chunk, Input
from itn_jax.formats.parts import Origin, Part

TRN_ROW = re.compile(r"\s*+(?P<text>(?:.*\S)?)\s*\((?P<id>(?=[^\s()]*[\d_])[^\s()]+)\)\s*")
_KALDI_ROW = re.compile(r"\s*(?P<id>\S*)\s*(?P<text>.*)")
_GUESSED_KALDI_ROW = re.compile(r"\s*(?P<id>(?=\S*[\d_-])\S+|)\s*(?P<text>.*)")
# Not "10th", "5kg", "20-year" or "q3".
_IDENTIFIER = re.compile(r"(?!\d+-?[a-z]+$|[Qq]\d$)(?=\S*[A-Za-z_-])(?=\S*[\d_])[\w.:/-]+(?<![.:])", re.ASCII)
_SURE_IDENTIFIER = re.compile(r"\S*_\S*\d\S*|\S*\d\S*_\S*|\d+-\d+-\d{4,}-\S+|\d{1,4}-\d{5,6}-\d{4}|utt-?\d+")
# Lines that show that what began as prose is none: times of cues, and JSON.
_STRUCTURE = re.compile(r'\s*+\[?\d[\d:.,]*:[\d.,]+\s*-->\s*\d|(?:\s*+|[^{]*+\{\s*+)"[\w-]+"\s*:\s*[-\d"\[{]')


class MarkedLine(NamedTuple):
    """A line, and the start and end in it of the text of each of its parts."""

    line: Line
    spans: Sequence[tuple[int, int]] = ()
    parts: Sequence[Part] = ()


def read_text(source: Input) -> Iterator[Chunk]:
    for lines in prose(source):
        yield _chunk([MarkedLine(line, [(0, len(line.text))], [Part(line.text)]) for line in lines])


def prose(source: Input) -> Iterator[list[Line]]:
    """Yields a file's lines. Where it was only taken for prose, one that shows it to be more is refused."""
    for lines in source.batches():
        good = lines if source.format else list(itertools.takewhile(_is_prose, lines))
        yield good
        if len(good) < len(lines):
            cause = "this is JSON or a subtitle's times, among other text"
            raise source.error(lines[len(good)].number, f"{cause}; remove that text, or give --format")


def _is_prose(line: Line) -> bool:
    return not _STRUCTURE.match(line.text)


def read_kaldi(source: Input) -> Iterator[Chunk]:
    is_told = source.format or source.name.lower().endswith(".text")
    return _read_utterances(source, (_KALDI_ROW if is_told else _GUESSED_KALDI_ROW).fullmatch)


def read_trn(source: Input) -> Iterator[Chunk]:
    return _read_utterances(source, TRN_ROW.fullmatch)


def is_kaldi(rows: Sequence[str], *, is_named: bool) -> bool:
    """Whether each row starts with an identifier. "q3" and "b12" may start a sentence too."""
    firsts = [row.split(maxsplit=1)[0] for row in rows]
    if is_named:
        return not all(
            first.rstrip(",.?!").replace("'", "").isalpha() or not first.isascii() for first in firsts
        )
    if all(map(_SURE_IDENTIFIER.fullmatch, firsts)):
        return True
    if len(set(firsts)) < max(len(firsts), 2):
        return False
    if all(first.isdecimal() and len(first) < 20 for first in firsts):
        steps = {int(second) - int(first) for first, second in itertools.pairwise(firsts)}
        has_speech = all(len(row.split()) > 1 for row in rows)
        return has_speech and steps == {1} and (len(firsts) > 2 or firsts[0].startswith("0"))
    shapes = {re.sub(r"\d+", "0", first) for first in firsts}
    are_alike = len(shapes) == 1 or min(map(len, firsts)) > 8
    return are_alike and all(map(_IDENTIFIER.fullmatch, firsts))


def _read_utterances(source: Input, match: Callable[[str], re.Match[str] | None]) -> Iterator[Chunk]:
    def row(line: Line) -> MarkedLine:
        if not line.text.strip():
            return MarkedLine(line, [(0, 0)], [Part("")])
        if not (found := match(line.text)):
            raise source.error(line.number, "expected the utterance's identifier in brackets at its end")
        origin = Origin(identifiers=(("id", found["id"]),) if found["id"] else ())
        return MarkedLine(line, [found.span("text")], [Part(found["text"], origin=origin)])

    for lines in source.batches():
        yield _chunk(list(map(row, lines)))


def _chunk(rows: list[MarkedLine]) -> Chunk:
    write = functools.partial(write_rows, rows)
    return Chunk(
        [part for row in rows for part in row.parts], lambda converted: write(converted.texts()), write
    )


def write_rows(rows: Sequence[MarkedLine], texts: Sequence[str], *, keep_emptied: bool = True) -> str:
    """Returns the lines with `texts` in the place of their parts."""
    pieces, remaining = [], iter(texts)
    for line, spans, _ in rows:
        text = line.text
        for (start, end), new in reversed(list(zip(spans, remaining, strict=False))):
            text = text[:start] + new + text[end:]
        is_kept = keep_emptied or text.strip() or not spans
        pieces.append(line.bom + (text + line.end if is_kept else ""))
    return "".join(pieces)
