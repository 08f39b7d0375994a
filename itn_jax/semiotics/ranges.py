"""Resolves the two ends of a range, each of which takes from the other what it leaves unsaid.

from the fifth to the ninth of may        the 5th that is nearest before May 9
tomorrow from five to six p m             the five that is nearest before 6 p.m., and both tomorrow
"""

import datetime as dt

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.temporal import Now, Temporal
from itn_jax.semiotics.compounds.duration import Duration
from itn_jax.semiotics.resolving import Reference, Said, dates_of, resolve, times_of
from itn_jax.text.units import MONTHS, WEEKDAYS

_DAY = 24 * 60  # Minutes.
_NO_DAY, _BARE_DAY, _HAS_MONTH, _ANCHORED = range(4)  # How much an end says of its date.


def resolve_range(first: Said, second: Said, reference: Reference, *, is_list: bool) -> list[str | None]:
    """`is_list` holds of "Friday or Saturday", whose second day need not come after its first."""
    ends, minutes = [first, second], _times(first, second)
    ranks = [_rank(first), _rank(second)]
    leads = int(ranks[1] > ranks[0] or (ranks[1] == ranks[0] and reference.prefer == "past"))
    follows = 1 - leads
    resolved = [resolve(end, reference, at) for end, at in zip(ends, minutes, strict=True)]
    if ranks[follows] == _ANCHORED or ranks[leads] == _NO_DAY:
        return resolved
    if ranks[follows] == _NO_DAY:
        resolved[follows] = _on_the_same_day(ends[follows], resolved[leads], minutes, follows, reference)
    elif not is_list or ranks[1] > ranks[0]:
        lead = resolved[leads]
        nearest = lead and Reference(_start(lead, reference), "future" if follows else "past")
        resolved[follows] = resolve(ends[follows], nearest, minutes[follows]) if nearest else None
    return resolved


def _rank(values: Said) -> int:
    ranks = [_ANCHORED for value in values if isinstance(value, Duration | Now)]
    for value in dates_of(values):
        if isinstance(value, Date):
            ranks.append(_ANCHORED if value.year else _HAS_MONTH if value.month else _BARE_DAY)
        elif isinstance(value, Temporal) and not value.modifier and value.name in (*MONTHS, *WEEKDAYS):
            ranks.append(_HAS_MONTH if value.name in MONTHS else _BARE_DAY)
        elif isinstance(value, Temporal):
            ranks.append(_ANCHORED)
    return max(ranks, default=_NO_DAY)


def _times(first: Said, second: Said) -> list[int | None]:
    """Where one end's half of the day is known, the other's is the one that makes the range shortest."""
    starts, stops = times_of(first), times_of(second)
    is_one_day = _NO_DAY in (_rank(first), _rank(second))
    if not (starts and stops and is_one_day) or len(starts) == len(stops) == 2:
        return [None, None]
    pairs = [(start, stop) for start in starts for stop in stops]
    return list(min(pairs, key=lambda pair: (pair[1] - pair[0] - 1) % _DAY))


def _on_the_same_day(
    end: Said, other: str | None, minutes: list[int | None], place: int, reference: Reference
) -> str | None:
    """Resolves an end that has no day of its own. A range from ten at night runs into the next day."""
    start, stop = minutes
    if start is None or stop is None or not other or "T" not in other:
        return resolve(end, reference, minutes[place])
    length = dt.timedelta(minutes=(stop - start) % _DAY)
    return (dt.datetime.fromisoformat(other) + (length if place else -length)).isoformat(timespec="minutes")


def _start(resolved: str, reference: Reference) -> dt.datetime:
    return dt.datetime.fromisoformat(resolved.partition("/")[0]).replace(tzinfo=reference.now.tzinfo)
