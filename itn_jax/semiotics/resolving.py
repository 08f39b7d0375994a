"""Resolves a group of entities against a moment, into an ISO 8601 date, time or interval.

Some entities *anchor* the group to a stretch of days (tomorrow; next month; 2024). Others only *filter*
days (Friday; the 10th; May). The group's days are those in every anchor that pass every filter. With no
anchor, or no unbroken run of days left, there is no value: "on Friday" may be past or to come,
unless the user prefers one. An *offset* (a week from) then moves the day, or today if none was named.
"""

import calendar
import datetime as dt
from collections.abc import Sequence
from typing import Literal, NamedTuple

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.temporal import Now, Temporal
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.compounds.duration import Duration
from itn_jax.text.spans import Value
from itn_jax.text.units import DAYPARTS, DAYS, MONTHS, WEEKDAYS
from itn_jax.text.values import duration as as_delta

Preference = Literal["future", "past"]
_Filter = tuple[str, int]  # Such as ("weekday", 4).
_UNANCHORED = (("day", "next"), ("day", "last"))
_FARTHEST = 4 * 366  # Days. The 29th of February comes within them.
_Days = tuple[dt.date, dt.date]  # The first and the last.
_STEPS = {"before last": -2, "last": -1, "this": 0, "next": 1, "after next": 2}
_YEARS_AHEAD = 20  # A year of two digits is no further in the future.
# The hours that each part of the day can name, counted on past midnight: one at night is 25.
_HOURS = {
    "morning": range(1, 12),
    "noon": range(11, 15),
    "afternoon": range(11, 19),
    "evening": range(15, 24),
    "night": range(18, 30),
    "midnight": range(23, 28),
}


class Reference(NamedTuple):
    """What a group is resolved against."""

    now: dt.datetime
    prefer: Preference | None = None


class Week(NamedTuple):
    """Narrows a month or a year to seven of its days. The final ones are at the place -1."""

    place: int


Said = Sequence[Value | Week]  # What a group says: tomorrow, morning and 5:00.


def resolve(values: Said, reference: Reference, minutes: int | None = None) -> str | None:
    """Resolves a group. `minutes` is its time of day, where only another group shows which half is meant."""
    expressions = [value for value in values if isinstance(value, Temporal)]
    # "The next day" follows some other day, and "my last day" is the final one.
    if any(value.modifier == "every" or (value.name, value.modifier) in _UNANCHORED for value in expressions):
        return None
    if any(isinstance(value, Now) for value in values):
        return reference.now.isoformat(timespec="minutes")
    if minutes is None and len(times := times_of(values)) == 1:
        minutes = times[0]
    dated, offsets = dates_of(values), [value for value in values if isinstance(value, Duration)]
    try:
        if len(values) == 1 and offsets and offsets[0].offset and offsets[0].offset.origin == "stretch":
            return _stretch(offsets[0], reference.now)
        if (
            not dated
            and all(duration.has_clock for duration in offsets)
            and (minutes is not None or not offsets)
        ):
            moment = _moment(
                _run(reference.now.date(), 1), minutes, offsets, reference.now.replace(tzinfo=None)
            )
            return None if minutes is None else moment and moment.partition("T")[2]
        days = _days(dated, reference) if dated else _run(reference.now.date(), 1)
        return days and _moment(days, minutes, offsets, reference.now)
    except (OverflowError, ValueError):  # Before the year 1 or after 9999.
        return None


def dates_of(values: Said) -> list[Date | Temporal | Week]:
    """Returns those that speak of days."""
    return [
        value
        for value in values
        if isinstance(value, Date | Week)
        or (isinstance(value, Temporal) and (value.name not in DAYPARTS or value.modifier or value.edge))
    ]


def times_of(values: Said) -> list[int]:
    """Returns the minutes from the start of the day that may be meant: two, if its half was not said."""
    daypart = next((it.name for it in values if isinstance(it, Temporal) and it.name in DAYPARTS), "")
    clock = next((value for value in values if isinstance(value, Time)), None)
    if clock is None:
        return {"noon": [12 * 60], "midnight": [24 * 60]}.get(daypart, [])
    hour = clock.hour % 12 + 12 * (clock.meridiem == "pm") if clock.meridiem else clock.hour
    is_sure = bool(clock.meridiem) or hour > 12
    hours = [hour, hour + 24] if is_sure else [hour % 12, hour % 12 + 12, hour % 12 + 24]
    fitting = [h for h in hours if h in _HOURS.get(daypart, ())]
    return [h * 60 + clock.minute for h in fitting[:1] or hours[:-1]]


def _stretch(duration: Duration, now: dt.datetime) -> str:
    """The last three days end with yesterday, and the next three begin with tomorrow."""
    assert duration.offset
    far = now + duration.offset.direction * as_delta(str(duration))
    if duration.has_clock:
        return "/".join(moment.isoformat(timespec="minutes") for moment in sorted((now, far)))
    first, last = sorted((far.date(), now.date() + dt.timedelta(duration.offset.direction)))
    return f"{first}/{last}" if first < last else str(first)


