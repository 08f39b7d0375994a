"""Time expressions without a number: this month end is "end of this month". They are never rewritten."""

from typing import NamedTuple

from itn_jax.semiotics.grammar.dates import read_date
from itn_jax.semiotics.grammar.sequence import Reading, Sequence
from itn_jax.semiotics.units import DAYS, PERIODS

_NAMED = ("period", "month", "weekday", "daypart")


class _Period(NamedTuple):
    modifier: str
    name: str
    stop: int


def read_temporal(line: Sequence, i: int) -> Reading | None:
    if line.units[i] in DAYS:
        return line.reading(i, i + 1, "TEMPORAL", line.units[i].replace("-", " "))
    edge = ""
    if line.categories[i] == "edge":  # English puts the edge first: end of the month.
        edge = line.units[i] if line.morphs[i].english else ""
        period = _read_period(line, line.skip(line.skip(i + 1, "of"), "the")) if edge else None
    else:
        period = _read_period(line, i)
    if period is None:
        return None
    modifier, name, stop = period
    after = line.skip(stop, "+genitive")
    if not edge and line.categories[after] == "edge" and _closes_period(line, after):
        edge, stop = line.units[after], after + 1
    if (edge, name) == ("end", "week") and line.categories[i] != "edge":
        edge, name = "", "weekend"
    if name in PERIODS and not (edge or modifier):
        return None
    return line.reading(i, stop, "TEMPORAL", " ".join(filter(None, (edge and f"{edge} of", modifier, name))))


def _read_period(line: Sequence, i: int) -> _Period | None:
    modifier = line.units[i] if line.categories[i] == "modifier" else ""
    i += bool(modifier)
    name = line.units[i]
    if line.categories[i] not in _NAMED or name == "tamil-month":
        return None
    if line.categories[i] == "month" and read_date(line, i):
        return None
    if not modifier and name in PERIODS and line.categories[i - 1] == "number" and line.units[i - 1] != "a":
        return None  # ரெண்டு மாச முடிவுல is "after two months".
    noun = {"month": "month", "weekday": "weekday"}.get(line.categories[i], "")
    stop = line.skip(i + 1, noun)
    if not modifier and line.units[stop] == "each":
        return _Period("every", name, stop + 1)
    return _Period(modifier, name, stop)


def _closes_period(line: Sequence, i: int) -> bool:
    """Whether the edge at `i` ends the phrase. In மாச கடைசி திங்கள் it means "last": the last Monday."""
    return line.categories[i + 1] not in ("weekday", "number") and line.units[i + 1] not in ("week", "of")
