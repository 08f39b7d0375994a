"""Word times that survive: which words became which, and when those start and end."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.formats.parts import Dropped

_NOT_SPEECH = re.compile(r"<[^<>]*>|\[[^\[\]]*\]")


class Merged(NamedTuple):
    """A written word, and the spoken words `first` to `last` that it stands for."""

    text: str
    first: int
    last: int
    # Where one spoken word became several, each has its share of the time: எட்டடி is 8 அடி (feet).
    share: tuple[float, float] = (0.0, 1.0)


def merge_words(spoken: Sequence[str], written: Sequence[str]) -> Iterator[Merged]:
    """`written` has each spoken word's new text, which is empty if it went into the word before."""
    dropped = {index for index, text in enumerate(written) if isinstance(text, Dropped) and spoken[index]}
    starts = [i for i, text in enumerate(written) if text or not spoken[i] or i == 0 or i in dropped]
    for first, stop in itertools.pairwise([*starts, len(written)]):
        if first in dropped:
            continue
        if _NOT_SPEECH.fullmatch(spoken[first]):  # <unk> and [noise] are a recogniser's symbols.
            yield Merged(spoken[first], first, stop - 1)
        elif len(words := written[first].split()) <= len(spoken[first].split()):
            yield Merged(written[first], first, stop - 1)
        elif len(words) > stop - first:
            count = len(words)
            yield from (Merged(w, first, stop - 1, (n / count, (n + 1) / count)) for n, w in enumerate(words))
        else:
            yield from _share_out(words, [word.casefold() for word in spoken[first:stop]], first)


def _share_out(words: list[str], spoken: list[str], offset: int) -> Iterator[Merged]:
    """In "$1.5 million", the word that was kept starts where it was spoken."""
    starts = [0]
    for number, word in enumerate(words[1:], 1):
        latest = len(spoken) - len(words) + number
        places = range(starts[-1] + 1, latest + 1)
        starts.append(next((at for at in places if spoken[at][:4] == word.casefold()[:4]), latest))
    for word, (first, stop) in zip(words, itertools.pairwise([*starts, len(spoken)]), strict=True):
        yield Merged(word, offset + first, offset + stop - 1)
