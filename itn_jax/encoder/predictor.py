"""Serving a large model: its adapters are merged into the base, and rows of a few shapes run in batches."""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence

import jax
import numpy as np

from itn_jax.encoder import parses, rows
from itn_jax.encoder.config import EncoderConfig
from itn_jax.encoder.network import Base, EncoderNetwork, in_dtype, resolve_dtype
from itn_jax.networks.hub_files import NameOrFolder
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.xlmr import adapters
from itn_jax.punctuation.features import Passage
from itn_jax.punctuation.words import Mark

_SHORT_ROW = 32  # Subwords. One sentence need not wait for a whole row.
_ROWS_ON_CPU, _ROWS_ON_ACCELERATOR = 4, 64


class EncoderPredictor:
    """The `MarkModel` of a large model."""

    def __init__(self, stored: StoredModel, base: NameOrFolder | None = None, dtype: str = "auto") -> None:
        """`base` is a folder to read in place of the hub: see `Base.of`."""
        self.config = EncoderConfig.from_stored(stored)
        found = Base.of(self.config, base)
        dtype = resolve_dtype(dtype)
        self._cutter, self._subwords = found.cutter, found.params["subwords"]
        try:
            transformer = adapters.merged(found.params["transformer"], stored.params["transformer"])
        except (KeyError, ValueError):
            raise stored.damaged(f"its adapters do not fit {found.source}") from None
        self._params = jax.device_put(stored.params | {"transformer": in_dtype(transformer, dtype)})
        network = EncoderNetwork(
            dataclasses.replace(found.sizes, dtype=dtype), parse_width=self.config.parse_width
        )
        self._apply, self._table = jax.jit(network.apply), stored.params.get(parses.TABLE)
        self._batch_rows = _ROWS_ON_CPU if jax.default_backend() == "cpu" else _ROWS_ON_ACCELERATOR

    def logits(self, passages: Sequence[Passage]) -> np.ndarray:
        words = np.concatenate([np.zeros((0, len(Mark)), np.float32), *self._read(passages, "marks")])
        return np.insert(words, np.cumsum([len(passage.keys) for passage in passages]), 0, axis=0)

    def parse_scores(self, excerpts: Sequence[parses.Excerpt]) -> Iterator[np.ndarray]:
        """Yields what the head adds to the parses of each excerpt."""
        if excerpts:
            vectors = np.concatenate(list(self._read([excerpt.passage for excerpt in excerpts], "edges")))
            ends = np.cumsum([len(excerpt.passage.keys) for excerpt in excerpts])
            for (_, edges, own), words in zip(excerpts, np.split(vectors, ends[:-1]), strict=True):
                yield parses.added_scores(np, self._table, own, words, edges)

    def _read(self, passages: Sequence[Passage], head: str) -> Iterator[np.ndarray]:
        length = self.config.length
        windows = (window for passage in passages for window in self._cutter.windows(passage, length))
        return (self._score(batch, head) for batch in self._batches(rows.pack(windows, length)))

    def _batches(self, packed: Iterator[list[rows.Window]]) -> Iterator[list[list[rows.Window]]]:
        """Yields whole batches, then the rows that are left one by one, so that few shapes are compiled."""
        while batch := list(itertools.islice(packed, self._batch_rows)):
            yield from [batch] if len(batch) == self._batch_rows else ([row] for row in batch)

    def _score(self, batch: Sequence[Sequence[rows.Window]], head: str) -> np.ndarray:
        """Returns one of the `Heads` for the words that a batch's windows score."""
        is_short = sum(len(window.ids) for row in batch for window in row) <= _SHORT_ROW
        length = _SHORT_ROW if is_short else self.config.length
        ids, segments, places = zip(*(rows.lay_out(row, length) for row in batch), strict=True)
        styles = np.array([self.config.mixture()] * len(batch), np.float32)
        heads = self._apply(
            {"params": self._params}, self._subwords[np.stack(ids)], np.stack(segments), styles
        )
        return np.concatenate(
            [row[own] for row, own in zip(np.asarray(getattr(heads, head)), places, strict=True)]
        )
