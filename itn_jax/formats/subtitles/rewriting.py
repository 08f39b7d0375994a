"""Writing subtitles back. Only cue text changes, but for a cue that loses all its words to the one before."""

import html
import itertools
import re
from collections.abc import Callable, Iterable, Iterator

from itn_jax.files import Line
from itn_jax.formats import windows
from itn_jax.formats.chunks import Chunk, Converted, Input
from itn_jax.formats.subtitles.cues import Cue, CueLine, ShownWord, read_cues, stray_lines, unescape
from itn_jax.formats.subtitles.repeats import Showing, highlighted, showings
from itn_jax.text.write import Dropped

_TAG = re.compile(r"<(/?)([A-Za-z]+)[^<>]*+>|\{\\[^{}]*+\}")


def read_srt(source: Input) -> Iterator[Chunk]:
    return windows.chunks(
        source, showings(read_cues(source, is_srt=True)), _Writer(source, is_srt=True).write
    )


def read_vtt(source: Input) -> Iterator[Chunk]:
    cues = _checked_vtt(source, read_cues(source, is_srt=False))
    return windows.chunks(source, showings(cues), _Writer(source, is_srt=False).write)


def _checked_vtt(source: Input, cues: Iterable[Cue]) -> Iterator[Cue]:
    if not all(first.lstrip().startswith("WEBVTT") for first in source.peek(1)):
        number = next(line.number for line in source.lines() if line.text.strip())
        raise source.error(number, "a WebVTT file starts with WEBVTT; for SRT, give --format srt")
    has_text, stray = False, None
    for cue in cues:
        has_text = has_text or bool(cue.words)
        stray = stray or next((line for line in stray_lines(cue) if not line.text.startswith("NOTE")), None)
        yield cue
    if stray and not has_text and cue.timing:
        raise source.error(
            stray.number, "this belongs to no cue; its times must be on the line just above it"
        )


class _Writer:
    def __init__(self, source: Input, *, is_srt: bool) -> None:
        self._source, self._is_srt, self._removed = source, is_srt, 0

    def write(self, blocks: list[Showing], converted: Converted) -> str:
        for word, new in zip(
            (word for block in blocks for word in block.words), converted.texts(), strict=True
        ):
            word.new = new
        redaction = self._source.redaction
        fields = redaction.fields([stretch.doc for stretch in converted.stretches]) if redaction else None
        pieces: list[str] = []
        shown: Cue | None = None  # The last cue that was kept, and the place of its times in `pieces`.
        timing_at = 0
        for cue in (cue for block in blocks for cue in block.cues):
            news = [_new(word) for word in cue.words]
            tail = _masked_tail(cue, fields.in_prose) if fields else cue.tail
            if not news or any(news):
                pieces += self._head(cue)
                shown, timing_at = cue, len(pieces)
                pieces += _whole(cue.timing) if cue.timing else "", *self._rows(cue), *map(_whole, tail)
                continue
            self._removed += 1
            pieces += [line.bom for line in cue.head]
            pieces += map(_whole, itertools.dropwhile(lambda line: not line.text.strip(), tail))
            is_absorbed = not all(isinstance(new, Dropped) for new in news)
            if is_absorbed and shown and shown.timing and cue.timing and cue.end_time > shown.end_time:
                (start, stop), text = shown.end_span, shown.timing.text
                end = cue.timing.text[slice(*cue.end_span)]
                pieces[timing_at] = _whole(shown.timing._replace(text=text[:start] + end + text[stop:]))
        return "".join(pieces)

    def _head(self, cue: Cue) -> list[str]:
        head = list(cue.head)
        if self._is_srt and self._removed and head and (number := head[0].text.strip()).isdecimal():
            renumbered = str(max(int(number[-9:]) - self._removed, 1))
            head[0] = head[0]._replace(text=head[0].text.replace(number, renumbered))
        return list(map(_whole, head))

    def _rows(self, cue: Cue) -> Iterator[str]:
        """A row that lost all its words would end its cue early, so it goes. Its open tags move on."""
        rows: list[Line] = []
        tags = ""
        for row in cue.rows:
            if not row.words or any(map(_new, row.words)):
                rows.append(row.line._replace(text=tags + self._text(row)))
                tags = ""
            elif rows and rows[-1].text.strip():
                rows[-1] = rows[-1]._replace(text=rows[-1].text + _unpaired_tags(row), end=row.line.end)
            else:
                tags += _unpaired_tags(row)
        return map(_whole, rows)

    def _text(self, row: CueLine) -> str:
        news = [_new(word) for word in row.words]
        if news == [word.text for word in row.words]:
            return row.line.text
        _keep_highlight(row, news)
        pieces, is_first = list(row.pieces), True
        for number, (word, new) in enumerate(zip(row.words, news, strict=True)):
            for place, text in zip(word.pieces, _shares(row, word, new), strict=True):
                if text != (old := unescape(pieces[place])):
                    is_escaped = old != pieces[place] or not (self._is_srt or "&" in old or "<" in old)
                    pieces[place] = html.escape(text, quote=False) if is_escaped else text
            if number and (is_first or not new):
                for place in word.spaces:
                    pieces[place] = ""
            is_first = is_first and not new
        return "".join(pieces)


def _masked_tail(cue: Cue, mask: Callable[[str], str]) -> list[Line]:
    """Text that no player shows stays as it is, but for its secrets."""
    stray = set(stray_lines(cue))
    return [line._replace(text=mask(line.text)) if line in stray else line for line in cue.tail]


def _new(word: ShownWord) -> str:
    return (word.original or word).new


def _whole(line: Line) -> str:
    return line.bom + line.text + line.end


def _keep_highlight(row: CueLine, news: list[str]) -> None:
    """A number stays highlighted while any of its words is said."""
    lit = highlighted(row)
    if len(lit) == 1 and lit[0].original:
        place = next(n for n, word in enumerate(row.words) if word is lit[0])
        first = next((n for n in range(place, -1, -1) if news[n] or isinstance(news[n], Dropped)), place)
        news[first], news[place] = news[place], news[first]


def _shares(row: CueLine, word: ShownWord, new: str) -> list[str]:
    """Returns the new text of a word's pieces. If more than case and a mark changed, the first has all."""
    if not new.lower().startswith(word.text.lower()):
        return [new] + [""] * (len(word.pieces) - 1)
    cuts = list(
        itertools.accumulate((len(unescape(row.pieces[place])) for place in word.pieces[:-1]), initial=0)
    )
    return [new[start:end] for start, end in itertools.pairwise([*cuts, len(new)])]


def _unpaired_tags(row: CueLine) -> str:
    kept: list[re.Match[str]] = []
    for tag in _TAG.finditer(row.line.text):
        if tag[1] and kept and not kept[-1][1] and kept[-1][2] == tag[2]:
            kept.pop()
        else:
            kept.append(tag)
    return "".join(tag[0] for tag in kept)
