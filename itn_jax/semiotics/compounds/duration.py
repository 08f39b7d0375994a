"""DURATION: a length of time. One that says how far off a moment is ("in two days") is an *offset*."""

import dataclasses
import random
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import ClassVar, Literal, Self

from itn_jax.semiotics.amounts import in_digits
from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.classes.temporal import Temporal
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.quantities import Quantity, read_quantities
from itn_jax.semiotics.compounds.roles import Role
from itn_jax.semiotics.parses import Parse
from itn_jax.text.entities import Kind
from itn_jax.text.units import DAYS, WEEKDAYS, Unit

FIELDS = ("years", "months", "weeks", "days", "hours", "minutes", "seconds")
# After a number, the Tamil word for weekday is a week, and that for tomorrow "for … days".
# fmt: off
_UNITS: dict[Unit, str] = {
    "year": "years", "years": "years", "month": "months", "months": "months", "week": "weeks",
    "weeks": "weeks", "weekday": "weeks", "day": "days", "days": "days", "tomorrow": "days", "hours": "hours",
    "minute": "minutes", "seconds": "seconds", "fortnight": "weeks",
}
_SMALLER = {
    "years": ("months", 12), "months": ("days", 30), "weeks": ("days", 7), "days": ("hours", 24),
    "hours": ("minutes", 60), "minutes": ("seconds", 60),
}
# fmt: on
_NUMBER = r"[0-9]{1,30}(?:\.[0-9]{1,30})?"
_ISO = re.compile(  # For the labels of a dataset. Its groups are in the order of FIELDS.
    rf"P(?:({_NUMBER})Y)?(?:({_NUMBER})M)?(?:({_NUMBER})W)?(?:({_NUMBER})D)?"
    rf"(?:T(?:({_NUMBER})H)?(?:({_NUMBER})M)?(?:({_NUMBER})S)?)?"
)
_TENSE_WITHIN = 8  # Items.


@dataclasses.dataclass(frozen=True, slots=True)
class Offset:
    direction: int  # 1 is later, and -1 earlier.
    # "previous" and "next" are the entity to that side: a week from tomorrow. A "stretch" is all the time
    # that lies between now and then: the last three days.
    origin: Literal["now", "previous", "next", "stretch"] = "now"


@dataclasses.dataclass(frozen=True, slots=True)
class Duration:
    amounts: tuple[tuple[str, int | Fraction], ...]  # By field, the largest first.
    offset: Offset | None = dataclasses.field(default=None, compare=False)
    kind: ClassVar[Kind] = "DURATION"

    def __str__(self) -> str:
        parts = [
            (FIELDS.index(field), in_digits(amount) + field[0].upper()) for field, amount in self.amounts
        ]
        clock = "".join(text for place, text in parts if place >= FIELDS.index("hours"))
        days = "".join(text for place, text in parts if place < FIELDS.index("hours"))
        return f"P{days}T{clock}".removesuffix("T")

    @property
    def has_clock(self) -> bool:
        return self.amounts[-1][0] in ("hours", "minutes", "seconds")

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = _ISO.fullmatch(text)
        said = zip(FIELDS, found.groups(), strict=True) if found else ()
        amounts = tuple((field, Fraction(amount)) for field, amount in said if amount)
        return cls(amounts) if amounts else None

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        return cls(((rng.choice(FIELDS[:-1]), rng.choice((rng.randint(2, 12), rng.randint(2, 60)))),))


def read_durations(line: ItemLine) -> Iterator[Parse]:
    together: list[Quantity] = []
    for quantity in filter(lambda quantity: _is_duration(line, quantity), read_quantities(line, _UNITS)):
        if together and not _goes_on(line, together[-1], quantity):
            yield from _parse(line, together)
            together = []
        together.append(quantity)
    yield from _parse(line, together) if together else ()
    yield from _days_beside(line)


