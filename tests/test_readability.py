"""Marks, case and fillers through the whole pipeline. What each model predicts is tested beside it."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import itn_jax
from itn_jax import files
from itn_jax.itn.scanner import Scanner
from itn_jax.text import tokeniser
from tests.formats.helpers import convert

ENGLISH = "so we paid twenty five dollars and then how are you at five thirty p m on may third um yes no"
TAMIL = "நாளைக்கு ஐநூறு ரூபாய் கட்டுறேன் வரீங்களா ஏழெட்டு ம்ம்"  # Tomorrow, ₹500, I will pay, will you come, 7 or 8, uh.
OTHERS = ["well,", "ok.", "really?", "<unk>", "[music]", "12", "NASA", "a@b.com", "-", ""]
LINES = st.lists(st.sampled_from([*ENGLISH.split(), *TAMIL.split(), *OTHERS]), max_size=25).map(" ".join)
CTM = "".join(
    f"call A {n * 0.3:.2f} 0.25 {word}\n"
    for n, word in enumerate(["hello", "um", "how", "are", "you", "it", "costs", "twenty", "five", "dollars"])
)


@settings(max_examples=100)
@given(text=LINES)
def test_punctuation_only_adds_and_never_inside_an_entity_or_a_tag(text):
    plain, marked = itn_jax.normalize(text), itn_jax.normalize(text, punctuate=True)
    for before, after in zip(plain.written.split(" "), marked.written.split(" "), strict=True):
        takes_mark = before[-1:] not in ("", *",.?>]-")
        assert after in ([before, *(before + mark for mark in ",.?")] if takes_mark else [before])
    assert [e.written for e in marked.entities] == [e.written for e in plain.entities]
    assert all(marked.written[e.written_start : e.written_end] == e.written for e in marked.entities)


@settings(max_examples=100)
@given(text=LINES)
def test_edits_account_for_every_change_but_case(text):
    result = itn_jax.normalize(text, readable=True, drop_fillers=True)
    position = written_position = 0
    for start, end, written_start, written_end in result.edits:
        assert text[position:start].lower() == result.written[written_position:written_start].lower()
        position, written_position = end, written_end
    assert text[position:].lower() == result.written[written_position:].lower()


def test_raw_words_become_sentences():
    assert itn_jax.punctuate("hello how are you") == "Hello, how are you?"
    result = itn_jax.normalize("i paid forty dollars in london did you get it", readable=True)
    assert result.written == "I paid $40 in London. Did you get it?"


def test_punctuate_leaves_numbers_spoken_and_whole():
    assert "two hundred and forty five" in itn_jax.punctuate("it came to two hundred and forty five")


def test_a_punctuated_passage_gets_no_more_and_keeps_its_case():
    text = "We use AI at 5 mW. It works, mostly."
    assert itn_jax.normalize(text, readable=True).written == text


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("um so uh, we paid twenty um five dollars", "so we paid $25"),
        ("we left um. she is in the ER uh um", "we left. she is in the ER"),
        ("uh-huh it is 5 mm wide", "uh-huh it is 5 mm wide"),
        ("ம்ம் அவர் வந்து போனார்", "அவர் வந்து போனார்"),  # Uh, he came and went.
        ("um", ""),
        ("Yes, um, it is, uh.", "Yes, it is."),
        ("The rooms are 5, uh, 6 and 9.", "The rooms are 5, 6 and 9."),
        ("Uh, erm, so we left. Um. Then it rained.", "So we left. Then it rained."),
        ("mm", "mm"),
        ("ம்ம்", "ம்ம்"),  # Yes.
        ("uh uh", "uh uh"),
        ("the uh uh results", "the results"),
        ("to err is human", "to err is human"),
        ("we went to the er", "we went to the er"),
        ("it is twenty mm wide", "it is 20 mm wide"),
        ("two hundred ummm and fifty dollars", "$250"),
        *(row.cells[:2] for row in files.read_rows(Path(__file__).with_name("fillers.tsv"))),
    ],
)
def test_fillers_are_dropped_on_request(text, written):
    assert itn_jax.normalize(text, drop_fillers=True).written == written


def test_a_mark_goes_with_its_timed_word(cli):
    rows = cli("normalize", "--format=ctm", "--readable", "--drop-fillers", stdin=CTM).stdout.splitlines()
    assert [row.split()[2:] for row in rows] == [
        ["0.00", "0.25", "Hello,"],
        ["0.60", "0.25", "how"],
        ["0.90", "0.25", "are"],
        ["1.20", "0.25", "you?"],
        ["1.50", "0.25", "It"],
        ["1.80", "0.25", "costs"],
        ["2.10", "0.85", "$25."],
    ]


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n<i>{}</i>\n"),
        ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n<v A>{}\n"),
        ("a.text", "call-1 {}\n"),
        ("a.jsonl", '{{"id": 1, "text": "{}"}}\n'),
        ("a.csv", 'id,text\n1,"{}"\n'),
    ],
)
def test_every_format_is_punctuated(tmp_path, name, template):
    (tmp_path / name).write_text(template.format("hello how are you"))
    itn_jax.normalize_file(tmp_path / name, tmp_path / name, readable=True)
    assert (tmp_path / name).read_text() == template.format("Hello, how are you?")


def test_a_recognisers_text_and_words_get_the_same_marks(cli):
    words = [{"word": w, "start": n, "end": n + 1} for n, w in enumerate(["how", "are", "you"])]
    done = cli("punctuate", "--format=vosk", stdin=json.dumps({"result": words, "text": "how are you"}))
    written = json.loads(done.stdout)
    assert (written["text"], written["result"][2]) == ("How are you?", {"word": "you?", "start": 2, "end": 3})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("punctuate", "--model", "truecaser"), "truecaser"), (("normalize", "--keep-case"), "add --truecase")],
)
def test_a_wrong_option_gets_one_message(cli, arguments, message):
    done = cli(*arguments, stdin="hello\n")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr


def test_a_dropped_filler_takes_its_comma_from_every_copy():
    text = " We should, uh, leave now."
    words = [{"word": f" {word}", "start": n, "end": n + 1} for n, word in enumerate(text.split())]
    spoken = json.dumps({"text": text, "segments": [{"text": text, "words": words}]})
    written = json.loads(convert("a.json", spoken, converter=itn_jax.Normalizer(drop_fillers=True).convert))
    assert written["text"] == " We should leave now."
    assert "".join(word["word"] for word in written["segments"][0]["words"]) == written["text"]


def test_a_line_is_split_once_and_scanned_once(monkeypatch):
    normalizer, calls = itn_jax.Normalizer(readable=True, drop_fillers=True), []
    normalizer(f"{ENGLISH} {TAMIL}")
    for owner, name in (Scanner, "scan"), (Scanner, "scan_for_entities"), (tokeniser, "placed"):
        function = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, f=function, **k: calls.append(f.__name__) or f(*a, **k))
    for line in "um we paid twenty five dollars for b twelve", "ஐநூறு ரூபாய் கட்டுறேன்":  # I will pay ₹500.
        calls.clear()
        normalizer(line)
        assert sorted(calls) == ["placed", "scan"]


def test_a_compound_is_no_surer_than_its_words():
    digits = ["call", "nine", "eight", "four", "one", "zero", "six", "six", "two", "seven", "three"]
    words = [
        itn_jax.Word(word, n, n + 0.9, confidence=0.6 if word == "four" else 1)
        for n, word in enumerate(digits)
    ]
    (phone,) = itn_jax.Normalizer(classes="all").words(words).entities
    assert (phone.kind, phone.confidence) == ("PHONE", pytest.approx(0.6, abs=0.02))


@pytest.mark.parametrize("classes", ["all", "number,phone", "number,measure,datetime"])
def test_the_house_style_needs_no_particular_class(classes):
    assert itn_jax.normalize("we are open twenty four seven", classes=classes).written.endswith(" 24/7")


def test_hindi_in_latin_letters_is_no_row_of_names():
    # My name is Priya, and I have not got the OTP.
    said, words = "mera naam priya hai mujhe otp nahi mila", itn_jax.Truecaser(words=["Priya"])
    assert itn_jax.normalize(said, truecase=words).written == "Mera naam Priya hai mujhe OTP nahi mila"
    assert (
        itn_jax.normalize("we met priya in london", "hi", truecase=True).written == "We met Priya in London"
    )
