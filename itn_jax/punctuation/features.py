"""From passages of words to the network's arrays.

Passages lie end to end in one row, each followed by a *gap*: a position that nothing is read across.
"""

import dataclasses
import functools
import zlib
from collections.abc import Iterable, Sequence

import numpy as np

from itn_jax.errors import InputError
from itn_jax.networks.model_folder import StoredModel
from itn_jax.punctuation.config import KIND, WORDS, Config
from itn_jax.punctuation.words import Mark

# A position's *state* is the mark that its word came with, plus these. A gap's is 0.
PRESENT, FIRST, LAST = (len(Mark) << shift for shift in range(3))
STATES = 2 * LAST
Arrays = dict[str, np.ndarray]


@dataclasses.dataclass
class Passage:
    """One speaker's words. It may be cut from a longer passage at either end."""

    keys: Sequence[str]
    marks: Sequence[Mark]  # Those that the words came with.
    opens: bool = True
    closes: bool = True


class WordFeaturizer:
    """Gives each word its embedding rows. Row 0 is blank; then come the listed words, then the buckets."""

    def __init__(self, config: Config, words: Sequence[str]) -> None:
        self._config = config
        self._listed = {word: row for row, word in enumerate(words, 1)}
        self._first_bucket = len(words) + 1
        self.table_rows = self._first_bucket + config.buckets
        self._columns = 3 + len(config.endings) + len(config.beginnings)
        self._numbers = functools.lru_cache(maxsize=1 << 16)(self._hash)

    def arrays(self, passages: Iterable[Passage]) -> Arrays:
        """Returns "words" [positions, rows of a word], "pairs" [positions] and "states" [positions]."""
        keys: list[str] = []
        states: list[int] = []
        for passage in passages:
            own = [PRESENT + mark for mark in passage.marks]
            if own:
                own[0] += FIRST * passage.opens
                own[-1] += LAST * passage.closes
            keys += [*passage.keys, ""]
            states += [*own, 0]
        numbers = np.frombuffer(b"".join(map(self._numbers, keys)), np.int64).reshape(-1, self._columns)
        hashes = numbers[:, 0]
        pairs = (np.roll(hashes, 1) * 1_000_003 + hashes) % self._config.pair_buckets
        arrays = {"words": numbers[:, 1:], "pairs": pairs, "states": states}
        return {name: np.array(array, np.int32) for name, array in arrays.items()}

    def _hash(self, key: str) -> bytes:
        """Returns a key's hash, then its rows. "we're" has the row of "we", and a bucket as a whole."""
        config = self._config
        stem = key.partition("'")[0].rpartition("-")[2]
        rows = [
            self._listed.get(key) or self._listed.get(stem, 0),
            0 if key in self._listed else self._bucket(key),
            *(self._bucket(f"{key[-size:]}>") if len(key) >= size else 0 for size in config.endings),
            *(self._bucket(f"<{key[:size]}") if len(key) >= size else 0 for size in config.beginnings),
        ]
        return np.array([_crc(key), *rows], np.int64).tobytes()

    def _bucket(self, text: str) -> int:
        return self._first_bucket + _crc(text) % self._config.buckets


def _crc(text: str) -> int:
    # Not hash(): the rows must be the same in every process that loads the weights.
    return zlib.crc32(text.encode(errors="replace"))


def stored_shape(stored: StoredModel) -> tuple[Config, list[str]]:
    """Returns the config and the listed words of a stored punctuator."""
    if stored.kind != KIND:
        raise InputError(f"{stored.path}: this model is of the kind {stored.kind!r}, and does not punctuate")
    try:
        config = Config.from_json(stored.config)
    except (TypeError, ValueError) as error:
        raise stored.damaged(f"its config is not a punctuator's: {error}") from None
    return config, stored.file(WORDS).decode().splitlines()
