import numpy as np

from itn_jax.casing.counts import CaseCounts, encode, levels
from itn_jax.casing.features import Vocabulary
from itn_jax.training.casing.corpus import read_corpus
from itn_jax.training.casing.folds import count_cases

LINES = ["We saw the White House.", "It is a white house.", "Go to the White House, iPad in hand."] + 5 * [
    "A white cat sat by a house of cards."
]


def tables(lines=LINES, min_gain=0.5):
    corpus = read_corpus([lines])
    return count_cases(
        corpus,
        folds=8,
        fold_ids=np.arange(len(corpus)) % 8,
        min_gain=min_gain,
        positional=np.ones(len(corpus), bool),
    )


def look_up(table, text, sentence_ids=None):
    """Returns [words, slots, 4] levels."""
    vocabulary = Vocabulary.of(text.split())
    ids = np.array(sentence_ids or [0] * len(vocabulary.keys))
    return levels(table.look_up(vocabulary.hashes, vocabulary.marks, ids)).tolist()


def test_words_are_counted_by_shape_but_not_for_a_sentences_first_capital():
    whole, _ = tables()
    white, we, ipad = (slots[0] for slots in look_up(whole, "white we ipad"))
    assert white == [4, 2, 0, 0]  # Six and two sightings.
    assert we == [0, 0, 0, 0]
    assert (ipad, whole.mixed) == ([0, 0, 0, 1], {"ipad": "iPad"})


def test_only_pairs_that_differ_from_their_words_are_kept():
    whole, _ = tables()
    white, house = look_up(whole, "white house")
    assert white[1] == house[2] == [1, 0, 0, 2]
    assert look_up(whole, "cat sat")[0][1] == [0, 0, 0, 0]


def test_pairs_reach_over_punctuation_but_not_into_the_next_sentence():
    whole, _ = tables()
    assert look_up(whole, "white , house")[::2] == look_up(whole, "white house")
    assert look_up(whole, "white house", [0, 1])[0][1] == [0, 0, 0, 0]


def test_a_folds_table_is_the_one_that_the_other_sentences_alone_would_give():
    for fold, table in enumerate(tables()[1][:4]):
        others, _ = tables(LINES[:fold] + LINES[fold + 1 :])
        assert (table.keys.tolist(), table.codes.tolist()) == (others.keys.tolist(), others.codes.tolist())


def test_tables_survive_storage_and_add_up():
    whole, _ = tables()
    stored = CaseCounts.from_bytes(whole.to_bytes())
    assert (look_up(stored, "the white house"), stored.mixed) == (
        look_up(whole, "the white house"),
        whole.mixed,
    )
    assert look_up(whole + stored, "white")[0][0] == [5, 3, 0, 0]


def test_huge_counts_keep_their_ratio():
    assert levels(encode(np.array([[2.0**24, 2.0**20, 1, 0]]))).tolist() == [[15, 11, 0, 0]]
