"""What cues say, as against what they show. Many kinds of caption show the same words more than once:

rolling       "it costs two hundred"  →  "it costs two hundred / fifty dollars"
growing       "it"  →  "it costs"  →  "it costs twenty"
highlighted   "<u>twenty</u> people"  →  "twenty <u>people</u>"
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from itn_jax.formats.parts import PAUSE_BETWEEN_CUES, Origin, Part
from itn_jax.formats.subtitles.cues import Cue, CueLine, ShownWord
from itn_jax.text.doc import LONG_PAUSE

_INSTANT = 0.1  # Seconds. YouTube shows a line once more for 0.01, as it rolls up.
_MOST_ROWS = 4  # That roll.
# A timestamp tag gives only a word's start. It is taken to last until the next, but no longer than this.
_LONGEST_WORD = 0.8
_PAUSE_AFTER_A_GUESS = 4.0
_EMPHASIS = re.compile(r"<(?:[ubi]|font\s[^<>]*+|c\.[^<>]*+)>")


class Showing(NamedTuple):
    """A cue, and those after it that show nothing new. `words` and `parts` are what is said, not repeated."""

    cues: list[Cue]
    words: list[ShownWord]
    parts: list[Part]


def showings(cues: Iterable[Cue]) -> Iterator[Showing]:
    origin = Origin()
    for group, runs_on, pause in _groups(cues):
        said: list[ShownWord] = []
        parts: list[Part] = []
        times = iter(_times(group))
        for row in group[0].rows:
            for word in (word for word in row.words if word.original is None):
                origin = _origin(origin, row, word)._replace(channel=row.track)
                joiner = " " if runs_on or parts else None
                longest_pause = _PAUSE_AFTER_A_GUESS if parts or pause < _INSTANT else PAUSE_BETWEEN_CUES
                parts.append(Part(word.text, joiner, *next(times), None, origin, longest_pause))
                said.append(word)
        yield Showing(group, said, parts)


def highlighted(row: CueLine) -> list[ShownWord]:
    """Returns the words that a tag of their own stands around."""
    return [
        word
        for word in row.words
        if word.pieces[0]
        and _EMPHASIS.fullmatch(row.pieces[word.pieces[0] - 1])
        and "".join(row.pieces[word.pieces[0] + 1 : word.pieces[0] + 2]).startswith("</")
    ]


def _groups(cues: Iterable[Cue]) -> Iterator[tuple[list[Cue], bool, float]]:
    """Yields cues that show the same, whether their speech can run on from the last, and the gap before."""
    nothing = Cue([])
    earlier = last = nothing
    group: list[Cue] = []
    runs_on, pause = False, 0.0
    for cue, following in itertools.pairwise(itertools.chain(cues, [nothing])):
        words, shown = cue.words, last.words
        count = _repeated(earlier, last, cue, following)
        for word, original in zip(words[:count], shown[len(shown) - count :], strict=True):
            word.original = original.original or original
        if group and count < len(words):
            yield group, runs_on, pause
            is_said_twice = len(words) > 1 and not count and _texts(words) == _texts(shown)
            runs_on = bool(count) or not (is_said_twice or _is_simultaneous(earlier, last, cue, following))
            group, pause = [], cue.start_time - last.end_time
        group.append(cue)
        if words:
            earlier, last = last, cue
    yield group, runs_on, pause


def _texts(words: list[ShownWord]) -> list[str]:
    return [word.text for word in words]


def _repeated(earlier: Cue, last: Cue, cue: Cue, following: Cue) -> int:
    """Returns how many words at the start of `cue` are the last rows of the cue before, shown again."""
    if not last.start_time <= cue.start_time < last.end_time + LONG_PAUSE:
        return 0
    texts, shown = _texts(cue.words), _texts(last.words)
    if texts == shown:  # Else it was said twice, as digits are.
        is_restyled = [row.pieces for row in cue.rows] != [row.pieces for row in last.rows]
        is_lit = any(highlighted(row) for row in (*cue.rows, *last.rows))
        is_instant = cue.end_time - cue.start_time < _INSTANT and cue.start_time <= last.end_time + _INSTANT
        is_rolled = any(not row.words for row in cue.rows[1:])
        return len(texts) * (is_instant or is_rolled or (is_restyled and (is_lit or len(texts) > 1)))
    row_ends = set(itertools.accumulate(len(row.words) for row in cue.rows))
    counts = list(itertools.accumulate(len(row.words) for row in reversed(last.rows)))[:_MOST_ROWS]
    for count in sorted(filter(None, counts), reverse=True):
        # One cue that starts as the last did may be a false start. Three are a caption that grows.
        is_growing = _grows(earlier, last) or _grows(cue, following)
        if texts[:count] == shown[-count:] and (count in row_ends or is_growing):
            return count
    return 0


def _grows(cue: Cue, following: Cue) -> bool:
    texts, more = _texts(cue.words), _texts(following.words)
    return 0 < len(texts) < len(more) and more[: len(texts)] == texts


def _is_simultaneous(earlier: Cue, last: Cue, cue: Cue, following: Cue) -> bool:
    """Cues that overlap are two voices, unless each stays up until the next but one, as YouTube's SRT do."""
    if cue.start_time >= last.end_time - _INSTANT and cue.start_time > last.start_time:
        return False
    pairs = (last, following), (earlier, cue)
    is_staggered = any(a.timing and b.timing and abs(a.end_time - b.start_time) < _INSTANT for a, b in pairs)
    is_later = cue.start_time > last.start_time + _INSTANT and cue.end_time > last.end_time
    return not (is_staggered and is_later)


def _times(group: list[Cue]) -> list[tuple[float, float]]:
    """Returns the start and end of each word that the first of `group` says: its own, or else its cue's."""
    words = [word for word in group[0].words if word.original is None]
    start, end = group[0].start_time, max(cue.end_time for cue in group if cue is group[0] or cue.words)
    lit = {
        id(word.original or word): (cue.start_time, cue.end_time)
        for cue in group
        for row in cue.rows
        for word in highlighted(row)
    }
    if len(group) > 1 and all(id(word) in lit for word in words) and len(set(lit.values())) == len(lit):
        return [lit[id(word)] for word in words]
    stamps = (word.start_time if word.start_time is not None else start for word in words)
    starts = [min(time, max(end, start)) for time in itertools.accumulate(stamps, max, initial=start)][1:]
    if len(set(starts)) < 2:
        return [(start, end)] * len(words)
    runs = [(time, len(list(run))) for time, run in itertools.groupby(starts)]
    ends = [time for time, _ in runs[1:]] + [end]
    return [
        (time, round(min(until, time + _LONGEST_WORD * count), 3))
        for (time, count), until in zip(runs, ends, strict=True)
        for _ in range(count)
    ]


def _origin(last: Origin, row: CueLine, word: ShownWord) -> Origin:
    if word is row.words[0] and row.label:
        name = row.name or word.voice or ""
        return Origin(speaker=name, turn=last.turn + (not name), label=row.label)
    if word.voice is not None and word.voice != last.speaker:
        return Origin(speaker=word.voice, turn=last.turn)
    return last
