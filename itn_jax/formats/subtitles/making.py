"""Making subtitles: cutting each speaker's phrases into cues, and those into lines."""

import html
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.formats.parts import Origin
from itn_jax.formats.phrases import TimedPhrase, Turn, break_words
from itn_jax.punctuation.words import Mark, mark_of
from itn_jax.text.tokeniser import split_letters

LINE_LENGTH = 42
_LONGEST, _SHORTEST = 7.0, 1.0  # Seconds on screen.
_LETTERS_A_SECOND = 17  # That a cue is given time for, where the next one leaves room.
_FLICKER = 0.5  # Seconds. A shorter gap between cues is closed.
_LONGEST_DELAY = 2.0  # Seconds that a cue may wait for another speaker's to be read.
_MOST_PHRASES = 64

# What a reader minds. The cues of a turn are those with the least sum.
_CUE = 4.0
_BREAK_AT = {
    "sentence": 0.0,
    "comma": 2.0,
    "clause": 6.0,
    "phrase": 8.5,
    "word": 12.0,
    "name": 24.0,
    "leaning": 20.0,
}
_PAUSE_RELIEF = 8.0  # Off a break, for each second of silence at it.
_LINE_BREAK_SHARE = 0.5  # A line break matters less than a cue's end.
_UNEVEN_LINES = 3.0
_SENTENCE_INSIDE, _SENTENCE_BEGUN = 5.0, 8.0  # A cue goes past a sentence's end; and stops short of the next.
_SILENCE_INSIDE = 8.0  # For each second past the first half.
_GLIMPSE = 8.0  # A cue that is on screen for no time at all.

_INITIALS = re.compile(r"(?!I\.$)(?:[A-Z]\.)+")
_OBEYED_IN_SRT = re.compile(r"<(?=/?(?:[bius]|font)\b)|\{(?=\\)|-(?=->)|\\(?=[Nnh])", re.IGNORECASE)


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]
    origin: Origin
    longest: float  # An entity stays on screen for as long as it is said.


def make_subtitles(turns: Sequence[Turn], kind: str, line_length: int) -> Iterator[str]:
    """Yields an "srt" or a "vtt" file, a cue at a time."""
    if kind == "vtt":
        yield "WEBVTT\n\n"
    cues = sorted((cue for turn in turns for cue in _cut(turn, line_length)), key=lambda cue: cue.start)
    names = {turn.origin: turn.speaker for turn in turns}
    for number, (start, end, cue) in enumerate(_scheduled(cues), 1):
        text = "\n".join(cue.lines)
        if kind == "srt":
            # SRT has no escapes. A word joiner, which shows as nothing, keeps text from being a tag.
            text = _OBEYED_IN_SRT.sub("\\g<0>\u2060", text)
            yield f"{number}\n{_clock(start, ',')} --> {_clock(end, ',')}\n{text}\n\n"
        else:
            voice = f"<v {html.escape(name, quote=False)}>" if (name := names[cue.origin]) else ""
            yield f"{_clock(start, '.')} --> {_clock(end, '.')}\n{voice}{html.escape(text, quote=False)}\n\n"


def width(text: str) -> int:
    """Counts letters as a reader does: சார் (sir) has two."""
    return len(text) if text.isascii() else len(split_letters(text))


