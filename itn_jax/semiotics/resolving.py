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
from itn_jax.semiotics.classes.temporal import Temporal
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
_STEPS = {"last": -1, "this": 0, "next": 1}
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


def resolve(values: Sequence[Value], reference: Reference) -> str | None:
    """Resolves the values of a group's entities, such as tomorrow, morning and 5:00."""
    expressions = [value for value in values if isinstance(value, Temporal)]
    # "The next day" follows some other day, and "my last day" is the final one.
    if any(value.modifier == "every" or (value.name, value.modifier) in _UNANCHORED for value in expressions):
        return None
    daypart = next((value.name for value in expressions if value.name in DAYPARTS), None)
    minutes = _minutes(next((value for value in values if isinstance(value, Time)), None), daypart)
    dated: list[Date | Temporal] = [value for value in values if isinstance(value, Date)]
    dated += (value for value in expressions if value.name not in DAYPARTS or value.modifier or value.edge)
    offsets = [value for value in values if isinstance(value, Duration)]
    if not dated and not offsets:
        return None if minutes is None else f"{minutes // 60 % 24:02}:{minutes % 60:02}"
    try:
        days = _days(dated, reference) if dated else _run(reference.now.date(), 1)
        return days and _moment(days, minutes, offsets, reference.now)
    except (OverflowError, ValueError):  # Before the year 1 or after 9999.
        return None


def _moment(days: _Days, minutes: int | None, offsets: Sequence[Duration], now: dt.datetime) -> str | None:
    first, last = days
    if first < last:
        return None if offsets else f"{first}/{last}"
    moment = dt.datetime.combine(first, dt.time(), now.tzinfo) + dt.timedelta(minutes=minutes or 0)
    for duration in offsets:
        assert duration.offset
        if duration.has_clock and minutes is None:
            if duration.offset.origin != "now":  # Two hours before a day is no moment.
                return None
            moment, minutes = now, 0
        moment += duration.offset.direction * as_delta(str(duration))
    return moment.date().isoformat() if minutes is None else moment.isoformat(timespec="minutes")


def _minutes(clock: Time | None, daypart: str | None) -> int | None:
    """Returns the minutes from the start of the day, if the half of the day is certain."""
    if clock is None:
        return {"noon": 12 * 60, "midnight": 24 * 60}.get(daypart or "")
    hour, minute, meridiem = clock.hour, clock.minute, clock.meridiem
    if meridiem:
        hour = hour % 12 + 12 * (meridiem == "pm")
    hours = (hour, hour + 24) if meridiem or hour > 12 else (hour % 12, hour % 12 + 12, hour % 12 + 24)
    fitting = [h for h in hours if daypart and h in _HOURS[daypart]]
    if fitting or len(hours) == 2:
        return (fitting or hours)[0] * 60 + minute
    return None


def _days(dated: list[Date | Temporal], reference: Reference) -> _Days | None:
    today = reference.now.date()
    anchors: list[_Days] = []
    filters: list[_Filter] = []
    edge, part = "", None
    for value in dated:
        if isinstance(value, Date):
            if not value.is_gregorian:
                return None
            anchors += [_year(value.year)] if value.year else []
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
    return step * ((step * (wanted - current) - 1) % cycle + 1) if step else wanted - current


def _run(first: dt.date, length: int) -> _Days:
    return first, first + dt.timedelta(length - 1)


def _month(months_from_year_zero: int) -> _Days:
    year, month = divmod(months_from_year_zero, 12)
    return _run(dt.date(year, month + 1, 1), calendar.monthrange(year, month + 1)[1])


def _year(year: int) -> _Days:
    return dt.date(year, 1, 1), dt.date(year, 12, 31)
