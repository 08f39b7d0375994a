"""The times of a recogniser's records: reading them in seconds, and giving a merged word its own."""

from collections.abc import Sequence
from typing import Any

from itn_jax.formats.recognisers import paths
from itn_jax.formats.recognisers.descriptions import Description, seconds_per_unit
from itn_jax.formats.recognisers.paths import Found
from itn_jax.formats.times import read_time, spelled_like


def times_of(found: Found, description: Description) -> tuple[float | None, float | None]:
    """Returns the start and end of the record that `found` is in.

    Raises:
      ValueError: if either is no time.
    """
    record = found.items[-1].value
    start, end, duration = (
        _seconds(description.field(record, role)) for role in ("start", "end", "duration")
    )
    outer = next((item.value for item in found.items if paths.at(item.value, description.time_base)), None)
    base = _seconds(paths.at(outer, description.time_base))
    if len(found.items[-1].siblings) == 1:
        duration = duration or _seconds(description.field(outer, "duration"))
    if start is None and (base is not None or (description.zero_omitted and end is not None)):
        start = 0.0
    if end is None and start is not None and duration:
        end = round(start + duration, 7)
    if base and start is not None:
        return round(base + start, 7), None if end is None else round(base + end, 7)
    return start, end


def _seconds(found: Found | None) -> float | None:
    time = read_time(found.value) if found else None
    unit = seconds_per_unit(found.key) if found else 1
    return time if time is None or unit == 1 else round(time * unit, 7)


def take_times(
    record: Any, spoken: Sequence[Any], share: tuple[float, float], description: Description
) -> None:
    """Gives a copy of the first of the `spoken` records its `share` of the time of them all.

    A record may have its times more than once, in other units. Each is set in its own.
    """
    for role in "end", "duration":
        for start_path, path in zip(description.paths_of("start"), description.paths_of(role), strict=False):
            last = next((one for one in reversed(spoken) if _value(one, path) is not None), None)
            start, own = paths.at(record, start_path), paths.at(record, path)
            first = _value(record, start_path) or (0.0 if start or description.zero_omitted else None)
            if own is None or first is None or last is None:
                continue
            if role == "end" and share == (0, 1):
                own.holder[own.key] = paths.value_at(last, path)
                continue
            end = (_value(last, path) or 0) + (_value(last, start_path) or 0) * (role == "duration")
            since, until = (first + (end - first) * part for part in share)
            is_whole = end - first >= 10 and not (end % 1 or first % 1)  # Milliseconds, or ticks.
            if share[0]:
                like = start.value if start else own.value
                paths.put(record, start_path, spelled_like(since, like, is_whole=is_whole))
            new = until if role == "end" else until - since
            own.holder[own.key] = spelled_like(new, own.value, is_whole=is_whole)


def _value(record: Any, path: str) -> float | None:
    try:
        return read_time(paths.value_at(record, path))
    except ValueError:  # The key of a time in one format may hold anything in another.
        return None