def _is_duration(line: ItemLine, quantity: Quantity) -> bool:
    is_tomorrow = quantity.unit == "tomorrow" and (
        quantity.noun.english or line.spans_in(quantity.noun.start, quantity.noun.end)
    )
    return quantity.amount >= 0 and not is_tomorrow and not line.has(line.stop(quantity.end), "age")


def _goes_on(line: ItemLine, first: Quantity, second: Quantity) -> bool:
    """Whether the two are one: two hours and ten minutes."""
    is_smaller = FIELDS.index(_UNITS[first.unit]) < FIELDS.index(_UNITS[second.unit])
    between = range(line.stop(first.end), line.at(second.start))
    is_joined = all(line.sign(i) == "&" for i in between) and len(between) < 2 and not first.suffix
    is_rate = not (second.number or between)  # Eight hours a day.
    return is_smaller and is_joined and not is_rate


def _parse(line: ItemLine, quantities: Sequence[Quantity]) -> Iterator[Parse]:
    minutes = list(_bare_minutes(line, quantities[-1]))
    quantities = [*quantities, *minutes]
    first, last = quantities[0], quantities[-1]
    offset = _offset(line, first, last)
    # "twice a day" and "hold on a minute" are no lengths of time.
    is_bare = len(quantities) == 1 and first.amount == 1 and not first.number and first.noun.english
    is_measured = offset or line.has(line.at(first.start) - 1, "span")
    if is_bare and (not is_measured or _UNITS[first.unit] in ("minutes", "seconds")):
        return
    pieces = [piece for quantity in quantities if quantity.number for piece in quantity.number.pieces]
    pieces = [piece._replace(style="amount") for piece in pieces] if minutes else pieces
    yield line.parse(first.start, last.end, Duration(_amounts(quantities), offset), pieces, ("duration",))


def _bare_minutes(line: ItemLine, hours: Quantity) -> Iterator[Quantity]:
    """Reads the "thirty" of "one hour thirty"."""
    number = line.span_on(line.stop(hours.end))
    if hours.unit != "hours" or hours.amount % 1 or not (number and isinstance(number.value, Number)):
        return
    after = line.stop(number.end)
    is_closed = not line.items[after].is_word or line.has(
        after, "small", "earlier", "later", "beyond", "short-of"
    )
    if is_closed and number.value.amount in range(5, 60, 5) and not any(p.ordinal for p in number.pieces):
        yield Quantity(number.value.amount, "minute", number.start, number.end, hours.noun, number)


def _amounts(quantities: Sequence[Quantity]) -> tuple[tuple[str, int | Fraction], ...]:
    """A fraction goes to the next smaller unit: one and a half hours is PT1H30M."""
    amounts = dict.fromkeys(FIELDS, Fraction(0))
    for quantity in quantities:
        amounts[_UNITS[quantity.unit]] += quantity.amount * (2 if quantity.unit == "fortnight" else 1)
    for field, (smaller, size) in _SMALLER.items():
        rest = amounts[field] % 1
        amounts[field] -= rest
        amounts[smaller] += rest * size
    return tuple((f, amount) for f, amount in amounts.items() if amount) or ((_UNITS[quantities[0].unit], 0),)


def _offset(line: ItemLine, first: Quantity, last: Quantity) -> Offset | None:
    start, stop = line.at(first.start), line.stop(last.end)
    if first.number and (direction := _stretches(line, start, stop)):
        return Offset(direction, "stretch")
    if _is_weeks_on(line, first, start, stop):
        return Offset(1, "next")
    if line.has(stop, "beyond", "short-of"):
        direction = 1 if line.has(stop, "beyond") else -1
        if line.has(stop + 1, "now"):
            return Offset(direction)
        origin = line.span_on(line.skip(stop + 1, "determiner"))
        kinds = Date | Temporal | Time if _UNITS[last.unit] in FIELDS[-3:] else Date | Temporal
        return Offset(direction, "next") if origin and isinstance(origin.value, kinds) else None
    is_within = bool(last.suffix and last.suffix.units == ("+locative",))
    if not last.noun.english and (line.has_unit(start - 1, "+genitive") or line.has_unit(start - 1, "from")):
        return _from_what_precedes(line, start, stop, is_within or line.has(stop - 1, "ahead"))
    if line.has(stop, "earlier"):
        return Offset(-1, "next" if _names_day(line, stop + 1) and first.noun.english else "now")
    before = start - 1
    while line.has(before, "span") and not line.has(before, "ahead"):  # In about two days.
        before -= 1
    is_ahead = line.has(before if last.noun.english else stop - 1, "ahead") or line.has(stop, "later")
    is_part = line.has_unit(stop, "of")  # After two weeks of rain.
    if not (is_ahead or is_within) or is_part or _is_past(line, start, stop):
        return None
    has_origin = line.has(before, "beyond") and (_names_day(line, before - 1) or _names_day(line, before))
    return Offset(1, "previous" if has_origin else "now")


