"""Reading timed input a chunk at a time, so that a hundred hours take no more memory than two."""

import bisect
import functools
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from itn_jax.formats.chunks import Chunk, Converted, Input
from itn_jax.formats.parts import Part, pause_between
from itn_jax.punctuation.words import ends_sentence
from itn_jax.text import write
from itn_jax.text.doc import LONGEST_HESITATION

MAX_UNBROKEN = 16_000  # Parts: about 100 minutes of speech without a long pause.
_TRIAL = 600  # The parts that are converted beforehand, to find a sentence's end among them.


class LineGroup(Protocol):
    """Lines of a file that stay in one chunk."""

    @property
    def parts(self) -> Sequence[Part]: ...


B = TypeVar("B", bound=LineGroup)


def chunks(
    source: Input, blocks: Iterable[B], writer: Callable[[list[B], Converted], str]
) -> Iterator[Chunk]:
    """Ends a chunk at the first break in all speech after more input has arrived, or else at a sentence."""

    def chunk(some: list[B]) -> Chunk:
        return Chunk([part for block in some for part in block.parts], functools.partial(writer, some))

    pending: list[B] = []
    latest: dict[tuple[str, str], Part] = {}  # Of each track, since the last break.
    unbroken, limit, arrivals = 0, MAX_UNBROKEN, 1
    for block in blocks:
        if block.parts and latest and _is_break(latest, block.parts[0]):
            latest, unbroken = {}, 0
            if source.arrivals > arrivals:
                yield chunk(pending)
                pending, arrivals = [], source.arrivals
        pending.append(block)
        unbroken += len(block.parts)
        latest |= {part.origin.track: part for part in block.parts[-1:]}
        if unbroken < limit:
            continue
        if cut := _best_cut(source, pending):
            yield chunk(pending[:cut])
            pending, unbroken, limit = pending[cut:], 0, MAX_UNBROKEN
            latest = {part.origin.track: part for kept in pending for part in kept.parts}
        else:
            limit *= 2
    yield chunk(pending)


def _is_break(latest: dict[tuple[str, str], Part], part: Part) -> bool:
    """Whether no sentence of any track can go on past `part`."""

    def has_ended(last: Part) -> bool:
        if last.origin.track != part.origin.track:
            return abs((part.start_time or 0) - (last.end_time or 0)) >= LONGEST_HESITATION
        pause = pause_between(last, part)
        return pause is None or pause >= max(LONGEST_HESITATION, part.longest_pause)

    return all(map(has_ended, reversed(latest.values())))


def _best_cut(source: Input, blocks: Sequence[LineGroup]) -> int | None:
    """Returns how many blocks to give out: up to a sentence's end if one is near, never into an entity."""
    sizes = list(itertools.accumulate((len(block.parts) for block in blocks), initial=0))
    first = max(min(bisect.bisect_left(sizes, sizes[-1] - _TRIAL), len(blocks) - 3), 0)
    parts = [part for block in blocks[first:] for part in block.parts]
    merits = [math.inf] * (len(parts) + 1)  # Of a cut before each part.
    for stretch in Converted(parts, source.convert).stretches:
        texts, inside = write.shares(stretch.doc), stretch.doc.held_together()
        word = ""
        for place, (before, after) in enumerate(itertools.pairwise(stretch.indices), 1):
            word = texts[place - 1] or word
            pause = pause_between(parts[before], parts[after]) or 0
            merit = -1 if place in inside else pause + LONGEST_HESITATION * ends_sentence(word)
            for index in range(before + 1, after + 1):
                merits[index] = min(merits[index], merit)
    third = max((len(blocks) - first) // 3, 1)  # The trial's ends lack their context.
    ranked = [
        (merits[sizes[cut] - sizes[first]], cut) for cut in range(first + third, len(blocks) - third + 1)
    ]
    merit, cut = max(ranked, default=(-1, 0))
    return cut if merit >= 0 else None
