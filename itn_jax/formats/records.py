"""What the other fields of a manifest's record or a table's row say about its text."""

import datetime
import functools
import re
from collections.abc import Mapping, Sequence

from itn_jax.formats.chunks import Input
from itn_jax.formats.parts import Origin, Part
from itn_jax.formats.times import read_time
from itn_jax.text.doc import LONG_PAUSE

_NAMES_A_THING = re.compile(r"(?:^|[\W_])(?:id|key|name|speaker|(?:file)?(?:path|name)|file|url)$", re.I)
_NAMES_A_VOICE = re.compile(r"speaker|spk|channel|call|recording|file", re.I)
_COUNTS_ROWS = re.compile(r"(?:(?:seg|segment|utt|utterance|row|cue)[\W_]?)?id", re.I)
_FIGURE = re.compile(r"[-\d:;.,]*s?")
_TOUCHING = 0.3  # Seconds between rows. They may be turns, so it is less than between cues.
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
    start, end = _times(others)
    if source.needs_times and start is None and text.strip():
        cause = "subtitles need times, and this record has no start and end that can be read"
        raise source.error(line, f"{cause}; mend it, or give --output text")
    return Part(text, None, start, end, origin=origin)


def running_on(parts: Sequence[Part]) -> list[Part]:
    """Returns the parts of a table's rows, joined where times touch and nothing shows another speaker.

    Rows that run on have the identifiers of the first, but for the end of the last.
    """
    runs: list[list[Part]] = []
    are_words = len(parts) > 2 and all(len(part.text.split()) < 2 for part in parts)
    for part in parts:
        if runs and _touches(runs[-1][-1], part, are_words=are_words):
            runs[-1].append(part)
        else:
            runs.append([part])
    joined: list[Part] = []
    for first, *rest in runs:
        ends = {name: value for part in rest[-1:] for name, value in part.origin.identifiers if name == "end"}
        origin = first.origin._replace(identifiers=tuple((dict(first.origin.identifiers) | ends).items()))
        joined += first._replace(origin=origin), *(part._replace(joiner=" ", origin=origin) for part in rest)
    return joined


def _touches(last: Part, part: Part, *, are_words: bool) -> bool:
    if last.end_time is None or part.start_time is None or not (last.text.strip() and part.text.strip()):
        return False
    gap = part.start_time - last.end_time
    return -_TOUCHING < gap < (LONG_PAUSE if are_words else _TOUCHING) and (
        _context(last, are_words) == _context(part, are_words)
    )


def _context(part: Part, are_words: bool) -> tuple[object, ...]:
    """Returns what a row says besides its number, its times and its scores: a speaker, a role, a file.

    What a row says of one word is mostly of that word alone, such as its case.
    """
    named = [
        (name, value)
        for name, value in part.origin.identifiers
        if _NAMES_A_VOICE.search(name)
        or not (are_words or _COUNTS_ROWS.fullmatch(name) or _FIGURE.fullmatch(str(value)))
    ]
    return part.origin.speaker, part.origin.now, named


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
