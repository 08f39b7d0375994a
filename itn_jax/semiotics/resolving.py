"""Resolves a group of entities against a moment, into an ISO 8601 date, time or interval.

Some entities *anchor* the group to a stretch of days (tomorrow; next month; 2024). Others only *filter*
days (Friday; the 10th; May). The group's days are those in every anchor that pass every filter. With no
anchor, or no unbroken run of days left, there is no value: "on Friday" may be past or to come.
"""

import calendar
import datetime as dt
from collections.abc import Sequence

from itn_jax.semiotics.entities import date_parts
from itn_jax.semiotics.units import DAYPARTS, DAYS, MONTHS, WEEKDAYS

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


def resolve(values: Sequence[str], now: dt.datetime) -> str | None:
    """Resolves the values of a group's entities, such as "tomorrow", "morning" and "5:00"."""
    if any("every " in value for value in values):
        return None
    daypart = next((name for value in values if (name := value.split()[-1]) in DAYPARTS), None)
    minutes = _minutes(next((value for value in values if ":" in value), None), daypart)
    dated = [value for value in values if ":" not in value and value not in DAYPARTS]
    if not dated:
        return None if minutes is None else f"{minutes // 60 % 24:02}:{minutes % 60:02}"
    try:
        days = _days(dated, now.date())
        if days is None:
            return None
        if days[0] < days[1]:
            return f"{days[0]}/{days[1]}"
        if minutes is None:
            return days[0].isoformat()
        moment = dt.datetime.combine(days[0], dt.time(), now.tzinfo) + dt.timedelta(minutes=minutes)
    except (OverflowError, ValueError):  # Before the year 1 or after 9999.
        return None
    return moment.isoformat(timespec="minutes")


def _minutes(clock: str | None, daypart: str | None) -> int | None:
    """Returns the minutes from the start of the day, if the half of the day is certain."""
    if clock is None:
        return {"noon": 12 * 60, "midnight": 24 * 60}.get(daypart or "")
    digits, _, meridiem = clock.partition(" ")
    hour, minute = map(int, digits.split(":"))
    if meridiem:
        hour = hour % 12 + 12 * (meridiem == "pm")
    hours = (hour, hour + 24) if meridiem or hour > 12 else (hour % 12, hour % 12 + 12, hour % 12 + 24)
    fitting = [h for h in hours if daypart and h in _HOURS[daypart]]
    if fitting or len(hours) == 2:
        return (fitting or hours)[0] * 60 + minute
    return None


def _days(values: list[str], today: dt.date) -> _Days | None:
    anchors: list[_Days] = []
    filters: list[tuple[str, int]] = []  # Such as ("weekday", 4).
    edge = ""
    for value in values:
        if " of " in value:
            edge, value = value.split(" of ")
            if edge == "middle" or value.endswith(("week", "weekend")):  # No one day is meant.
                return None
        if value in WEEKDAYS:
            filters.append(("weekday", WEEKDAYS.index(value)))
        elif value in MONTHS:
            filters.append(("month", MONTHS.index(value) + 1))
        elif value[0].isalpha():
            anchors.append(_anchor(value, today))
        else:
            year, month, day = date_parts(value)
            anchors += [_year(year)] if year else []
            filters += [(name, number) for name, number in (("month", month), ("day", day)) if number]
    if not anchors:
        return None
    first, last = max(start for start, _ in anchors), min(end for _, end in anchors)
    candidates = (first + dt.timedelta(n) for n in range((last - first).days + 1))
    days = [
        d for d in candidates if {("weekday", d.weekday()), ("month", d.month), ("day", d.day)} >= {*filters}
    ]
    if not days or (days[-1] - days[0]).days >= len(days):
        return None
    return {"start": (days[0], days[0]), "end": (days[-1], days[-1])}.get(edge, (days[0], days[-1]))


def _anchor(gloss: str, today: dt.date) -> _Days:
    if (offset := DAYS.get(gloss.replace(" ", "-"))) is not None:
        return _run(today + dt.timedelta(offset), 1)
    modifier, _, name = gloss.rpartition(" ")
    step = _STEPS[modifier or "this"]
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
