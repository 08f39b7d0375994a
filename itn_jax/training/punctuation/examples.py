"""The punctuator's training batches. A *piece* is a row's worth of running text."""

import functools
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from itn_jax.errors import InputError
from itn_jax.punctuation.features import Arrays
from itn_jax.punctuation.words import TAG, Mark
from itn_jax.training.casing.texts import TextPattern, as_texts
from itn_jax.training.punctuation.model import PunctuatorModel

ROW = 256  # Positions.
_PIECE = 250  # Words and gaps, which leaves room for what noise adds.


def pieces(turns: Iterable[str]) -> Iterator[str]:
    """Cuts turns into pieces of one size, with a line break wherever a turn starts or ends."""
    held = ["\n"]
    for turn in turns:
        held += [*turn.split(), "\n"]
        whole = (len(held) - 1) // _PIECE * _PIECE
        yield from (" ".join(held[start : start + _PIECE]) for start in range(0, whole, _PIECE))
        del held[:whole]
    if len(held) > 1:
        yield " ".join(held)


def make_row(model: PunctuatorModel, piece: str, rng: random.Random) -> Arrays:
    """Returns the network's arrays with "labels" and their "weights", which are 0 where no mark may go."""
    passages, labels, weights = [], [], []
    for passage, marks in model.noise.passages(piece, rng):
        passages.append(passage)
        labels += [*marks, Mark.NONE]
        weights += [key != TAG and not mark for key, mark in zip(passage.keys, passage.marks, strict=True)]
        weights.append(False)
    arrays = model.featurizer.arrays(passages)
    draws = np.random.default_rng(rng.getrandbits(64))
    arrays["words"] *= draws.random(arrays["words"].shape) >= model.noise.forget
    # A pair's row would give away a forgotten word, and is easily learned by heart.
    arrays["pairs"] *= draws.random(arrays["pairs"].shape) >= 3 * model.noise.forget
    arrays |= {"labels": np.array(labels, np.int32), "weights": np.array(weights, np.float32)}
    row = {name: np.zeros((ROW, *array.shape[1:]), array.dtype) for name, array in arrays.items()}
    for name, array in arrays.items():
        size = min(len(array), ROW - 1)  # The last position is a gap.
        row[name][:size] = array[:size]
    return row


class Examples:
    """The `Source` of the punctuator: each pass over the texts is shuffled anew, and gets new noise."""

    def __init__(
        self,
        model: PunctuatorModel,
        texts: Sequence[TextPattern],
        data_dir: str | Path | None = None,
        rows: int = 24,
        seed: int = 0,
    ) -> None:
        self._model, self._rows, self._seed = model, rows, seed
        self._pieces: list[str] = []
        repeats = []
        for text in as_texts(texts):
            found = list(pieces(text.lines(data_dir)))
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
            piece = self._pieces[self._order(epoch)[place]]
            rows.append(make_row(self._model, piece, rng))
        return {name: np.stack([row[name] for row in rows]) for name in rows[0]}

    def _shuffle(self, epoch: int) -> np.ndarray:
        rng = np.random.default_rng([self._seed, epoch, 1])
        points = np.arange(int(self._stretches[-1])) + rng.random()
        return rng.permutation(np.searchsorted(self._stretches, points))
