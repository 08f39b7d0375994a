"""Lines of speech with times before them or above them, as many programs print and export.

    [00:02.000 --> 00:04.000]  we paid twenty        0:00:02.000,0:00:04.000        Ann Lee  0:02
    [00:00:05] Ann: five dollars                     we paid twenty                 we paid twenty

Times and names are written back as they were. Lines whose times touch run on, as cues do.
"""

import math
import re
from collections.abc import Iterator, Sequence

from itn_jax.formats import windows
from itn_jax.formats.chunks import Chunk, Converted, Input
from itn_jax.formats.lines import MarkedLine, write_rows
from itn_jax.formats.parts import ANY_LABEL, PAUSE_BETWEEN_CUES, Origin, Part, are_labelled
from itn_jax.formats.times import read_time

_TIMECODE = r"[0-9]{2}[:;][0-9]{2}[:;][0-9]{2}[:;][0-9]{2}"  # An editor's, which ends in frames.
_DATE = r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4},?[ T]"
_CLOCK = _TIMECODE + r"|(?:[0-9]{1,2}:)?[0-9]{1,2}:[0-9]{2}(?:[.,][0-9]{1,3}(?![0-9:]))?"
_TIME = rf"(?:{_CLOCK}|[0-9]{{1,6}}\.[0-9]{{1,6}}s?|[0-9]{{1,6}}s)"
_NAME = r"\[[^\[\]\d][^\[\]]{0,40}\]"
_NAME += r"|[^\Wa-z\d][\w.'’-]{0,30}+(?: [^\Wa-z][\w.'’-]{0,30}+){0,3}|(?:speaker|spk)[ _]?\d+"
_STAMP = re.compile(
    rf"\s*+(?:(?P<before>{_NAME})(?P<gap>:?\s{{1,20}}+(?:[-|] )?))?(?P<open>[\[(] ?)?(?P<date>{_DATE})?"
    rf"(?P<start>{_TIME})(?:(?P<dash>\s{{0,3}}(?:-{{0,2}}>|[-–,\t])\s{{0,3}})(?P<end>{_TIME}))?"
    r"(?:\s?(?i:[AP]M)\b)?(?(open) ?[\])]|(?=[\s:]|$))(?::|\s[-|](?=\s))?\s*+"
    rf"(?:(?P<after>{_NAME})(?::\s*+|(?<=\])\s++(?=\S)))?"
)
STM_ROW = re.compile(
    r"\s*(?P<recording>\S+)\s+(?P<channel>\S+)\s+(?P<speaker>\S+)\s+(?P<start>\d{1,9}(?:\.\d{0,9})?)\s+"
    r"(?P<end>\d{1,9}(?:\.\d{0,9})?)(?:\s++(?:<[^<>\s]*,[^<>\s]*>|<[A-Za-z]\d?>)(?=\s|$))?(?:\s++|$)(?P<text>.*)"
)
_NOT_SCORED = "ignore_time_segment_in_scoring"
_STRETCH = re.compile(r"(?:(?!\[br\])\S)+(?:\s+(?:(?!\[br\])\S)+)*|\[br\]")  # SBV breaks a line so.
_LRC_TAG = re.compile(r"\s*\[[a-z]+:[^\]]*\]\s*")
_SLOWEST_PACE = 0.1  # Seconds for a letter. Without an end, a line is taken to last no longer.


def is_stamped(rows: Sequence[str]) -> bool:
    """A bare "10:30" may start a sentence, so such times count only if they rise from the first minute."""
    stamps = [stamp for row in rows if (stamp := _stamp(row))]
    if not stamps or len(stamps) < len(rows) / 8:
        return False
    if all(stamp["open"] or stamp["date"] or len(stamp["start"]) > 6 or _is_range(stamp) for stamp in stamps):
        return len(stamps) > 1 or len(rows) < 4
    starts = [read_time(stamp["start"]) or 0 for stamp in stamps]
    stand_alone = all(stamp["before"] and stamp.end() == len(stamp.string) for stamp in stamps)
    return starts == sorted(starts) and (starts[0] < 60 or stand_alone) and (len(stamps) > 1 or stand_alone)


