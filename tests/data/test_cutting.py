import random

import pytest

from itn_jax.data.cutting import excerpts, halves
from itn_jax.data.examples import label
from itn_jax.itn.finder import lexicon_finder

TEXT = "forty two cats came running up to our gate and ate ten dollars worth, five hundred grams in all"


@pytest.mark.parametrize("seed", range(20))
def test_parts_keep_every_entity_whole_and_once(seed):
    example = label(TEXT, lexicon_finder("ta"))
    for parts in halves(example), excerpts(example, random.Random(seed)):
        found = [part.text[e.start : e.end] for part in parts for e in part.entities]
        assert found == ["forty two", "ten dollars", "five hundred"]
        assert all(f" {part.text} " in f" {TEXT} " for part in parts)


def test_excerpts_leave_out_what_is_far_from_an_entity():
    parts = excerpts(label(TEXT, lexicon_finder("ta")), random.Random(0))
    assert not any("running" in part.text for part in parts)
