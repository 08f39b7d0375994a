import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.casing.features import Layout, hash_ngrams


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


@given(st.lists(st.integers(1, 8), min_size=1, max_size=60))
def test_packed_sequences_are_whole_apart_and_flagged(lengths):
    layout = Layout.of(np.array(lengths), 8)
    owners = layout.spread(np.repeat(np.arange(len(lengths)) + 1, lengths))
    for owner, length in enumerate(lengths, 1):
        row, columns = np.nonzero(owners == owner)
        assert len(set(row)) == 1
        assert columns.tolist() == list(range(columns[0], columns[0] + length))
        assert layout.starts[row, columns].tolist() == [True] + [False] * (length - 1)
    assert layout.starts[owners == 0].all()


def test_later_sequences_fill_the_gaps_of_earlier_rows():
    assert len(Layout.of(np.array([5, 6, 7, 1, 2, 3]), 8).starts) == 3
