"""DATETIME, for a clock time: 5 1/2 o'clock is 5:30, and so is 5 30 where the context makes it a time."""

import dataclasses
import random
import re
from collections.abc import Iterator
from typing import ClassVar, NamedTuple, Self

from itn_jax.semiotics import numerals
from itn_jax.semiotics.chart import Chart, Rule
from itn_jax.semiotics.numerals import Numeral
from itn_jax.semiotics.parses import Features, Offer, features
from itn_jax.text.entities import Kind
from itn_jax.text.units import BELOW_HUNDRED, COMMA, SCALES, STOP, Unit

_QUARTERS = (15, 30, 45)
_FEWEST_BARE_MINUTES = 5
_LONGEST_COUNT = 5  # Units: one hundred and twenty five.
_LONGEST_CLOCK = 4  # Units: twenty three fifty nine.
_NEAR_A_TIME: tuple[Unit, ...] = ("about", "before", "after", "between")
_RANGE_WORDS: tuple[Unit, ...] = ("to", "first", "from")  # முதல் is both "first" and "from".


@dataclasses.dataclass(frozen=True, slots=True)
class Time:
    hour: int
    minute: int = 0
    meridiem: str = ""  # "am" or "pm", where it was said.
    kind: ClassVar[Kind] = "DATETIME"

    def __str__(self) -> str:
        return f"{self.hour}:{self.minute:02} {self.meridiem}".strip()

    @classmethod
    def parse(cls, text: str) -> Self | None:
        parts = re.fullmatch(r"([01]?[0-9]|2[0-4]):([0-5][0-9])(?: ([ap]m))?", text)
        return cls(int(parts[1]), int(parts[2]), parts[3] or "") if parts else None

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        minute = rng.choice((0, 0, 0, 30, 30, 15, 45, rng.randrange(10, 60, 5)))
        return cls(rng.randint(1, 12), minute, rng.choices(("", "am", "pm"), (8, 1, 1))[0])


class _Clock(NamedTuple):
    """An hour and its minutes, before anything says that they are a time."""

    hour: int
    minute: int
    stop: int
    features: Features = ()
    by_fraction: bool = False


def read_time(chart: Chart, i: int) -> Iterator[Offer]:
    for clock in _clocks(chart, i):
        if _is_marked(chart, clock):
            yield _offer(chart, i, clock, ("time_marked",))
        elif not chart.has(i, "a") and not _continues_number(chart, clock.stop):
            yield _offer(chart, i, clock, _against(chart, i, clock) + _in_favour(chart, i, clock))


