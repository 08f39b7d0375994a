import pytest

import itn_jax
from itn_jax.languages import language
from itn_jax.semiotics.classes import parse_value
from tests.semiotics.tables import EXAMPLES, PARSES, RESOLVED, is_offered_so, moments, outcome


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.place)
def test_example(example):
    assert outcome(example.run()) == example.expected, example.spoken


@pytest.mark.parametrize("row", RESOLVED, ids=lambda row: f"resolved.tsv:{row.line}")
def test_groups_are_resolved(row):
    spoken, expected, _, now = row.cells
    assert moments(spoken, now) == expected, spoken


@pytest.mark.parametrize("row", PARSES, ids=lambda row: f"parses.tsv:{row.line}")
def test_parses_are_offered_or_withheld(row):
    assert is_offered_so(*row.cells[:3]), row.cells


@pytest.mark.parametrize(("before", "after"), [("", ""), ("twenty ", " hundred"), ("", " thousand")])
def test_a_very_long_string_of_digits_is_read_as_a_short_one_is(before, after):
    def read(middle):
        return itn_jax.normalize(f"{before}one {'seven two ' * middle}five{after}", model="lexicon").written

    assert read(50) == read(5).replace("72" * 5, "72" * 50)


def test_an_entity_takes_in_the_word_that_is_fused_to_it():
    (entity,) = itn_jax.normalize("எட்டடி உயரம்", model="lexicon").entities  # Eight feet high.
    assert (entity.spoken, entity.written) == ("எட்டடி", "8 அடி")


def test_each_value_reads_back_as_itself():
    for entity in (entity for example in EXAMPLES for entity in example.run().entities):
        assert str(parse_value(entity.kind, entity.value)) == entity.value


def test_what_is_not_english_comes_with_its_meaning():
    unexplained = [example.spoken for example in EXAMPLES if not example.meaning]
    unexplained += [row.cells[0] for row in RESOLVED if not row.cells[2]]
    unexplained += [row.cells[0] for row in PARSES if not row.cells[3]]
    assert [spoken for spoken in unexplained if language.detect(spoken).code != "en"] == []
