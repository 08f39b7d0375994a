"""--clean. The table beside this file is model-written."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import itn_jax
from itn_jax.files import read_rows

CASES = [row.cells[:2] for row in read_rows(Path(__file__).with_name("clean.tsv"), 2)]
CLEAN = itn_jax.Normalizer(clean=True)


def words(text):
    return [word.strip(",.?") for word in text.lower().split()]


@pytest.mark.parametrize(("verbatim", "clean"), CASES, ids=range(len(CASES)))
def test_case(verbatim, clean):
    assert words(itn_jax.punctuate(verbatim, clean=True)) == words(clean)


@pytest.mark.parametrize(
    ("verbatim", "clean"),
    [
        ("I, I think it's, you know, fine.", "I think it's fine."),
        ("The the dog is resch- rescheduled.", "The dog is rescheduled."),
        ("I like it. It is good.", "I like it. It is good."),
        ("pre- and post-war", "pre- and post-war"),
        ("do you know what i mean", "do you know what i mean"),
        ("you know", "you know"),
        ("it is spelled l l o y d", "it is spelled l l o y d"),
        ("a a b c", "a a b c"),
    ],
)
def test_marks_and_capitals_are_as_if_nothing_had_been_said(verbatim, clean):
    assert CLEAN(verbatim).written == clean


@given(
    st.lists(st.sampled_from(["oh", "one", "one", "two", "two", "nine", "twenty"]), min_size=3, max_size=12)
)
def test_no_digit_that_is_read_out_goes(digits):
    line = f"my number is five {' '.join(digits)} five"
    assert CLEAN(line).written == itn_jax.normalize(line).written


def test_the_words_that_stay_keep_their_times():
    said = [itn_jax.Word(word, n, n + 0.9) for n, word in enumerate(["we", "we", "um", "need", "it"])]
    assert [(word.text, word.start) for word in CLEAN.words(said).words] == [
        ("we", 1),
        ("need", 3),
        ("it", 4),
    ]


def test_live_captions_come_to_the_same():
    said = " ".join(verbatim for verbatim, _ in CASES if verbatim.isascii()).split()
    live = CLEAN.live()
    settled = [live.update(word, final=True).settled for word in said]
    assert "".join([*settled, live.finish().settled]) == CLEAN(" ".join(said)).written


def test_a_repeat_goes_across_cues(cli):
    cues = "1\n00:00:01,000 --> 00:00:02,000\n{}\n\n2\n00:00:02,000 --> 00:00:03,000\n{}\n"
    done = cli("normalize", "--clean", stdin=cues.format("yes we need to", "we need to go"))
    assert done.stdout == cues.format("yes", "we need to go")


def test_a_filler_goes_from_inside_a_number_that_stays_in_words():
    assert words(itn_jax.punctuate("two hundred and um fifty dollars", clean=True)) == words(
        "two hundred and fifty dollars"
    )
