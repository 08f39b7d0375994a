"""A labelled sentence as one string: the example that targets are made from, a tab, and its labels.

In training data the two agree. A held-out file has only labels, from which its example is worked out.
Metrics read the labels alone.
"""

import json
from collections.abc import Iterator, Sequence

from itn_jax.data.examples import Example, from_json, to_json
from itn_jax.data.from_labels import example_of, read_training
from itn_jax.evaluation.labelled import Label, Sentence, labels_of
from itn_jax.itn.finder import lexicon_finder


def of_example(example: Example) -> str:
    return _join(example, labels_of(example.entities))


def of_text(text: str) -> str:
    return _join(Example(text, (), ()), ())


def of_sentence(sentence: Sentence, lang: str) -> str:
    return _join(example_of(sentence, lexicon_finder(lang)), sentence.labels)


def of_file(lang: str, path: str) -> Iterator[str]:
    return map(of_example, read_training(path, lang))


def split(record: str) -> tuple[Example, str]:
    """Returns a record's example, and its labels for `read_labels`."""
    example, labels = record.split("\t")
    return from_json(example), labels


def read_labels(labels: str | bytes) -> list[Label]:
    return [Label(*fields) for fields in json.loads(labels)]


def _join(example: Example, labels: Sequence[Label]) -> str:
    return f"{to_json(example)}\t{json.dumps(labels, ensure_ascii=False)}"