def read_clock_word_first(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads மணி பன்னெண்டரை (the time is half past twelve)."""
    if not chart.has(i, "o'clock") or not chart.habits(i).clock_word_first:
        return
    for clock in _clocks(chart, i + 1):
        if clock.hour <= 12 and not chart.has(i + 1, "a") and not _continues_number(chart, clock.stop):
            evidence = features(
                clock_word_first=True,
                clock_word_of_earlier_number=chart.is_a(i - 1, "number") or chart.has(i - 1, "figure"),
                time_before_count=chart.counts(clock.stop),
            )
            yield _offer(chart, i + 1, clock, evidence)


def read_half_hour(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads the British "half seven", which is 7:30."""
    if chart.has(i, "1/2") and chart.habits(i).articles:
        for hour in chart.below_hundred(i + 1):
            if hour.value <= 12 and not _continues_number(chart, hour.stop):
                clock = _Clock(int(hour.value), 30, hour.stop)
                is_announced = chart.has(i - 1, "at", "till", "about", "before", "after")
                yield _offer(
                    chart, i, clock, _against(chart, i, clock) + features(half_announced=is_announced)
                )


def read_military_time(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "oh six hundred" and "fourteen thirty hours", which are written in four digits."""
    has_zero = chart.has(i, "0", "oh")
    if not chart.habits(i).pairs or not (has_zero or "hours" in chart.units[i : i + _LONGEST_CLOCK + 1]):
        return
    for hour in chart.below_hundred(i + has_zero):
        on_the_hour = [Numeral(0, hour.stop + 1)] if chart.has(hour.stop, "1C") else []
        for minute in on_the_hour or chart.second_halves(hour.stop):
            is_named = chart.has(minute.stop, "hours")
            is_clock = hour.value in (range(10) if has_zero else range(10, 24)) and minute.value < 60
            if is_clock and (has_zero or is_named):
                evidence = features(
                    military_time=True,
                    military_from_zero=has_zero and is_named,
                    military_announced=chart.has(i - 1, "at", "till")
                    and not (
                        chart.is_a(minute.stop, "number") or (chart.counts(minute.stop) and not is_named)
                    ),
                )
                piece = chart.piece(i, minute.stop, f"{int(hour.value):02}{int(minute.value):02}")
                yield Offer(
                    minute.stop + is_named, Time(int(hour.value), int(minute.value)), evidence, (piece,)
                )


def read_relative_time(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "quarter to five", "half past three" and "ten minutes past four"."""
    start = chart.skip(i, "a")
    fraction = 15 if chart.has(start, "1/4") else 30 if chart.has(start, "1/2") else 0
    for minutes in [Numeral(fraction, start + 1)] if fraction else chart.below_hundred(i):
        word = chart.skip(minutes.stop, "minute")
        is_past = chart.has(word, "past", "after")
        if minutes.value > 30 or not (is_past or (chart.has(word, "to", "till") and fraction != 30)):
            continue
        if minutes.value < _FEWEST_BARE_MINUTES and word == minutes.stop and not is_past:  # One to one.
            continue
        if chart.has(word + 1, "noon", "midnight"):
            yield _around_twelve(chart, i, word + 1, int(minutes.value) * (1 if is_past else -1))
        for hour in chart.below_hundred(word + 1):
            if hour.value > 12 or _continues_number(chart, hour.stop):
                continue
            is_marked = _is_marked(chart, _Clock(int(hour.value), 0, hour.stop))
            evidence = features(
                time_marked=is_marked,
                time_before_count=chart.counts(hour.stop) and not is_marked,
                time_before_number=chart.is_a(hour.stop, "number"),
                time_before_daypart=_precedes_daypart(chart, hour.stop) and (is_past or fraction),
            )
            if is_past:
                # "Ten after five" may be a score.
                is_plain = chart.has(word, "past") or fraction == 15 or chart.has(i - 1, "at")
                clock = _Clock(int(hour.value), int(minutes.value), hour.stop)
                yield _offer(chart, i, clock, features(minutes_past=is_plain) + evidence)
            else:
                clock = _Clock(int(hour.value) - 1 or 12, 60 - int(minutes.value), hour.stop)
                yield _offer(
                    chart, i, clock, evidence + _to_the_hour(chart, i, minutes, hour, bool(fraction))
                )


def _around_twelve(chart: Chart, i: int, twelve: int, minutes: int) -> Offer:
    """Reads "quarter to noon" and "ten past midnight". "Ten to noon" is more often a range."""
    hour, minute = divmod(12 * 60 + minutes, 60)
    meridiem = "pm" if chart.has(twelve, "noon") == (minutes > 0) else "am"
    is_range = minutes < 0 and chart.units[twelve - 2] in BELOW_HUNDRED and not chart.has(i - 1, "at")
    piece = chart.piece(i, twelve + 1, f"{hour}:{minute:02} {meridiem.upper()}")
    return Offer(
        twelve + 1, Time(hour, minute, meridiem), features(time=True, around_twelve=not is_range), (piece,)
    )


def _to_the_hour(chart: Chart, i: int, minutes: Numeral, hour: Numeral, is_quarter: bool) -> Features:
    """Tells "ten to two" from the range "from ten to two", and from "rose in the quarter to five"."""
    is_round = not is_quarter and minutes.value % 5 == 0 and not chart.has(i - 1, "from")
    return features(
        minutes_to=True,
        quarter_to=is_quarter and not chart.has(i - 1, "the", "th", "this", "last", "next"),
        minutes_to_after_at=is_round and chart.has(i - 1, "at", "till"),
        minutes_to_marked_hour=is_round and chart.is_a(hour.stop, "clock") and minutes.value > hour.value,
        minutes_named=chart.has(minutes.stop, "minute") and not chart.has(i - 1, "from"),
    )


def _clocks(chart: Chart, i: int) -> Iterator[_Clock]:
    if chart.has(i, "a") and not chart.habits(i).articles:
        yield _Clock(1, 0, i + 1)
    if chart.has(i, "3/4") and chart.habits(i).leading_fractions:  # A quarter less than one.
        yield _Clock(12, 45, i + 1, by_fraction=True)
    if chart.has(i, "written"):
        figure = chart.morphs[i].text
        if time := Time.parse(figure.replace(".", ":") if chart.has(i + 1, "am", "pm") else figure):
            yield _Clock(time.hour, time.minute, i + 1, ("time_in_digits",))
    for hour in chart.below_hundred(i):
        if hour.value > 23:
            continue
        for whole in numerals.fractions(chart, hour):
            yield _Clock(
                int(hour.value), int(whole.value % 1 * 60), whole.stop, hour.features, by_fraction=True
            )
        if chart.has(hour.stop, "+link"):  # മൂന്നേ ഇരുപത് (three, and twenty).
            minutes = (minute for minute in chart.below_hundred(hour.stop + 1) if minute.value < 60)
            yield from (
                _Clock(int(hour.value), int(it.value), it.stop, ("minutes_linked",)) for it in minutes
            )
        for minute in (minute for minute in chart.second_halves(hour.stop) if minute.value < 60):
            # பத்து பதினொரு மணிக்கு is "at ten or eleven".
            is_next_hour = minute.value == hour.value + 1 and not chart.habits(i).pairs
            doubts = hour.features + minute.features + features(minutes_are_next_hour=is_next_hour)
            yield _Clock(int(hour.value), int(minute.value), minute.stop, doubts)
        if chart.has(hour.stop, "point"):  # Two point thirty p m.
            for minute in chart.second_halves(hour.stop + 1):
                if minute.value < 60 and chart.has(minute.stop, "am", "pm"):
                    yield _Clock(int(hour.value), int(minute.value), minute.stop)
        yield _Clock(int(hour.value), 0, hour.stop, hour.features)


def _continues_number(chart: Chart, i: int) -> bool:
    return chart.has(i, "1C", "point", "th", "date", "parts", "decade") or chart.units[i] in SCALES


def _is_marked(chart: Chart, clock: _Clock) -> bool:
    if chart.has(clock.stop, "am", "pm"):
        return clock.hour <= 12
    return chart.has(clock.stop, "o'clock") and not chart.has(clock.stop + 1, "duration")


def _against(chart: Chart, i: int, clock: _Clock) -> Features:
    day = chart.skip(clock.stop + 1, "the")
    is_before_date = clock.minute and chart.is_a(clock.stop, "month") and chart.is_a(day, "number")
    after_daypart = clock.minute and chart.is_a(chart.before(i), "daypart")
    return features(
        time_before_count=chart.counts(clock.stop),
        time_before_number=chart.is_a(clock.stop, "number", "month") and not is_before_date,
        time_before_date=is_before_date,
        time_like_month_and_year=chart.is_a(i - 1, "number")
        and clock.minute % 5
        and not chart.habits(i).pairs,
        time_before_each=chart.has(clock.stop, "every") and chart.is_a(clock.stop + 1, "gap"),
        hour_above_twelve=clock.hour > 12 and not after_daypart,
        time_closes_count=_follows_count(chart, i),
    )


def _in_favour(chart: Chart, i: int, clock: _Clock) -> Features:
    """Names what makes a time of a bare hour, or of an hour and its minutes."""
    before, after, minute = chart.before(i), clock.stop, clock.minute
    has_dative = chart.has(after, "+dative", "+until")
    before_daypart = _precedes_daypart(chart, after) and (minute or chart.habits(i).prepositions)
    if chart.is_a(before, "daypart"):
        is_closed = has_dative or chart.has(after, "+locative", STOP, *_RANGE_WORDS)
        return features(time_after_daypart=minute or is_closed, time_before_daypart=before_daypart)
    if _follows_time(chart, i, clock):
        return features(time_after_time=True)
    if clock.by_fraction:
        opens_range = not chart.habits(i).pairs and _opens_range(chart, i, clock)
        return features(
            fraction_with_dative=has_dative, time_before_daypart=before_daypart, time_opens_range=opens_range
        )

    after_at = chart.has(before, "at", "till")
    before_day = chart.is_a(after, "day", "weekday")
    is_announced = before_day or chart.is_a(before, "day", "weekday") or chart.has(before, *_NEAR_A_TIME)
    says_pairs = chart.habits(i).pairs  # Then "two fifty" is more often a price.
    is_plain_pair = not (says_pairs or after_at)
    return features(
        time_before_daypart=before_daypart,
        time_opens_range=_opens_range(chart, i, clock),
        time_closes_range=minute in _QUARTERS and _closes_range(chart, i),
        # Not the address "at one forty one Main Street".
        at_then_quarter=after_at and minute in _QUARTERS,
        at_then_clause_ends=after_at and (chart.has(after, STOP, COMMA) or before_day),
        at_then_small_word=after_at and minute and chart.is_a(after, "joiner", "modifier", "suffix"),
        at_after_daypart=after_at and chart.is_a(chart.before(before), "daypart"),
        quarter_announced=says_pairs
        and not after_at
        and minute in _QUARTERS
        and (is_announced or has_dative),
        minutes_unlike_count=is_plain_pair and minute in (30, 45) and not chart.is_a(before, "number"),
        # பத்து இருபது is "ten or twenty".
        minutes_with_dative=is_plain_pair and has_dative and minute > min(20, 2 * clock.hour),
    )


def _follows_time(chart: Chart, i: int, clock: _Clock) -> bool:
    """Whether காலை ஒன்பது முதல் (from morning nine) or ஒன்பது மணியிலிருந்து (from nine o'clock) stands before."""
    has_word = chart.has(i - 1, *_RANGE_WORDS)
    last = chart.before(i - has_word)
    if chart.is_a(last, "clock"):
        is_range = has_word or chart.has(i - 1, "+locative")
        return is_range and (clock.minute > 0 or chart.has(clock.stop, STOP))
    first = last - chart.is_a(last - 1, "number")
    return has_word and chart.is_a(last, "number") and chart.is_a(chart.before(first), "daypart")


def _follows_count(chart: Chart, i: int) -> bool:
    """Whether `i` closes a range whose start can be no hour or minute: "from ninety to one fifteen"."""
    starts = range(i - 1 - _LONGEST_COUNT, i - 1) if chart.has(i - 1, "to", "and") else ()
    return any(
        count.stop == i - 1
        and count.value >= 60
        and (chart.has(i - 1, "to") or chart.has(start - 1, "between"))
        for start in starts
        for count in chart.cardinals(start)
    )


def _precedes_daypart(chart: Chart, i: int) -> bool:
    """Whether "in the morning", "at night" or "this evening" follows, or "noon" after twelve."""
    if chart.has(i - 1, "12") and chart.has(i, "noon", "midnight"):
        return True
    daypart = chart.skip(chart.skip(i, "in", "at", "till", "this"), "the")
    return daypart > i and chart.is_a(daypart, "daypart")


def _opens_range(chart: Chart, i: int, clock: _Clock) -> bool:
    """Whether "to five pm" follows, or a bare "to five" follows "eight thirty", which no 830 would have."""
    word = chart.skip(clock.stop, "+locative")
    is_between = chart.has(word, "and") and chart.has(i - 1, "between")
    end = next(_clocks(chart, word + 1), None) if is_between or chart.has(word, "or", *_RANGE_WORDS) else None
    if end is None or _is_marked(chart, end):
        return end is not None
    is_bare = end.hour <= 12 and not chart.has(word + 1, "a") and end.minute in (0, *_QUARTERS)
    is_closed = not chart.counts(end.stop) and not _continues_number(chart, end.stop)
    return is_bare and is_closed and clock.minute in _QUARTERS and (not end.minute or end.hour < clock.hour)


def _closes_range(chart: Chart, i: int) -> bool:
    """Whether this is the "five thirty" of "nine to five thirty", or ends "twelve thirty to one fifteen"."""
    start = i - 3 if chart.has(i - 2, "30") else i - 2
    first, last = BELOW_HUNDRED.get(chart.units[start]), BELOW_HUNDRED.get(chart.units[i])
    if not chart.has(i - 1, "to") or first is None or first > 12 or chart.is_a(start - 1, "number"):
        return False
    starts_on_the_hour = start == i - 2
    passes_twelve = last is not None and last < first
    return starts_on_the_hour or passes_twelve


def _offer(chart: Chart, i: int, clock: _Clock, evidence: Features) -> Offer:
    """Takes in the clock word, am or pm, and the minutes of பத்து மணி முப்பது நிமிடம் (10 h 30 min)."""
    figure = f"{clock.hour}:{clock.minute:02}" if clock.minute else str(clock.hour)
    pieces = [chart.piece(i, clock.stop, figure)]
    stop, hour, minute, meridiem = chart.skip(clock.stop, "o'clock"), clock.hour, clock.minute, ""
    if stop > clock.stop and not minute:
        # The clock word itself may say that minutes follow: बजकर (having struck), बजने में (until it strikes).
        way = chart.units[stop] if chart.shares_morph(stop) else None
        start = stop = stop + bool(way)
        for minutes in chart.below_hundred(start):
            is_named = chart.has(minutes.stop, "minute")
            if minutes.value < 60 and (is_named or (way and not chart.counts(minutes.stop))):
                pieces.append(chart.piece(start, minutes.stop, str(minutes.value)))
                stop, minute = minutes.stop + is_named, int(minutes.value)
                hour, minute = (hour - 1 or 12, 60 - minute) if way == "before" else (hour, minute)
                break
    if chart.has(stop, "am", "pm"):
        meridiem = chart.units[stop]
        pieces.append(chart.piece(stop, stop + 1, meridiem.upper()))
        stop = chart.skip(stop + 1, "o'clock")
    return Offer(stop, Time(hour, minute, meridiem), ("time", *clock.features, *evidence), tuple(pieces))


RULES = (
    Rule(read_time, ("number",)),
    Rule(read_clock_word_first, ("clock",), needs=("number",)),
    Rule(read_half_hour, ("number",), needs=("number",)),
    Rule(read_military_time, ("number", "numeric"), needs=("number",)),
    Rule(read_relative_time, ("number",), needs=("joiner",)),
)
