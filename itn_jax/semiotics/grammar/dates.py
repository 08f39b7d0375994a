"""Calendar dates: a day, a month and a year in any spoken order, or a day or a year alone."""

import calendar
from collections.abc import Iterator
from typing import NamedTuple

from itn_jax.semiotics.entities import Piece
from itn_jax.semiotics.grammar.amounts import breaks_off, is_partial
from itn_jax.semiotics.grammar.cardinals import Number, read_below_hundred, read_cardinal, read_digit
from itn_jax.semiotics.grammar.digits import read_paired_year
from itn_jax.semiotics.grammar.sequence import Reading, Sequence
from itn_jax.semiotics.units import BELOW_HUNDRED, COMMA, MONTHS, SCALES, TENS, WORDS

# Of two equally long readings the earlier wins, so "may twenty twenty" has a year and no day.
_ORDERS = ("MY", "YM", "MDY", "DMY", "YMD", "MYD", "MD", "DM")
_MONTH_WITHIN = 14  # Units from the start of a date to its month, at most.
_NOT_AFTER_A_DAY = frozenset(("1C", "point", "am", "pm", "1/2", "parts", *SCALES))


class _Part(NamedTuple):
    value: int
    stop: int
    piece: Piece | None = None
    marked: bool = False  # By an ordinal ending, or the word for date, month or year.


def read_date(line: Sequence, i: int) -> Reading | None:
    if "month" in line.categories[i : i + _MONTH_WITHIN]:
        dates = (parts for order in _ORDERS for parts in _read_parts(line, i, order) if _is_date(line, parts))
        if parts := max(dates, key=lambda parts: max(part.stop for part in parts.values()), default=None):
            return _date(line, i, parts)
    for day in _read_days(line, i):
        if line.units[day.stop - 1] == "date":
            return _date(line, i, {"D": day})
    return _read_numeric_date(line, i)


def read_year(line: Sequence, i: int) -> Reading | None:
    """Reads a number that is a year or a decade by its size, its form or its neighbours."""
    if decade := _read_decade(line, i):
        return decade
    for year in _read_years(line, i):
        if year.marked or _is_likely_year(line, i, year):
            return _date(line, i, {"Y": year})
    return None


def _read_numeric_date(line: Sequence, i: int) -> Reading | None:
    """Reads பன்னெண்டு ஆறு ரெண்டாயிரத்தி பத்து (12 6 2010). In English the order is not known."""
    day = (
        None if line.morphs[i].text.isascii() or line.categories[i - 1] == "number" else _read_field(line, i)
    )
    month = day and _read_field(line, day.stop)
    if not (day and month and month.value <= 12) or line.morphs[month.stop].fused:
        return None
    for year in _read_years(line, month.stop):
        is_day = year.value % 100 and day.value <= calendar.monthrange(year.value, month.value)[1]
        if year.value > 1900 and is_day and line.categories[year.stop] not in ("number", "numeric"):
            return _date(line, i, {"D": day, "M": month, "Y": year})
    return None


def _read_field(line: Sequence, i: int) -> _Part | None:
    zero = "0" * (read_digit(line, i) == 0)
    number = read_below_hundred(line, i + len(zero))
    if number is None or (zero and number.value > 9):
        return None
    return _Part(int(number.value), number.stop, line.piece(i, number.stop, f"{zero}{number.value}"))


def _read_parts(line: Sequence, i: int, order: str) -> Iterator[dict[str, _Part]]:
    for part in {"D": _read_days, "M": _read_months, "Y": _read_years}[order[0]](line, i):
        if len(order) == 1:
            yield {order: part}
            continue
        start = line.skip(line.skip(part.stop, "of", "+genitive"), "the")
        if order[1] == "Y":
            start = line.skip(start, COMMA)
        for rest in _read_parts(line, start, order[1:]):
            yield {order[0]: part} | rest


def _read_days(line: Sequence, i: int) -> Iterator[_Part]:
    if line.units[i] in ("first", "a"):
        stop = line.skip(i + 1, "th")
        if line.units[stop] == "date" and (line.units[i] == "first" or stop > i + 1):
            piece = line.piece(i, i + 1, "1")
            yield _Part(1, stop + 1, piece if stop > i + 1 else piece._replace(ordinal="native"), marked=True)
        return
    longest = read_below_hundred(line, i)
    if longest is None or breaks_off(line, longest.stop):
        return
    # In மே முப்பது இரண்டாயிரத்து (May thirty, two thousand…) the two belongs to the year.
    is_split = longest.stop == i + 2 and line.units[i + 2] == "1K" and not line.morphs[i].bound
    day = Number(BELOW_HUNDRED[line.units[i]], i + 1) if is_split else longest
    # And in ஜூன் ஆறு ஆயிரத்து தொள்ளாயிரத்து (June six, nineteen hundred…) the six does not.
    is_before_year = line.units[day.stop : day.stop + 3] == ["1K", "9", "1C"] and _starts_year(line, day.stop)
    if day.value <= 31 and (is_before_year or line.units[day.stop] not in _NOT_AFTER_A_DAY):
        stop = line.skip(line.skip(day.stop, "th"), "date")
        yield _Part(int(day.value), stop, line.piece(i, day.stop, str(day.value)), marked=stop > day.stop)


