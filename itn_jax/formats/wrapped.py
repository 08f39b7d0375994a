"""Text that is wrapped at a fixed width. Its lines run on, and are written back broken where they were."""

import itertools
import re
from collections.abc import Iterator, Sequence

from itn_jax.formats import windows
from itn_jax.formats.chunks import Chunk, Input
from itn_jax.formats.lines import MarkedLine, prose, write_rows
from itn_jax.formats.parts import Part
from itn_jax.formats.phrases import break_words
from itn_jax.punctuation.words import ends_sentence

_NARROWEST, _WIDEST = 30, 160
_SLACK = 0.1  # Of the width. Some programs break a line early, to even out the next.
_FEWEST_BREAKS, _FEWEST_BREAKS_UNSEEN = 3, 8
_OWN_LINE = re.compile(r"\s*(?:[-*•>]|\d+[.)]\s|[\w .'\[\]]{1,30}:\s)")  # An item of a list, or a speaker.


def is_wrapped(lines: Sequence[str]) -> bool:
    """Whether lines break where the next word would not fit, and not where their sentences end.

    A list of utterances can be even too. But its lines end on no word such as "the", or start alike.
    """
    width = _width(lines)
    breaks = [(line, after) for line, after in itertools.pairwise(lines) if line.strip() and after.strip()]
    full = [line.lower().split() for line, after in breaks if _runs_on(line, after, width)]
    if not full or not _NARROWEST <= width <= _WIDEST:
        return False
    if _cuts_sentences(lines, width):
        return True
    if len(full) < max(_FEWEST_BREAKS, 0.7 * len(breaks)):
        return False
    if min(len({words[0] for words in full}), len({words[-1] for words in full})) <= len(full) / 2:
        return False
    leaning = sum(words[-1] in break_words("leans") for words in full)
    is_english = all(line.isascii() for line in lines)
    is_long_and_even = len(full) >= max(_FEWEST_BREAKS_UNSEEN, 0.95 * len(breaks))
    return leaning >= len(full) * (0.1 if is_long_and_even else 0.2) or (is_long_and_even and not is_english)


def _cuts_sentences(lines: Sequence[str], width: int) -> bool:
    """Whether lines start in lower case only after full ones, inside paragraphs of whole sentences."""
    paragraphs = [
        list(group) for is_text, group in itertools.groupby(map(str.rstrip, lines), bool) if is_text
    ]
    cuts = [
        paragraph[0].lstrip()[0].isupper() and ends_sentence(paragraph[-1]) and _runs_on(line, after, width)
        for paragraph in paragraphs
        for line, after in itertools.pairwise(paragraph)
        if after.lstrip()[0].islower()
    ]
    return bool(cuts) and all(cuts) and (len(paragraphs) > 1 or len(cuts) > 1)


def read_wrapped(source: Input) -> Iterator[Chunk]:
    return windows.chunks(source, _rows(source), lambda rows, converted: write_rows(rows, converted.texts()))


def _rows(source: Input) -> Iterator[MarkedLine]:
    # Where the format is given, only an empty line, a list or a speaker starts a paragraph.
    width, last = 0 if source.format else _width(source.head().splitlines()[:240]), ""
    for line in itertools.chain.from_iterable(prose(source)):
        text = line.text.strip()
        start = line.text.find(text)
        part = Part(text, " " if _runs_on(last, line.text, width) else None)
        yield MarkedLine(line, [(start, start + len(text))], [part]) if text else MarkedLine(line)
        last = line.text


def _width(lines: Sequence[str]) -> int:
    return max((len(line.rstrip()) for line in lines if " " in line.strip()), default=0)


def _runs_on(line: str, after: str, width: int) -> bool:
    if not line.strip() or not after.strip() or _OWN_LINE.match(after):
        return False
    return len(line.rstrip()) + 1 + len(after.split(maxsplit=1)[0]) > width * (1 - _SLACK)