def _is_range(stamp: re.Match[str]) -> bool:
    return bool(stamp["end"]) and (">" in stamp["dash"] or "." in stamp["start"])


def _stamp(text: str) -> re.Match[str] | None:
    """ "At 10:30 we met" and "1.5 million came" start with none."""
    stamp = _STAMP.match(text)
    if not stamp or not (re.search("[:;]", stamp["start"]) or stamp["end"] or stamp["open"]):
        return None
    is_set_apart = stamp["open"] or stamp["end"] or stamp["start"].count(":") > 1 or stamp["gap"] != " "
    return stamp if is_set_apart or stamp.end() == len(text) else None


def read_stamped(source: Input) -> Iterator[Chunk]:
    return windows.chunks(source, _stamped_rows(source), _write)


def read_stm(source: Input) -> Iterator[Chunk]:
    return windows.chunks(source, _stm_rows(source), _write)


def _write(rows: list[MarkedLine], converted: Converted) -> str:
    return write_rows(rows, converted.texts(), keep_emptied=False)  # An empty line would end its cue.


def _stamped_rows(source: Input) -> Iterator[MarkedLine]:
    stamps = filter(None, map(_stamp, source.head().splitlines()[:100]))
    has_labels = are_labelled(
        stamp.string[stamp.start("after") if stamp["after"] else stamp.end() :] for stamp in stamps
    )
    like, letters = Part(""), 0  # What the last stamp says of the speech, and how much has followed it.
    is_name_due = False  # Video editors give the speaker a line of their own, under the timecodes.
    for line in source.lines():
        start = 0
        if stamp := _stamp(line.text):
            label = ANY_LABEL.match(line.text, stamp.end()) if has_labels and not stamp["after"] else None
            name = stamp["before"] or stamp["after"] or (label[1] if label else "")
            like, letters, start = (
                _after_stamp(stamp, name.strip("[]"), like, letters),
                0,
                (label or stamp).end(),
            )
        elif is_name_due and re.fullmatch(_NAME, line.text.strip()):
            like, start = like._replace(origin=Origin(speaker=line.text.strip())), len(line.text)
        is_name_due = bool(stamp and start == len(line.text) and re.fullmatch(_TIMECODE, stamp["start"]))
        is_title = like.start_time is None and (source.needs_times or _LRC_TAG.fullmatch(line.text))
        found = [one for one in _STRETCH.finditer(line.text, start) if one[0] != "[br]" and not is_title]
        parts = []
        for one in found:
            parts.append(like._replace(text=one[0]))
            like, letters = (
                like._replace(joiner=None if like.start_time is None else " "),
                letters + len(one[0]),
            )
        yield MarkedLine(line, [one.span() for one in found], parts)


def _after_stamp(stamp: re.Match[str], name: str, last: Part, letters: int) -> Part:
    start, end = read_time(stamp["start"]), read_time(stamp["end"])
    silence = (
        math.inf if last.start_time is None else (start or 0) - last.start_time - letters * _SLOWEST_PACE
    )
    is_apart = stamp["date"] or (
        last.end_time is None and silence > PAUSE_BETWEEN_CUES
    )  # A date is a chat's.
    origin = Origin(speaker=name) if name else last.origin
    return Part("", None if is_apart else " ", start, end, None, origin, PAUSE_BETWEEN_CUES)


def _stm_rows(source: Input) -> Iterator[MarkedLine]:
    """A segment is scored by itself, so no word moves out of it."""
    for line in source.lines():
        if not line.text.strip() or line.text.lstrip().startswith(";;"):
            yield MarkedLine(line)
            continue
        if not (row := STM_ROW.fullmatch(line.text)):
            raise source.error(line.number, "expected a recording, a channel, a speaker, a start and an end")
        origin = Origin(row["recording"], row["channel"], row["speaker"])
        part = Part(row["text"], None, float(row["start"]), float(row["end"]), None, origin)
        yield (
            MarkedLine(line)
            if row["text"].strip().lower() == _NOT_SCORED
            else MarkedLine(line, [row.span("text")], [part])
        )
