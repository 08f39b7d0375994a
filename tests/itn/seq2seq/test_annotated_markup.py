import pytest

from itn_jax import Normalizer
from itn_jax.itn.blocks.annotation import Block
from itn_jax.itn.seq2seq.markup import aligned_blocks, annotate


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        # Tomorrow, five hundred rupees.
        ("நாளைக்கு ஐநூறு ரூபாய்", "{நாளைக்கு}# [TEMPORAL|tomorrow] {ஐநூறு ரூபாய்} [MONEY|500 INR|₹500]#"),
        ("a #1 {x}", r"a \#1 \{x\}"),
    ],
)
def test_markup_names_the_class_and_the_value(text, markup):
    assert annotate(text, Normalizer("ta", model="lexicon")(text).entities) == markup


@pytest.mark.parametrize(
    ("markup", "aligns"),
    [
        ("so pay {five} [NUMBER|5|5]# now", True),
        ("{five} [NUMBER|5|5]#", True),
        ("pay {nine} [NUMBER|5|5]# now", False),
        ("pay {five} [NUMBER|5|5", False),
        ("pay {} [NUMBER|5|5]#five now", False),
    ],
)
def test_a_block_counts_only_if_it_is_whole_and_aligns(markup, aligns):
    assert aligned_blocks("pay five now", markup) == [Block(4, 8, "NUMBER|5|5")] * aligns
