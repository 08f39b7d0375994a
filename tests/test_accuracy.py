"""Floors of F1 on the dev sets. Raise one when a change lifts its figure, which a failure prints."""

import runpy
from pathlib import Path

import pytest

import itn_jax
from itn_jax.evaluation import entities
from itn_jax.evaluation.labelled import labels_of, read_labelled
from itn_jax.files import read_lines

MODELS = ("lexicon", "default")
FLOORS = {
    "ta/labelled/dev.jsonl": (99.3, 99.3),
    "ta/labelled/calls_dev.jsonl": (99.5, 99.5),
    "ta/labelled/talk_dev.jsonl": (95.5, 97.0),
    "ta/labelled/recognisers_dev.jsonl": (97.0, 98.5),
    "ta/labelled/recognised_dev.jsonl": (96.0, 98.2),
    "ta/labelled/calls_all_dev.jsonl": (95.5, 96.5),
    "en/labelled/calls_all_dev.jsonl": (89.0, 97.0),
    "en/labelled/talk_dev.jsonl": (93.5, 97.0),
    "en/itn/earnings_dev.tsv": (93.2, 93.3),
}


def f1_of_entities(path, normalizer):
    sentences = read_labelled(path)
    results = normalizer.batch(sentence.text for sentence in sentences)
    found = (labels_of(result.entities) for result in results)
    return entities.score(list(map(entities.compare, sentences, found))).f1


def f1_of_numbers(path, normalizer):
    spoken, written = zip(*(line.text.split("\t") for line in read_lines(path)), strict=True)
    found = (result.written for result in normalizer.batch(spoken))
    tool = runpy.run_path(Path(__file__).parents[1] / "tools/benchmark_numbers.py")
    return tool["f1"](map(tool["from_written"], written), found)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", FLOORS)
def test_f1_is_above_its_floor(data_dir, name, model):
    measure = f1_of_entities if name.endswith(".jsonl") else f1_of_numbers
    classes = "all" if "calls_all" in name or name.startswith("en/labelled") else None
    f1 = measure(data_dir / name, itn_jax.Normalizer(name.partition("/")[0], model=model, classes=classes))
    assert f1 >= FLOORS[name][MODELS.index(model)]
