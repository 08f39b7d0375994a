import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.casing.features import hash_ngrams


def rows(*keys, whole_words=False):
    found, sizes = hash_ngrams(keys, max_order=3, buckets=2**31 - 1, whole_words=whole_words)
    return [part.tolist() for part in np.split(found, np.cumsum(sizes)[:-1])]


def test_a_word_has_the_papers_ngrams():
    ave, eve = map(set, rows("ave", "eve"))
    assert len(ave) == 10
    assert len(ave & eve) == len(["v", "e", "ve", "e>", "ve>"])
    assert len(set(rows("ave", whole_words=True)[0]) - ave) == 1


@given(st.lists(st.text("abé𝒜'", min_size=1, max_size=40), min_size=1))
def test_a_words_rows_do_not_depend_on_its_neighbours(keys):
    assert rows(*keys, whole_words=True) == [rows(key, whole_words=True)[0] for key in keys]
