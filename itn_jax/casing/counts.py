"""How often words, pairs and triples of words were seen in each case: an input beyond the paper's.

A word has a count for each `CaseShape`. A longer n-gram has one for each of four patterns: whether its
first word has a capital, and whether its last has. So "bank of england" counts (upper, upper) and
"bank of the" mostly (lower, lower). Punctuation is skipped, since recognisers leave it out.

A count is kept as a four-bit *level*, its rounded logarithm, and four levels make a *code*.
"""

import dataclasses
import zlib

import numpy as np
import safetensors.numpy

from itn_jax.casing import pieces
from itn_jax.casing.features import mix

FILE = "counts.safetensors"
ORDERS = 3
SLOTS = 6  # A word is in one unigram, two pairs and three triples.
_SHIFTS = np.arange(0, 16, 4, dtype=np.uint16)
_COUNT_AT_LEVEL = np.append(0, 2 ** np.arange(15)).astype(np.float32)


def ngram_keys(hashes: np.ndarray) -> list[np.ndarray]:
    """Returns, for each order, the 32-bit keys of the n-grams that start at each word."""
    state = np.zeros_like(hashes)
    keys = []
    for order in range(ORDERS):
        state = mix(state[: max(len(hashes) - order, 0)], hashes[order:])
        keys.append((state >> np.uint64(32)).astype(np.uint32))
    return keys


def levels(codes: np.ndarray) -> np.ndarray:
    """Unpacks [...] codes to [..., 4] levels."""
    return (codes[..., None] >> _SHIFTS) & 15


def encode(counts: np.ndarray) -> np.ndarray:
    """Packs [n, 4] counts into [n] codes. Counts too large for a level keep their ratios."""
    excess = np.maximum(counts.max(axis=1, keepdims=True) / _COUNT_AT_LEVEL[-1], 1)
    level = np.rint(np.log2(np.maximum(counts / excess, 0.5)) + 1).astype(np.uint16)
    return (level << _SHIFTS).sum(axis=1, dtype=np.uint16)


@dataclasses.dataclass(frozen=True)
class CaseCounts:
    """A table from n-grams to codes, and the commonest mixed-case form of each word that has one."""

    keys: np.ndarray  # Sorted.
    codes: np.ndarray
    mixed: dict[str, str]

    @classmethod
    def of(cls, keys: np.ndarray, counts: np.ndarray, mixed: dict[str, str]) -> "CaseCounts":
        """Builds a table from [n] keys and [n, 4] counts, adding up those of equal keys."""
        order = np.argsort(keys)
        keys = keys[order]
        firsts = np.flatnonzero(np.diff(keys.astype(np.int64), prepend=-1))
        return cls(keys[firsts], encode(np.add.reduceat(counts[order], firsts)), mixed)

    def __add__(self, other: "CaseCounts") -> "CaseCounts":
        counts = _COUNT_AT_LEVEL[levels(np.append(self.codes, other.codes))]
        return CaseCounts.of(np.append(self.keys, other.keys), counts, self.mixed | other.mixed)

    def _find(self, keys: np.ndarray) -> np.ndarray:
        codes = np.zeros(len(keys), np.uint16)
        if len(self.keys):
            order = np.argsort(keys)  # Searching in order is several times kinder to the cache.
            places = np.searchsorted(self.keys, keys[order]) % len(self.keys)
            codes[order] = self.codes[places] * (self.keys[places] == keys[order])
        return codes

    def look_up(self, hashes: np.ndarray, marks: np.ndarray, sentence_ids: np.ndarray) -> np.ndarray:
        """Returns [pieces, SLOTS] codes: of the n-grams that hold each piece, inside its sentence."""
        words = np.flatnonzero(~marks)
        sentence_ids = sentence_ids[words]
        keys = ngram_keys(hashes[words])
        found = self._find(np.concatenate(keys))
        codes = np.zeros((len(hashes), SLOTS), np.uint16)
        slot = 0
        for order, size in enumerate(map(len, keys)):
            inside = found[:size] * (sentence_ids[:size] == sentence_ids[order:])
            found = found[size:]
            for place in range(order + 1):
                codes[words[place : place + size], slot] = inside
                slot += 1
        return codes

    def to_bytes(self) -> bytes:
        # The gaps between sorted keys are small, and deflate well a byte plane at a time.
        gaps = np.diff(self.keys, prepend=np.uint32(0)).astype("<u4").view(np.uint8).reshape(-1, 4)
        parts = {f"gaps_{plane}": gaps[:, plane].tobytes() for plane in range(4)}
        codes = self.codes.astype("<u2").view(np.uint8).reshape(-1, 2)
        parts |= {f"codes_{plane}": codes[:, plane].tobytes() for plane in range(2)}
        parts["mixed"] = " ".join(sorted(self.mixed.values())).encode()
        return safetensors.numpy.save({name: _deflate(part, name == "mixed") for name, part in parts.items()})

    @classmethod
    def from_bytes(cls, data: bytes) -> "CaseCounts":
        parts = {name: zlib.decompress(part.data) for name, part in safetensors.numpy.load(data).items()}

        def join(name: str, size: int) -> np.ndarray:
            planes = [np.frombuffer(parts[f"{name}_{plane}"], np.uint8) for plane in range(size)]
            return np.stack(planes, axis=1).view(f"<u{size}").ravel()

        forms = parts["mixed"].decode()
        mixed = dict(zip(pieces.lower(forms).split(), forms.split(), strict=True))
        return cls(np.cumsum(join("gaps", 4), dtype=np.uint32), join("codes", 2), mixed)


def _deflate(data: bytes, is_text: bool) -> np.ndarray:
    packer = zlib.compressobj(9, strategy=zlib.Z_DEFAULT_STRATEGY if is_text else zlib.Z_RLE)
    return np.frombuffer(packer.compress(data) + packer.flush(), np.uint8)


NO_COUNTS = CaseCounts(np.zeros(0, np.uint32), np.zeros(0, np.uint16), {})
