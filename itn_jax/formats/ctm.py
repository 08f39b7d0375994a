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
from itn_jax.text.write import TimedWord, timed_words

_FIELD = re.compile(r"\S+")
_NUMBER = re.compile(r"-?(?:[0-9]{1,12}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE](?:-[0-9]{1,2}|\+?0?[0-9]))?")
_START, _DURATION, _WORD, _CONFIDENCE, _TYPE, _SPEAKER = range(2, 8)
_COMMENTS = (";;", "#")
_NOBODY = ("NA", "<NA>", "null", "unknown")
_SOUND = "non-lex"  # A type in the seventh field. Words of the other types were said, scored or not.
# Silence, a sound, an empty alternative. What stands for a word that was not made out is not among them.
_SYMBOL = re.compile(
    r"(?![<\[](?:unk|oov|spoken|inaudible|unintelligible))(?:<[^<>]*>|\[[^\[\]]*\])|!sil|\+\+\w+\+\+|@", re.I
)
_PRONUNCIATION = re.compile(r"(?<=\w)\(\d{1,2}\)$")  # Sphinx writes "works(2)" for the second.


class _Row(NamedTuple):
    line: Line
    parts: tuple[Part, ...] = ()  # Its word, if it has one.
    is_silence: bool = False


def read_ctm(source: Input) -> Iterator[Chunk]:
    return windows.chunks(source, _rows(source), _write)


def _rows(source: Input) -> Iterator[_Row]:
    """Of SCTK's alternative words a reader is shown the first. To be written back, each stands alone."""
    joiner: str | None = " "
    is_second_choice = False
    for line in source.lines():
        fields = line.text.split()
        if not fields or fields[0].startswith(_COMMENTS):
            yield _Row(line)
        elif len(fields) <= _WORD:
            raise source.error(line.number, "expected a recording, a channel, a start, a duration and a word")
        elif fields[_START] == "*":
            is_second_choice = bool(source.output) and fields[_WORD].upper() == "<ALT>"
            joiner = joiner if source.output else None
            yield _Row(line)
        else:
            part = _part(source, line, fields)._replace(joiner=joiner)
            is_sound = "".join(fields[_TYPE : _TYPE + 1]).lower() == _SOUND
            if is_second_choice or is_sound or _SYMBOL.fullmatch(part.text):
                yield _Row(line, is_silence=part.text.lower() in ("<eps>", "<sil>", "!sil"))
            else:
                yield _Row(line, (part,))
                joiner = " "


def _part(source: Input, line: Line, fields: list[str]) -> Part:
    start, duration = (_seconds(source, line, fields[place]) for place in (_START, _DURATION))
    confidence = float(fields[_CONFIDENCE]) if _is_rated(fields) else None
    origin = _origin(*fields[:_START], " ".join(fields[_SPEAKER:]))
    text = _PRONUNCIATION.sub("", fields[_WORD]) if fields[_WORD].endswith(")") else fields[_WORD]
    return Part(text, " ", start, round(start + duration, 9), confidence, origin)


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
    silences = {row.line.number: row.line.text.split()[:_START] for row in rows if row.is_silence}
    for stretch in converted.stretches:
        for merged in timed_words(stretch.doc):
            own = [lines[index] for index in stretch.indices[merged.first : merged.last + 1]]
            is_same = len(own) == 1 and merged.text == stretch.parts[merged.first].text
            written[own[0].number].append(own[0].text if is_same else _row(own, merged))
            inside = range(own[0].number, own[-1].number)  # A silence there is now part of the word.
            written |= {n: [] for n in inside if silences.get(n) == list(stretch.origin.track)}
    between = rows[0].line.end or "\n" if rows else ""
    kept = ((line, written.get(line.number, [line.text])) for line, *_ in rows)
    return "".join(line.bom + between.join(new) + line.end * bool(new) for line, new in kept)


def _row(lines: list[Line], merged: TimedWord) -> str:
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
