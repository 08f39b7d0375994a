"""A network that writes blocks, as a finder."""

import bisect
import itertools
import re
import threading
from collections.abc import Iterator, Sequence
from typing import Protocol

from itn_jax.itn.blocks.annotation import Block, read_block
from itn_jax.itn.finder import LexiconFinder
from itn_jax.itn.tagger.words import with_users_words
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span
from itn_jax.text.tokeniser import FORM

_MARGIN = 2  # Words. A block this near the end of a window may go on beyond it.
_NEVER_SPOKEN = re.compile(r"[\d@/_]")


class Writer(Protocol):
    @property
    def window(self) -> int:
        """The most text to give it at once, in bytes."""

    def write(self, text: str) -> list[Block]:
        """Returns the blocks of `text`, in order and without overlap."""


class BlockFinder:
    """`rejected` counts the blocks that were left spoken because they did not hold."""

    def __init__(self, writer: Writer, rules: LexiconFinder) -> None:
        self._writer, self._rules = writer, rules
        self._lock = threading.Lock()
        self.rejected = 0

    def recognize(self, docs: Sequence[Doc]) -> list[list[Span]]:
        return [self._recognize(doc.text) for doc in docs]

    def _recognize(self, text: str) -> list[Span]:
        blocks = list(self._blocks(text))
        spans = read_blocks(text, blocks, self._rules)
        with self._lock:
            self.rejected += len(blocks) - len(spans)
        return with_users_words(text, spans, self._rules)

    def _blocks(self, text: str) -> Iterator[Block]:
        """Reads a line window by window. Each starts where the last one was surely outside a block."""
        words = list(re.finditer(r"\S+", text))
        starts = [word.start() for word in words]
        bounds = [*starts, len(text)]
        sizes = [0, *itertools.accumulate(len(text[a:b].encode()) for a, b in itertools.pairwise(bounds))]
        first, overlong = 0, False
        while first < len(words):
            stop = bisect.bisect_right(sizes, sizes[first] + self._writer.window) - 1
            if stop == first:  # No entity is one word that long.
                first += 1
                continue
            at = starts[first]
            found = self._writer.write(text[at : words[stop - 1].end()])
            blocks = [block._replace(start=at + block.start, end=at + block.end) for block in found]
            if overlong and blocks and blocks[0].start == at:
                blocks[0] = blocks[0]._replace(annotation="")
            following = stop if stop == len(words) else max(stop - _MARGIN, first + 1)
            cut = next((b for b in blocks if b.start < bounds[following] < b.end), None)
            if cut and cut.start > at:
                following = max(bisect.bisect_right(starts, cut.start) - 1, first + 1)
            elif cut:
                following = bisect.bisect_left(starts, cut.end)
            # A block that fills its window may be part of a number: it and its sequel stay spoken.
            overlong = bool(cut) and following == stop
            yield from (
                b._replace(annotation="") if overlong else b for b in blocks if b.start < bounds[following]
            )
            first = following


def read_blocks(text: str, blocks: Sequence[Block], rules: LexiconFinder) -> list[Span]:
    """Returns the entities of those blocks that hold. Only a temporal expression may end inside a word."""
    starts, ends = ({word.span()[side] for word in FORM.finditer(text)} for side in (0, 1))

    def is_placed(span: Span) -> bool:
        is_whole = span.start in starts and (span.end in ends or span.kind == "TEMPORAL")
        return is_whole and not _NEVER_SPOKEN.search(text, span.start, span.end)

    return [span for block in blocks if (span := read_block(text, block, rules)) and is_placed(span)]
