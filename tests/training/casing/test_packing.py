import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.training.casing.packing import Layout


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
