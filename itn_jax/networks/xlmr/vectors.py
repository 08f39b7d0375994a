"""Contextual vectors for the subwords of texts, from a pretrained XLM-R."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import jax
import numpy as np

from itn_jax.networks.hub_files import NameOrFolder
from itn_jax.networks.xlmr import hub
from itn_jax.networks.xlmr.network import PAD, Transformer

_BATCH_TOKENS = 512
# Each padded length is compiled once.
_LENGTHS = (8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 512)


class Subwords(NamedTuple):
    spans: np.ndarray  # [subwords, 2]: start and end in the text.
    vectors: np.ndarray  # [subwords, width]

    def within(self, start: int, end: int) -> np.ndarray:
        """Returns which subwords overlap a span of the text."""
        return (self.spans[:, 0] < end) & (self.spans[:, 1] > start)


class Embedder:
    """Runs the first `layers` layers of a pretrained model, or all that it has if they are fewer."""

    def __init__(self, source: NameOrFolder = hub.BASE, *, layers: int) -> None:
        self.config = hub.read_config(source, min(layers, hub.read_config(source).layers))
        self._tokenizer = hub.read_tokenizer(source)
        self._tokenizer.enable_truncation(self.config.max_tokens)
        params = hub.read_params(source, self.config)
        self._table = params["subwords"]
        self._variables = jax.device_put({"params": params["transformer"]})
        self._apply = jax.jit(Transformer(self.config).apply)

    def __call__(self, texts: Sequence[str]) -> list[Subwords]:
        """Returns each text's subwords without <s> and </s>. Past the model's 510 there are none."""
        return [subwords for _, subwords in sorted(self.unordered(texts), key=lambda pair: pair[0])]

    def unordered(self, texts: Sequence[str]) -> Iterator[tuple[int, Subwords]]:
        """Yields each text's index and subwords, shortest first, holding one batch of vectors at a time."""
        encodings = self._tokenizer.encode_batch(list(texts))

        def padded_length(index: int) -> int:
            fits = (length for length in _LENGTHS if length >= len(encodings[index]))
            return min(next(fits, self.config.max_tokens), self.config.max_tokens)

        for length, group in itertools.groupby(sorted(range(len(texts)), key=padded_length), padded_length):
            rows = max(1, _BATCH_TOKENS // length)
            while batch := list(itertools.islice(group, rows)):
                ids = np.full((rows, length), PAD)
                for row, index in enumerate(batch):
                    ids[row, : len(encodings[index])] = encodings[index].ids
                vectors = np.asarray(self._apply(self._variables, self._table[ids], ids != PAD))
                for row, index in enumerate(batch):
                    spans = np.array(encodings[index].offsets[1:-1], int).reshape(-1, 2)
                    yield index, Subwords(spans, vectors[row, 1 : len(spans) + 1])
