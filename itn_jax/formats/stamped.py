"""Lines of speech with times before them or above them, as many programs print and export.

    [00:02.000 --> 00:04.000]  we paid twenty        0:00:02.000,0:00:04.000        Ann Lee  0:02
    [00:00:05] Ann: five dollars                     we paid twenty                 we paid twenty

Times and names are written back as they were. Lines whose times touch run on, as cues do.
"""

import re
from collections.abc import Iterator, Sequence

from itn_jax.formats import windows
from itn_jax.formats.chunks import Chunk, Converted, Input
from itn_jax.formats.lines import Row, write_rows
from itn_jax.formats.parts import PAUSE_BETWEEN_CUES, Origin, Part
from itn_jax.formats.times import read_time

_CLOCK = r"(?:\d{1,2}:)?\d{1,2}:\d\d(?:[.,]\d{1,3}(?![\d:]))?"
_TIME = rf"(?:{_CLOCK}|\d{{1,6}}\.\d{{1,6}}s?|\d{{1,6}}s)"
_NAME = r"\[[^\[\]\d][^\[\]]{0,40}\]"
_NAME += r"|[^\Wa-z\d][\w.'’-]{0,30}+(?: [^\Wa-z][\w.'’-]{0,30}+){0,3}|(?:speaker|spk)[ _]?\d+"
_STAMP = re.compile(
    rf"\s*+(?:(?P<before>{_NAME})(?P<gap>:?\s{{1,20}}+(?:[-|] )?))?(?P<open>[\[(] ?)?"
    rf"(?P<start>{_TIME})(?:(?P<dash>\s{{0,3}}(?:-{{0,2}}>|[-–,\t])\s{{0,3}})(?P<end>{_TIME}))?"
    r"(?: ?[AP]M\b)?(?(open) ?[\])]|(?=[\s:]|$))(?::|\s[-|](?=\s))?\s*+"
    rf"(?:(?P<after>{_NAME})(?::\s*+|(?<=\])\s++(?=\S)))?"
)
STM_ROW = re.compile(
    r"\s*(?P<recording>\S+)\s+(?P<channel>\S+)\s+(?P<speaker>\S+)\s+(?P<start>\d{1,9}(?:\.\d{0,9})?)\s+"
    r"(?P<end>\d{1,9}(?:\.\d{0,9})?)(?:\s++(?:<[^<>\s]*,[^<>\s]*>|<[A-Za-z]\d?>)(?=\s|$))?(?:\s++|$)(?P<text>.*)"
)
_NOT_SCORED = "ignore_time_segment_in_scoring"
_LRC_TAG = re.compile(r"\s*\[[a-z]+:[^\]]*\]\s*")
_SLOWEST_PACE = 0.1  # Seconds for a letter. Without an end, a line is taken to last no longer.


def is_stamped(rows: Sequence[str]) -> bool:
    """A bare "10:30" may start a sentence, so such times count only if they rise from the first minute."""
    stamps = [stamp for row in rows if (stamp := _stamp(row))]
    if not stamps or len(stamps) < len(rows) / 8:
        return False
    if all(stamp["open"] or stamp["start"].count(":") > 1 or _is_range(stamp) for stamp in stamps):
        return len(stamps) > 1 or len(rows) < 4
    starts = [read_time(stamp["start"]) or 0 for stamp in stamps]
    stand_alone = all(stamp["before"] and stamp.end() == len(stamp.string) for stamp in stamps)
    return starts == sorted(starts) and (starts[0] < 60 or stand_alone) and (len(stamps) > 1 or stand_alone)


def _is_range(stamp: re.Match[str]) -> bool:
    return bool(stamp["end"]) and (">" in stamp["dash"] or "." in stamp["start"])


def _stamp(text: str) -> re.Match[str] | None:
    """ "At 10:30 we met" and "1.5 million came" start with none."""
    stamp = _STAMP.match(text)
    if not stamp or not (":" in stamp["start"] or stamp["end"] or stamp["open"]):
        return None
    is_set_apart = stamp["open"] or stamp["end"] or stamp["start"].count(":") > 1 or stamp["gap"] != " "
    return stamp if is_set_apart or stamp.end() == len(text) else None


def read_stamped(source: Input) -> Iterator[Chunk]:
    return windows.chunks(source, _stamped_rows(source), _write)


def read_stm(source: Input) -> Iterator[Chunk]:
    return windows.chunks(source, _stm_rows(source), _write)


def _write(rows: list[Row], converted: Converted) -> str:
    return write_rows(rows, converted.texts(), keep_emptied=False)  # An empty line would end its cue.


def _stamped_rows(source: Input) -> Iterator[Row]:
    like, letters = Part(""), 0  # What the last stamp says of the speech, and how much has followed it.
    for line in source.lines():
        if stamp := _stamp(line.text):
            like, letters = _after_stamp(stamp, like, letters), 0
        start = stamp.end() if stamp else len(line.text) - len(line.text.lstrip())
        text = line.text[start:].rstrip()
        is_title = like.start_time is None and (source.needs_times or _LRC_TAG.fullmatch(text))
        if not text or is_title:
            yield Row(line)
            continue
        yield Row(line, start, start + len(text), (like._replace(text=text),))
        like, letters = like._replace(joiner=None if like.start_time is None else " "), letters + len(text)


def _after_stamp(stamp: re.Match[str], last: Part, letters: int) -> Part:
    start, end = read_time(stamp["start"]), read_time(stamp["end"])
    name = (stamp["before"] or stamp["after"] or "").strip("[]")
    has_fallen_silent = last.end_time is None and (
        last.start_time is None
        or (start or 0) - last.start_time > letters * _SLOWEST_PACE + PAUSE_BETWEEN_CUES
    )
    origin = Origin(speaker=name) if name else last.origin
    return Part("", None if has_fallen_silent else " ", start, end, None, origin, PAUSE_BETWEEN_CUES)


def _stm_rows(source: Input) -> Iterator[Row]:
    """A segment is scored by itself, so no word moves out of it."""
    for line in source.lines():
        if not line.text.strip() or line.text.lstrip().startswith(";;"):
            yield Row(line)
            continue
        if not (row := STM_ROW.fullmatch(line.text)):
            raise source.error(line.number, "expected a recording, a channel, a speaker, a start and an end")
        origin = Origin(row["recording"], row["channel"], row["speaker"])
        part = Part(row["text"], None, float(row["start"]), float(row["end"]), None, origin)
        yield Row(line, *row.span("text"), () if row["text"].strip().lower() == _NOT_SCORED else (part,))
