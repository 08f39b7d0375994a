"""Numbers that signs join: a version (2.4.1), an IP address (10.0.0.1), a date (12/31/2025)."""

import calendar
import itertools
from collections.abc import Iterator

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.compounds.address import Address
from itn_jax.semiotics.compounds.code import Code
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.symbols import Stretch, Symbol, written_as
from itn_jax.semiotics.compounds.triggers import trigger_of
from itn_jax.semiotics.parses import Parse, features
from itn_jax.text.spans import Value

_IP_PARTS, _LARGEST_IP_PART = 4, 255
_YEARS = range(1900, 2100)


def read_joined(line: ItemLine, stretch: Stretch) -> Iterator[Parse]:
    symbols = stretch.symbols
    signs = {symbol.text for symbol in symbols if symbol.kind == "sign"}
    if len(signs) != 1 or stretch.commas(line) or stretch.cuts_digits(line):
        return
    groups = itertools.groupby(symbols, lambda symbol: symbol.kind == "sign")
    parts = ["".join(map(_as_digits, group)) for is_sign, group in groups if not is_sign]
    goes_on = any(other and other.text in signs for other in (stretch.before, stretch.after))
    is_whole = len(parts) == sum(symbol.kind == "sign" for symbol in symbols) + 1 and not goes_on
    if len(parts) < 3 or not is_whole or not all(map(str.isdigit, parts)):
        return
    sign = signs.pop()
    text, value = sign.join(parts), _date(line, parts)
    if sign == "." and not value:
        is_ip = len(parts) == _IP_PARTS and all(len(p) < 4 and int(p) <= _LARGEST_IP_PART for p in parts)
        value = Address(text) if is_ip else Code(text)
    if value and sign in "./-":
        start, end = line.extent(stretch.start, stretch.stop)
        is_named = trigger_of(line, stretch.start, stretch.stop).is_linked
        evidence = features(joined=True, joined_decimals=not is_named and _are_decimals(line, stretch))
        yield line.parse(start, end, value, written_as(line, stretch, text), evidence)


def _are_decimals(line: ItemLine, stretch: Stretch) -> bool:
    """Whether the first pass found just decimals of a like size: two point six two point seven."""
    values = [found.value for found in line.spans_in(*line.extent(stretch.start, stretch.stop))]
    decimals = [value.amount for value in values if isinstance(value, Number) and value.amount % 1]
    return len(decimals) == len(values) > 1 and max(decimals) - min(decimals) < 1


def _as_digits(symbol: Symbol) -> str:
    return "0" if symbol.text == "O" else symbol.text


def _date(line: ItemLine, parts: list[str]) -> Value | None:
    """Reads the parts in the locale's order, unless only the other fits."""
    if len(parts) != 3 or max(map(len, parts)) > 4:
        return None
    first, second, year = map(int, parts)
    is_month_first = line.conventions.locale.reads_month_first(first, second)
    month, day = (first, second) if is_month_first else (second, first)
    exists = year in _YEARS and 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]
    return Date(year, month, day) if exists else None
