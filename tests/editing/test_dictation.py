"""--dictation. The table beside this file is model-written."""

import random
from pathlib import Path

import pytest

import itn_jax
from itn_jax.editing.judge import Question
from itn_jax.files import read_lines
from itn_jax.training.judge import dictated, fitting, repaired

CASES = [line.text.split("\t")[:2] for line in read_lines(Path(__file__).with_name("dictation.tsv"))]
DICTATE = itn_jax.Normalizer(dictation=True)
LETTER = "dear sam comma new line my mother hyphen in hyphen law open paren ann close paren is here period"


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        *CASES,
        ("meet me on monday period scratch that meet me on friday period", "Meet me on Friday."),
        ("hello period it costs forty dollars scratch that it is free", "Hello. It is free"),
        ("we leave at ten colon thirty five period", "We leave at 10:35."),
        ("we use the oxford comma period", "We use the Oxford comma."),
        ("thanks period new paragraph", "Thanks.\\n\\n"),
    ],
)
def test_case(spoken, written):
    assert DICTATE(spoken).written == written.replace("\\n", "\n")


def test_what_is_scratched_is_no_entity_and_a_secret_in_it_stays_masked():
    assert not DICTATE("it costs forty dollars scratch that it is free").entities
    result = itn_jax.normalize("my pin is four two four two scratch that hello", dictation=True, redact=True)
    assert (result.written, result.text) == ("Hello", "my pin is [CODE] scratch that hello")


def test_a_mark_goes_with_its_word_and_takes_no_time():
    said = [itn_jax.Word(word, n, n + 0.9) for n, word in enumerate(LETTER.split())]
    written = [(word.text, word.start) for word in DICTATE.words(said).words]
    assert written == [
        ("Dear", 0),
        ("Sam,", 1),
        ("My", 5),
        ("mother-in-law", 6),
        ("(Ann)", 11),
        ("is", 16),
        ("here.", 17),
    ]


def test_a_mark_after_a_long_pause_joins_the_word_before():
    said = [itn_jax.Word("we", 0, 1), itn_jax.Word("agree", 1, 2), itn_jax.Word("period", 4.5, 5)]
    assert DICTATE.words(said).written == "We agree."


def test_live_captions_come_to_the_same():
    said = f"{LETTER} new paragraph {LETTER} see you soon comma sam".split()
    live = DICTATE.live()
    settled = [live.update(word, final=True).settled for word in said]
    assert "".join([*settled, live.finish().settled]) == DICTATE(" ".join(said)).written


@pytest.mark.parametrize("frame", ["utt_001 {}\n", "1\n00:00:01,000 --> 00:00:02,000\n{}\n"])
def test_a_line_break_ends_no_row_and_no_cue(cli, frame):
    done = cli("normalize", "--dictation", stdin=frame.format("yes period new paragraph we agree"))
    assert done.stdout == frame.format("Yes. We agree")


def test_the_corpus_labels_its_own_questions():
    asked = dictated.questions("Yes, the trial period is over", random.Random(1))
    assert [(name, answer) for name, _, answer in asked] == [("comma", True), ("period", False)]
    asked = repaired.questions("We -- we said, you know, what you know", "dashes")
    assert [(kind, answer) for kind, _, answer in asked] == [
        ("aside", True),
        ("aside", False),
        ("repeat", True),
    ]


def test_fitting_learns_which_neighbour_decides():
    examples = [
        fitting.Example(Question(("q",), {"b1": word}, ()), word == "yes") for word in ["yes", "no"] * 20
    ]
    weights = fitting.fit(examples, {})
    assert weights["q|b1=yes"] > 0 > weights["q|b1=no"]
