"""The tagger's training batches and dev scores, for `itn-jax train`."""

import functools
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from itn_jax.data.examples import Example, read_examples
from itn_jax.errors import InputError
from itn_jax.evaluation.entities import compare, score
from itn_jax.evaluation.labelled import Label, read_labelled
from itn_jax.itn.models import network_recognizer
from itn_jax.itn.tagger.encoders import Encoder
from itn_jax.itn.tagger.labels import letter_targets, split_letters, unit_labels
from itn_jax.networks.model_folder import StoredModel

Features = dict[str, np.ndarray]
Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


def example_features(example: Example, encoder: Encoder) -> Features | None:
    """Returns a sentence's inputs and targets, unpadded, or None if they would not fit into a row."""
    letters = split_letters(example.text)
    features = encoder.features(letters)
    if not letters or not _fit([features], encoder):
        return None
    ends = [entity.end for entity in example.entities]
    return features | letter_targets(example.text, example.morphs, ends, unit_labels())


def pack_rows(sentences: Iterable[Features], encoder: Encoder) -> Iterator[Features]:
    """Yields padded rows: as many sentences in each as fit or, if the encoder does not pack, one."""
    row: list[Features] = []
    for features in sentences:
        if row and not (encoder.packs and _fit([*row, features], encoder)):
            yield _pad(row, encoder.lengths)
            row = []
        row.append(features)
    if row:
        yield _pad(row, encoder.lengths)


def _fit(row: list[Features], encoder: Encoder) -> bool:
    return all(
        sum(len(features[name]) for features in row) <= length for name, length in encoder.lengths.items()
    )


def _pad(row: list[Features], lengths: Mapping[str, int]) -> Features:
    joined = {name: np.concatenate([features[name] for features in row]) for name in row[0]}
    joined["segments"] = np.repeat(np.arange(1, len(row) + 1, dtype=np.int32), [len(f["tags"]) for f in row])
    return {
        name: np.pad(a, (0, lengths.get(name, lengths["letters"]) - len(a))) for name, a in joined.items()
    }


def _paths(paths: Paths) -> Sequence[str | os.PathLike[str]]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths


class TaggerSource:
    """Batches of `rows` rows from files of examples, in a new order each epoch.

    `limit` keeps only that many sentences from the start. One too long for a row is left out, never cut.
    """

    def __init__(self, examples: Paths, encoder: Encoder, rows: int, seed: int = 0, limit: int | None = None):
        self._paths, self._encoder, self._limit = _paths(examples), encoder, limit
        self._size, self._seed = rows, seed

    def examples(self) -> Iterator[Example]:
        return itertools.islice(itertools.chain.from_iterable(map(read_examples, self._paths)), self._limit)

    def batch(self, step: int, devices: int) -> Features:
        size = -(-self._size // devices) * devices
        epochs, places = np.divmod(np.arange(step * size, (step + 1) * size), len(self._rows))
        rows = [
            self._rows[_order(self._seed, e, len(self._rows))[p]] for e, p in zip(epochs, places, strict=True)
        ]
        return {name: np.stack([row[name] for row in rows]) for name in rows[0]}

    def files(self) -> Mapping[str, bytes]:
        return self._encoder.files()

    @functools.cached_property
    def _rows(self) -> list[Features]:
        sentences = (example_features(example, self._encoder) for example in self.examples())
        rows = list(pack_rows(filter(None, sentences), self._encoder))
        if not rows:
            raise InputError(f"{', '.join(map(str, self._paths))}: there is no sentence to train on")
        return rows


@functools.lru_cache(maxsize=2)
def _order(seed: int, epoch: int, size: int) -> np.ndarray:
    return np.random.default_rng([seed, epoch]).permutation(size)


class EntityScorer:
    """Entity F1 on each of `dev_files`, which are labelled files. Without a corpus folder there are none."""

    def __init__(self, dev_files: Sequence[str], data_dir: str | None = None) -> None:
        paths = [Path(data_dir or "", name) for name in dev_files]
        self._sets = {path.stem: read_labelled(path) for path in paths if path.is_file()}

    def __call__(self, stored: StoredModel) -> dict[str, float]:
        recognizer = network_recognizer(stored)
        scores = {}
        for name, sentences in self._sets.items():
            found = recognizer.recognize([sentence.text for sentence in sentences])
            labels = ([Label(*match[:4]) for match in matches] for matches in found)
            scores[f"{name}_f1"] = score(list(map(compare, sentences, labels))).f1
        return scores
