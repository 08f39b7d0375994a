"""DATETIME, for a calendar date: a day, a month and a year in any spoken order, or a day or a year alone."""

import calendar
import dataclasses
import random
import re
from collections.abc import Iterator
from typing import ClassVar, NamedTuple, Self

from itn_jax.semiotics.amounts import continues_amount
from itn_jax.semiotics.chart import Chart, Pair, Rule
from itn_jax.semiotics.numerals import Numeral
from itn_jax.semiotics.parses import Features, Offer, features
from itn_jax.text.entities import Kind
from itn_jax.text.spans import Piece
from itn_jax.text.units import BELOW_HUNDRED, COMMA, MONTHS, REPEATS, SCALES, STOP, TENS, WORDS, Unit

_ORDERS = ("MY", "YM", "MDY", "DMY", "YMD", "MYD", "MD", "DM")
_MONTH_WITHIN = 14  # Units from the start of a date to its month, at most.
_RANGE_WORDS: tuple[Unit, ...] = ("to", "till", "or", "and")
_LONGEST_DAY = 5  # Units: May the twenty fifth.
_YEARS = range(1000, 2100)
_FAR_AHEAD = 2050
_LATEST_SHORT_YEAR = 2039  # "Forty" is 1940.
_LEAP_YEAR = 2000  # Without a year, February may have 29 days.


@dataclasses.dataclass(frozen=True, slots=True)
class Date:
    """A part that was not said is 0."""

    year: int = 0
    month: int = 0
    day: int = 0
    is_gregorian: bool = dataclasses.field(default=True, compare=False, kw_only=True)
    has_century: bool = dataclasses.field(default=True, compare=False, kw_only=True)  # Or it is a guess.
    years: int = dataclasses.field(default=1, compare=False, kw_only=True)  # 10 for a decade.
    kind: ClassVar[Kind] = "DATETIME"

    def __str__(self) -> str:
        if not self.month:
            return f"---{self.day:02}" if self.day else str(self.year)
        return f"{self.year or '-'}-{self.month:02}" + (f"-{self.day:02}" if self.day else "")

    @classmethod
    def parse(cls, text: str) -> Self | None:
        month, day = "(0[1-9]|1[0-2])", "(0[1-9]|[12][0-9]|3[01])"
        parts = re.fullmatch(f"([1-9][0-9]{{2,3}})(?:-{month}(?:-{day})?)?", text)
        parts = parts or re.fullmatch(f"()--{month}?-{day}", text)
        return cls(*(int(part or 0) for part in parts.groups())) if parts else None

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        year, month = rng.randint(1940, 2035), rng.randint(1, 12)
        day = rng.randint(1, calendar.monthrange(year, month)[1])
        return rng.choice((cls(0, 0, day), cls(0, month, day), cls(year, month, day)))


class _Field(NamedTuple):
    """A day, a month or a year."""

    value: int
    stop: int
    piece: Piece | None = None
    features: Features = ()
    marked: bool = False  # By an ordinal ending, or the word for date, month or year.
    pair: Pair | None = None


