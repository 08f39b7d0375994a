import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.data.examples import label
from itn_jax.data.targets import MASK, Edit, annotate, deleted_spans, edit_tags, masked, read_annotated
from itn_jax.evaluation.labelled import Label, labels_of
from itn_jax.itn.recognizer import lexicon_recognizer
from itn_jax.itn.tagger.labels import split_letters

FIVE = "அது ஐந்து"  # That is five.
# Five, five hundred rupees, tomorrow, at five o'clock, that; and what markup must escape.
WORDS = ["ஐந்து", "ஐநூறு ரூபாய்க்கு", "நாளைக்கு", "அஞ்சு மணிக்கு", "அது", "ten", "{a}", "#", "[b]|", "\\"]
lines = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)


def entities(text):
    return label(text, lexicon_recognizer("ta", ())).entities


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        (FIVE, "அது {ஐந்து} [NUMBER|5|5]#"),
        ("நாளைக்கு ஐநூறு ரூபாய்", "{நாளைக்கு}# [TEMPORAL|tomorrow] {ஐநூறு ரூபாய்} [MONEY|500 INR|₹500]#"),
        ("a #1 {x}", r"a \#1 \{x\}"),
    ],
)
def test_markup_names_the_class_and_the_value(text, markup):
    assert annotate(text, entities(text)) == markup


def test_the_editor_deletes_an_entity_and_inserts_after_it():
    edits = edit_tags(FIVE, entities(FIVE))
    assert edits == [Edit(), Edit(), Edit(), Edit(True), Edit(True), Edit(True, 14)]
    assert masked(FIVE, edits) == "அது {ஐந்து}" + MASK * 14


def test_any_tags_give_a_masked_sequence():
    edits = [Edit(False, 2), Edit(True, 1), Edit(True), Edit()]
    assert masked("abc#", edits) == r"a##{b}#{c}\#"
    assert deleted_spans("abc#", edits) == [(1, 2), (2, 3)]
    assert [Edit.from_id(edit.id) for edit in edits] == edits


@given(lines)
def test_both_forms_give_the_entities_back(text):
    found = entities(text)
    markup, edits = annotate(text, found), edit_tags(text, found)
    assert read_annotated(text, markup) == list(labels_of(found))
    assert deleted_spans(text, edits) == [(entity.start, entity.end) for entity in found]
    for before, after in zip(split_letters(masked(text, edits)), split_letters(markup), strict=True):
        assert before in (MASK, after)


@pytest.mark.parametrize(
    ("markup", "labels"),
    [
        ("so pay {five} [NUMBER|5|5]# now", [Label(4, 8, "NUMBER", "5")]),
        ("{five} [NUMBER|5|5]#", [Label(4, 8, "NUMBER", "5")]),
        ("pay {nine} [NUMBER|9|9]# now", []),
        ("pay {five} [COLOUR|5|5]# now", []),
        ("pay {five} [NUMBER]# now", []),
        ("pay {five} [NUMBER|5|5", []),
        ("pay {} [NUMBER|5|5]#five now", []),
    ],
)
def test_a_block_counts_only_if_it_is_whole_and_aligns(markup, labels):
    assert read_annotated("pay five now", markup) == labels
