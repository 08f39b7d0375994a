"""The sets of labelled sentences that a chooser's recipe can name, and its scores on those held out."""

import dataclasses
import functools
import itertools
import random
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from itn_jax.data.corpora import VARIABLE
from itn_jax.data.readings import judgements
from itn_jax.data.readings.contrasts import contrast_files, read_contrasts
from itn_jax.data.readings.frames import framed_sentences
from itn_jax.errors import InputError
from itn_jax.evaluation.entities import compare, found_labels, score
from itn_jax.evaluation.labelled import Label, Sentence, dev_sets, read_labelled
from itn_jax.itn.models import language_of, network_finder
from itn_jax.languages.language import load
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE

_MOST_SCORED = 500


@dataclasses.dataclass(frozen=True)
class LabelledSet:
    """Sentences, of which one in `held_out_of` is kept for scoring. Its own text decides which."""

    name: str
    read: Callable[[], Iterable[Sentence]]
    weight: float
    held_out_of: int = 12

    def sentences(self, *, held_out: bool = False) -> Iterator[Sentence]:
        return (s for s in self._all if (zlib.crc32(s.text.encode()) % self.held_out_of == 0) == held_out)

    @functools.cached_property
    def _all(self) -> list[Sentence]:
        return list(self.read())


def gather(sets: Sequence[LabelledSet]) -> Sequence[LabelledSet]:
    """Lets gin make the sets once, for the source and the scorer alike."""
    return sets


def contrasts(language: str, weight: float) -> LabelledSet:
    """The sentences that were written for a language, and come with it."""
    paths = contrast_files(language)
    return LabelledSet(f"contrasts_{language}", lambda: itertools.chain(*map(read_contrasts, paths)), weight)


def frames(language: str, weight: float, draws: int = 16) -> LabelledSet:
    """Sentences that are drawn from the frames of a language."""
    return LabelledSet(
        f"frames_{language}", lambda: framed_sentences(language, random.Random(0), draws), weight
    )


def from_corpus(
    reader: Callable[[Path, random.Random], Iterable[Sentence]],
    data_dir: str | None,
    weight: float,
    limit: int | None = None,
) -> LabelledSet:
    """The first `limit` sentences that a function of `itn_jax.data.readings` makes of the corpus."""
    folder = _corpus(data_dir)
    return LabelledSet(
        reader.__name__, lambda: itertools.islice(reader(folder, random.Random(0)), limit), weight
    )


def judged(data_dir: str | None, weight: float, language: str = DEFAULT_LANGUAGE) -> LabelledSet:
    """The real sentences of the corpus that a language's judged.tsv labels, if it has one."""
    path = load(language).folder / judgements.FILE
    read = functools.partial(judgements.judged, _corpus(data_dir), path) if path.is_file() else list
    return LabelledSet("judged", read, weight)


def _corpus(data_dir: str | None) -> Path:
    if data_dir is None:
        raise InputError(f"this recipe reads the corpus; name its folder with --data-dir or {VARIABLE}")
    return Path(data_dir)


def from_files(paths: Sequence[str], weight: float) -> LabelledSet:
    """A user's sentences: labelled files (.jsonl), or lines that are marked as contrasts are."""

    def read() -> Iterator[Sentence]:
        for path in paths:
            yield from read_labelled(path) if ".jsonl" in Path(path).suffixes else read_contrasts(path)

    return LabelledSet("files", read, weight)


@dataclasses.dataclass(frozen=True)
class HeldOutScorer:
    """Entity F1 on the held-out sentences of each set, and on each of the `dev_files` that the corpus has."""

    sets: Sequence[LabelledSet]
    dev_files: Sequence[str] = ()
    data_dir: str | None = None

    def __call__(self, stored: StoredModel) -> dict[str, float]:
        sets = {
            it.name: list(itertools.islice(it.sentences(held_out=True), _MOST_SCORED)) for it in self.sets
        }
        sets |= dev_sets(self.dev_files, self.data_dir, Path(language_of(stored.config)).name)
        finder, scores = network_finder(stored), {}
        for name, sentences in sets.items():
            if sentences:
                labels = found_labels(finder, sentences)
                scores[f"{name}_f1"] = score(list(map(compare, map(_either, sentences, labels), labels))).f1
        return scores


def _either(sentence: Sentence, found: Sequence[Label]) -> Sentence:
    """Of the labels on one span, keeps the one that was found, or else the last."""
    named = {(label.kind, label.value) for label in found}
    ordered = sorted(sentence.labels, key=lambda label: (label.kind, label.value) in named)
    return sentence._replace(labels=tuple({label[:2]: label for label in ordered}.values()))
