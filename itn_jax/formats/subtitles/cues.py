"""Reading the cues of an SRT or WebVTT file as a player does. All else in it is kept as lines."""

import dataclasses
import html
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from itn_jax.files import Line
from itn_jax.formats.chunks import Input
from itn_jax.formats.parts import are_labelled

_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,3}))?"
_TIMING = re.compile(rf"\s*+({_TIME})\s*+-->\s*+({_TIME})(\s.*)?")
_END = 6  # The group of `_TIMING` that has the end.
_BROKEN_TIMING = re.compile(
    r"\s*+\d++:\d[\w:.,]*+\s*+[-–—=]++\s?>\s*+(?:\d|$)|\s*+(?=[\w:.,]{0,20}\d)[\w:.,]++\s*+-->"
)
_NOT_A_CUE = re.compile(r"(?:STYLE|REGION|WEBVTT)(?:\s|$)")
_PIECE = re.compile(
    r"(?P<tag><r[tp]\b[^<>]*+>[^<>]*+|</?[A-Za-z0-9][^<>]*+>|\{\\[^{}]*+\})"  # Ruby text is a gloss.
    r"|(?P<space>(?:\s|&nbsp;|\\[Nh])++)|(?:(?!&nbsp;)[^\s<{\\])++|."
)
_REFERENCE = re.compile(r"&#?\w{1,10};")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?\s++([^<>]*+)>")
_TIMESTAMP = re.compile(rf"<{_TIME}>")
_OPENING_TAGS = re.compile(r"(?:<[^<>]*+>|\{\\[^{}]*+\})*+")
# A dash, >> or a name and colon at the start of a line is a new speaker.
_SIGN = r"[-–—]\s*+|(?:>>|&gt;&gt;)\s*+"
_NAME = r"[A-Z][A-Z0-9 ._]{0,30}|\[[^\[\]]{1,30}\]"
_ANY_NAME = r"[A-Z][\w.'’-]{0,20}+(?: [A-Z0-9][\w.'’-]{0,20}+){0,3}"
_NAMED_LINE = re.compile(rf"({_ANY_NAME}):\s")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u3040-\ud7ff]")
_LINES_FOR_NAMES = 40


@dataclasses.dataclass(slots=True)
class ShownWord:
    """What spaces set apart in a cue. A tag may cut it into several of its row's pieces."""

    text: str
    pieces: list[int]
    spaces: list[int]  # The pieces that part it from the word before.
    start_time: float | None = None  # From the last timestamp tag before it.
    voice: str | None = None  # From a <v> tag just before it.
    original: "ShownWord | None" = None  # The word of an earlier cue that it shows again.
    new: str = ""  # Its text once it is converted.


@dataclasses.dataclass(slots=True)
class CueLine:
    line: Line
    pieces: list[str]  # Tags, spaces and text, which join to the line.
    words: list[ShownWord]
    label: str = ""
    name: str = ""
    track: str = ""  # In a file that shows each cue in two scripts, which of them it is in.


@dataclasses.dataclass(slots=True)
class Cue:
    """A cue, and the lines up to the next. What stands before the first one is a cue without `timing`."""

    head: list[Line]  # Its number or identifier.
    timing: Line | None = None
    start_time: float = 0.0
    end_time: float = 0.0
    end_span: tuple[int, int] = (0, 0)  # Of the end in the line of `timing`.
    rows: list[CueLine] = dataclasses.field(default_factory=list)
    tail: list[Line] = dataclasses.field(default_factory=list)

    @property
    def words(self) -> list[ShownWord]:
        return [word for row in self.rows for word in row.words]


class _Style(NamedTuple):
    turn: re.Pattern[str]
    is_srt: bool
    has_two_scripts: bool


def read_cues(source: Input, *, is_srt: bool) -> Iterator[Cue]:
    turn = _turn_pattern(source.peek(_LINES_FOR_NAMES))
    style = _Style(turn, is_srt, _has_two_scripts(source.peek(_LINES_FOR_NAMES)))
    cue, lines = Cue([]), list[Line]()
    for line in source.lines():
        starts_block = not lines or not lines[-1].text.strip() or lines[-1].text.strip().isdigit()
        timing = _TIMING.fullmatch(line.text)
        # Further down in a cue, "10:30 --> 11:30" is something to show.
        if timing and (timing[5] or cue.timing is None or (lines and starts_block)):
            head = _take_head(lines, is_srt=is_srt)
            yield _filled(cue, lines, style)
            start, end = _seconds(*timing.groups()[1:5]), _seconds(*timing.groups()[_END : _END + 4])
            cue, lines = Cue(head, line, start, end, timing.span(_END)), []
        elif starts_block and (lines or cue.timing is None) and _BROKEN_TIMING.match(line.text):
            cause = f"expected times such as 00:01:02,500 --> 00:01:04,000, not {line.text[:80]!r}"
            raise source.error(line.number, cause)
        else:
            lines.append(line)
    if cue.timing is None and is_srt and (stray := next((line for line in lines if line.text.strip()), None)):
        raise source.error(stray.number, "this belongs to no cue; a cue's times must come before its text")
    yield _filled(cue, lines, style)


