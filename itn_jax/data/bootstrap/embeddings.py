"""The classifier's inputs: a vector for each word in its place."""

import zlib
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from itn_jax.data.bootstrap.transcripts import Occurrence
from itn_jax.languages.spelling import Spelling
from itn_jax.networks.xlmr.vectors import Embedder

Embed = Callable[[Sequence[Occurrence], Spelling], np.ndarray]

_BUCKETS = 512  # For each of the three words.
_XLMR_LAYERS = 4


def ngram_vectors(occurrences: Sequence[Occurrence], spelling: Spelling) -> np.ndarray:
    """Hashes the character n-grams of a word and, apart, the starts and ends of its two neighbours."""
    vectors = np.zeros((len(occurrences), 3, _BUCKETS), np.float32)
    for row, occurrence in enumerate(occurrences):
        before, word, after = (f"<{spelling.key(word)}>" for word in occurrence)
        for slot, grams in enumerate((_edges(before), _ngrams(word), _edges(after))):
            buckets = [zlib.crc32(gram.encode()) % _BUCKETS for gram in grams]
            vectors[row, slot, buckets] = len(buckets) ** -0.5
    return vectors.reshape(len(occurrences), 3 * _BUCKETS)


def _ngrams(sounds: str) -> Iterator[str]:
    return (
        sounds[start : start + size] for size in (2, 3, 4) for start in range(max(1, len(sounds) - size + 1))
    )


def _edges(sounds: str) -> tuple[str, ...]:
    return sounds[:4], sounds[:6], sounds[-3:], sounds[-5:]


def xlmr_vectors(source: str) -> Embed:
    """Returns a function that averages XLM-R's vectors over a word, and over each of its neighbours."""
    embedder = Embedder(source, layers=_XLMR_LAYERS)

    def embed(occurrences: Sequence[Occurrence], spelling: Spelling) -> np.ndarray:
        vectors = np.zeros((len(occurrences), 3, embedder.config.width), np.float32)
        for row, subwords in embedder.unordered([" ".join(words) for words in occurrences]):
            start = 0
            for slot, word in enumerate(occurrences[row]):
                total = subwords.vectors[subwords.within(start, start + len(word))].sum(axis=0) * bool(word)
                vectors[row, slot] = total / max(np.linalg.norm(total), 1e-6)
                start += len(word) + 1
        return vectors.reshape(len(occurrences), 3 * embedder.config.width)

    return embed
