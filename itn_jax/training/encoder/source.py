"""Batches for both of the large model's heads: rows of running text, and rows of lattices with their words.

Every row has the arrays of both kinds. Those of the other kind are zeros, and add nothing to the loss.
"""

import dataclasses
import functools
import itertools
import random
from collections.abc import Iterator, Sequence

import numpy as np

from itn_jax.encoder import parses, rows
from itn_jax.evaluation.labelled import Sentence
from itn_jax.itn.finder import lexicon_finder
from itn_jax.punctuation.features import Arrays
from itn_jax.text.doc import Doc
from itn_jax.training.chooser.sets import LabelledSet
from itn_jax.training.chooser.source import MOST_PARSES, lattice_arrays, lattice_table
from itn_jax.training.chooser.targets import lattice_targets
from itn_jax.training.encoder.model import EncoderModel
from itn_jax.training.punctuation.examples import Examples

_LATTICES, _WEIGHED = 14, 160  # Room in a row.
_TRIES = 18  # Lattices that are offered to a row.


@dataclasses.dataclass(frozen=True)
class JointExamples:
    """`rows` of each batch are drawn from the chooser's `sets`, by their weights."""

    model: EncoderModel
    marks: Examples
    sets: Sequence[LabelledSet]
    rows: int = 2
    seed: int = 0

    def files(self) -> dict[str, bytes]:
        return self.marks.files()

    def batch(self, step: int, devices: int) -> Arrays:
        of_marks = self.marks.batch(step, devices)
        if not self.model.config.parse_language:
            return of_marks
        rng = random.Random(f"parses {self.seed} {step}")
        own = [self._row(rng) for _ in range(-(-self.rows // devices) * devices)]
        of_parses = {name: np.stack([row[name] for row in own]) for name in own[0]}
        shapes = of_parses | of_marks

        def padded(arrays: Arrays, name: str) -> np.ndarray:
            zeros = np.zeros((len(arrays["segments"]), *shapes[name].shape[1:]), shapes[name].dtype)
            return arrays.get(name, zeros)

        return {name: np.concatenate([padded(of_marks, name), padded(of_parses, name)]) for name in shapes}

    @functools.cached_property
    def _sentences(self) -> list[tuple[list[Sentence], float]]:
        return [(found, it.weight) for it in self.sets if (found := list(it.sentences()))]

    def _lattices(self, rng: random.Random) -> Iterator[tuple[parses.Excerpt, np.ndarray]]:
        rules = lexicon_finder(self.model.config.parse_language)
        sets, weights = zip(*self._sentences, strict=True)
        while True:
            sentence = rng.choice(rng.choices(sets, weights)[0])
            for targets in lattice_targets(sentence, rules, {}):
                weighed = [target for target in targets if target.own]
                if (table := lattice_table(targets)) is not None:
                    extents, features = [it.extent for it in weighed], [it.own for it in weighed]
                    yield parses.excerpt(Doc(sentence.text), extents, features), table

    def _row(self, rng: random.Random) -> Arrays:
        base, length = self.model.base, self.model.config.length
        own, edges = np.zeros((_WEIGHED, parses.FEATURES), np.int32), np.zeros((_WEIGHED, 2), np.int32)
        tables = np.zeros((_LATTICES, MOST_PARSES, 5), np.float32)
        windows: list[rows.Window] = []
        used = subwords = 0
        for excerpt, table in itertools.islice(self._lattices(rng), _TRIES):
            window, stop = base.cutter.first(excerpt.passage, length), used + len(excerpt.own)
            is_whole = len(window.words) == len(excerpt.passage.keys)
            if (
                is_whole
                and subwords + len(window.ids) <= length
                and stop <= _WEIGHED
                and len(windows) < _LATTICES
            ):
                own[used:stop], edges[used:stop] = (
                    excerpt.own,
                    subwords + np.array(window.places)[excerpt.edges],
                )
                table[:, 4] += used * (table[:, 4] > 0)
                tables[len(windows), : len(table)] = table
                windows.append(window)
                used, subwords = stop, subwords + len(window.ids)
        ids, segments, _ = rows.lay_out(windows, length)
        return {
            "vectors": base.vectors(ids),
            "segments": segments,
            "own": own,
            "edges": edges,
        } | lattice_arrays(tables)