def read_date(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads a date that names its month."""
    if "month" in chart.categories[i : i + _MONTH_WITHIN]:
        for fields in (fields for order in _ORDERS for fields in _sequences(chart, i, order)):
            if _exists(fields):
                yield _offer(
                    chart,
                    i,
                    fields,
                    ("date", *features(date_with_day="D" in fields), *_date_features(chart, fields)),
                )


def read_day(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads முப்பதாம் தேதி (the thirtieth date)."""
    for day in _days(chart, i):
        if chart.has(day.stop - 1, "date"):
            yield _offer(chart, i, {"D": day}, ("day",))


def read_bare_day(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "on the tenth", in a language that needs no word for date."""
    if not chart.habits(i).calendar_nouns:
        for day in _days(chart, i):
            if chart.has(day.stop - 1, "th"):
                is_announced = chart.has(i - 1, "the") and (
                    chart.has(i - 2, "about", "before", "after", "till", "from")
                    or chart.is_a(i - 2, "weekday")
                )
                month = day.stop + 1 + chart.is_a(day.stop + 1, "modifier") + chart.has(day.stop + 1, "the")
                evidence = features(
                    bare_day=True,
                    bare_day_announced=is_announced and chart.has(day.stop, STOP, COMMA, "at"),
                    bare_day_in_range=_opens_range(chart, day.stop) or _closes_range(chart, i, day.stop),
                    bare_day_of_month=chart.has(day.stop, "of") and chart.has(month, "month"),
                )
                yield _offer(chart, i, {"D": day}, evidence)


def read_counted_day(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads പതിനെട്ടിന് (for eighteen) as the 18th, in a language that says days as plain numbers."""
    if not chart.habits(i).bare_days:
        return
    for day in _days(chart, i):
        after = chart.with_suffix(day.stop)
        if day.marked or chart.counts(after):
            continue
        has_dative, before = chart.has(day.stop, "+dative"), chart.before(i)
        is_after_month = chart.has(before, "month") and chart.is_a(before - 1, "modifier")
        is_before_daypart = chart.is_a(day.stop + 1, "daypart") and not chart.is_a(before, "daypart")
        evidence = features(
            bare_day=True,
            bare_day_with_dative=has_dative and day.value > 12,
            bare_day_of_month=is_after_month and not chart.has(day.stop, WORDS),
            bare_day_announced=has_dative and is_before_daypart,
            bare_day_in_range=_leads_to_day(chart, after, day.value),
        )
        yield _offer(chart, i, {"D": day}, evidence)


def _leads_to_day(chart: Chart, i: int, value: int) -> bool:
    """Whether later days follow, the last with its month or the word for date: (29) to 31 August."""
    for other in _days(chart, chart.skip(i, "from", COMMA, *_RANGE_WORDS)):
        if other.value > value and not chart.shares_morph(other.stop):
            is_dated = chart.has(other.stop - 1, "date") or chart.is_a(other.stop, "month")
            return is_dated or _leads_to_day(chart, chart.with_suffix(other.stop), other.value)
    return False


def _opens_range(chart: Chart, stop: int) -> bool:
    """Whether "to the ninth of May" follows."""
    others = _days(chart, chart.skip(stop + 1, "the")) if chart.has(stop, *_RANGE_WORDS) else ()
    return any(chart.is_a(chart.skip(other.stop, "of"), "month") for other in others)


def _closes_range(chart: Chart, i: int, stop: int) -> bool:
    """Whether "May fifth to" stands before, and nothing that the ordinal could rank after."""
    word = i - 1 - chart.has(i - 1, "the")
    is_after_date = chart.has(word - 1, "th") and "month" in chart.categories[word - _LONGEST_DAY : word]
    return chart.has(word, *_RANGE_WORDS) and is_after_date and not chart.has(stop, WORDS, "of")


def read_year(chart: Chart, i: int) -> Iterator[Offer]:
    for year in _years(chart, i):
        yield _offer(chart, i, {"Y": year}, ("year", *_year_features(chart, i, year)))


def read_decade(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "nineteen eighties" and "eighteen hundreds": the morph "eighties" is 80 decade."""
    century, unit = BELOW_HUNDRED.get(chart.units[i], 0), chart.units[i + 1]
    if not chart.has(i + 2, "decade"):
        return
    if century in range(10, 21) and (unit in TENS or unit in ("10", "1C")):
        year = century * 100 + BELOW_HUNDRED.get(unit, 0)
    elif century == 2 and unit == "1K" and not chart.has(i + 3, "of"):
        year = 2000
    else:
        return
    piece = chart.piece(i, i + 3, str(year))
    value = Date(year, years=100 if unit == "1C" else 10)
    yield Offer(i + 3, value, ("date",), (piece._replace(suffix=f"s{piece.suffix}"),))


def read_numeric_date(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads பன்னெண்டு ஆறு ரெண்டாயிரத்தி பத்து (12 6 2010), in the locale's order unless only the other fits."""
    if chart.is_a(i + 2, "number", "numeric") and not chart.has(i - 1, *REPEATS):
        for first in _numeric_fields(chart, i):
            for second in _numeric_fields(chart, first.stop):
                month_first = chart.conventions.locale.reads_month_first(first.value, second.value)
                years = (*_years(chart, second.stop), *_short_years(chart, second.stop, ""))
                for year in () if chart.morphs[second.stop].fused else years:
                    fields = dict(zip("MDY" if month_first else "DMY", (first, second, year), strict=True))
                    if year.value > 1900 and fields["M"].value <= 12 and _exists(fields):
                        evidence = features(
                            numeric_date=True,
                            numeric_date_in_pairs=chart.habits(second.stop).pairs,
                            numeric_date_in_other_order=month_first != chart.conventions.locale.month_first,
                            numeric_date_from_zero=chart.has(i, "oh", "0")
                            and year.value < 2000
                            and bool(year.pair),
                            numeric_date_of_round_year=year.value % 100 == 0,
                        )
                        yield _offer(chart, i, fields, evidence)


def _numeric_fields(chart: Chart, i: int) -> Iterator[_Field]:
    zero = "0" * chart.has(i, "0", "oh")
    for number in chart.below_hundred(i + len(zero)):
        if number.value <= (9 if zero else 31):
            piece = chart.piece(i, number.stop, f"{zero}{number.value}")
            yield _Field(int(number.value), number.stop, piece, number.features)


def _sequences(chart: Chart, i: int, order: str) -> Iterator[dict[str, _Field]]:
    for field in {"D": _days, "M": _months, "Y": _years}[order[0]](chart, i):
        if len(order) == 1:
            yield {order: field}
            continue
        start = chart.skip(chart.skip(field.stop, "of", "+genitive"), "the")
        if order[1] == "Y":
            start = chart.skip(start, COMMA)
        for rest in _sequences(chart, start, order[1:]):
            yield {order[0]: field} | rest
        if order[1:] == "Y":
            yield from ({order[0]: field, "Y": year} for year in _short_years(chart, start, "'"))


def _days(chart: Chart, i: int) -> Iterator[_Field]:
    if chart.has(i, "first", "a"):
        stop = chart.skip(i + 1, "th")
        if chart.has(stop, "date") and (chart.has(i, "first") or stop > i + 1):
            # முதல் தேதி (the first) has no ending of its own to keep, and is written 1ஆம் தேதி.
            ordinal = "" if stop > i + 1 else chart.habits(i).ordinal_ending("1")
            yield _Field(1, stop + 1, chart.piece(i, i + 1, "1")._replace(ordinal=ordinal), marked=True)
    for day in chart.below_hundred(i):
        if day.value <= 31 and not chart.has(day.stop, "1C", "point", "1/2", "parts", "decade"):
            is_formal = chart.units[day.stop : day.stop + 3] == ["th", "day", "of"]  # The tenth day of June.
            stop = chart.skip(chart.skip(day.stop, "th"), "date") + is_formal
            piece = chart.piece(i, day.stop, str(day.value))
            yield _Field(int(day.value), stop, piece, day.features, marked=stop > day.stop)


def _months(chart: Chart, i: int) -> Iterator[_Field]:
    if chart.is_a(i, "month"):
        number = MONTHS.index(chart.units[i]) + 1 if chart.units[i] in MONTHS else 0
        is_named = chart.has(i + 1, "month") and chart.habits(i + 1).calendar_nouns
        yield _Field(number, i + 1 + is_named, marked=is_named)


def _years(chart: Chart, i: int) -> Iterator[_Field]:
    candidates: list[tuple[Numeral, Pair | None]] = [(number, None) for number in chart.cardinals(i)]
    for halves in chart.pairs(i):
        after = halves.second.stop
        if not (chart.has(after, "th", "parts", "1/2", "decade") or chart.units[after] in SCALES):
            candidates.append((halves.joined, halves))
    for number, pair in candidates:
        if (
            not isinstance(number.value, int)
            or number.value not in _YEARS
            or continues_amount(chart, number.stop)
            or "," in chart.morphs[i].text
            or (chart.has(number.stop, "th") and not chart.habits(number.stop).calendar_nouns)
        ):
            continue
        piece, word = chart.piece(i, number.stop, str(number.value)), chart.skip(number.stop, "th")
        has_noun = chart.has(word, "year") and chart.habits(word).calendar_nouns
        # ஆயிரம் வருடம் is "a thousand years"; ஆயிரமாம் வருடம் is the year 1000.
        if has_noun and (word > number.stop or number.value % 50):
            yield _Field(int(number.value), word + 1, piece, number.features, marked=True, pair=pair)
            continue
        is_adjective = chart.has(number.stop, "year") and not has_noun  # "the twenty twenty year end"
        doubts = features(
            year_before_count=chart.counts(number.stop) and not is_adjective,
            year_far_ahead=number.value >= _FAR_AHEAD,
        )
        yield _Field(int(number.value), number.stop, piece, number.features + doubts, pair=pair)


def _short_years(chart: Chart, i: int, sign: str) -> Iterator[_Field]:
    """Reads the "eighty five" that ends a date, in a language that says years in pairs."""
    if not chart.habits(i).pairs or chart.has(i, "written"):
        return
    for short in chart.second_halves(i):
        after = short.stop
        if not (chart.counts(after) or chart.is_a(after, "number", "numeric", "suffix", "clock")):
            is_after_of = chart.has(i - 1, "of")
            is_unusual = short.value <= _LATEST_SHORT_YEAR % 100 or short.value % 10 == 0
            doubts = features(
                short_year=True,
                short_year_like_day=is_unusual and not (is_after_of or chart.has(i, "oh")),
                short_year_before_words=chart.has(after, WORDS) and not is_after_of,
            )
            year = with_century(int(short.value))
            yield _Field(
                year, after, chart.piece(i, after, f"{sign}{year % 100:02}"), short.features + doubts
            )


def with_century(year: int) -> int:
    return _LATEST_SHORT_YEAR - (_LATEST_SHORT_YEAR - year) % 100


def _exists(fields: dict[str, _Field]) -> bool:
    """A month of another calendar, which is 0, needs a day, and may have up to 32."""
    month, day, year = fields["M"].value, fields.get("D"), fields.get("Y")
    if day is None or not month:
        return bool(month or day)
    return day.value <= calendar.monthrange(year.value if year else _LEAP_YEAR, month)[1]


def _date_features(chart: Chart, fields: dict[str, _Field]) -> Features:
    month, day, year = fields["M"], fields.get("D"), fields.get("Y")
    stop = max(field.stop for field in fields.values())
    evidence = features(date_before_clock_word=chart.is_a(stop, "clock"))
    if year:
        is_round = not year.marked and year.value % 100 == 0
        return evidence + features(
            date_with_year=True,
            date_with_stray_day=day and not day.marked and day.stop > year.stop > month.stop,
            date_of_unlikely_year=not year.marked
            and (year.value < 1500 or (is_round and year.value != 2000)),
            # மார்ச் ரெண்டாயிரம் is "2,000 in March".
            date_of_round_amount=is_round and chart.habits(month.stop - 1).calendar_nouns,
            date_before_price=not (year.marked or year.pair) and chart.has(year.stop, "price"),
        )
    assert day
    if day.stop < month.stop:
        return features(
            count_of_month=not day.marked and chart.has(day.stop, "of")
        )  # "two of March's orders"
    if chart.has(day.stop - 1, "date"):
        return ()
    # ஜூன் ரெண்டு வாரம் is "two weeks in June", but nobody counts 27 weeks there.
    is_count = chart.counts(day.stop) and (day.value <= 12 or not chart.is_a(day.stop, "period"))
    return evidence + features(
        day_before_count=is_count,
        day_after_month_noun=month.marked and not day.marked and chart.has(day.stop, WORDS),
    )


def _year_features(chart: Chart, i: int, year: _Field) -> Features:
    """Names what makes a year of a number with no month beside it."""
    if year.marked:
        return ("year_named",)
    before, after = chart.before(i), year.stop
    is_round = year.value % 50 == 0
    after_noun = chart.has(before, "year") and (
        (chart.has(i - 2, "the") and year.value == 2000) or (chart.habits(i).calendar_nouns and not is_round)
    )
    evidence = features(
        year_announced=after_noun or chart.has(before, "era"),
        year_as_round_ordinal=is_round and chart.has(after, "th", "+dative"),
    )
    if year.pair:
        is_recent = year.value >= 1900
        return evidence + features(
            year_in_pairs=True,
            year_beside_price_or_code=chart.has(before, "code"),
            year_in_pairs_since_1900=is_recent,
            year_like_rough_range=year.pair.is_rough and not is_recent,
            year_beside_number=chart.is_a(i - 1, "number") or chart.is_a(after, "number"),
        )
    is_usual = not is_round or year.value == 1950 or (year.value == 2000 and chart.has(before, "in"))
    return evidence + features(
        year_after_in=is_usual and (chart.has(before, "in") or chart.has(after, "+locative")),
        year_of_our_time=1900 < year.value < 2040 and not is_round,
        year_beside_price_or_code=chart.has(before, "price", "code") or chart.has(after, "price"),
    )


def _offer(chart: Chart, i: int, fields: dict[str, _Field], evidence: Features) -> Offer:
    year, month, day = (fields[name].value if name in fields else 0 for name in "YMD")
    pieces = {name: field.piece for name, field in fields.items() if field.piece}
    is_named_first = "".join(fields) == "MDY" and "M" not in pieces
    if is_named_first and chart.habits(i).comma_before_year and not pieces["D"].suffix:
        comma = "" if chart.has(fields["D"].stop, COMMA, "of") else ","
        ordinal = pieces["D"].ordinal if chart.has(fields["M"].stop, "the") else ""  # May the 3rd, 2016.
        pieces["D"] = pieces["D"]._replace(ordinal=ordinal, suffix=comma)
    *joins, stop = (field.stop for field in fields.values())
    evidence += features(date_parts_a_number=not chart.joints.isdisjoint(joins))
    all_features = (*evidence, *(feature for field in fields.values() for feature in field.features))
    value = Date(
        year if month or not day else 0,
        month,
        day,
        is_gregorian=bool(month) or "M" not in fields,
        has_century="short_year" not in all_features,
    )
    return Offer(stop, value, all_features, tuple(pieces.values()))


RULES = (
    Rule(read_date, ("month",)),
    Rule(read_date, ("number", "numeric"), needs=("month",)),
    Rule(read_day, ("number", "numeric"), needs=("calendar",)),
    Rule(read_bare_day, ("number",), needs=("suffix",)),
    Rule(read_counted_day, ("number",)),
    Rule(read_numeric_date, ("number", "numeric"), needs=("number",)),
    Rule(read_year, ("number",)),
    Rule(read_decade, ("number",), needs=("numeric",)),
)
