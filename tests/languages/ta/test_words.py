import random

import pytest

from itn_jax import Normalizer
from itn_jax.itn.finder import lexicon_finder
from itn_jax.text.tokeniser import split_letters

NORMALIZER = Normalizer("ta", model="lexicon")

FOUND = {
    "a lost last vowel": [
        ("நாப்பத் மூணு பேர்", "43 பேர்"),  # 43 people
        ("அம்பத்த நாலு", "54"),
        ("மூவாயிரத்த இருநூறு ரூபா", "₹3,200"),
        ("ரெண்ட்ல", "2ல"),  # in two
        ("ரெண்ல", "2ல"),  # in two
    ],
    "a sign without its consonant": [
        ("எழுபத்திாறு", "76"),
        ("அறுபத்ி மூணு", "63"),
        ("ஃபிஃப்டி ருீஸ்", "₹50"),
    ],
    "a doubled syllable": [("முப்பதுது", "30"), ("ததர்ட்டி ஃபைவ்", "35"), ("பத்தாம்ந்தேதி", "10ஆம் தேதி")],
    "a rupee that shares a syllable": [
        ("நூறுபா", "₹100"),
        ("முன்னூறுவாய்க்கு", "₹300க்கு"),
        ("தொண்ணூறுவா", "₹90"),
        ("ஏழாயிரூபா", "₹7,000"),
        ("அம்பதூவா", "₹50"),
        ("ஒரு ஆயிருவா குடு", "₹1,000 குடு"),  # give a thousand rupees
    ],
    "a dialect": [
        ("பைனஞ்சு ரூபா", "₹15"),
        ("பைனெட்டாம் தேதி", "18ஆம் தேதி"),
        ("பாஞ்சாயிரம்", "15,000"),
        ("ஒன்ரை கிலோ", "1.5 கிலோ"),
        ("எட்ர மணிக்கு", "8:30 மணிக்கு"),
        ("பதின்மூவாயிரம்", "13,000"),
    ],
    "English in Tamil letters": [
        ("ஒன் வீக்கில்", "1 வீக்கில்"),  # in one week
        ("டு தௌசண்ட்", "2,000"),
        ("மூணு டு நாலு நாள்", "3 டு 4 நாள்"),  # three to four days
        ("திரி தௌசண்ட்", "3,000"),
    ],
    "Tamil in Latin letters": [
        ("ainooru rooba", "₹500"),
        ("ainuru ruba", "₹500"),
        ("irubathi anju thousand rupees", "₹25,000"),
        ("rendu lakh fifty thousand loan", "2,50,000 loan"),
        ("Rendaayirathi munnoothi ambathu roobai", "₹2,350"),
        ("muppathanjukku", "35kku"),  # for 35
        ("anju manikku", "5 manikku"),  # at five o'clock
    ],
}

NO_NUMBER = [
    "சரி ஆயிரும்",  # it will be all right
    "அவ டாக்டர் ஆயிருவா",  # she will become a doctor
    "புலி பாஞ்சு வந்துச்சு",  # the tiger pounced
    "அவ வந்து எட்டுவா",  # she will reach it
    "சென்னை டு மதுரை",  # Chennai to Madurai
    "வேகமா ஓடு",  # run fast
    "இங்கே இருப்பதால்",  # being here
    "நூலின் முன்னுரை",  # the book's preface
    "anju akka kitta kelu",  # ask Anju
    "atha pathi pesa vendam",  # let us not talk about it
    "onnum illa",  # it is nothing
    "the rental anchor is on the path to a mundane gala in the open air",
]


@pytest.mark.parametrize(("spoken", "written"), [case for cases in FOUND.values() for case in cases])
def test_word_is_found(spoken, written):
    assert NORMALIZER(spoken).written == written


@pytest.mark.parametrize("line", NO_NUMBER)
def test_look_alike_is_no_entity(line):
    assert not NORMALIZER(line).entities


def test_ok_after_a_digit_is_no_zero():
    assert NORMALIZER("ஃபைவ் சிக்ஸ் செவன் ஓகே").written == "567 ஓகே"


def test_object_ending_stays_where_both_numbers_have_a_case():
    assert len(NORMALIZER("ஆயிரத்த இருபதால வகு").entities) == 2  # divide 1,000 by 20


def test_morphs_of_a_repaired_word_cover_it_in_whole_letters():
    lexicon, rng = lexicon_finder("ta").scanner.lexicon, random.Random(0)
    repaired = 0
    for _ in range(400):
        letters = split_letters(rng.choice(["முப்பத்தஞ்சுக்கு", "இருபதாயிரூவா", "ஹண்ட்ரட்ருபீஸ்"]))
        at = rng.randrange(1, len(letters))
        letters[at] = rng.choice([letters[at] * 2, letters[at][1:]])
        word = "".join(letters)
        morphs, _, _, read = lexicon.analyse(word)
        if read:
            repaired += 1
            assert "".join(word[m.start : m.end] for m in morphs) == word
            assert all(word[m.start].isalpha() for m in morphs if m.start < m.end)
    assert repaired > 50


def test_english_and_tamil_stems_do_not_fuse():
    assert lexicon_finder("ta").scan("ரெண்டுதவுசண்ட்") == []  # Two, in Tamil, and "thousand".
