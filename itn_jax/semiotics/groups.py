"""Groups: the dates, times and temporal expressions of a line that together name one moment.

Each entity fills some slots of a moment (tomorrow: the day; 5:00: the clock). Neighbours join while no
slot is filled twice. Entities that touch join first, so that in "ten o'clock till evening four o'clock"
the evening goes with four.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.temporal import Temporal
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.matches import Match, Value
from itn_jax.semiotics.units import CATEGORIES

_MAX_WORDS_BETWEEN = 6
_SENTENCE_END = re.compile(r"[.?!;]\s|\n")
_DAY_SLOTS = frozenset(("year", "month", "week", "day"))


class _Cluster(NamedTuple):
    members: list[int]
    slots: frozenset[str]


def number_groups(text: str, matches: Sequence[Match]) -> dict[int, int]:
    """Returns the group, counted from 0, for the index of each DATETIME and TEMPORAL match."""
    clusters = [_Cluster([i], slots) for i, match in enumerate(matches) if (slots := _slots(match.value))]
    if len(clusters) > 1:
        clusters = _join(text, matches, _join(text, matches, clusters, 0), _MAX_WORDS_BETWEEN)
    return {member: group for group, cluster in enumerate(clusters) for member in cluster.members}


def _join(text: str, matches: Sequence[Match], clusters: list[_Cluster], max_words: int) -> list[_Cluster]:
    joined = clusters[:1]
    for cluster in clusters[1:]:
        last = joined[-1]
        between = text[matches[last.members[-1]].end : matches[cluster.members[0]].start]
        words = len(between.split())
        slots = last.slots | cluster.slots
        # Far apart, "yesterday" and "Friday" are two days; side by side, one explains the other.
        clashes = last.slots & cluster.slots or (words > 1 and _names_two_days(last.slots, cluster.slots))
        if words > max_words or clashes or _SENTENCE_END.search(between):
            joined.append(cluster)
        else:
            joined[-1] = _Cluster(last.members + cluster.members, slots)
    return joined


def _names_two_days(first: frozenset[str], second: frozenset[str]) -> bool:
    return ("weekday" in first and "day" in second) or ("day" in first and "weekday" in second)


def _slots(value: Value) -> frozenset[str]:
    match value:
        case Time():
            return frozenset(("clock",))
        case Date():
            return frozenset(slot for slot in ("year", "month", "day") if getattr(value, slot))
        case Temporal():
            return _temporal_slots(value)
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
    if value.edge:
        slots.add("day")
    if category == "weekday" and value.modifier:
        slots.add("week")
    return frozenset(slots)
