import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import itn_jax
from itn_jax.languages.language import load
from itn_jax.languages.spoken_words import REGISTERS
from itn_jax.languages.verbalizer import Verbalizer

# From 11 up: alone, several smaller numerals are other words too (ஆறு is six, and a river).
WHOLE = st.one_of(st.integers(11, 99), st.integers(100, 10**5), st.integers(10**5, 10**10))
VALUES = st.one_of(
    st.tuples(st.just("NUMBER"), WHOLE.map(str)),
    st.tuples(
        st.just("NUMBER"), st.builds("{}.{}".format, st.integers(1, 999), st.sampled_from(["05", "3", "125"]))
    ),
    st.tuples(st.just("NUMBER"), st.from_regex(r"0[0-9]{2,11}", fullmatch=True)),
    st.tuples(st.just("MONEY"), st.builds("{}{} INR".format, WHOLE, st.sampled_from(["", ".5", ".05"]))),
    st.tuples(
        st.just("DATETIME"),
        st.builds("{}:{:02} pm".format, st.integers(1, 12), st.sampled_from([0, 15, 30, 40])),
    ),
    # After a date, 2,000 and numbers from 2,050 on are more often amounts.
    st.tuples(
        st.just("DATETIME"), st.dates().filter(lambda d: 1901 <= d.year < 2050 and d.year != 2000).map(str)
    ),
    st.tuples(
        st.just("TEMPORAL"), st.sampled_from(["tomorrow", "next friday", "end of last month", "every week"])
    ),
)
SUFFIXES = ["", "க்கு", "இல்", "உம்", "ஆக", "ங்களா", "க்குள்ள", "தான்"]  # -, for, in, also, as, is it, within, just.


@settings(max_examples=600)
@given(VALUES, st.sampled_from(REGISTERS), st.sampled_from(SUFFIXES), st.integers(0, 99))
def test_what_is_said_is_recognized(entity, register, suffix, seed):
    spoken = Verbalizer(load("ta"), register, random.Random(seed)).say(*entity, suffix)
    found = itn_jax.normalize(spoken, "ta", model="lexicon").entities
    assert [e.value for e in found] == [entity[1]], spoken


@pytest.mark.parametrize(
    ("register", "forms"),
    [
        ("formal", {"முப்பத்தைந்து", "முப்பத்து ஐந்து", "முப்பத்தி ஐந்து"}),
        ("colloquial", {"முப்பத்தஞ்சு", "முப்பத்தி அஞ்சு"}),
        ("english", {"தர்ட்டி ஃபைவ்", "தேர்ட்டி ஃபைவ்"}),
        ("latin", {"thirty five"}),
    ],
)
def test_each_register_has_its_own_35(register, forms):
    assert {Verbalizer(load("ta"), register, random.Random(seed)).number("35") for seed in range(50)} == forms


@pytest.mark.parametrize(
    ("word", "suffix", "joined"),
    [
        ("ஐந்து", "இல்", "ஐந்தில்"),  # in five
        ("லட்சம்", "க்கு", "லட்சத்துக்கு"),  # for a lakh
        ("லட்சம்", "ஆ", "லட்சமா"),  # a lakh?
        ("கோடி", "இல்", "கோடியில்"),  # in a crore
        ("டாலர்", "க்கு", "டாலருக்கு"),  # for a dollar
        ("ரூபாய்", "க்கு", "ரூபாய்க்கு"),  # for a rupee
    ],
)
def test_suffixes_join_by_the_sound_rules(word, suffix, joined):
    assert load("ta").spelling.attach(word, suffix) == joined


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_last_one_belongs_to_its_lakh_before_any_suffix(suffix):
    spoken = Verbalizer(load("ta"), "latin", random.Random(0)).say("NUMBER", "100001", suffix)
    assert [e.value for e in itn_jax.normalize(spoken, "ta", model="lexicon").entities] == ["100001"], spoken
