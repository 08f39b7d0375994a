"""The punctuator's training batches. A *piece* is a row's worth of running text."""

import functools
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from itn_jax.errors import InputError
from itn_jax.punctuation.features import Arrays
from itn_jax.training.casing.texts import TextPattern, as_texts


def pieces(turns: Iterable[str], size: int) -> Iterator[str]:
    """Cuts turns into pieces of one size, with a line break wherever a turn starts or ends."""
    held = ["\n"]
    for turn in turns:
        held += [*turn.split(), "\n"]
        whole = (len(held) - 1) // size * size
        yield from (" ".join(held[start : start + size]) for start in range(0, whole, size))
        del held[:whole]
    if len(held) > 1:
        yield " ".join(held)


class RowModel(Protocol):
    """A model that learns punctuation."""

    @property
    def piece_words(self) -> int:
        """How many words and ends of turns fill one of its rows."""

    def row(self, piece: str, rng: random.Random, source: str = "") -> Arrays:
        """Returns a training row. `source` names the file of the piece, without its folder or endings."""

    def files(self) -> dict[str, bytes]: ...


class Examples:
    """The `BatchSource` of the punctuator: each pass over the texts is shuffled anew, and gets new noise."""

    def __init__(
        self,
        model: RowModel,
        texts: Sequence[TextPattern],
        data_dir: str | Path | None = None,
        rows: int = 24,
        seed: int = 0,
    ) -> None:
        self._model, self._rows, self._seed = model, rows, seed
        self._pieces: list[tuple[str, str]] = []  # Each with its source.
        repeats = []
        for text in as_texts(texts):
            source = Path(text.pattern).name.partition(".")[0]
            found = [(piece, source) for piece in pieces(text.lines(data_dir), model.piece_words)]
            self._pieces += found
            repeats += [text.repeats] * len(found)
        # Piece i comes up as often in a pass as whole numbers lie in its stretch of this running sum.
        self._stretches = np.cumsum(repeats)
        if not repeats or self._stretches[-1] < 1:
            raise InputError("there is no text to train on; name a punctuated file with --file")
        self._order = functools.lru_cache(maxsize=2)(self._shuffle)

    def files(self) -> dict[str, bytes]:
        return self._model.files()

    def batch(self, step: int, devices: int) -> Arrays:
        count = -(-self._rows // devices) * devices
        rng, rows = random.Random(f"{self._seed} {step}"), []
        for number in range(step * count, (step + 1) * count):
            epoch, place = divmod(number, int(self._stretches[-1]))
            piece, source = self._pieces[self._order(epoch)[place]]
            rows.append(self._model.row(piece, rng, source))
        return {name: np.stack([row[name] for row in rows]) for name in rows[0]}

    def _shuffle(self, epoch: int) -> np.ndarray:
        rng = np.random.default_rng([self._seed, epoch, 1])
        points = np.arange(int(self._stretches[-1])) + rng.random()
        return rng.permutation(np.searchsorted(self._stretches, points))
