from pathlib import Path

import pytest

import itn_jax
from itn_jax.languages import language
from itn_jax.languages.entries import Entry, read_entries, write_entries
from itn_jax.text.units import BELOW_HUNDRED, MONTHS, WEEKDAYS

STORED = Path(__file__).parent.parent / "stored" / "itn" / "lexicon-1.tsv"


def lexicon(tmp_path, content):
    path = tmp_path / "mine.tsv"
    path.write_bytes(content.encode())
    return path


@pytest.mark.parametrize("model", ["lexicon", "default", "tagger"])
def test_a_stored_lexicon_adds_inflects_and_removes_words(model):
    normalizer = itn_jax.Normalizer(model=model, lexicon=STORED)
    assert normalizer("முப்பத்தீ அஞ்ஜய்துக்கு").written == "35க்கு"  # For thirty-five, in the user's spelling.
    assert normalizer("ஆறு பேர்").entities == ()  # Six people, with "six" struck out.


def test_entries_survive_writing(tmp_path):
    write_entries(tmp_path / "copy.tsv", language.load("ta").entries() + list(read_entries(STORED)))
    assert list(read_entries(tmp_path / "copy.tsv")) == language.load("ta").entries() + list(
        read_entries(STORED)
    )


@pytest.mark.parametrize(
    "content",
    [
        "gross\t144",
        "\ufeff# mine\r\n\r\nGross \t 144\t\t\r\n\t\t\r\n",
        '"gross"\t"1C 40 4"\n',
        "gross\t1c 44",
    ],
)
def test_a_lexicon_is_read_as_people_save_it(tmp_path, content):
    assert itn_jax.normalize("gross pens", lexicon=lexicon(tmp_path, content)).written == "144 pens"


@pytest.mark.parametrize("model", ["lexicon", "default"])
@pytest.mark.parametrize(
    ("row", "spoken", "written"),
    [
        ("seven eleven\t-", "the seven eleven sold eleven", "the seven eleven sold 11"),
        ("எட்டு வழி\t-", "எட்டு வழி சாலை", "எட்டு வழி சாலை"),  # The Eight Lane road.
        ("big-ones\t1K", "forty big-ones or fifty big ones", "40,000 or 50,000"),
        ("a whole lot of big ones\t77", "a whole lot of big ones", "77"),
    ],
)
def test_an_entry_of_several_words_takes_effect(tmp_path, model, row, spoken, written):
    assert itn_jax.normalize(spoken, model=model, lexicon=lexicon(tmp_path, row)).written == written


def test_a_grouped_number_stands_for_its_units(tmp_path):
    (entry,) = read_entries(lexicon(tmp_path, "fee\t2,500 inr"))
    assert entry == Entry("fee", ("2", "1K", "5", "1C", "INR"), english=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\t1\nb 2\n", "line 2: expected spellings, a tab"),
        ("b\tlak\n", "line 1: 'lak' is not a unit; did you mean 'lakh'"),
        ("b\t\tenglish\n", "line 1: the units are missing"),
        ("b\t2\tloud\n", "line 1: 'loud' is not a mark"),
        ("b\t2.000\n", "line 1: the point of 2.000 may mark thousands"),
        ("# mine\n?????, ????\t35\n", "line 2: the letters of .* were lost in saving"),
        ("\t2\n", "line 1: a spelling must have"),
        ("# itn-jax lexicon 2\n", "line 1: lexicon format 2 is newer"),
    ],
)
def test_a_bad_row_is_named(tmp_path, content, message):
    with pytest.raises(itn_jax.InputError, match=f"mine.tsv, {message}"):
        itn_jax.Normalizer(lexicon=lexicon(tmp_path, content))


def test_the_seed_is_small_and_has_the_basic_units_in_both_languages():
    seed = language.load("ta").seed_entries()
    assert 300 <= len(seed) <= 350
    for english in (True, False):
        units = {entry.units[0] for entry in seed if entry.spelling.isascii() == english}
        assert units >= {*BELOW_HUNDRED, *MONTHS, *WEEKDAYS, "1C", "1K", "lakh", "crore", "INR"}
