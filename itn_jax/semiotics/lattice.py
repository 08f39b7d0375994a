"""A lattice: all the parses of a run. A *path* is a chain of parses from its first unit to its last."""

import functools
import math
from collections.abc import Sequence
from pathlib import Path

from itn_jax.files import read_rows
from itn_jax.semiotics.parses import Parse
from itn_jax.text.spans import Span


def read_weights(path: Path) -> dict[str, float]:
    return {row.cells[0]: float(row.cells[1]) for row in read_rows(path)}


@functools.cache
def hand_weights() -> dict[str, float]:
    return read_weights(Path(__file__).with_name("features.tsv"))


class Lattice:
    """`parses` are in the order of their starts and, from one start, the longest first."""

    def __init__(self, parses: Sequence[Parse], first: int, end: int) -> None:
        self.parses, self._first, self._end = parses, first, end

    @functools.cached_property
    def by_hand(self) -> list[Span]:
        """The entities on the best path, by the weights of features.tsv."""
        weights = hand_weights()
        scores = [sum(map(weights.__getitem__, parse.features)) for parse in self.parses]
        return [span for index in self.best_path(scores) if (span := self.parses[index].span)]

    def best_path(self, scores: Sequence[float]) -> list[int]:
        """Returns the parses, by index, whose `scores` have the highest sum. The longer wins a tie."""
        totals, choices = {self._end: 0.0}, {}
        for index in reversed(range(len(scores))):
            start, stop, _, _ = self.parses[index]
            if stop in totals and scores[index] + totals[stop] >= totals.get(start, -math.inf):
                totals[start], choices[start] = scores[index] + totals[stop], index
        path, at = [], self._first
        while at < self._end:
            path.append(choices[at])
            at = self.parses[choices[at]].stop
        return path

    def probabilities(self, scores: Sequence[float]) -> list[float]:
        """Returns each parse's chance of being on the path, where a path is as likely as e to its sum."""
        ahead, behind = {self._end: 0.0}, {self._first: 0.0}
        for (start, stop, _, _), score in zip(reversed(self.parses), reversed(scores), strict=True):
            if stop in ahead:
                ahead[start] = _log_sum(ahead.get(start), score + ahead[stop])
        chances = []
        for (start, stop, _, _), score in zip(self.parses, scores, strict=True):
            if start in behind and stop in ahead:
                behind[stop] = _log_sum(behind.get(stop), behind[start] + score)
                chances.append(math.exp(behind[start] + score + ahead[stop] - ahead[self._first]))
            else:
                chances.append(0.0)
        return chances


def _log_sum(so_far: float | None, more: float) -> float:
    if so_far is None:
        return more
    return max(so_far, more) + math.log1p(math.exp(-abs(so_far - more)))
