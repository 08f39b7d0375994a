"""The chooser's training batches: lattices from labelled sentences, drawn from each set by its weight.

A batch is a stack of *blocks*, one for each device. A block has `own` and `context`, the features of the
parses to weigh, each [parses, features]. The rest are [lattices, parses of one]: `starts`, `stops`,
`by_hand`, `allowed`, and `weighed`, which counts from 1 into the first two and is 0 for a mere step.
"""

import collections
import dataclasses
import functools
import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from itn_jax.errors import InputError
from itn_jax.evaluation.labelled import Sentence
from itn_jax.itn.chooser import features, network
from itn_jax.itn.finder import lexicon_finder
from itn_jax.networks import model_folder
from itn_jax.training.chooser.model import MOST_PLACES, ChooserModel
from itn_jax.training.chooser.sets import LabelledSet
from itn_jax.training.chooser.targets import Target, lattice_targets
from itn_jax.training.chooser.word_classes import word_classes

MOST_PARSES = 80  # Of one lattice.
_OWN, _CONTEXT = 24, 72  # Features of one parse.
_PARSES_PER_LATTICE = 7  # Room in a block.
_FEWEST_LATTICES = 2  # A feature must be seen in so many.


class _Lattice(NamedTuple):
    table: np.ndarray  # See `lattice_table`.
    own: np.ndarray  # [weighed, _OWN]
    context: np.ndarray  # [weighed, _CONTEXT]