def _starts_year(line: Sequence, i: int) -> bool:
    return not line.morphs[i].fused and any(year.value % 100 for year in _read_years(line, i))


def _read_months(line: Sequence, i: int) -> Iterator[_Part]:
    if line.categories[i] == "month":
        number = MONTHS.index(line.units[i]) + 1 if line.units[i] in MONTHS else 0
        is_named = line.units[i + 1] == "month" and not line.morphs[i + 1].english
        yield _Part(number, i + 1 + is_named, marked=is_named)


def _read_years(line: Sequence, i: int) -> Iterator[_Part]:
    if line.categories[i] != "number":
        return
    number = read_paired_year(line, i) or read_cardinal(line, i)
    if not number or not 1000 <= number.value < 2100 or number.decimals or is_partial(line, i, number.stop):
        return
    piece = line.piece(i, number.stop, str(number.value))
    word = line.skip(number.stop, "th")
    # ஆயிரம் வருடம் is "a thousand years"; ஆயிரமாம் வருடம் is the year 1000.
    if (
        line.units[word] == "year"
        and not line.morphs[word].english
        and (word > number.stop or number.value % 50)
    ):
        yield _Part(int(number.value), word + 1, piece, marked=True)
    elif not line.counts(number.stop) or (line.morphs[i].english and line.units[number.stop] == "year"):
        yield _Part(int(number.value), number.stop, piece)


def _is_date(line: Sequence, parts: dict[str, _Part]) -> bool:
    month, day, year = parts["M"], parts.get("D"), parts.get("Y")
    if year and not year.marked and (year.value < 1500 or (year.value % 100 == 0 and year.value != 2000)):
        return False
    if day is None:
        return month.value > 0
    # Without a year, February may be that of a leap year. A Tamil month has up to 32 days.
    if month.value and day.value > calendar.monthrange(year.value if year else 2000, month.value)[1]:
        return False
    if day.marked and line.units[day.stop - 1] == "date":
        return True
    if day.stop < month.stop:  # "two of March's orders" has no date.
        return day.marked or bool(year) or line.units[day.stop] != "of"
    if year:
        return True
    # ஜூன் ரெண்டு வாரம் is "two weeks in June", but nobody counts 27 weeks there.
    is_count = line.counts(day.stop) and (day.value <= 12 or line.categories[day.stop] != "period")
    return not is_count and (day.marked or not month.marked or line.units[day.stop] != WORDS)


def _date(line: Sequence, i: int, parts: dict[str, _Part]) -> Reading:
    year, month, day = (parts[name].value if name in parts else 0 for name in "YMD")
    if not month:
        value = f"---{day:02}" if day else str(year)
    else:
        value = f"{year or '-'}-{month:02}" + (f"-{day:02}" if day else "")
    pieces = {name: part.piece for name, part in parts.items() if part.piece}
    if "".join(parts) == "MDY" and line.morphs[i].text.isascii() and not pieces["D"].suffix:
        # English habit: may 30, 2024.
        comma = "" if line.units[parts["D"].stop] in (COMMA, "of") else ","
        pieces["D"] = pieces["D"]._replace(ordinal="", suffix=comma)
    return line.reading(i, max(part.stop for part in parts.values()), "DATETIME", value, *pieces.values())


def _is_likely_year(line: Sequence, i: int, year: _Part) -> bool:
    before, after = line.units[line.before(i)], line.units[year.stop]
    if after in ("th", "+dative") and year.value % 50 == 0:
        return False
    if before == "year" and line.units[i - 2] == "the" and year.value == 2000:
        return True
    if before == "era" or (before == "year" and not line.morphs[i].english and year.value % 50):
        return True
    if (
        line.morphs[i].english
        and "1K" not in line.units[i : year.stop]
        and "1C" not in line.units[i : year.stop]
    ):
        return _is_paired_year(line, i, year)
    if before in ("price", "code") or after == "price":
        return False
    if after == "+locative" or before == "in":
        return year.value % 50 != 0 or year.value == 1950 or (year.value == 2000 and before == "in")
    return 1900 < year.value < 2040 and year.value % 50 != 0


def _is_paired_year(line: Sequence, i: int, year: _Part) -> bool:
    """Tells "nineteen twenty" from the rough "fifteen twenty" and the list "twelve eighteen thirty"."""
    century, rest = divmod(year.value, 100)
    if century >= 19:
        return True
    is_rough = century < rest <= 2 * century and rest % 5 == 0
    return "number" not in (line.categories[i - 1], line.categories[year.stop]) and not is_rough


def _read_decade(line: Sequence, i: int) -> Reading | None:
    """Reads "nineteen eighties" and "the eighties": the morph "eighties" is 80 decade."""
    century = line.units[i] if line.units[i] in ("17", "18", "19", "20") and line.units[i + 1] in TENS else ""
    tens = i + bool(century)
    if line.units[tens] not in TENS or line.units[tens + 1] != "decade":
        return None
    value = century + line.units[tens]
    piece = line.piece(i, tens + 2, value)
    piece = piece._replace(suffix=f"s{piece.suffix}")
    return line.reading(i, tens + 2, "DATETIME" if century else "NUMBER", value, piece)
