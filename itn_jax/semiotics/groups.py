"""Groups: the dates, times, temporal expressions and offsets of a line that together name one moment.

Each entity fills some slots of a moment (tomorrow: the day; 5:00: the clock). Neighbours join while no
slot is filled twice, and the words between them do not show two events. Entities that touch join first, so
that in "ten o'clock till evening four o'clock" the evening goes with four.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.temporal import Now, Temporal
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.compounds.duration import Duration
from itn_jax.semiotics.compounds.line import items_of
from itn_jax.semiotics.compounds.roles import VERBS, Glossary, Role
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span, Value
from itn_jax.text.tokeniser import SENTENCE_ENDS
from itn_jax.text.units import CATEGORIES, DAYS

_MAX_WORDS_BETWEEN = 6
_CLAUSE_LENGTH = 40  # Characters before an entity, in which the verb of its clause is looked for.
_SENTENCE_END = re.compile(rf"[{SENTENCE_ENDS};]\s|\n")
_DAY_SLOTS = frozenset(("year", "month", "week", "day"))
_TIME_SLOTS = frozenset(("clock", "daypart"))


class _Group(NamedTuple):
    members: list[Span]
    slots: frozenset[str]


class Clauses(NamedTuple):
    """What tells where one clause of a line ends."""

    glossary: Glossary
    verb_last: bool

    def roles(self, text: str) -> set[Role]:
        return {role for item in items_of(Doc(text).forms, self.glossary) for role in item.roles}


def find_groups(text: str, spans: Sequence[Span], clauses: Clauses) -> list[list[Span]]:
    groups = [_Group([span], slots) for span in spans if (slots := _slots(span.value))]
    if len(groups) > 1:
        groups = _with_origins(groups)
        for most_words in 0, _MAX_WORDS_BETWEEN:
            groups = _join(text, groups, most_words, clauses)
    return [group.members for group in groups]


def names_moment(value: Value) -> bool:
    return bool(_slots(value))


def _with_origins(groups: list[_Group]) -> list[_Group]:
    """Joins "a week from" to the "tomorrow" that it counts from. Between them they name a day."""
    joined = groups[:1]
    for group in groups[1:]:
        if _origin(joined[-1].members[-1]) == "next" or _origin(group.members[0]) == "previous":
            last = joined.pop()
            dated = last if _origin(group.members[0]) == "previous" else group
            clock = (last.slots | group.slots) & {"clock"}
            group = _Group(last.members + group.members, dated.slots | clock)
        joined.append(group)
    return joined


def _origin(span: Span) -> str | None:
    return span.value.offset.origin if isinstance(span.value, Duration) and span.value.offset else None


def _join(text: str, groups: list[_Group], most_words: int, clauses: Clauses) -> list[_Group]:
    joined = groups[:1]
    for group in groups[1:]:
        last = joined[-1]
        between = text[last.members[-1].end : group.members[0].start]
        words = len(between.split())
        # Far apart, "yesterday" and "Friday" are two days; side by side, one explains the other.
        clashes = last.slots & group.slots or (words > 1 and _names_two_days(last.slots, group.slots))
        is_apart = words > most_words or clashes or _SENTENCE_END.search(between)
        is_range = (
            0 < words <= 2 and _are_alike(last.slots, group.slots) and "until" in clauses.roles(between)
        )
        if is_apart or is_range or (words and _are_two_events(text, last, group, clauses)):
            joined.append(group)
        else:
            joined[-1] = _Group(last.members + group.members, last.slots | group.slots)
    return joined


def _are_alike(first: frozenset[str], second: frozenset[str]) -> bool:
    """Whether both name a day, or both a time of day, so that they could be the ends of a range."""
    return any(first & kind and second & kind for kind in (_DAY_SLOTS | {"weekday"}, _TIME_SLOTS))


def _names_two_days(first: frozenset[str], second: frozenset[str]) -> bool:
    return ("weekday" in first and "day" in second) or ("day" in first and "weekday" in second)


def _are_two_events(text: str, first: _Group, second: _Group, clauses: Clauses) -> bool:
    """Tells "I missed last month, I will pay on the tenth" from "next month I will pay on the tenth"."""
    between = clauses.roles(text[first.members[-1].end : second.members[0].start])
    tense = min(map(_tense, first.members), key=lambda tense: (tense == 0, tense))
    if "clause" in between or (tense < 0 and "will" in between):
        return True
    if VERBS.isdisjoint(between) or (tense >= 0 and second.slots <= _TIME_SLOTS and "past" not in between):
        return False
    start = first.members[0].start
    before = _SENTENCE_END.split(text[max(start - _CLAUSE_LENGTH, 0) : start])[-1]
    return clauses.verb_last or (tense <= 0 and not VERBS.isdisjoint(clauses.roles(before)))


def _tense(span: Span) -> int:
    """Returns -1 for what is past, 1 for what is to come, and 0 for the rest."""
    match span.value:
        case Temporal(name=name, modifier=modifier):
            return max(min(DAYS.get(name, ("next" in modifier) - ("last" in modifier)), 1), -1)
        case Duration(offset=offset) if offset:
            return offset.direction
    return 0


def _slots(value: Value) -> frozenset[str]:
    match value:
        case Time():
            return frozenset(("clock",))
        case Date():
            return frozenset(slot for slot in ("year", "month", "day") if getattr(value, slot))
        case Temporal():
            return _temporal_slots(value)
        case Now():
            return _DAY_SLOTS | _TIME_SLOTS | {"weekday"}
        case Duration() if value.offset:
            return _DAY_SLOTS | {"weekday"} | (_TIME_SLOTS if value.has_clock else frozenset())
    return frozenset()


def _temporal_slots(value: Temporal) -> frozenset[str]:
    category = CATEGORIES[value.name].name
    if category == "day" or value.name == "day":
        return _DAY_SLOTS
    if category == "daypart":
        return _DAY_SLOTS | {"daypart"} if value.modifier in ("this", "last") else frozenset(("daypart",))
    slots: set[str] = {"week", "month"} if value.name in ("week", "weekend") else {category}
    if value.name in ("month", "year"):
        slots = {value.name}
    if value.edge or value.place:
        slots.add("day")
    if value.place or (category == "weekday" and value.modifier):
        slots.add("week")
    return frozenset(slots)