def stray_lines(cue: Cue) -> Iterator[Line]:
    """Yields the lines after `cue` that a player does not need: notes, titles and text without times."""
    is_needed, starts_block = False, True
    for line in cue.tail:
        if starts_block:
            is_needed = bool(_NOT_A_CUE.match(line.text.lstrip()))
        if line.text.strip() and not is_needed:
            yield line
        starts_block = not line.text.strip()


def _turn_pattern(first_lines: list[str]) -> re.Pattern[str]:
    """ "Ann Lee: " is taken for a speaker only in a file that keeps starting lines so, as meetings' do."""
    names = [match[1] for text in first_lines if (match := _NAMED_LINE.match(text)) and match[1] != "Kind"]
    name = f"{_NAME}|{_ANY_NAME}" if len(set(names)) < len(names) else rf"{_NAME}|Speaker \w{{1,3}}"
    if are_labelled(text for above, text in itertools.pairwise(first_lines) if _TIMING.fullmatch(above)):
        name = r"[^\s:<>][^:<>]{0,60}"
    return re.compile(rf"\s*+(?:(?:{_SIGN})?({name}):\s++|{_SIGN})")


def _has_two_scripts(first_lines: list[str]) -> bool:
    """Whether every cue starts with a line in Latin letters and one in others: a text and its translation."""
    cues = [first_lines[n + 1 : n + 3] for n, text in enumerate(first_lines[:-2]) if _TIMING.fullmatch(text)]
    scripts = {tuple(bool(_OTHER_SCRIPT.search(text)) for text in rows) for rows in cues}
    has_words = all(any(map(str.isalpha, text)) for rows in cues for text in rows)
    return len(cues) > 1 and has_words and scripts in ({(True, False)}, {(False, True)})


def _take_head(lines: list[Line], *, is_srt: bool) -> list[Line]:
    """Takes the next cue's number or identifier off the end of `lines`."""
    last = len(lines) - 1
    if is_srt and last > 0 and not lines[last].text.strip():
        last -= 1
    if last < 0 or not (text := lines[last].text.strip()):
        return []
    stands_alone = not lines[last - 1].text.strip() if last else lines[0].number == 1
    is_number = text.isdigit() and (stands_alone or last == len(lines) - 1)
    if not (is_number or (not is_srt and last and not lines[last - 1].text)):
        return []
    head, lines[last:] = lines[last:], []
    return head


def _filled(cue: Cue, lines: list[Line], style: _Style) -> Cue:
    """SRT players show text after a stray empty line too. In WebVTT a line of spaces is still cue text."""
    if cue.timing is None:
        count = 0
    elif style.is_srt:
        count = max((n for n, line in enumerate(lines, 1) if line.text.strip()), default=0)
    else:
        count = next((n for n, line in enumerate(lines) if not line.text), len(lines))
    cue.rows, cue.tail = [_row(line, style.turn) for line in lines[:count]], lines[count:]
    if style.has_two_scripts:
        for row in cue.rows:
            row.track = "2" if _OTHER_SCRIPT.search(row.line.text) else "1"
    return cue


def _row(line: Line, turn: re.Pattern[str]) -> CueLine:
    tags = _OPENING_TAGS.match(line.text)
    label = turn.match(line.text, tags.end() if tags else 0)
    row = CueLine(line, [], [])
    if label:
        row.label, row.name = unescape(label[0]).lstrip(), (label[1] or "").strip("[] ")
    start = label.end() if label else 0
    found = [*_PIECE.finditer(line.text, 0, label.start()), label] if label else []
    spaces: list[int] = []
    time = voice = None
    for piece in *found, *_PIECE.finditer(line.text, start):
        if piece.lastgroup == "space":
            spaces.append(len(row.pieces))
        elif piece.lastgroup == "tag":
            if stamp := _TIMESTAMP.fullmatch(piece[0]):
                time = _seconds(*stamp.groups())
            elif name := _VOICE.fullmatch(piece[0]):
                voice = unescape(name[1]).strip()
        elif piece is not label:
            if spaces or voice is not None or not row.words:
                row.words.append(ShownWord("", [], spaces, time, voice))
                spaces, time, voice = [], None, None
            row.words[-1].pieces.append(len(row.pieces))
        row.pieces.append(piece[0])
    for word in row.words:
        word.text = "".join([unescape(row.pieces[place]) for place in word.pieces])
    return row


def unescape(text: str) -> str:
    # Not `html.unescape` alone, which would take the "&not" of "this&nothing" for a sign.
    return _REFERENCE.sub(lambda reference: html.unescape(reference[0]), text) if "&" in text else text


def _seconds(hours: str | None, minutes: str, seconds: str, decimals: str | None) -> float:
    return float(f"{(int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)}.{decimals or 0}")
