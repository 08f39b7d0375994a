"""CTM: one word a line, after its recording, channel, start and duration, and before its confidence."""

import functools
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from itn_jax.files import Line
from itn_jax.formats.parts import Chunk, Input, Part, is_pause
from itn_jax.formats.timed_words import Merged, merge_words

_FIELD = re.compile(r"\S+")
_NUMBER = re.compile(r"-?(?:[0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_START, _DURATION, _WORD, _CONFIDENCE, _SPEAKER = 2, 3, 4, 5, 7


class _Word(NamedTuple):
    line: Line
    fields: list[str]
    start: Decimal
    end: Decimal


def read_ctm(source: Input) -> Iterator[Chunk]:
    lines = source.lines()
    words: list[_Word] = []
    parts: list[Part] = []
    voice = None
    for line in lines:
        fields = line.text.split()
        if not fields or fields[0].startswith((";;", "#")):
            continue
        if len(fields) <= _WORD:
            raise source.error(line.number, "expected a recording, a channel, a start, a duration and a word")
        if fields[_START] == "*":  # SCTK's marks around alternative words.
            voice = None
            continue
        start, duration = (_seconds(source, line, fields[index]) for index in (_START, _DURATION))
        speaker = (*fields[:_START], *fields[_SPEAKER:])
        runs_on = speaker == voice and not is_pause(parts[-1].end_time, float(start))
        words.append(_Word(line, fields, start, start + duration))
        rated = [float(field) for field in fields[_CONFIDENCE:][:1] if _NUMBER.fullmatch(field)]
        parts.append(
            Part(fields[_WORD], " " if runs_on else None, float(start), float(start + duration), *rated)
        )
        voice = speaker
    yield Chunk(parts, functools.partial(_write, lines, words))


def _seconds(source: Input, line: Line, field: str) -> Decimal:
    if not _NUMBER.fullmatch(field):
        raise source.error(line.number, f"{field!r} is not a time in seconds, such as 1.25")
    return Decimal(field)


def _write(lines: list[Line], words: list[_Word], texts: list[str]) -> str:
    rows: dict[int, list[str]] = {word.line.number: [] for word in words}
    for merged in merge_words([word.fields[_WORD] for word in words], texts):
        rows[words[merged.first].line.number].append(_row(words[merged.first : merged.last + 1], merged))
    between = lines[0].end or "\n" if lines else ""
    kept = ((line, rows.get(line.number, [line.text])) for line in lines)
    return "".join(line.bom + between.join(new) + line.end for line, new in kept if new)


def _row(words: list[_Word], merged: Merged) -> str:
    """Returns the first word's line, with the spacing that it had, over the time of all `words`."""
    first = words[0]
    fields = [*first.fields[:_WORD], merged.text, *first.fields[_CONFIDENCE:]]
    length = words[-1].end - first.start
    if len(words) > 1 or merged.share != (0, 1):
        start, end = ((length * Decimal(share)).quantize(length) for share in merged.share)
        fields[_START], fields[_DURATION] = f"{first.start + start:f}", f"{end - start:f}"
    confidences = [c for word in words for c in word.fields[_CONFIDENCE:][:1] if _NUMBER.fullmatch(c)]
    if len(confidences) == len(words):
        fields[_CONFIDENCE] = min(confidences, key=float)
    remaining = iter(fields)
    return _FIELD.sub(lambda _: next(remaining), first.line.text)