@dataclasses.dataclass(frozen=True)
class ChooserSource:
    """Args:
    sets: each gives sentences, and has a weight: its share of every batch.
    lattices: how many a batch has, or fewer if they have many parses.
    base_model: the model that training starts from, whose features keep their rows.
    pretrained: a BERT, on the hub or in a folder, whose word vectors give a new model its classes of words.
    """

    model: ChooserModel
    sets: Sequence[LabelledSet]
    lattices: int = 128
    base_model: str | os.PathLike[str] | None = None
    seed: int = 0
    pretrained: str | None = None

    def batch(self, step: int, devices: int) -> dict[str, np.ndarray]:
        size = -(-self.lattices // devices)
        blocks = [self._block(np.random.default_rng([self.seed, step, n]), size) for n in range(devices)]
        return {name: np.stack([block[name] for block in blocks]) for name in blocks[0]}

    def files(self) -> Mapping[str, bytes]:
        return {network.FEATURES: "\n".join(self._data[0]).encode(), network.CLASSES: self._classes}

    def continuing(self, run_dir: Path) -> Self:
        return dataclasses.replace(self, base_model=run_dir)

    @functools.cached_property
    def _classes(self) -> bytes:
        if self.base_model:
            return model_folder.load(self.base_model).file(network.CLASSES)
        return word_classes(self.pretrained) if self.pretrained else b""

    def _block(self, rng: np.random.Generator, size: int) -> dict[str, np.ndarray]:
        _, sets, shares = self._data
        room, used = max(size * _PARSES_PER_LATTICE, MOST_PARSES), 0
        own, context = np.zeros((room, _OWN), np.int32), np.zeros((room, _CONTEXT), np.int32)
        table = np.zeros((size, MOST_PARSES, 5), np.float32)
        for row, chosen, draw in zip(
            table, rng.choice(len(sets), size, p=shares), rng.random(size), strict=True
        ):
            lattice = sets[chosen][int(draw * len(sets[chosen]))]
            stop = used + len(lattice.own)
            if stop <= room:
                own[used:stop], context[used:stop] = lattice.own, lattice.context
                row[: len(lattice.table)] = lattice.table
                row[:, 4] += used * (row[:, 4] > 0)
                used = stop
        return {"own": own, "context": context} | lattice_arrays(table)

    @functools.cached_property
    def _data(self) -> tuple[list[str], list[list[_Lattice]], np.ndarray]:
        """Returns the features, the lattices of each set that has any, and those sets' shares."""
        # Features are numbered as they come, and numbered again once the commonest are known.
        numbers: dict[str, int] = collections.defaultdict(itertools.count(1).__next__)
        sets = [self._lattices(labelled.sentences(), numbers) for labelled in self.sets]
        weights = np.array(
            [labelled.weight for labelled, found in zip(self.sets, sets, strict=True) if found]
        )
        if not len(weights):
            raise InputError("there is no labelled sentence in which parses compete; name a file with --file")
        sets = list(filter(None, sets))
        names = self._vocabulary(numbers, sets, weights)
        rows = np.zeros(len(numbers) + 1, np.int32)
        for row, name in enumerate(names, 1):
            if name in numbers:
                rows[numbers[name]] = row
        renumbered = [
            [it._replace(own=rows[it.own], context=rows[it.context]) for it in found] for found in sets
        ]
        return names, renumbered, weights / weights.sum()

    def _lattices(self, sentences: Iterable[Sentence], numbers: Mapping[str, int]) -> list[_Lattice]:
        rules = lexicon_finder(self.model.language)
        classes = features.read_classes(self._classes)
        lattices: list[_Lattice] = []
        for sentence in sentences:
            found = (_encode(targets, numbers) for targets in lattice_targets(sentence, rules, classes))
            lattices += filter(None, found)
        return lattices

    def _vocabulary(
        self, numbers: Mapping[str, int], sets: list[list[_Lattice]], weights: np.ndarray
    ) -> list[str]:
        """Returns the base model's features, then those that training will meet most often."""
        seen, met = np.zeros(len(numbers) + 1), np.zeros(len(numbers) + 1)
        for lattices, weight in zip(sets, weights, strict=True):
            each = [np.unique(np.concatenate([it.own, it.context], axis=1)) for it in lattices]
            counts = np.bincount(np.concatenate(each), minlength=len(seen))
            seen, met = seen + counts, met + counts * weight / len(lattices)
        common = sorted(
            (n for n in numbers if seen[numbers[n]] >= _FEWEST_LATTICES), key=lambda n: -met[numbers[n]]
        )
        base = (
            model_folder.load(self.base_model).file(network.FEATURES).decode().splitlines()
            if self.base_model
            else []
        )
        return list(dict.fromkeys([*base, *common]))[: self.model.rows - 1]


def lattice_table(targets: Sequence[Target]) -> np.ndarray | None:
    """Returns [parses, 5]: start, stop, score by hand, allowed, and number among those weighed."""
    places = sorted({place for target in targets for place in target[:2]}, reverse=True)
    if len(places) > MOST_PLACES or len(targets) > MOST_PARSES:
        return None
    counted = itertools.count(1)
    table = [
        (places.index(t.start), places.index(t.stop), t.by_hand, t.allowed, next(counted) if t.own else 0)
        for t in targets
    ]
    return np.array(table, np.float32)


def lattice_arrays(tables: np.ndarray) -> dict[str, np.ndarray]:
    """Names the columns of some such tables, which are padded to one size."""
    starts, stops, by_hand, allowed, weighed = np.moveaxis(tables, -1, 0)
    places = {"starts": starts, "stops": stops, "weighed": weighed}
    return {"by_hand": by_hand, "allowed": allowed > 0} | {n: v.astype(np.int32) for n, v in places.items()}


def _encode(targets: list[Target], numbers: Mapping[str, int]) -> _Lattice | None:
    if (table := lattice_table(targets)) is None:
        return None
    weighed = [target for target in targets if target.own]

    def bags(each: Iterable[list[str]], size: int) -> np.ndarray:
        return np.array([[*map(numbers.__getitem__, names), *[0] * size][:size] for names in each], np.int32)

    own, context = bags((t.own for t in weighed), _OWN), bags((t.context for t in weighed), _CONTEXT)
    return _Lattice(table, own, context)
