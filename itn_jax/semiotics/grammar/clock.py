"""Clock times: 5 1/2 o'clock is 5:30, and so is 5 30 where the context makes it a time."""

from typing import NamedTuple

from itn_jax.semiotics.grammar.cardinals import Number, read_below_hundred, read_fraction
from itn_jax.semiotics.grammar.digits import read_second_half
from itn_jax.semiotics.grammar.sequence import Reading, Sequence
from itn_jax.semiotics.units import BELOW_HUNDRED, COMMA, SCALES, STOP

_MERIDIEMS = ("am", "pm")
_QUARTERS = (15, 30, 45)
_NOT_AFTER_A_TIME = frozenset(("1C", "point", "th", "date", "parts", *SCALES))
_RANGE_WORDS = ("to", "first", "from")  # முதல் is both "first" and "from".


class _Time(NamedTuple):
    hour: int
    minute: int
    stop: int
    by_fraction: bool = False


def read_clock(line: Sequence, i: int) -> Reading | None:
    """Reads a time that a clock word, am or pm, or its context marks as one."""
    if line.units[i] == "o'clock":
        return _read_clock_word_first(line, i)
    if time := _read_relative(line, i):
        return _finish(line, i, time)
    time = _read_time(line, i)
    if time and (_is_marked(line, time) or _is_implied(line, i, time)):
        return _finish(line, i, time)
    return None


def _read_time(line: Sequence, i: int) -> _Time | None:
    if line.units[i] == "a" and line.units[i + 1] == "o'clock":
        return _Time(1, 0, i + 1)
    hour = read_below_hundred(line, i)
    if hour is None or hour.value > 23:
        return None
    if fraction := read_fraction(line, hour):
        return _Time(int(hour.value), int(fraction.value % 1 * 60), fraction.stop, by_fraction=True)
    minute = read_second_half(line, hour.stop)
    # பத்து பதினொரு மணிக்கு is "at ten or eleven".
    if minute and minute.value < 60 and (minute.value != hour.value + 1 or line.morphs[i].english):
        return _Time(int(hour.value), int(minute.value), minute.stop)
    return _Time(int(hour.value), 0, hour.stop)


def _is_marked(line: Sequence, time: _Time) -> bool:
    if line.units[time.stop] in _MERIDIEMS:
        return time.hour <= 12
    return line.units[time.stop] == "o'clock" and line.units[time.stop + 1] != "duration"


def _is_implied(line: Sequence, i: int, time: _Time) -> bool:
    """Whether the words around a bare hour, or hour and minutes, make it a time."""
    before, after = line.before(i), line.units[time.stop]
    if (
        line.counts(time.stop)
        or after in _NOT_AFTER_A_TIME
        or line.categories[time.stop] in ("number", "month")
    ):
        return False
    if time.hour > 12 and not (time.minute and line.categories[before] == "daypart"):
        return False
    if _precedes_daypart(line, time.stop) and (time.minute or line.morphs[i].english):
        return True
    if line.categories[before] == "daypart":
        return bool(time.minute) or after in ("+dative", "+locative", STOP, *_RANGE_WORDS)
    if time.by_fraction:
        return after == "+dative"
    if _opens_range(line, i, time) or _closes_range(line, i, time):
        return True
    if line.units[before] == "at":
        if line.categories[line.before(before)] == "daypart":  # "tonight at one we leave"
            return True
        if time.minute and line.categories[time.stop] in ("joiner", "modifier", "suffix"):
            return True
        # Not the address "at one forty one Main Street".
        return (
            time.minute in _QUARTERS
            or after in (STOP, COMMA)
            or line.categories[time.stop] in ("day", "weekday")
        )
    near_a_day = not {line.categories[before], line.categories[time.stop]}.isdisjoint(("day", "weekday"))
    if line.morphs[i].english:  # "two fifty" is more often a price.
        return time.minute in _QUARTERS and (
            near_a_day or after == "+dative" or line.units[before] == "about"
        )
    if time.minute in (30, 45) and line.categories[before] != "number":
        return True
    return after == "+dative" and time.minute > min(20, 2 * time.hour)  # பத்து இருபது is "ten or twenty".


def _precedes_daypart(line: Sequence, i: int) -> bool:
    """Whether "in the morning", "at night" or "this evening" follows, or "noon" after twelve."""
    if line.units[i - 1] == "12" and line.units[i] in ("noon", "midnight"):
        return True
    daypart = line.skip(line.skip(i, "in", "at", "this"), "the")
    return daypart > i and line.categories[daypart] == "daypart"


