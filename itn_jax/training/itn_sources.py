"""The ITN models' training batches and dev scores, for `itn-jax train`."""

import collections
import dataclasses
import functools
import itertools
import os
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from itn_jax.data.cutting import excerpts, halves
from itn_jax.data.examples import Example
from itn_jax.data.from_labels import read_training
from itn_jax.errors import InputError
from itn_jax.evaluation.entities import score_finder
from itn_jax.evaluation.labelled import dev_sets
from itn_jax.itn.editor.network import EditorModel
from itn_jax.itn.models import language_of, network_finder
from itn_jax.itn.seq2seq.model import Seq2seqModel
from itn_jax.itn.tagger import calibration
from itn_jax.itn.tagger.network import TaggerModel
from itn_jax.itn.tagger.proposals import ORDINARY
from itn_jax.itn.transducer.network import TransducerModel
from itn_jax.networks import model_folder
from itn_jax.networks.model_folder import StoredModel
from itn_jax.text.tokeniser import FORM, clean
from itn_jax.training.rows import Features, fits, pack_rows

ItnModel = TaggerModel | EditorModel | Seq2seqModel | TransducerModel
_ORDINARY_FROM = 3  # Occurrences. A rarer word may be spelling noise.


def example_features(example: Example, model: ItnModel) -> Features | None:
    """Returns a sentence's inputs and targets, unpadded, or None if it is empty."""
    return model.features(*example[:3]) if example.text else None


def fitting_features(example: Example, model: ItnModel, *, split_long: bool) -> Iterator[Features]:
    """Yields a sentence's features if they fit a row or else, with `split_long`, those of its parts."""
    features = example_features(example, model)
    if features and fits(features, model.lengths):
        yield features
    elif split_long:
        for half in halves(example):
            yield from fitting_features(half, model, split_long=True)


@dataclasses.dataclass(frozen=True)
class ItnSource:
    """Batches of `rows` rows from examples or labels, in a new order each epoch. No target is ever cut.

    Args:
      limit: keeps only that many sentences from the start of each file.
      split_long: a sentence too long for a row is cut between entities, and not left out.
      excerpt_share: of this share of sentences only the entities and their neighbours are kept. Else a
        seq2seq model spends most of its time copying plain text.
      init_from: a tagger whose ordinary words and calibration this one takes over.
    """

    examples: Sequence[str | os.PathLike[str]]
    model: ItnModel
    rows: int
    seed: int = 0
    limit: int | None = None
    split_long: bool = False
    excerpt_share: float = 0.0
    init_from: str | None = None

    def batch(self, step: int, devices: int) -> Features:
        size = -(-self.rows // devices) * devices
        epochs, places = np.divmod(np.arange(step * size, (step + 1) * size), len(self._rows))
        rows = [
            self._rows[_order(self.seed, e, len(self._rows))[p]] for e, p in zip(epochs, places, strict=True)
        ]
        return {name: np.stack([row[name] for row in rows]) for name in rows[0]}

    def with_vocabularies(self, config: Mapping[str, Any]) -> "ItnSource":
        return dataclasses.replace(self, model=self.model.with_vocabularies(config))

    def files(self) -> Mapping[str, bytes]:
        if self.model.kind != TaggerModel.kind:
            return self.model.files()
        inherited = model_folder.load(self.init_from).files if self.init_from else {}
        words = ordinary_words(self._examples(), inherited.get(ORDINARY, b"").decode().split())
        kept = {name: data for name, data in inherited.items() if name == calibration.FILE}
        return {**self.model.files(), **kept, ORDINARY: "\n".join([*words, ""]).encode()}

    @functools.cached_property
    def _rows(self) -> list[Features]:
        if not self.examples:
            raise InputError(
                "no examples to train on; name a labelled file, or one from `augment`, with --file"
            )
        parts = (fitting_features(e, self.model, split_long=self.split_long) for e in self._examples())
        features = itertools.chain.from_iterable(parts)
        rows = list(pack_rows(features, self.model.lengths))
        if not rows:
            raise InputError(f"{', '.join(map(str, self.examples))}: there is no sentence to train on")
        return rows

    def _examples(self) -> Iterator[Example]:
        rng = random.Random(self.seed)
        for path in self.examples:
            for example in itertools.islice(
                read_training(path, language_of(self.model.describe())), self.limit
            ):
                yield from excerpts(example, rng) if rng.random() < self.excerpt_share else [example]


def ordinary_words(examples: Iterable[Example], inherited: Iterable[str] = ()) -> list[str]:
    """Returns the words that stand outside entities more often than inside. Unjudged ones count as inside."""
    outside = collections.Counter(dict.fromkeys(inherited, _ORDINARY_FROM))
    inside: collections.Counter[str] = collections.Counter()
    for text, _, morphs, _ in examples:
        for word in FORM.finditer(text):
            start, end = word.span()
            (inside if any(m.start < end and start < m.end for m in morphs) else outside)[clean(word[0])] += 1
    return sorted(word for word, count in outside.items() if count >= max(_ORDINARY_FROM, inside[word] + 1))


@functools.lru_cache(maxsize=2)
def _order(seed: int, epoch: int, size: int) -> np.ndarray:
    return np.random.default_rng([seed, epoch]).permutation(size)


class EntityScorer:
    """Entity F1 on each of `dev_files`, which are labelled files. Without a corpus folder there are none."""

    def __init__(self, dev_files: Sequence[str], data_dir: str | None = None) -> None:
        self._dev_files, self._data_dir = dev_files, data_dir

    def __call__(self, stored: StoredModel) -> dict[str, float]:
        finder, lang = network_finder(stored), Path(language_of(stored.config)).name
        sets = dev_sets(self._dev_files, self._data_dir, lang)
        return {f"{name}_f1": score_finder(finder, sentences).f1 for name, sentences in sets.items()}
