import json

import pytest

import itn_jax
from itn_jax.data.examples import label, write_examples
from itn_jax.data.from_labels import example_of, read_training
from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.errors import InputError
from itn_jax.itn.finder import lexicon_finder


def example(marked, lang="ta"):
    return example_of(parse_marked(marked), lexicon_finder(lang))


@pytest.mark.parametrize(
    ("marked", "written", "units"),
    [
        ("{ஐநூறு ரூபாய்|M 500 INR} கட்டு", ["₹500"], ["5 1C", "INR"]),  # Pay 500 rupees.
        ("{ஐநூறு டபுக்குல|M 500 INR}", ["₹500"], ["5 1C", "INR"]),  # A made-up word for rupees.
        ("{ரெண்டாயிரத்து ஜிங்குலூறு ரூபாய்|M 2600 INR}", ["₹2,600"], ["2", "1K", "6 1C", "INR"]),
        ("{ஜிங்குலூறு டபுக்குல|M 600 INR}", ["600 INR"], ["garbled", "garbled"]),
        ("{ஜிங்குமாசி பத்து|D --03-10}", ["ஜிங்குமாசி 10"], ["march", "10"]),
        ("{ஜிங்குநாள்|T tomorrow} வா", ["ஜிங்குநாள்"], ["tomorrow"]),
        ("ஆறு ஓடுது", [], []),  # The river runs: not six.
    ],
)
def test_units_and_written_forms_follow_from_the_value(marked, written, units):
    made = example(marked)
    assert [entity.written for entity in made.entities] == written
    assert [" ".join(morph.units) for morph in made.morphs] == units


def test_the_label_chooses_among_the_parses():
    assert example("it was {three forty|N 340}", "en").entities[0].written == "340"
    assert example("it was {three forty|D 3:40}", "en").entities[0].written == "3:40"


def test_a_value_that_no_units_explain_is_kept_and_its_words_are_unjudged():
    made = example("{ஐநூறு|N 77} பேர்")  # Five hundred people.
    assert [(entity.value, entity.written) for entity in made.entities] == [("77", "77")]
    assert [morph.units for morph in made.morphs] == [("garbled",)]


def test_corrected_output_and_examples_are_read_alike(tmp_path):
    text = "நாளைக்கு ஐநூறு ரூபாய் கட்டு"  # Pay 500 rupees tomorrow.
    (tmp_path / "output.jsonl").write_text(json.dumps(itn_jax.normalize(text).to_dict()))
    write_examples(tmp_path / "examples.jsonl", [label(text, lexicon_finder("ta"))])
    (first,), (second,) = (
        read_training(tmp_path / name, "ta") for name in ("output.jsonl", "examples.jsonl")
    )
    assert first == second


def test_inside_a_label_of_a_further_class_the_lexicon_labels(tmp_path):
    entities = [{"start": 0, "end": 11, "class": "MEASURE", "value": "5 kg"}]
    (path := tmp_path / "own.jsonl").write_text(json.dumps({"text": "அஞ்சு கிலோ ", "entities": entities}))
    assert [(e.kind, e.value) for e in next(read_training(path, "ta")).entities] == [("NUMBER", "5")]


@pytest.mark.parametrize(
    ("text", "value", "message"),
    [
        ("ஐநூறு ரூபாய்", "Rs. 500", "own.jsonl, line 2: 'Rs. 500' is no value of the class MONEY"),
        ("पाँच सौ रुपये", "500 INR", "own.jsonl: its text is not in the script of ta"),
    ],
)
def test_what_cannot_be_learned_is_refused(tmp_path, text, value, message):
    entities = [{"start": 0, "end": len(text), "class": "MONEY", "value": value}]
    (path := tmp_path / "own.jsonl").write_text("\n" + json.dumps({"text": text, "entities": entities}))
    with pytest.raises(InputError, match=message):
        list(read_training(path, "ta"))


@pytest.mark.parametrize(("spans", "message"), [([(0, 5), (0, 12)], "overlap"), ([(0, 4)], "parts a letter")])
def test_spans_that_would_teach_something_else_are_refused(tmp_path, spans, message):
    entities = [{"start": start, "end": end, "class": "NUMBER", "value": 500} for start, end in spans]
    (path := tmp_path / "own.jsonl").write_text(json.dumps({"text": "ஐநூறு ரூபாய்", "entities": entities}))
    with pytest.raises(InputError, match=f"line 1: the span.* {message}"):
        list(read_training(path, "ta"))


def test_offsets_that_an_edit_has_moved_are_refused(tmp_path):
    entities = [{"start": 11, "end": 20, "class": "NUMBER", "value": 42}]
    (path := tmp_path / "own.jsonl").write_text(
        json.dumps({"text": "well we planted forty two", "entities": entities})
    )
    with pytest.raises(InputError, match="line 1: the span 11:20 starts inside a word"):
        list(read_training(path, "en"))


def test_a_label_in_a_long_line_gets_the_units_that_it_gets_alone():
    talk = "we walked along the river and " * 40
    made = example(f"{talk}it was {{three forty|N 340}} {talk}then {{three forty|D 3:40}}", "en")
    assert [entity.written for entity in made.entities] == ["340", "3:40"]
    assert [morph.units for morph in made.morphs] == [("3",), ("40",)] * 2