def _cut(turn: Turn, line_length: int) -> Iterator[_Cue]:
    phrases = [turn.phrases[0]._replace(text=turn.origin.label + turn.phrases[0].text), *turn.phrases[1:]]
    breaks = [0.0, *itertools.starmap(_break_cost, itertools.pairwise(phrases)), 0.0]  # Before each phrase.
    ends_sentence = [cost == _BREAK_AT["sentence"] for cost in breaks[1:-1]]
    ends_sentence.append(mark_of(phrases[-1].text) >= Mark.PERIOD)
    offsets = [0, *itertools.accumulate(width(phrase.text) + 1 for phrase in phrases)]
    # For each number of phrases: the least cost, where their last cue starts, and where its second line does.
    best = [(0.0, 0, 0)]
    for stop in range(1, len(phrases) + 1):
        options, inside, end = [], 0.0, phrases[stop - 1].end
        for first in range(stop - 1, max(stop - _MOST_PHRASES, 0) - 1, -1):
            lines_cost, second = _lines(offsets, breaks, first, stop, line_length)
            duration = end - phrases[first].start
            if first < stop - 1:
                if lines_cost == math.inf or duration > _LONGEST:
                    break
                inside += _SILENCE_INSIDE * max(phrases[first + 1].start - phrases[first].end - 0.5, 0)
                inside += ends_sentence[first] * (
                    _SENTENCE_INSIDE + _SENTENCE_BEGUN * (not ends_sentence[stop - 1])
                )
            room = phrases[stop].start - phrases[first].start if stop < len(phrases) else _SHORTEST
            glimpse = _GLIMPSE * max(1 - room / (1.5 * _SHORTEST), 0)
            options.append(
                (best[first][0] + _CUE + breaks[stop] + lines_cost + inside + glimpse, first, second)
            )
        best.append(min(options))
    cues, stop = [], len(phrases)
    while stop:
        _, first, second = best[stop]
        lines = [
            " ".join(p.text for p in line) for line in (phrases[first:second], phrases[second:stop]) if line
        ]
        start, end = phrases[first].start, max(phrase.end for phrase in phrases[first:stop])
        longest = max(end - start, _LONGEST) if phrases[first].entities else _LONGEST
        cues.append(_Cue(start, end, lines, turn.origin, longest))
        stop = first
    return reversed(cues)


def _lines(offsets: list[int], breaks: list[float], first: int, stop: int, length: int) -> tuple[float, int]:
    """Returns the cost of laying out the phrases `first:stop`, and the first phrase of their second line."""
    if offsets[stop] - offsets[first] - 1 <= length or stop == first + 1:
        return 0.0, stop
    options = [(math.inf, stop)]
    for second in range(first + 1, stop):
        upper, lower = offsets[second] - offsets[first] - 1, offsets[stop] - offsets[second] - 1
        if upper > length:
            break
        if lower <= length:
            options.append(
                (_LINE_BREAK_SHARE * breaks[second] + _UNEVEN_LINES * abs(upper - lower) / length, second)
            )
    return min(options)


def _break_cost(before: TimedPhrase, after: TimedPhrase) -> float:
    last, first = before.text.lower(), after.text.lower().rstrip(",.?!")
    if _INITIALS.fullmatch(before.text) and after.text[:1].isupper():
        return _BREAK_AT["name"]
    if mark := mark_of(before.text):
        return _BREAK_AT["comma" if mark == Mark.COMMA else "sentence"]
    if last in break_words("leans") or first in break_words("follows"):
        place = "leaning"
    elif before.text.istitle() and after.text.istitle():
        place = "name"
    else:
        place = next((role for role in ("clause", "phrase") if first in break_words(role)), "word")
    return max(_BREAK_AT[place] - _PAUSE_RELIEF * max(after.start - before.end, 0), _BREAK_AT["comma"] + 1)


def _scheduled(cues: list[_Cue]) -> Iterator[tuple[int, int, _Cue]]:
    """Yields when each cue shows and goes, in milliseconds. Where two speak at once, the later one waits."""
    free = 0
    for cue, following in itertools.zip_longest(cues, cues[1:]):
        start = max(round(cue.start * 1000), free)
        reading = max(sum(map(width, cue.lines)) / _LETTERS_A_SECOND, _SHORTEST)
        end = max(cue.end, min(start / 1000 + reading, max(cue.end, start / 1000) + _SHORTEST))
        if following and following.start < end + _FLICKER:
            is_other = following.origin != cue.origin or following.start < cue.start + _FLICKER
            is_overlap = following.start < cue.end and is_other
            wanted = min(end, start / 1000 + reading, following.start + _LONGEST_DELAY)
            end = (
                max(following.start, wanted)
                if is_overlap or start > cue.start * 1000 + 1
                else following.start
            )
        free = max(min(round(end * 1000), start + math.floor(cue.longest * 1000)), start + 1)
        yield start, free, cue


def _clock(milliseconds: int, point: str) -> str:
    seconds, fraction = divmod(milliseconds, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}{fraction:03}"
