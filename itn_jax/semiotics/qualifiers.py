"""The words beside a group that are no entity, and yet change which moment it names.

"The first week of March" is not all of March, and "Good Friday" is not the coming one. What can be worked out
narrows the group. What cannot leaves it with no value, as none is better than a wrong one.
"""

from collections.abc import Iterator, Sequence

from itn_jax.semiotics.classes.temporal import Now, Temporal
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.resolving import Said, Week, dates_of
from itn_jax.text.spans import Span, Value
from itn_jax.text.units import WEEKDAYS, Unit

_PLACES: dict[tuple[Unit, ...], int] = {
    ("first",): 1, ("1", "th"): 1, ("2", "th"): 2, ("3", "th"): 3, ("4", "th"): 4,
    ("last",): -1, ("end",): -1,
}  # fmt: skip


def said_by(line: ItemLine, group: Sequence[Span]) -> Said | None:
    """Returns the values of a group with its qualifiers, or None if one of those is not understood."""
    values: list[Value | Week] = [span.value for span in group]
    own = {i for span in group for i in range(line.at(span.start), line.stop(span.end))}
    for span in group:
        if not dates_of([span.value]):
            continue
        start, stop = line.at(span.start), line.stop(span.end)
        if place := _week_before(line, start) or _week_after(line, span):
            values.append(Week(place))
        elif _is_part(line, start, own) or _is_another_day(line, span, start, stop, own):
            return None
    return values


def read_now(line: ItemLine) -> Iterator[Span]:
    """Yields each "now" that names a moment. Most only join two thoughts: "now, what was the date"."""
    for i in range(line.end):
        is_last = not any(item.is_word for item in line.items[i + 1 : i + 2])
        opens = line.has_unit(i - 1, "from") or line.has_unit(i - 1, "between")
        closes = line.has(i - 1, "until") and not line.meaning(i - 1, "until")
        is_end = closes or (opens and line.has(i + 1, "until"))
        is_meant = line.meaning(i, "now") == "moment" or is_end or (is_last and not line.has(i - 1, "beyond"))
        if line.has(i, "now") and is_meant and not line.span_on(i):
            yield Span(*line.extent(i, i + 1), Now())


def _units(line: ItemLine, i: int) -> tuple[Unit, ...]:
    return tuple(unit for morph in line.morphs_on(i) for unit in morph.units if not unit.startswith("+"))


def _week_before(line: ItemLine, start: int) -> int:
    """Reads "the first week of", before item `start`."""
    word = start - 1 - line.has_unit(start - 1, "the")
    if _units(line, word) not in (("of",), ("in",)) or _units(line, word - 1) != ("week",):
        return 0
    return -1 if line.has(word - 2, "final") else _PLACES.get(_units(line, word - 2), 0)


def _week_after(line: ItemLine, span: Span) -> int:
    """Reads the முதல் வாரம் (first week) of மார்ச் முதல் வாரம்."""
    stop = line.stop(span.end)
    return _PLACES.get(_units(line, stop), 0) if _units(line, stop + 1) == ("week",) else 0


def _is_part(line: ItemLine, start: int, own: set[int]) -> bool:
    """Whether only a part of it is meant, or the days around it: the summer of 2019, the week of May 5."""
    word = start - 1 - line.has_unit(start - 1, "the")
    noun = word - line.has_unit(word, "of")
    is_quarter = line.has_unit(noun - 1, "letter") and line.span_on(noun) is not None
    return noun not in own and (
        is_quarter or (line.has(noun, "part") and (noun < word or not line.is_counted(noun)))
    )


def _is_another_day(line: ItemLine, span: Span, start: int, stop: int, own: set[int]) -> bool:
    """Whether a weekday is some other than the nearest: Easter Monday, the Monday after the wedding."""
    value = span.value
    if not isinstance(value, Temporal) or value.name not in WEEKDAYS:
        return False
    is_relative = line.has(start - 1, "determiner") and line.has(stop, "beyond", "short-of")
    is_weeks_on = line.has_unit(stop, "week") and stop not in own  # Friday week.
    is_named = line.has(start - 1, "other-day")
    return is_named or is_weeks_on or (is_relative and not line.has_unit(stop, "from"))
