"""TEMPORAL: a time expression without a number. "this month end" is "end of this month". Its words stay."""

import dataclasses
import random
from collections.abc import Iterator
from typing import ClassVar, Self, cast

from itn_jax.semiotics.chart import Chart, Rule
from itn_jax.semiotics.parses import Offer, features
from itn_jax.text.entities import Kind
from itn_jax.text.units import DAYPARTS, DAYS, EDGES, MODIFIERS, MONTHS, PERIODS, WEEKDAYS, Unit

_NAMES: tuple[Unit, ...] = (*PERIODS, "weekend", *MONTHS, *WEEKDAYS, *DAYPARTS)
_PLACES = {1: "first", 2: "second", 3: "third", 4: "fourth", -1: "final"}
FARTHER = ("after next", "before last")  # These modifiers follow their noun.


@dataclasses.dataclass(frozen=True, slots=True)
class Temporal:
    name: Unit  # A day such as tomorrow, a period, a month, a weekday or a part of the day.
    modifier: str = ""
    edge: str = ""
    place: int = 0  # Of `part` in it: -1 and "friday" for the final Friday of the month.
    part: str = ""
    kind: ClassVar[Kind] = "TEMPORAL"

    def __str__(self) -> str:
        within = f"{_PLACES[self.place]} {self.part}" if self.place else self.edge
        name = self.name.replace("-", " ")
        words = (
            within and f"{within} of",
            *((name, self.modifier) if self.modifier in FARTHER else (self.modifier, name)),
        )
        return " ".join(filter(None, words))

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if (day := cast(Unit, text.replace(" ", "-"))) in DAYS:
            return cls(day)
        edge, _, rest = text.rpartition(" of ")
        modifier, _, name = rest.rpartition(" ")
        if rest.endswith(FARTHER):
            name, _, modifier = rest.partition(" ")
        if name not in _NAMES or modifier not in ("", *MODIFIERS, *FARTHER) or text in PERIODS:
            return None
        if edge in ("", *EDGES):
            return cls(name, modifier, edge)
        ordinal, _, part = edge.partition(" ")
        places = [place for place, word in _PLACES.items() if word == ordinal and part in WEEKDAYS]
        return cls(name, modifier, "", places[0], part) if places else None

    @classmethod
    def sample_day(cls, rng: random.Random) -> Self:
        weekday = cls(rng.choice(WEEKDAYS), rng.choice(("", "", *MODIFIERS)))
        return rng.choice((cls(rng.choice((*DAYS, "today", "tomorrow", "yesterday"))), weekday))

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        period = cls(rng.choice(("week", "month", "month", "year", "weekend")), rng.choice(MODIFIERS))
        edge = cls(rng.choice(("month", "year")), rng.choice(("", "this", "next", "last")), rng.choice(EDGES))
        others = (edge, cls(rng.choice(MONTHS)), cls("day", "every"))
        return rng.choice((cls.sample_day(rng), cls.sample_day(rng), period, period, *others))


@dataclasses.dataclass(frozen=True, slots=True)
class Now:
    kind: ClassVar[Kind] = "TEMPORAL"

    def __str__(self) -> str:
        return "now"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        return cls() if text == "now" else None


def read_named_day(chart: Chart, i: int) -> Iterator[Offer]:
    yield _offer(chart, i, i + 1, Temporal(chart.units[i]))


