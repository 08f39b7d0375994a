"""The scanner's short cuts must find all that a look at every word does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.itn.finder import lexicon_finder
from itn_jax.text.doc import Doc
from itn_jax.text.units import ENOUGH

ENGLISH = """forty five hundred a and of the at zip code couple u s dollars p.m. o clock miles per hour may
    third priced um twenty-one $20 5:30 , cats ("nine") went"""
# 30-, five, thirty-five, hundred, rupees, O, T, P-ending, at o'clock, tomorrow, I, he went,
# 500 in Latin letters, and 12 with a doubled consonant.
TAMIL = "முப்பத் தஞ்சு முப்பத்தஞ்சு நூறு ரூபாய் ஓ டி பிய மணிக்கு நாளை நான் போனான் ainooru டடுவெல்வ் 20ல் ,"


@pytest.mark.parametrize(("lang", "words"), [("en", ENGLISH), ("ta", TAMIL)], ids=["en", "ta"])
@given(data=st.data())
def test_the_words_around_a_promising_one_give_the_same_entities(lang, words, data):
    rules = lexicon_finder(lang)
    text = " ".join(data.draw(st.lists(st.sampled_from(words.split()), min_size=1, max_size=12)))
    assert rules.read(text) == rules.compose(text, rules.scan(text))


def test_words_that_an_unknown_one_parts_from_an_entity_are_left_out():
    text = "send it to me at five thirty if you can"
    morphs = lexicon_finder("en").scanner.scan_for_entities(Doc(text))
    assert [text[morph.start : morph.end] for morph in morphs] == ["at", "five", "thirty"]


def test_a_phrase_that_ends_in_an_unknown_word_stays_beside_its_number():
    text = "my ticket number four two"
    morphs = lexicon_finder("en").scanner.scan_for_entities(Doc(text))
    assert [morph.units for morph in morphs] == [("code",), ("4",), ("2",)]


@pytest.mark.parametrize("lang", ["en", "ta"])
def test_the_quick_look_passes_every_shape_of_a_word_that_is_enough(lang):
    lexicon = lexicon_finder(lang).scanner.lexicon
    shapes = [shape for units, some in lexicon.shapes.items() if ENOUGH.intersection(units) for shape in some]
    words = [lexicon.spelling.to_letters(shape) for shape in shapes if shape.isalpha()]
    assert len(words) > 100 and [word for word in words if not lexicon.may_matter(word)] == []


def test_the_quick_look_stops_an_ordinary_word():
    assert not lexicon_finder("ta").scanner.lexicon.may_matter("சொன்னார்கள்")  # They said.