def _opens_range(line: Sequence, i: int, time: _Time) -> bool:
    """Whether "to five pm" follows, or a bare "to five" follows "eight thirty", which no 830 would have."""
    word = line.skip(time.stop, "+locative")
    is_choice = line.units[word] == "or" or (line.units[word], line.units[i - 1]) == ("and", "about")
    end = _read_time(line, word + 1) if is_choice or line.units[word] in _RANGE_WORDS else None
    if end is None or _is_marked(line, end):
        return end is not None
    is_bare = end.hour <= 12 and not end.minute and not line.counts(end.stop)
    return is_bare and time.minute in _QUARTERS and line.units[end.stop] not in _NOT_AFTER_A_TIME


def _closes_range(line: Sequence, i: int, time: _Time) -> bool:
    """Whether this is the "five thirty" of "nine to five thirty"."""
    is_hour = BELOW_HUNDRED.get(line.units[i - 2], 13) <= 12 and line.categories[i - 3] != "number"
    return line.units[i - 1] == "to" and is_hour and time.minute in _QUARTERS


def _read_clock_word_first(line: Sequence, i: int) -> Reading | None:
    """Reads மணி பன்னெண்டரை (the time is half past twelve)."""
    time = None if line.morphs[i].english or line.units[i - 1] == "figure" else _read_time(line, i + 1)
    if time is None or time.hour > 12 or line.counts(time.stop) or line.units[time.stop] in _NOT_AFTER_A_TIME:
        return None
    reading = _finish(line, i + 1, time)
    assert reading.match
    return reading._replace(match=reading.match._replace(start=line.morphs[i].start))


def _read_relative(line: Sequence, i: int) -> _Time | None:
    """Reads "quarter to five", "half past three" and "ten minutes past four"."""
    start = line.skip(i, "a")
    fraction = {"1/4": 15, "1/2": 30}.get(line.units[start])
    minutes = Number(fraction, start + 1) if fraction else read_below_hundred(line, i)
    if minutes is None or minutes.value > 30:
        return None
    word = line.skip(minutes.stop, "minute")
    hour = read_below_hundred(line, word + 1) if line.units[word] in ("past", "to") else None
    if hour is None or hour.value > 12 or line.units[hour.stop] in _NOT_AFTER_A_TIME:
        return None
    is_marked = line.categories[hour.stop] == "clock"
    if (line.counts(hour.stop) and not is_marked) or line.categories[hour.stop] == "number":
        return None
    if line.units[word] == "past":
        return _Time(int(hour.value), int(minutes.value), hour.stop)
    before = line.units[i - 1]
    if fraction:  # Not "rose in the quarter to five".
        is_time = fraction == 15 and before not in ("the", "th", "this", "last", "next")
    else:  # Not the ranges "two to four pm" and "from ten to two".
        is_round = minutes.value % 5 == 0 and before != "from"
        is_time = is_round and (before == "at" or (is_marked and minutes.value > hour.value))
        is_time = is_time or (word > minutes.stop and is_marked)
    return _Time(int(hour.value) - 1 or 12, 60 - int(minutes.value), hour.stop) if is_time else None


def _finish(line: Sequence, i: int, time: _Time) -> Reading:
    """Takes in the clock word, am or pm, and the minutes of பத்து மணி முப்பது நிமிடம் (10 h 30 min)."""
    pieces = [line.piece(i, time.stop, f"{time.hour}:{time.minute:02}" if time.minute else str(time.hour))]
    stop, minute, meridiem = line.skip(time.stop, "o'clock"), time.minute, ""
    minutes = read_below_hundred(line, stop) if stop > time.stop and not minute else None
    if minutes and minutes.value < 60 and line.units[minutes.stop] == "minute":
        pieces.append(line.piece(stop, minutes.stop, str(minutes.value)))
        stop, minute = minutes.stop + 1, int(minutes.value)
    if line.units[stop] in _MERIDIEMS:
        meridiem = line.units[stop]
        pieces.append(line.piece(stop, stop + 1, meridiem.upper()))
        stop = line.skip(stop + 1, "o'clock")
    return line.reading(i, stop, "DATETIME", f"{time.hour}:{minute:02} {meridiem}".strip(), *pieces)
