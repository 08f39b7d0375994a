"""Resolves a group of entities against a moment, into an ISO 8601 date, time or interval.

Some entities *anchor* the group to a stretch of days (tomorrow; next month; 2024). Others only *filter*
days (Friday; the 10th; May). The group's days are those in every anchor that pass every filter. With no
anchor, or no unbroken run of days left, there is no value: "on Friday" may be past or to come.
"""

import calendar
import datetime as dt
from collections.abc import Sequence

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.temporal import Temporal
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.matches import Value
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


def resolve(values: Sequence[Value], now: dt.datetime) -> str | None:
    """Resolves the values of a group's entities, such as tomorrow, morning and 5:00."""
    expressions = [value for value in values if isinstance(value, Temporal)]
    if any(value.modifier == "every" for value in expressions):
        return None
    daypart = next((value.name for value in expressions if value.name in DAYPARTS), None)
    minutes = _minutes(next((value for value in values if isinstance(value, Time)), None), daypart)
    dated: list[Date | Temporal] = [value for value in values if isinstance(value, Date)]
    dated += (value for value in expressions if value.name not in DAYPARTS or value.modifier or value.edge)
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


def _days(values: list[Date | Temporal], today: dt.date) -> _Days | None:
    anchors: list[_Days] = []
    filters: list[tuple[str, int]] = []  # Such as ("weekday", 4).
    edge = ""
    for value in values:
        if isinstance(value, Date):
            anchors += [_year(value.year)] if value.year else []
            filters += [(name, n) for name, n in (("month", value.month), ("day", value.day)) if n]
            continue
        edge = value.edge or edge
        if value.edge == "middle" or (value.edge and value.name in ("week", "weekend")):
            return None  # No one day is meant.
        if value.name in WEEKDAYS and not value.modifier:
            filters.append(("weekday", WEEKDAYS.index(value.name)))
        elif value.name in MONTHS and not value.modifier:
            filters.append(("month", MONTHS.index(value.name) + 1))
        else:
            anchors.append(_anchor(value, today))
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
