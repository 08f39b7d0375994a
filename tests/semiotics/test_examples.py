import pytest

from itn_jax.languages import language
from itn_jax.semiotics.classes import parse_value
from tests.semiotics.tables import EXAMPLES, RESOLVED, moments, outcome


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.place)
def test_example(example):
    assert outcome(example.run()) == example.expected, example.spoken


@pytest.mark.parametrize("row", RESOLVED, ids=lambda row: f"resolved.tsv:{row.line}")
def test_groups_are_resolved(row):
    spoken, expected, _, now = row.cells
    assert moments(spoken, now) == expected, spoken


def test_each_value_reads_back_as_itself():
    for entity in (entity for example in EXAMPLES for entity in example.run().entities):
        assert str(parse_value(entity.kind, entity.value)) == entity.value


def test_what_is_not_english_comes_with_its_meaning():
    unexplained = [example.spoken for example in EXAMPLES if not example.meaning]
    unexplained += [row.cells[0] for row in RESOLVED if not row.cells[2]]
    assert [spoken for spoken in unexplained if language.detect(spoken).code != "en"] == []
