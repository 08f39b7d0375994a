import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax import Normalizer
from itn_jax.itn.blocks.annotation import Block, annotation_of, read_block
from itn_jax.itn.finder import lexicon_finder
from itn_jax.semiotics.habits import Locale
from itn_jax.stages import Pipeline
from itn_jax.stages.figures import WriteFigures
from itn_jax.text import write
from itn_jax.text.doc import Doc


def written(spoken, annotation, style=(0, True)):
    figures = Pipeline([WriteFigures(style[0], Locale(indian_grouping=style[1]))])
    match = read_block(spoken, Block(0, len(spoken), annotation), lexicon_finder("ta"))
    return match and write.text(figures([Doc(spoken, lang="ta", spans=[match])])[0])


@pytest.mark.parametrize(
    "spoken",
    [
        "ஐநூறு ரூபாய்க்கு",  # for 500 rupees
        "அஞ்சு லட்சம் ரூபாய்க்கு",  # for 5 lakh rupees
        "ஒரு லட்சத்து இருபதாயிரம்",  # 120,000
        "முப்பத்தஞ்சாவது",  # 35th
        "ஏழு",  # seven
        "ஜீரோ நாலு நாலு டபுள் டூ",  # 04422
        "பத்து ரூபா ஐம்பது பைசா",  # 10 rupees 50 paise
        "அஞ்சரை மணிக்கு",  # at half past five
        "மே முப்பதாம் தேதி",  # the 30th of May
        "முதல் தேதி",  # the first
        "ஏழு பி எமுக்கு",  # at 7 PM
        "நாளைக்கு",  # tomorrow
    ],
)
@pytest.mark.parametrize(
    ("options", "style"), [({}, (0, True)), ({"min_number": 10, "locale": "en-US"}, (10, False))]
)
def test_a_block_is_written_in_any_style_as_the_rules_write_it(spoken, options, style):
    (entity,) = Normalizer("ta", model="lexicon")(spoken).entities
    expected = Normalizer("ta", model="lexicon", **options)(spoken).written
    assert written(spoken, annotation_of(entity), style) == expected


@pytest.mark.parametrize(
    ("spoken", "annotation"),
    [
        ("five hundred", "NUMBER|500|50"),
        ("five hundred", "NUMBER|500|500 apples"),
        ("five hundred", "NUMBER|500|₹500"),
        ("five hundred", "COLOUR|500|500"),
        ("five hundred", "NUMBER|five"),
        ("five hundred", "NUMBER"),
        ("five dollars", "MONEY|5 USD|₹5"),
        ("five lakh", "NUMBER|50000|5 lakh"),
        ("five thirty", "DATETIME|5:30|5:15"),
        ("five thirty", "DATETIME|5:30|30:5"),
        ("five p m", "DATETIME|5:00 am|5 PM"),
        ("may third", "DATETIME|--13-03|may 3rd"),
        ("may third", "DATETIME|--05-03|june 3rd"),
        ("tomorrow", "TEMPORAL|soon"),
        ("tomorrow", "TEMPORAL|tomorrow|2"),
    ],
)
def test_a_block_at_odds_with_itself_or_its_words_is_refused(spoken, annotation):
    assert written(spoken, annotation) is None


def test_a_miscopied_word_comes_from_the_input():
    assert written("அஞ்சு மணிக்கு", "DATETIME|5:00|5 மணக்கலு") == "5 மணிக்கு"  # At five o'clock.


@given(
    st.sampled_from(["NUMBER", "MONEY", "DATETIME", "TEMPORAL"]),
    st.sampled_from(["5", "0.5", "5 INR", "5:00", "--05-05", "2005", "today", "-"]),
    st.lists(st.sampled_from([*"50:,./-₹ |", "may", "lakh", "PM", "th"]), max_size=5).map("".join),
)
def test_any_annotation_is_written_or_refused(kind, value, form):
    result = written("may five", f"{kind}|{value}|{form}")
    assert result is None or result == "may five" or any(map(str.isdigit, result))
