"""What the other fields of a manifest's record or a table's row say about its text."""

import datetime
import functools
import re
from collections.abc import Mapping

from itn_jax.formats.chunks import Input
from itn_jax.formats.parts import Origin, Part
from itn_jax.formats.times import read_time

_NAMES_A_THING = re.compile(r"(?:^|[\W_])(?:id|key|name|speaker|(?:file)?(?:path|name)|file|url)$", re.I)
_REPORTED = ("text", "written", "entities")


def record_part(source: Input, line: int, text: str, others: Mapping[str, object]) -> Part:
    """Returns the part of a record's `text`, given its `others` fields."""
    identifiers = tuple((name, value) for name, value in others.items() if _identifies(name, value))
    recording, speaker = (others.get(name) for name in ("audio_filepath", "speaker"))
    origin = Origin(
        recording=str(recording or ""),
        speaker="" if speaker is None else str(speaker).strip(),
        identifiers=identifiers,
        now=_now(source, line, others),
    )
    return Part(text, None, *_times(others), origin=origin)


def _identifies(name: str, value: object) -> bool:
    """All but prose and lists goes with a record into a report, since any of it may be what names it."""
    if name in _REPORTED or not isinstance(value, str | int | float) or value != value:
        return False
    return not (isinstance(value, str) and " " in value.strip()) or _names_a_thing(name)


@functools.lru_cache(maxsize=256)
def _names_a_thing(name: str) -> bool:
    return bool(_NAMES_A_THING.search(name))


def _times(fields: Mapping[str, object]) -> tuple[float | None, float | None]:
    """Fields of these names may well hold something else, such as dates. Then the record has no times."""
    try:
        start, end, offset = (read_time(fields.get(name)) for name in ("start", "end", "offset"))
        if start is None and offset is not None and (duration := read_time(fields.get("duration"))):
            return offset, offset + duration
    except ValueError:
        return None, None
    return (None, None) if start is None else (start, end)


def _now(source: Input, line: int, fields: Mapping[str, object]) -> datetime.datetime | None:
    if source.now_field is None:
        return None
    if source.now_field not in fields:
        names = ", ".join(map(repr, fields)) or "the others"
        raise source.error(line, f"no field {source.now_field!r}; name one of {names} with --now-field")
    value = fields[source.now_field]
    try:
        return datetime.datetime.fromisoformat(str(value).strip())
    except ValueError:
        cause = (
            f"{source.now_field!r} is {value!r:.60}, which is not an ISO 8601 time such as 2026-03-04T10:00"
        )
        raise source.error(line, cause) from None
