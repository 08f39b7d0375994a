"""Values as Python objects, for a program that acts on them. Each is read from its canonical form."""

import datetime
import re
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple, Union

if TYPE_CHECKING:
    from dateutil.relativedelta import relativedelta

_DURATION = re.compile(
    r"P(?:(?P<years>\d+)Y)?(?:(?P<months>\d+)M)?(?:(?P<weeks>\d+)W)?(?:(?P<days>\d+)D)?"
    r"(?:T(?:(?P<hours>\d+)H)?(?:(?P<minutes>\d+)M)?(?:(?P<seconds>[\d.]+)S)?)?"
)
_DATE = re.compile(r"(?:(\d+)|-)(?:-(?:(\d\d)|-?)(?:-?(\d\d))?)?")


class Money(NamedTuple):
    amount: Decimal
    currency: str


class Measure(NamedTuple):
    amount: Decimal
    unit: str


class PartialDate(NamedTuple):
    """A date of which a part was not said."""

    year: int | None
    month: int | None
    day: int | None


Parsed = Union[
    Decimal,
    Money,
    Measure,
    datetime.date,
    PartialDate,
    datetime.time,
    datetime.timedelta,
    "relativedelta",
    str,
]


def parse(kind: str, value: str) -> Parsed:
    if kind == "NUMBER":
        return value if re.match("0[0-9]", value) else Decimal(value)  # A number would lose the zero.
    if kind in ("MONEY", "MEASURE"):
        amount, unit = value.split()
        return Money(Decimal(amount), unit) if kind == "MONEY" else Measure(Decimal(amount), unit)
    if kind == "DATETIME":
        return _time(value) if ":" in value else _date(value)
    return duration(value) if kind == "DURATION" else value


def duration(value: str) -> "datetime.timedelta | relativedelta":
    """Months and years have no fixed length, so a `timedelta` cannot hold them."""
    found = _DURATION.fullmatch(value)
    assert found
    said = {name: float(amount) for name, amount in found.groupdict().items() if amount}
    if said.keys().isdisjoint(("years", "months")) and max(said.values()) < datetime.timedelta.max.days / 7:
        return datetime.timedelta(**said)
    from dateutil.relativedelta import relativedelta

    return relativedelta(**said)  # type: ignore[arg-type]  # Its stubs want ints; only seconds can be less.


def _time(value: str) -> datetime.time:
    clock, _, meridiem = value.partition(" ")
    hour, minute = map(int, clock.split(":"))
    return datetime.time(hour % 12 + 12 * (meridiem == "pm") if meridiem else hour % 24, minute)


def _date(value: str) -> datetime.date | PartialDate:
    found = _DATE.fullmatch(value)
    assert found
    year, month, day = (int(part) if part else None for part in found.groups())
    return datetime.date(year, month, day) if year and month and day else PartialDate(year, month, day)