def read_period(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "next week" and "friday", and மாச கடைசி (month end)."""
    for value, stop in _periods(chart, i):
        edge = chart.skip(stop, "+genitive")
        if chart.is_a(edge, "edge") and _closes_period(chart, edge):
            is_weekend = value.name == "week" and chart.has(edge, "end")
            whole = (
                Temporal("weekend", value.modifier) if is_weekend else _with_edge(value, chart.units[edge])
            )
            yield _offer(chart, i, edge + 1, whole, has_edge=True)
        if _is_final(chart, value, stop):
            continue
        if value.modifier or value.name not in PERIODS:
            yield _offer(chart, i, stop, value)


def read_edge_first(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "end of the month"."""
    if chart.habits(i).prepositions:
        for value, stop in _periods(chart, chart.skip(chart.skip(i + 1, "of"), "the")):
            yield _offer(chart, i, stop, _with_edge(value, chart.units[i]), has_edge=True)


def read_part_first(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "last friday of the month" and "first day of next year"."""
    if chart.habits(i).prepositions and i not in chart.joints:  # The twenty first day of April.
        for place, part, stop in _parts(chart, i):
            if chart.has(stop, "of", "in"):
                for whole, end in _periods(chart, chart.skip(stop + 1, "the")):
                    yield from _part_of(i, end, place, part, whole)


def read_part_last(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads மாசக் கடைசி வெள்ளிக்கிழமை (the month's last Friday)."""
    for whole, start in () if chart.habits(i).prepositions else _periods(chart, i):
        for place, part, stop in _parts(chart, chart.skip(start, "+genitive", "+locative")):
            yield from _part_of(i, stop, place, part, whole)


def _parts(chart: Chart, i: int) -> Iterator[tuple[int, Unit, int]]:
    """Yields the place, the unit and the stop of "second monday" or "last day"."""
    if chart.has(i, "last", "end", "first"):
        place, noun = 1 if chart.has(i, "first") else -1, i + 1
    elif chart.has(i, "1", "2", "3", "4") and chart.has(i + 1, "th"):
        place, noun = int(chart.units[i]), i + 2
    else:
        return
    if chart.has(noun, "day", *WEEKDAYS):
        yield place, chart.units[noun], chart.skip(noun + 1, "weekday")


def _part_of(i: int, stop: int, place: int, part: Unit, whole: Temporal) -> Iterator[Offer]:
    evidence = ("temporal", "temporal_part")
    if part == "day" and abs(place) == 1 and whole.name in ("week", "month", "year", *MONTHS):
        yield Offer(stop, _with_edge(whole, "start" if place == 1 else "end"), evidence)
    elif part != "day" and whole.name in ("month", "year", *MONTHS):
        yield Offer(stop, dataclasses.replace(whole, place=place, part=part), evidence)


def _is_final(chart: Chart, value: Temporal, stop: int) -> bool:
    """Whether "last" means "final": the last day of school is not yesterday."""
    is_part = chart.has(stop, "of") or (chart.has(stop, "in") and chart.is_a(stop + 1, "month"))
    return value.modifier == "last" and value.name not in MONTHS and is_part


def _periods(chart: Chart, i: int) -> Iterator[tuple[Temporal, int]]:
    modifier: str = chart.units[i] if chart.is_a(i, "modifier") else ""
    i += bool(modifier)
    if chart.units[i] not in _NAMES:
        return
    # மே மாதம் is "May month", and திங்கள் கிழமை "Monday weekday".
    has_noun = (chart.is_a(i, "month") and chart.has(i + 1, "month")) or (
        chart.is_a(i, "weekday") and chart.has(i + 1, "weekday")
    )
    stop = i + 1 + has_noun
    if not modifier and chart.has(stop, "each"):
        modifier, stop = "every", stop + 1
    farther = " ".join(chart.units[stop : stop + 2])
    if not modifier and farther in FARTHER and chart.units[stop + 2] not in _NAMES:
        modifier, stop = farther, stop + 2
    yield Temporal(chart.units[i], modifier), stop


def _with_edge(value: Temporal, edge: str) -> Temporal:
    return Temporal(value.name, value.modifier, edge)


def _closes_period(chart: Chart, i: int) -> bool:
    """Whether the edge at `i` ends the phrase. In மாச கடைசி திங்கள் it means "last": the last Monday."""
    return not chart.is_a(i + 1, "weekday", "number") and not chart.has(i + 1, "week", "of")


def _offer(chart: Chart, i: int, stop: int, value: Temporal, *, has_edge: bool = False) -> Offer:
    # ரெண்டு மாச முடிவுல is "after two months".
    is_counted = chart.units[i] in PERIODS and chart.is_a(i - 1, "number") and not chart.has(i - 1, "a")
    evidence = features(
        temporal=True,
        temporal_is_plain=not (is_counted or chart.morphs[i].doubted or value.name in MONTHS),
        temporal_modified=value.modifier,
        temporal_edge=has_edge,
        period_is_counted=is_counted,
    )
    return Offer(stop, value, evidence)


RULES = (
    Rule(read_named_day, ("day",)),
    Rule(read_period, ("period", "month", "weekday", "daypart", "modifier")),
    Rule(read_edge_first, ("edge",)),
    Rule(read_part_first, ("modifier", "number"), needs=("period", "weekday")),
    Rule(read_part_last, ("period", "month", "modifier"), needs=("period", "weekday")),
)
