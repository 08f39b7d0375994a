"""What a bare number is as the answer to each kind of question."""

import calendar
import itertools
import re
from collections.abc import Iterator, Sequence

from itn_jax.semiotics.classes.date import Date, with_century
from itn_jax.semiotics.classes.digits import Digits
from itn_jax.semiotics.classes.money import MoneyValue
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.compounds import phone
from itn_jax.semiotics.compounds.expiry import as_expiry
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.symbols import Stretch, Symbol, written_as
from itn_jax.semiotics.habits import Locale
from itn_jax.semiotics.parses import Features
from itn_jax.text.spans import Span, Value
from itn_jax.text.units import MONTHS

_CENTS = 5.0  # What "twelve fifty" gains as 12.50, where prices have cents.
_PHONE_DIGITS = range(3, 16)
_CLOCK = re.compile(r"([01]?[0-9]|2[0-3])([0-5][0-9])")
_DATE = re.compile(r"([0-9]{1,2}?)([0-9]{2})((?:19|20)?[0-9]{2})?")


def is_of_kind(expect: str, value: Value) -> bool:
    """Whether a parse of the grammar could be the answer. Digits that are read out need no parse."""
    if isinstance(value, Date):
        return expect == "date" and bool(value.day or value.month or value.year >= 1900)
    return isinstance(value, {"amount": Number | MoneyValue, "time": Time}.get(expect, ()))


def lean(expect: str, features: Features, locale: Locale) -> float:
    has_cents = "pair_as_cents" in features or "pair_with_cents" in features
    return _CENTS * (expect == "amount" and has_cents and not locale.indian_grouping)


def in_digits(span: Span) -> Span:
    """An answer is written in digits, however small."""
    return span._replace(
        pieces=tuple(p._replace(style="amount") if p.style == "count" else p for p in span.pieces)
    )


def digit_stretches(expect: str, line: ItemLine, run: Sequence[Symbol]) -> Iterator[Stretch]:
    """Yields the digits of a run, with the dashes, slashes and plus sign that such an answer may have."""
    signs = {"phone": "+-", "digits": "-", "date": "/-", "expiry": "/"}.get(expect, "")

    def belongs(symbol: Symbol) -> bool:
        is_zero = symbol.text == "O" and len(run) > 1
        return symbol.kind == "digits" or is_zero or (symbol.kind == "sign" and symbol.text in signs)

    for is_own, group in itertools.groupby(run, belongs):
        symbols = list(group)
        while symbols and symbols[-1].kind == "sign":
            symbols.pop()
        if is_own and symbols:
            yield Stretch(symbols, None, None)


def from_digits(expect: str, line: ItemLine, stretch: Stretch) -> Span | None:
    if expect == "expiry":
        parse = as_expiry(line, stretch)
        span = _after_month(line, stretch) or (parse and parse.span)
        return span._replace(parts=(), confidence=_heard(line, stretch)) if span else None
    groups = [g.replace("O", "0") for s in stretch.symbols if s.kind != "sign" for g in s.groups or [s.text]]
    digits = "".join(groups)
    found: tuple[Value, str] | None = None
    if expect == "phone" and len(digits) in _PHONE_DIGITS:
        number = "+" * (stretch.symbols[0].text == "+") + digits
        found = phone.Phone(number), phone.as_printed(number, line.conventions.locale.region)
    elif expect in ("digits", "phone"):
        found = Digits(digits), digits
    elif expect == "time" and (clock := _CLOCK.fullmatch(digits)):
        found = (time := Time(int(clock[1]), int(clock[2]))), str(time)
    elif expect == "date":
        found = _date(groups, line.conventions.locale)
    if found is None:
        return None
    pieces = written_as(line, stretch, found[1])
    return Span(*line.extent(stretch.start, stretch.stop), found[0], pieces, _heard(line, stretch))


def _after_month(line: ItemLine, stretch: Stretch) -> Span | None:
    """Reads "March twenty eight" as a month of 2028."""
    months = [morph.units[0] for morph in line.morphs_on(stretch.start - 1) if morph.units[0] in MONTHS]
    year = "".join(symbol.text for symbol in stretch.symbols)
    if not (months and re.fullmatch("(20)?[0-9]{2}", year)):
        return None
    value = Date(2000 + int(year[-2:]), MONTHS.index(months[0]) + 1)
    return Span(
        *line.extent(stretch.start - 1, stretch.stop), value, written_as(line, stretch, str(value.year))
    )


def _heard(line: ItemLine, stretch: Stretch) -> float:
    morphs = line.morphs_in(*line.extent(stretch.start, stretch.stop))
    return min((morph.confidence for morph in morphs if morph.confidence is not None), default=1.0)


def _date(groups: Sequence[str], locale: Locale) -> tuple[Value, str] | None:
    """Reads a day by itself, or a day and a month in the locale's order, with or without a year."""
    digits = "".join(groups)
    if len(groups) == 1 and len(digits) <= 2:
        return (Date(day=int(digits)), digits) if 1 <= int(digits) <= 31 else None
    are_fields = len(groups) in (2, 3) and all(len(group) <= 2 and int(group) for group in groups[:2])
    parts = _DATE.fullmatch(digits)
    if not (are_fields or parts):
        return None
    said = list(groups) if are_fields or not parts else list(filter(None, parts.groups()))
    first, second, *year = map(int, said)
    month, day = (first, second) if locale.reads_month_first(first, second) else (second, first)
    whole = year and (year[0] if year[0] >= 100 else with_century(year[0]))
    if not (1 <= month <= 12 and 1 <= day <= calendar.monthrange(2000, month)[1]) or (whole and whole < 1900):
        return None
    return Date(whole or 0, month, day, has_century=not year or year[0] >= 100), "/".join(said)
