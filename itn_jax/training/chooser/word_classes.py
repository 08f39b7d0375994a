"""Classes of words with like meanings, found among the word vectors of a pretrained BERT."""

import collections

import numpy as np
from scipy.cluster import vq

from itn_jax.networks import hub_files
from itn_jax.training.punctuation import vectors

_WIDTH = 96
_BROAD, _WORDS_PER_NARROW = 120, 14


def word_classes(pretrained: hub_files.NameOrFolder) -> bytes:
    """Returns the file that `features.read_classes` reads."""
    words = vectors.whole_words(pretrained)
    points = vectors.of_words(pretrained, words, _WIDTH)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    broad, members = _cluster(points, _BROAD), collections.defaultdict(list)
    for number in np.unique(broad):
        (rows,) = np.nonzero(broad == number)
        for row, narrow in zip(rows, _cluster(points[rows], -(-len(rows) // _WORDS_PER_NARROW)), strict=True):
            members[f"{number} {narrow}"].append(words[row])
    return "".join(f"{name} {' '.join(found)}\n" for name, found in members.items()).encode()


def _cluster(points: np.ndarray, count: int) -> np.ndarray:
    return vq.kmeans2(points, min(count, len(points)), iter=20, minit="points", rng=0)[1]
