"""Codes, dates and rates as they are printed: 4111 1111 1111 1111, SW1A 2AA, 12/25/1980, 5 mg/kg."""

import functools
import itertools
import re
from pathlib import Path

from itn_jax.files import read_rows
from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.compounds.code import Code
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.text.spans import Piece, Span


def laid_out(line: ItemLine, span: Span) -> Span:
    if isinstance(span.value, Code) and span.pieces:
        return _code(span, span.value.subtype)
    if isinstance(span.value, Date) and len(span.pieces) == len(("day", "month", "year")):
        return _numeric_date(line, span)
    return _rate(line, span) if span.kind == "MEASURE" and len(span.pieces) > 1 else span


@functools.cache
def _layouts() -> list[tuple[str, re.Pattern[str], str]]:
    rows = read_rows(Path(__file__).with_name("layouts.tsv"), 3)
    return [(subtype, re.compile(pattern), written) for _, (subtype, pattern, written) in rows]


def _code(span: Span, subtype: str) -> Span:
    (piece,) = span.pieces
    for kind, pattern, written in _layouts():
        if kind in (subtype, "any") and (found := pattern.fullmatch(piece.figure)):
            return span._replace(pieces=(piece._replace(figure=found.expand(written)),))
    return span


def _numeric_date(line: ItemLine, span: Span) -> Span:
    gaps = ((first.end, second.start) for first, second in itertools.pairwise(span.pieces))
    if any(line.text[start:end].strip(" ,") for start, end in gaps):
        return span
    first, last = span.pieces[0], span.pieces[-1]
    figure = "/".join(piece.figure for piece in span.pieces)
    return span._replace(pieces=(Piece(first.start, last.end, figure, suffix=last.suffix),))


def _rate(line: ItemLine, span: Span) -> Span:
    per = line.stop(span.end)
    symbol = line.meaning(per + 1, "per-unit")
    if not (line.has(per, "per") and symbol and span.pieces[-1].figure.isalpha()):
        return span
    return span._replace(joints=(Piece(span.end, line.items[per + 1].end, f"/{symbol}"),))
