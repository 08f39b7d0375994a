"""Times, as the JSON of recognisers and the cells of tables spell them."""

import re
import statistics
from collections.abc import Iterable

from itn_jax.formats.parts import Part

_CLOCK = re.compile(r"\s*(?:(?:(\d{1,4}):)?(\d{1,2}):)?(-?\d{1,12}(?:[.,]\d{0,20})?)s?\s*", re.ASCII)
_LONGEST = 1e12
_SLOWEST_LETTER = 4.0  # Seconds. Nobody speaks so slowly, but everybody takes so many milliseconds.


def read_time(value: object) -> float | None:
    """Reads 1.5, "1.5", "1.500s", "00:00:01,500" and {"seconds": "1", "nanos": 500000000}.

    Raises:
      ValueError: if `value` is neither a time nor empty.
    """
    if value is None or value == "" or value != value:  # WhisperX writes NaN for what it could not align.
        return None
    if isinstance(value, int | float) and abs(value) <= _LONGEST:
        return value
    if isinstance(value, str) and (clock := _CLOCK.fullmatch(value)):
        return int(clock[1] or 0) * 3600 + int(clock[2] or 0) * 60 + float(clock[3].replace(",", "."))
    if isinstance(value, dict) and value.keys() <= {"seconds", "nanos"}:
        return (read_time(value.get("seconds")) or 0) + (read_time(value.get("nanos")) or 0) / 1e9
    raise ValueError(f"{value!r:.40} is not a number of seconds")


def time_between(start: object, end: object, share: float) -> object:
    """Returns the time `share` of the way from `start` to `end`, spelled as they are."""
    first, last = read_time(start), read_time(end)
    if first is None or last is None or share in (0, 1):
        return end if share == 1 else start
    time = round(first + (last - first) * share, 3)
    if isinstance(start, dict):
        return {"seconds": type(start.get("seconds", ""))(int(time)), "nanos": round(time % 1 * 1000) * 10**6}
    if isinstance(start, str):
        return f"{time}s" if start.endswith("s") else str(time)
    is_whole = isinstance(start, int) and isinstance(end, int) and last - first >= 10  # Milliseconds.
    return round(time) if is_whole else time


def are_milliseconds(parts: Iterable[Part]) -> bool:
    """Whether the times of `parts` are too far apart to be seconds."""
    rates = [
        (part.end_time - part.start_time) / len(part.text)
        for part in parts
        if part.text and part.start_time is not None and part.end_time is not None
    ]
    return bool(rates) and statistics.median(rates) > _SLOWEST_LETTER


def from_milliseconds(part: Part) -> Part:
    start, end = (None if time is None else time / 1000 for time in (part.start_time, part.end_time))
    return part._replace(start_time=start, end_time=end)
