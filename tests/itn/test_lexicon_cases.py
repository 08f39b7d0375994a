"""The tables under cases/. The Tamil ones must hold for the default model as for the lexicon."""

from pathlib import Path

import pytest

import itn_jax

MODELS = ["lexicon", "default"]


def table(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return [pytest.param(row, id=str(number)) for number, row in enumerate(rows, 2)]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("row", table("tamil_written"))
def test_tamil_is_written(row, model):
    assert itn_jax.normalize(row[0], "ta", model=model).written == row[1]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("row", table("tamil_entities"))
def test_tamil_entities_have_their_class_and_value(row, model):
    spoken, written, entities, _ = row
    result = itn_jax.normalize(spoken, "ta", model=model)
    assert "; ".join(f"{entity.kind} {entity.value}" for entity in result.entities) == entities
    assert result.written == (spoken if written == "=" else written)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("garbled", "whole"), [("முப்பத்தி அஃஃஞ பேர்", "35 பேர்"), ("ரெஃஃடாயிரத்தி ஐநூறு", "2,500")]
)
def test_a_garbled_number_is_read_whole_or_not_at_all(garbled, whole, model):
    assert itn_jax.normalize(garbled, model=model).written in (garbled, whole)


@pytest.mark.parametrize("row", table("english_written"))
def test_english_is_written(row):
    assert itn_jax.normalize(row[0], model="lexicon").written == row[1]
