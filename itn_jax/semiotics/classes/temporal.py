"""TEMPORAL: a time expression without a number. "this month end" is "end of this month". Its words stay."""

import dataclasses
import random
from collections.abc import Iterator
from typing import ClassVar, Self, cast

from itn_jax.semiotics.chart import Chart, Rule
from itn_jax.semiotics.readings import Offer, cues
from itn_jax.semiotics.units import DAYPARTS, DAYS, EDGES, MODIFIERS, MONTHS, PERIODS, WEEKDAYS, Unit
from itn_jax.text.entities import Kind

_NAMES: tuple[Unit, ...] = (*PERIODS, "weekend", *MONTHS, *WEEKDAYS, *DAYPARTS)


@dataclasses.dataclass(frozen=True, slots=True)
class Temporal:
    name: Unit  # A day such as tomorrow, a period, a month, a weekday or a part of the day.
    modifier: str = ""
    edge: str = ""
    kind: ClassVar[Kind] = "TEMPORAL"

    def __str__(self) -> str:
        words = self.edge and f"{self.edge} of", self.modifier, self.name.replace("-", " ")
        return " ".join(filter(None, words))

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if (day := cast(Unit, text.replace(" ", "-"))) in DAYS:
            return cls(day)
        edge, _, rest = text.rpartition(" of ")
        modifier, _, name = rest.rpartition(" ")
        is_gloss = name in _NAMES and modifier in ("", *MODIFIERS) and edge in ("", *EDGES)
        return cls(cast(Unit, name), modifier, edge) if is_gloss else None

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
        if value.modifier or value.name not in PERIODS:
            yield _offer(chart, i, stop, value)


def read_edge_first(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "end of the month"."""
    if chart.habits(i).prepositions:
        for value, stop in _periods(chart, chart.skip(chart.skip(i + 1, "of"), "the")):
            yield _offer(chart, i, stop, _with_edge(value, chart.units[i]), has_edge=True)


def _periods(chart: Chart, i: int) -> Iterator[tuple[Temporal, int]]:
    modifier = chart.units[i] if chart.is_a(i, "modifier") else ""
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
    yield Temporal(chart.units[i], modifier), stop


def _with_edge(value: Temporal, edge: str) -> Temporal:
    return Temporal(value.name, value.modifier, edge)


def _closes_period(chart: Chart, i: int) -> bool:
    """Whether the edge at `i` ends the phrase. In மாச கடைசி திங்கள் it means "last": the last Monday."""
    return not chart.is_a(i + 1, "weekday", "number") and not chart.has(i + 1, "week", "of")


def _offer(chart: Chart, i: int, stop: int, value: Temporal, *, has_edge: bool = False) -> Offer:
    # ரெண்டு மாச முடிவுல is "after two months".
    is_counted = chart.units[i] in PERIODS and chart.is_a(i - 1, "number") and not chart.has(i - 1, "a")
    evidence = cues(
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
)
