"""Times, as the JSON of recognisers and the cells of tables spell them."""

import re
import statistics
from collections.abc import Iterable

from itn_jax.formats.parts import Part

_CLOCK = re.compile(r"\s*(?:(?:(\d{1,4}):)?(\d{1,2}):)?(-?\d{1,12}(?:[.,]\d{0,20})?)s?\s*", re.ASCII)
_TIMECODE = re.compile(r"(\d\d)[:;](\d\d)[:;](\d\d)[:;](\d\d)", re.ASCII)
_FRAMES = 30  # A second. A timecode does not say, so at 24 or 25 it is read up to 0.2 s early.
_ISO = re.compile(r"PT(?:(\d{1,4})H)?(?:(\d{1,4})M)?(?:(\d{1,12}(?:\.\d{1,20})?)S)?", re.ASCII)
_LONGEST = 1e15
# Seconds. Whisper may give a short word half a minute, but everybody takes so many milliseconds for a letter.
_SLOWEST_LETTER = 15.0


def read_time(value: object) -> float | None:
    """Reads 1.5, "1.5", "1.500s", "00:00:01,500", "PT1.5S" and {"seconds": "1", "nanos": 500000000}.

    Raises:
      ValueError: if `value` is neither a time nor empty.
    """
    if value is None or value == "" or value != value:  # WhisperX writes NaN for what it could not align.
        return None
    if isinstance(value, int | float) and abs(value) <= _LONGEST:
        return value
    if isinstance(value, str) and (clock := _CLOCK.fullmatch(value) or _ISO.fullmatch(value)):
        hours, minutes, seconds = (float(part.replace(",", ".")) for part in clock.groups("0"))
        return hours * 3600 + minutes * 60 + seconds
    if isinstance(value, str) and (code := _TIMECODE.fullmatch(value)):
        hours, minutes, seconds, frames = map(int, code.groups())
        return round(hours * 3600 + minutes * 60 + seconds + min(frames / _FRAMES, 0.99), 3)
    if isinstance(value, dict) and value.keys() <= {"seconds", "nanos"}:
        return (read_time(value.get("seconds")) or 0) + (read_time(value.get("nanos")) or 0) / 1e9
    raise ValueError(f"{value!r:.40} is not a number of seconds")


def spelled_like(time: float, like: object, *, is_whole: bool = False) -> object:
    """Returns `time` as `like` is spelled. With `is_whole`, it counts units that have no fractions."""
    time = round(time) if is_whole else round(time, 3)
    if isinstance(like, dict):
        return {"seconds": type(like.get("seconds", ""))(int(time)), "nanos": round(time % 1 * 1000) * 10**6}
    if not isinstance(like, str):
        return float(time) if isinstance(like, float) else time
    if ":" in like:
        clock = f"{time // 3600:02.0f}:{time // 60 % 60:02.0f}:{time % 60:06.3f}"
        return clock.replace(".", ",") if "," in like else clock
    return f"PT{time}S" if like.startswith("PT") else f"{time}{'s' * like.endswith('s')}"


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
