"""What the networks read, as NumPy arrays: hashed character n-grams, characters, and packed rows.

Sequences are *packed*: laid end to end in rows of one length, with a flag where each starts. A
network then sees a few array shapes only, whatever the lengths of the sentences.
"""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from itn_jax.casing import tokens

WINDOW = 64  # The most tokens that a network reads at once.
MAX_WORD_LENGTH = 32  # Later characters are not read, and stay in lower case.
CHARACTERS = 256  # Code points beyond Latin-1 share the upper half.
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Vocabulary(NamedTuple):
    """What the models need to know of each of a list of words."""

    keys: list[str]
    hashes: np.ndarray
    caseable: np.ndarray
    marks: np.ndarray

    @classmethod
    def of(cls, words: Sequence[str]) -> "Vocabulary":
        keys = list(map(tokens.key, words))
        # CRC-32 and not hash(): it must be the same in every process that loads the weights.
        hashes = [zlib.crc32(key.encode(errors="replace")) for key in keys]
        return cls(
            keys,
            np.array(hashes, np.uint64),
            np.fromiter(map(tokens.is_caseable, words), bool),
            np.fromiter(map(tokens.is_mark, keys), bool),
        )


def mix(state: np.ndarray, more: np.ndarray) -> np.ndarray:
    """Extends 64-bit hashes of sequences by one item each. Their upper 32 bits are well spread."""
    return (state ^ (state >> np.uint64(29)) ^ (more + np.uint64(1))) * _MULTIPLIER


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", errors="surrogatepass"), np.uint32)


def character_ids(text: str) -> np.ndarray:
    points = code_points(text)
    return np.where(points < CHARACTERS, points, points % 128 + 128).astype(np.int32)


def hash_ngrams(
    keys: Sequence[str], *, max_order: int, buckets: int, whole_words: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Returns the embedding rows whose sums represent `keys`, and how many belong to each.

    "ave" has a, v, e, <a, av, ve, e>, <av, ave and ve>, where < and > mark its ends (Zhang et al.,
    section 5). With `whole_words` it has <ave> as well.
    """
    if not keys:
        return np.zeros(0, np.int32), np.zeros(0, int)
    keys = [key[:MAX_WORD_LENGTH] for key in keys]
    points = code_points(" " + "  ".join(keys) + " " * max_order).astype(np.uint64)
    spans = np.fromiter(map(len, keys), np.int64) + 2
    ends = np.cumsum(spans)
    size = int(ends[-1])
    room = np.repeat(ends, spans) - np.arange(size)  # Characters from here to the end of the word.

    # [characters, orders]: the n-grams that start at each character.
    hashes = np.zeros((size, max_order + 1), np.uint64)
    wanted = np.zeros(hashes.shape, bool)
    state = hashes[:, 0]
    for order in range(1, max_order + 1):
        state = hashes[:, order] = mix(state, points[order - 1 : order - 1 + size])
        wanted[:, order] = room >= order if order > 1 else points[:size] != ord(" ")
    if whole_words:
        whole = np.array([zlib.crc32(key.encode(errors="replace")) for key in keys], np.uint64)
        hashes[ends - spans, 0] = mix(whole, whole << np.uint64(32))
        wanted[ends - spans, 0] = True
    rows = (hashes[wanted] >> np.uint64(32)).astype(np.uint32) % np.uint32(buckets)
    return rows.astype(np.int32), np.add.reduceat(wanted.ravel(), (ends - spans) * (max_order + 1), dtype=int)


def pack(lengths: np.ndarray, width: int) -> np.ndarray:
    """Returns where each sequence starts in rows of `width` laid end to end. None crosses a row's end.

    Each goes to the fullest row that has room for it, so earlier rows end up nearly full.
    """
    rows_with_room: list[list[int]] = [[] for _ in range(width + 1)]
    rooms = 0  # Bit r is set when some row has exactly r places left.
    places, rows = [], 0
    for length in lengths.tolist():
        if enough := rooms >> length:
            room = length + (enough & -enough).bit_length() - 1
            row = rows_with_room[room].pop()
            if not rows_with_room[room]:
                rooms ^= 1 << room
        else:
            room, row, rows = width, rows, rows + 1
        places.append((row + 1) * width - room)
        rows_with_room[room - length].append(row)
        rooms |= 1 << (room - length)
    return np.array(places, np.int64)


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Joins many ranges: starts 5, 0 and lengths 2, 3 give 5, 6, 0, 1, 2."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1] if len(ends) else 0)


class Layout(NamedTuple):
    """Where the items of some sequences lie once packed."""

    places: np.ndarray  # [items], into the rows laid end to end.
    starts: np.ndarray  # [rows, width]: true where a sequence starts, and on padding.

    @classmethod
    def of(cls, lengths: np.ndarray, width: int) -> "Layout":
        firsts = pack(lengths, width)
        places = ranges(firsts, lengths)
        starts = np.ones((int(firsts.max(initial=0)) // width + 1) * width, bool)
        starts[places] = False
        starts[firsts] = True
        return cls(places, starts.reshape(-1, width))

    def with_rows(self, rows: int) -> "Layout":
        """Pads or cuts to `rows` rows. What lay in later rows is then dropped by `spread`."""
        starts = np.ones((rows, self.starts.shape[1]), bool)
        starts[: len(self.starts)] = self.starts[:rows]
        return Layout(np.minimum(self.places, starts.size), starts)

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Lays [items, ...] out as [rows, width, ...], with zeros for padding."""
        flat = np.zeros((self.starts.size + 1, *values.shape[1:]), values.dtype)
        flat[self.places] = values
        return flat[:-1].reshape(*self.starts.shape, *values.shape[1:])
