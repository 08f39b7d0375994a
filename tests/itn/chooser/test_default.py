"""The default model on speech as it comes. The tables beside this file are model-written.

In them, " | " parts answers that are all right.
"""

import re
from pathlib import Path

import pytest

import itn_jax
from itn_jax.files import read_rows
from itn_jax.text.entities import DOUBTFUL

FOLDER = Path(__file__).parent
SMALL = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def rows(name):
    return [row.cells for row in read_rows(FOLDER / name, 2)]


@pytest.mark.parametrize(
    ("name", "options"),
    [("ta.tsv", {"lang": "ta"}), ("en.tsv", {"lang": "en"}), ("written.tsv", {"classes": "all"})],
)
def test_lines_are_written_as_their_tables_have_them(name, options):
    normalizer = itn_jax.Normalizer(**options)
    found = {spoken: (normalizer(spoken).written, written.split(" | ")) for spoken, written, *_ in rows(name)}
    assert not [got for got, right in found.values() if got not in right]


def values(text):
    """Only numbers and signs count, and not their style."""
    text = re.sub(rf"\b({'|'.join(SMALL)})\b", lambda word: str(SMALL.index(word[1])), text)
    return re.findall(r"[0-9.]*[0-9]|[$£€₹%]", text.replace(",", ""))


@pytest.mark.parametrize("lang", ["ta", "en"])
def test_nineteen_in_twenty_hard_lines_have_their_values(lang):
    normalizer, table = itn_jax.Normalizer(lang), rows(f"values_{lang}.tsv")
    wrong = [
        spoken
        for spoken, written, *_ in table
        if values(normalizer(spoken).written) not in map(values, written.split(" | "))
    ]
    assert len(wrong) <= len(table) / 20, wrong


@pytest.mark.parametrize(("name", "prefer"), [("resolve_all.tsv", "future"), ("resolve_past.tsv", "past")])
def test_groups_are_resolved(name, prefer):
    normalizer = itn_jax.Normalizer(classes="all", prefer=prefer, now="2026-03-04T10:00")
    for spoken, expected, *_ in rows(name):
        found = " ".join({e.group: e.resolved for e in normalizer(spoken).entities if e.resolved}.values())
        assert (found or "-") in (expected or "-").split(" | "), spoken


@pytest.mark.parametrize(
    ("spoken", "value"),
    [
        ("the train leaves at five forty", "5:40"),
        ("the sandwich is five forty plus tax", "5.4"),
        ("room five forty", "540"),
    ],
)
def test_the_neighbouring_words_choose(spoken, value):
    assert [entity.value for entity in itn_jax.normalize(spoken).entities] == [value]


def test_a_plain_amount_is_sure():
    # This month's instalment is ₹31,835.
    for line in "இந்த மாதத்தவணை முப்பத்தோராயிரத்தி எட்நூத்தி முப்பத்தஞ்சிருவா", "i paid forty dollars":
        entity = itn_jax.normalize(line).entities[-1]
        assert entity.confidence >= DOUBTFUL and not entity.alternatives


def test_a_doubtful_entity_names_its_alternatives():
    (entity,) = itn_jax.normalize("make it six twenty").entities
    chances = [entity.confidence, *(alternative.confidence for alternative in entity.alternatives)]
    assert len(chances) > 1 and chances == sorted(chances, reverse=True)
    assert {"6:20", "620"} <= {entity.value, *(alternative.value for alternative in entity.alternatives)}


def test_a_pause_speaks_for_two_numbers():
    def joined(pause):
        starts = 0, 0.3, 0.6, 0.9 + pause
        words = [
            itn_jax.Word(w, t, t + 0.3) for w, t in zip(["it", "was", "five", "forty"], starts, strict=True)
        ]
        return sum(
            e.confidence for e in itn_jax.Normalizer().words(words).entities if e.spoken == "five forty"
        )

    assert joined(0) > joined(1.2)


def test_a_recognisers_doubt_lowers_the_confidence():
    words = [itn_jax.Word("forty", confidence=0.5), itn_jax.Word("dollars", confidence=1)]
    assert itn_jax.Normalizer().words(words).entities[0].confidence <= 0.5


@pytest.mark.parametrize(
    "line",
    ["எல்லாம் சரி ஆயிரும்", "கொஞ்சம் வெய்ட் பண்ணுங்க", "thanks a million"],  # It will all be fine; please wait.
)
def test_everyday_words_are_no_numbers(line):
    assert itn_jax.normalize(line).entities == ()


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("we put down a hundred fifty pounds of nitrogen", "we put down 150 pounds of nitrogen"),
        ("the membership is twenty nine ninety nine a month", "the membership is 29.99 a month"),
        ("the patient is a sixty four year old male", "the patient is a 64-year-old male"),
        ("i'll take two forty dollar tickets", "i'll take two $40 tickets"),
        ("my vision is twenty twenty now", "my vision is 20/20 now"),
        ("we had between two hundred and two fifty guests", "we had between 200 and 250 guests"),
        ("somewhere between one hundred and twenty and one thirty", "somewhere between 120 and 130"),
        ("five billion or two dollars and fifty nine cents a share", "5 billion or $2.59 a share"),
        ("twelve point seven five dollars and ten cents", "$12.75 and $0.10"),
        ("it went up to sixty six sixty seven and stayed", "it went up to 66-67 and stayed"),
        ("we paid a two fifty dollar fine", "we paid a $250 fine"),
        ("the address is fourteen twenty two maple avenue", "the address is 1422 maple avenue"),
    ],
)
def test_everyday_lines_keep_their_values_with_all_classes(spoken, written):
    assert itn_jax.normalize(spoken, classes="all").written == written


def test_no_comma_parts_a_count_from_its_size():
    assert itn_jax.normalize("i got two twenty dollar bills", readable=True).written == "I got two $20 bills."


@pytest.mark.parametrize(
    "spoken", ["the first is a sedan", "i need to call them first", "i want the one in town"]
)
def test_an_ordinal_or_a_pronoun_is_no_day_or_hour(spoken):
    assert itn_jax.normalize(spoken).written == spoken


def test_a_count_of_notes_is_no_part_of_their_value():
    entities = itn_jax.normalize("ரெண்டு நூறு ரூபா நோட்டு குடுங்க").entities  # Give two ₹100 notes.
    assert [entity.value for entity in entities] == ["2", "100 INR"]


def test_a_letter_that_tamil_script_leaves_open_is_among_the_alternatives():
    spoken = "நம்பர் ஏ பி சி ஒன்னு ரெண்டு மூணு"  # Number A, B or P, C, 1, 2, 3.
    (code,) = itn_jax.normalize(spoken, classes="all").entities
    assert (code.value, code.confidence) == ("ABC123", 0.5)
    assert [alternative.value for alternative in code.alternatives] == ["APC123"]


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("enakku ainooru rooba venum", "enakku ₹500 venum"),  # I want 500 rupees.
        ("anna and mani paid two hundred thousand", "anna and mani paid 200,000"),
    ],
)
def test_tamil_in_latin_letters_is_told_from_english(spoken, written):
    assert itn_jax.normalize(spoken).written == written
