"""SRT and WebVTT. Numbers, times, identifiers, notes, styles and tags are copied; only cue text changes."""

import functools
import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from itn_jax.files import Line
from itn_jax.formats.parts import Chunk, Input, Part, is_pause

_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?:\s.*)?")
_BROKEN_TIMING = re.compile(r"\s*\d+:\d+[\d:.,]*\s*[-–—=]+>|\s*[\w:.,]*\d[\w:.,]*\s*-->")
_MARKUP = re.compile(r"</?[A-Za-z0-9][^<>]*+>|\{\\[^{}]*+\}|&#?\w{1,10};")
_VOICE = re.compile(r"<v[ .]([^<>]*)>")
# A dash, >> or a name and colon at the start of a line is a new speaker.
_TURN = re.compile(r"\s*(?:[-–—]\s*|(?:>>|&gt;&gt;)\s*|[A-Z][A-Z0-9 ._]{0,30}:\s+|\[[^\[\]]{1,30}\]:\s+)")
_OPENING_TAGS = re.compile(r"(?:<[^<>]*+>|\{\\[^{}]*+\})*+")
_NO_CUE = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")


class _Cue(NamedTuple):
    start_time: float
    end_time: float
    lines: list[Line]


class _Place(NamedTuple):
    line: int
    start: int
    end: int


def read_srt(source: Input) -> Iterator[Chunk]:
    lines = source.lines()
    yield _chunk(lines, _cues(source, lines, is_srt=True))


def read_vtt(source: Input) -> Iterator[Chunk]:
    lines = source.lines()
    first = next((line for line in lines if line.text.strip()), None)
    if first and not first.text.lstrip().startswith("WEBVTT"):
        raise source.error(first.number, "a WebVTT file starts with WEBVTT; for SRT, give --format srt")
    yield _chunk(lines, _cues(source, lines, is_srt=False))


def _cues(source: Input, lines: list[Line], *, is_srt: bool) -> list[_Cue]:
    cues: list[_Cue] = []
    block = "none" if is_srt else "other"  # What the lines since the last empty one are.
    for index, line in enumerate(lines):
        text = line.text
        following = next((later.text for later in lines[index + 1 : index + 3] if later.text.strip()), "")
        if timing := _TIMING.fullmatch(text):
            cues.append(_Cue(_seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:]), []))
            block = "cue"
        elif _BROKEN_TIMING.match(text):
            raise source.error(
                line.number, f"expected times such as 00:01:02,500 --> 00:01:04,000, not {text!r}"
            )
        elif not (text.strip() if is_srt else text):  # In WebVTT a line of spaces is still cue text.
            block = "none"
        elif not text.strip() or (text.strip().isdigit() and "-->" in following):
            continue
        elif block == "cue" or (is_srt and cues and not text.strip().isdigit()):
            cues[-1].lines.append(line)  # SRT players show text after a stray empty line too.
        elif block == "none" and (_NO_CUE.match(text) or "-->" in following):
            block = "other"
        elif block == "none" and not _BROKEN_TIMING.match(following):
            raise source.error(line.number, "this belongs to no cue; a cue's times must come before its text")
    return cues


def _seconds(hours: str | None, minutes: str, seconds: str, decimals: str | None) -> float:
    return float(f"{(int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)}.{decimals or 0}")


def _chunk(lines: list[Line], cues: list[_Cue]) -> Chunk:
    parts: list[Part] = []
    places: list[_Place] = []
    voice, shown, end_time = "", set[str](), None
    joiner: str | None = None
    for cue in cues:
        if is_pause(end_time, cue.start_time):
            joiner = None
        plain = [" ".join(_MARKUP.sub("", line.text).split()) for line in cue.lines]
        for line, words in zip(cue.lines, plain, strict=True):
            tags = _OPENING_TAGS.match(line.text)
            turn = _TURN.match(line.text, tags.end() if tags else 0)
            # Rolling captions show each line twice; the echo is not more speech.
            is_echo = len(plain) > 1 and words in shown and words == plain[0]
            if turn or is_echo:
                joiner = None
            position = 0
            for markup in (*_MARKUP.finditer(line.text), None):
                start = max(position, turn.end() if turn else 0)
                end = markup.start() if markup else len(line.text.rstrip())
                if start < end:
                    parts.append(Part(line.text[start:end], joiner, cue.start_time, cue.end_time))
                    places.append(_Place(line.number, start, end))
                    joiner = ""
                if markup is None:
                    break
                position = markup.end()
                if (name := _VOICE.fullmatch(markup[0])) and name[1] != voice:
                    voice, joiner = name[1], None
                elif markup[0].startswith("&") and joiner is not None:
                    joiner += html.unescape(markup[0])
            joiner = None if joiner is None or is_echo else joiner or " "
        shown, end_time = set(plain), cue.end_time
    return Chunk(parts, functools.partial(_write, lines, places))


def _write(lines: list[Line], places: list[_Place], texts: list[str]) -> str:
    changed: dict[int, list[tuple[_Place, str]]] = {}
    for place, text in zip(places, texts, strict=True):
        changed.setdefault(place.line, []).append((place, text))
    rows = []
    for line in lines:
        pieces: list[str] = []
        position = 0
        for place, text in changed.get(line.number, ()):
            pieces += line.text[position : place.start], text
            position = place.end
        row = "".join(pieces) + line.text[position:]
        if row.strip() or not line.text.strip():  # A line that lost all its words would end its cue early.
            rows.append(line.bom + row + line.end)
    return "".join(rows)
