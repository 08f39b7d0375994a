"""What the large model sees of a run's parses: the words around the run, and what each parse is.

A parse's own features, hashed, sum to one vector. The encoder gives another for its first and its last word.
Their product says how well "a price" goes with all that the sentence is about.
"""

import bisect
import zlib
from collections.abc import Sequence
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from itn_jax.punctuation.features import Passage
from itn_jax.punctuation.words import Mark
from itn_jax.text.doc import Doc

TABLE, BUCKETS = "parse_features", 4096
HAND_SHARE = 0.5  # Of a parse's score by hand, to which the head adds.
FEATURES = 16  # Of one parse, at most.
_BEFORE, _AFTER = 16, 8  # Words.
_LEARNED_FROM_WORDS = (" word", " previous:", " next:", " two-")  # The encoder reads those for itself.


class Excerpt(NamedTuple):
    passage: Passage
    edges: np.ndarray  # [parses, 2]: the first and the last word of each, in `passage`.
    own: np.ndarray  # [parses, FEATURES]: rows of the table, with 0 for padding.


def excerpt(doc: Doc, extents: Sequence[tuple[int, int]], features: Sequence[Sequence[str]]) -> Excerpt:
    """`extents` are the characters of each parse, and `features` the chooser's own features of each."""
    starts, forms = doc.forms
    edges = np.array(
        [(bisect.bisect(starts, start), bisect.bisect_left(starts, end)) for start, end in extents]
    )
    edges = np.maximum(edges - 1, 0)
    first, stop = max(edges.min() - _BEFORE, 0), edges.max() + 1 + _AFTER
    keys = [form.lower() for form in forms[first:stop]]
    passage = Passage(keys, [Mark.NONE] * len(keys), opens=first == 0, closes=stop >= len(forms))
    return Excerpt(passage, edges - first, np.array(list(map(_rows, features)), np.int32))


def _rows(names: Sequence[str]) -> list[int]:
    kept = [name for name in names if not any(part in name for part in _LEARNED_FROM_WORDS)]
    return [*(1 + zlib.crc32(name.encode()) % (BUCKETS - 1) for name in kept), *[0] * FEATURES][:FEATURES]


def added_scores(xp: ModuleType, table: Any, own: Any, vectors: Any, edges: Any) -> Any:
    """Returns [parses]. `vectors` is [words, 2, width], and `edges` counts those words."""
    summed = (table[own] * (own > 0)[..., None]).sum(axis=-2)
    context = vectors[edges[:, 0], 0] + vectors[edges[:, 1], 1]
    return xp.sum(summed * context, axis=-1)
