"""What stands for a code, a phone number or an address whose own class is not wanted.

Its digits become plain numbers, all of them or none. So the code K720 is "k 720", and never "k 7:20".
"""

import bisect
import itertools
from collections.abc import Iterator, Sequence

from itn_jax.semiotics.classes.digits import Digits
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.symbols import Symbol, symbols_of
from itn_jax.semiotics.compounds.triggers import trigger_of
from itn_jax.text.spans import Piece, Span


def as_plain_numbers(line: ItemLine, compound: Span) -> Sequence[Span]:
    parts = compound.parts
    if compound.kind not in ("CODE", "PHONE", "ADDRESS") or not compound.pieces:
        return parts
    start, stop = line.at(compound.start), line.stop(compound.end)
    symbols = symbols_of(line)
    first = bisect.bisect_left(symbols, start, key=lambda symbol: symbol.start)
    inside = itertools.takewhile(lambda symbol: symbol.start < stop, symbols[first:])
    digits = [symbol for symbol in inside if symbol.kind == "digits"]
    # Letters beside numbers are too often no code for those numbers to be joined on their word alone.
    is_sure = compound.kind != "CODE" or trigger_of(line, start, stop).is_linked
    runs = list(_said_in_one_go(line, digits)) if is_sure else [[symbol] for symbol in digits]
    if all(str(part.value).isdigit() for part in parts):
        is_small = all(len(run) == 1 and len(run[0].text) == 1 for run in runs)
        if is_small or not is_sure:
            return parts
    elif not is_sure and not any(isinstance(part.value, Time) for part in parts):
        return parts
    return [_number(line, run, compound) for run in runs]


def _said_in_one_go(line: ItemLine, digits: Sequence[Symbol]) -> Iterator[list[Symbol]]:
    """Yields the digits that no letter, sign or comma parts."""
    run: list[Symbol] = []
    for symbol in digits:
        if run and not all(map(line.is_filler, range(run[-1].stop, symbol.start))):
            yield run
            run = []
        run.append(symbol)
    if run:
        yield run


def _number(line: ItemLine, run: Sequence[Symbol], compound: Span) -> Span:
    start, end = line.extent(run[0].start, run[-1].stop)
    digits = "".join(symbol.text for symbol in run)
    is_written = not any(map(str.isalpha, line.text[start:end]))
    pieces = () if is_written else (Piece(start, end, digits, suffix=run[-1].suffix),)
    return Span(start, end, Digits.parse(digits) or Number(int(digits)), pieces, compound.confidence)
