"""CTM: one word a line, after its recording, channel, start and duration, and before its confidence."""

import functools
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from itn_jax.files import Line
from itn_jax.formats import windows
from itn_jax.formats.chunks import Chunk, Converted, Input
from itn_jax.formats.parts import Origin, Part
from itn_jax.formats.timed_words import Merged, merge_words

_FIELD = re.compile(r"\S+")
_NUMBER = re.compile(r"-?(?:[0-9]{1,12}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE](?:-[0-9]{1,2}|\+?0?[0-9]))?")
_START, _DURATION, _WORD, _CONFIDENCE, _SPEAKER = 2, 3, 4, 5, 7
_COMMENTS = (";;", "#")
_NOBODY = ("NA", "<NA>", "null", "unknown")


class _Row(NamedTuple):
    line: Line
    parts: tuple[Part, ...] = ()  # Its word, if it has one.


def read_ctm(source: Input) -> Iterator[Chunk]:
    return windows.chunks(source, _rows(source), _write)


def _rows(source: Input) -> Iterator[_Row]:
    joiner: str | None = " "
    for line in source.lines():
        fields = line.text.split()
        if not fields or fields[0].startswith(_COMMENTS):
            yield _Row(line._replace(text="", end="") if fields and source.redact else line)
        elif len(fields) <= _WORD:
            raise source.error(line.number, "expected a recording, a channel, a start, a duration and a word")
        elif fields[_START] == "*":  # SCTK's marks around alternative words.
            joiner = None
            yield _Row(line)
        else:
            start, duration = (
                _seconds(source, line, fields[_START]),
                _seconds(source, line, fields[_DURATION]),
            )
            confidence = float(fields[_CONFIDENCE]) if _is_rated(fields) else None
            origin = _origin(*fields[:_START], " ".join(fields[_SPEAKER:]))
            yield _Row(
                line, (Part(fields[_WORD], joiner, start, round(start + duration, 9), confidence, origin),)
            )
            joiner = " "


@functools.lru_cache(maxsize=256)
def _origin(recording: str, channel: str, speaker: str) -> Origin:
    return Origin(recording, channel, "" if speaker in _NOBODY else speaker)


def _seconds(source: Input, line: Line, field: str) -> float:
    if not _NUMBER.fullmatch(field):
        raise source.error(line.number, f"{field[:40]!r} is not a time in seconds, such as 1.25")
    return float(field)


def _is_rated(fields: list[str]) -> bool:
    return len(fields) > _CONFIDENCE and bool(_NUMBER.fullmatch(fields[_CONFIDENCE]))


def _write(rows: list[_Row], converted: Converted) -> str:
    lines = [row.line for row in rows if row.parts]
    written: dict[int, list[str]] = {line.number: [] for line in lines}
    for stretch, result in converted.pairs:
        for merged in merge_words([part.text for part in stretch.parts], stretch.split(result)):
            own = [lines[index] for index in stretch.indices[merged.first : merged.last + 1]]
            is_same = len(own) == 1 and merged.text == stretch.parts[merged.first].text
            written[own[0].number].append(own[0].text if is_same else _row(own, merged))
    between = rows[0].line.end or "\n" if rows else ""
    kept = ((line, written.get(line.number, [line.text])) for line, _ in rows)
    return "".join(line.bom + between.join(new) + line.end * bool(new) for line, new in kept)


def _row(lines: list[Line], merged: Merged) -> str:
    """Returns the first word's line, with the spacing that it had, over the time of all `lines`."""
    words = [line.text.split() for line in lines]
    fields = [*words[0][:_WORD], merged.text, *words[0][_CONFIDENCE:]]
    if len(words) > 1 or merged.share != (0, 1):
        first = Decimal(fields[_START])
        length = max(Decimal(word[_START]) + Decimal(word[_DURATION]) for word in words) - first
        start, end = ((length * Decimal(share)).quantize(length) for share in merged.share)
        fields[_START], fields[_DURATION] = f"{first + start:f}", f"{end - start:f}"
    if all(map(_is_rated, words)):
        fields[_CONFIDENCE] = min((word[_CONFIDENCE] for word in words), key=float)
    remaining = iter(fields)
    return _FIELD.sub(lambda _: next(remaining), lines[0].text)