def _from_what_precedes(line: ItemLine, start: int, stop: int, is_within: bool) -> Offset | None:
    """Reads सोमवार से दो दिन पहले (two days before Monday). Those before an event point to no known day."""
    direction = (is_within or line.has(stop, "later", "ahead")) - line.has(stop, "earlier")
    if direction and line.has(start - 2, "now"):
        return Offset(direction)
    has_origin = _names_day(line, start - 1) or _names_day(line, start - 2)
    return Offset(direction, "previous") if direction and has_origin else None


def _stretches(line: ItemLine, start: int, stop: int) -> int:
    """Returns which way "the last three days" lie from now, or 0. Those "of the trip" lie no way."""
    if line.has_unit(stop, "of") or line.has(stop, "beyond", "short-of") or line.has(start - 2, "possessive"):
        return 0
    return line.has_unit(start - 1, "next") - (
        line.has_unit(start - 1, "last") or line.has_unit(start - 1, "past")
    )


def _is_weeks_on(line: ItemLine, first: Quantity, start: int, stop: int) -> bool:
    """Tells the British "a week on Friday" from "twice a week on Friday" and "away for a week on Friday"."""
    day = line.span_on(line.skip(stop, "on"))
    is_day = day is not None and isinstance(day.value, Temporal) and day.value.name in (*WEEKDAYS, *DAYS)
    is_length = line.has(start - 1, "span", "rate") or line.is_counted(start - 1)
    return is_day and first.noun.english and _UNITS[first.unit] == "weeks" and not is_length


def _names_day(line: ItemLine, i: int) -> bool:
    span = line.span_on(i)
    return span is not None and isinstance(span.value, Date | Temporal)


def _is_past(line: ItemLine, start: int, stop: int) -> bool:
    """Whether the nearest verb of its clause is past: "it was done in two days" points to no day."""
    is_verb_last = line.conventions.native.verb_last
    near = range(stop, stop + _TENSE_WITHIN) if is_verb_last else range(start - 1, start - _TENSE_WITHIN, -1)
    ends: tuple[Role, ...] = (
        ("past", "will", "clause", "verb") if is_verb_last else ("past", "will", "clause")
    )
    verb = next((i for i in near if line.has(i, *ends)), None)
    return verb is not None and line.has(verb, "past") and not line.has(verb - 2, "will")


def _days_beside(line: ItemLine) -> Iterator[Parse]:
    """Reads "the day after" and "the week before", where a date follows."""
    for morph in line.morphs:
        if (
            morph.units in (("day",), ("week",))
            and morph.english
            and not line.spans_in(morph.start, morph.end)
        ):
            i = line.at(morph.start)
            is_offset = line.has(i - 1, "determiner") and line.has(i + 1, "beyond", "short-of")
            if is_offset and _names_day(line, line.skip(i + 2, "determiner")):
                offset = Offset(1 if line.has(i + 1, "beyond") else -1, "next")
                value = Duration(((_UNITS[morph.units[0]], 1),), offset)
                yield line.parse(line.items[i - 1].start, morph.end, value, (), ("offset_without_number",))
