"""What the networks read, as NumPy arrays: hashed character n-grams, and characters."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from itn_jax.casing import pieces

WINDOW = 64  # The most pieces that a network reads at once.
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
        keys = list(map(pieces.key, words))
        # CRC-32 and not hash(): it must be the same in every process that loads the weights.
        hashes = [zlib.crc32(key.encode(errors="replace")) for key in keys]
        return cls(
            keys,
            np.array(hashes, np.uint64),
            np.fromiter(map(pieces.is_caseable, words), bool),
            np.fromiter(map(pieces.is_mark, keys), bool),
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
