"""A labelled sentence as one string: the example that targets are made from, a tab, and its labels.

In training data the two agree. A held-out file has only labels, with neither units nor written forms, so
its example borrows those from the lexicon wherever the lexicon is right. Metrics read the labels alone.
"""

import json
from collections.abc import Sequence
from typing import Any, cast

from itn_jax.data.examples import Example, from_json, label, to_json
from itn_jax.evaluation.labelled import Label, Sentence, labels_of
from itn_jax.itn.finder import lexicon_finder
from itn_jax.text.entities import Entity, Kind


def of_example(example: Example) -> str:
    return _join(example, labels_of(example.entities))


def of_text(text: str) -> str:
    return _join(Example(text, (), ()), ())


def of_sentence(sentence: Sentence, lang: str) -> str:
    guess = label(sentence.text, lexicon_finder(lang))
    entities, morphs = [], []
    for gold in (gold for gold in sentence.labels if not gold.optional):
        spoken = sentence.text[gold.start : gold.end]
        written = spoken if gold.kind == "TEMPORAL" else gold.value
        for found in guess.entities:
            if (found.kind, found.value) == gold[2:4] and found.start < gold.end and gold.start < found.end:
                written = spoken if found.written == found.spoken else found.written
                morphs += [m for m in guess.morphs if gold.start <= m.start and m.end <= gold.end]
        span: dict[str, Any] = {"start": gold.start, "end": gold.end, "written_start": 0, "written_end": 0}
        entities.append(
            Entity(spoken=spoken, kind=cast(Kind, gold.kind), value=gold.value, written=written, **span)
        )
    return _join(Example(sentence.text, tuple(entities), tuple(morphs)), sentence.labels)


def split(record: str) -> tuple[Example, str]:
    """Returns a record's example, and its labels for `read_labels`."""
    example, labels = record.split("\t")
    return from_json(example), labels


def read_labels(labels: str | bytes) -> list[Label]:
    return [Label(*fields) for fields in json.loads(labels)]


def _join(example: Example, labels: Sequence[Label]) -> str:
    return f"{to_json(example)}\t{json.dumps(labels, ensure_ascii=False)}"