def _moment(days: _Days, minutes: int | None, offsets: Sequence[Duration], now: dt.datetime) -> str | None:
    first, last = days
    if first < last:
        return None if offsets else f"{first}/{last}"
    moment = dt.datetime.combine(first, dt.time(), now.tzinfo) + dt.timedelta(minutes=minutes or 0)
    for duration in offsets:
        assert duration.offset
        if duration.offset.origin == "stretch":
            return None
        if duration.has_clock and minutes is None:
            if duration.offset.origin != "now":  # Two hours before a day is no moment.
                return None
            moment, minutes = now, 0
        moment += duration.offset.direction * as_delta(str(duration))
    return moment.date().isoformat() if minutes is None else moment.isoformat(timespec="minutes")


def _days(dated: list[Date | Temporal | Week], reference: Reference) -> _Days | None:
    today = reference.now.date()
    anchors: list[_Days] = []
    filters: list[_Filter] = []
    edge, part, week = "", None, None
    for value in dated:
        if isinstance(value, Week):
            week = value
            continue
        if isinstance(value, Date):
            if not value.is_gregorian:
                return None
            anchors += [_years(value, reference)] if value.year else []
            filters += [(name, n) for name, n in (("month", value.month), ("day", value.day)) if n]
            continue
        edge, part = value.edge or edge, value if value.place else part
        if value.edge == "middle" or (value.edge and value.name in ("week", "weekend")):
            return None  # No one day is meant.
        if value.name in WEEKDAYS and not value.modifier:
            filters.append(("weekday", WEEKDAYS.index(value.name)))
        elif value.name in MONTHS and not value.modifier:
            filters.append(("month", MONTHS.index(value.name) + 1))
        else:
            anchors.append(_anchor(value, today))
    if not anchors and reference.prefer:
        anchors += _nearest(filters, today, reference.prefer)
    if not anchors:
        return None
    first, last = max(start for start, _ in anchors), min(end for _, end in anchors)
    days = [day for n in range((last - first).days + 1) if _passes(day := first + dt.timedelta(n), filters)]
    if not days or (days[-1] - days[0]).days >= len(days):
        return None
    if week:
        days = days[-7:] if week.place < 0 else days[7 * (week.place - 1) : 7 * week.place]
        return (days[0], days[-1]) if len(days) == 7 else None
    if part:  # The second Monday, or the final Friday.
        fitting = [day for day in days if WEEKDAYS[day.weekday()] == part.part]
        return _run(fitting[part.place - (part.place > 0)], 1) if len(fitting) >= abs(part.place) else None
    return {"start": (days[0], days[0]), "end": (days[-1], days[-1])}.get(edge, (days[0], days[-1]))


def _passes(day: dt.date, filters: Sequence[_Filter]) -> bool:
    return all(getattr(day, name) == n if name != "weekday" else day.weekday() == n for name, n in filters)


def _nearest(filters: Sequence[_Filter], today: dt.date, prefer: Preference) -> list[_Days]:
    """Returns the nearest day or month that passes the filters. Said on a Friday, "Friday" is not today."""
    names, step = {name for name, _ in filters}, 1 if prefer == "future" else -1
    for distance in range(names == {"weekday"}, _FARTHEST):
        if _passes(day := today + dt.timedelta(step * distance), filters):
            return [_month(day.year * 12 + day.month - 1) if "month" in names else _run(day, 1)]
    return []


def _anchor(value: Temporal, today: dt.date) -> _Days:
    name, step = value.name, _STEPS[value.modifier or "this"]
    if name in DAYS:
        return _run(today + dt.timedelta(DAYS[name]), 1)
    monday = today - dt.timedelta(today.weekday())
    if name == "week":
        return _run(monday + dt.timedelta(weeks=step), 7)
    if name == "weekend":
        return _run(monday + dt.timedelta(5, weeks=step), 2)
    if name == "year":
        return _year(today.year + step)
    if name == "month":
        return _month(today.year * 12 + today.month - 1 + step)
    if name in MONTHS:
        return _month(
            today.year * 12 + today.month - 1 + _distance(today.month - 1, MONTHS.index(name), step, 12)
        )
    if name in WEEKDAYS:
        return _run(today + dt.timedelta(_distance(today.weekday(), WEEKDAYS.index(name), step, 7)), 1)
    return _run(today + dt.timedelta(step), 1)  # A day, or a part of one: last night.


def _distance(current: int, wanted: int, step: int, cycle: int) -> int:
    """This Friday is in this week, next Friday the first after today, last Friday the latest before."""
    if not step:
        return wanted - current
    direction = 1 if step > 0 else -1
    return direction * ((direction * (wanted - current) - 1) % cycle + 1) + (step - direction) * cycle


def _run(first: dt.date, length: int) -> _Days:
    return first, first + dt.timedelta(length - 1)


def _month(months_from_year_zero: int) -> _Days:
    year, month = divmod(months_from_year_zero, 12)
    return _run(dt.date(year, month + 1, 1), calendar.monthrange(year, month + 1)[1])


def _year(year: int) -> _Days:
    return dt.date(year, 1, 1), dt.date(year, 12, 31)


def _years(date: Date, reference: Reference) -> _Days:
    latest = reference.now.year + (0 if reference.prefer == "past" else _YEARS_AHEAD)
    year = date.year if date.has_century else latest - (latest - date.year) % 100
    return _year(year)[0], _year(year + date.years - 1)[1]
