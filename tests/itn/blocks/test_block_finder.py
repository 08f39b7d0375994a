"""The finder around a network, with the rules standing in for the network."""

from hypothesis import given
from hypothesis import strategies as st

from itn_jax import Normalizer
from itn_jax.evaluation.labelled import Label
from itn_jax.itn.blocks.annotation import Block, annotation_of
from itn_jax.itn.blocks.finder import BlockFinder
from itn_jax.itn.finder import lexicon_finder
from itn_jax.languages.entries import Entry
from itn_jax.text.doc import Doc

RULES = lexicon_finder("ta")
NORMALIZER = Normalizer("ta", model="lexicon")


class RuleWriter:
    def __init__(self, window):
        self.window = window

    def write(self, text):
        assert len(text.encode()) <= self.window
        return [Block(e.start, e.end, annotation_of(e), 0.5) for e in NORMALIZER(text).entities]


class FixedWriter:
    window = 99

    def __init__(self, *blocks):
        self.write = lambda _: list(blocks)


def found(finder, text):
    return [tuple(Label.of(match)[:4]) for match in finder.recognize([Doc(text)])[0]]


@given(
    st.lists(st.sampled_from(["pay", "we", "x" * 70, "twenty five rupees now", "two hundred and six men"]))
)
def test_windows_cut_no_entity(phrases):
    text = " ".join(phrases)
    assert found(BlockFinder(RuleWriter(60), RULES), text) == [
        (e.start, e.end, e.kind, e.value) for e in NORMALIZER(text).entities
    ]


def test_a_number_longer_than_a_window_stays_spoken_whole():
    finder = BlockFinder(RuleWriter(30), RULES)
    assert found(finder, "call " + "nine eight seven " * 5 + "and pay us forty") == [
        (101, 106, "NUMBER", "40")
    ]
    assert finder.rejected


def test_blocks_that_do_not_hold_are_counted():
    blocks = Block(0, 3, "NUMBER|1|1"), Block(4, 7, "NUMBER|2|3"), Block(8, 11, "NUMBER|10|10")
    finder = BlockFinder(FixedWriter(*blocks), RULES)
    assert found(finder, "one two tent") == [(0, 3, "NUMBER", "1")]
    assert finder.rejected == 2


def test_a_users_word_wins_over_the_network():
    finder = BlockFinder(
        FixedWriter(Block(0, 3, "NUMBER|2|2")), lexicon_finder("ta", (Entry("grand", ("1K",), True),))
    )
    assert found(finder, "two grand") == [(0, 9, "NUMBER", "2000")]
