import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.casing.sentences import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "it rained. |we stayed in.",
        "really?! |yes.  |good",
        'he said "go." |nobody went',
        "it ended . |others began .",
        "ask dr. rao or mrs. iyer",
        "j. r. r. tolkien wrote it",
        "the u.s. army left the u.s. |they went home",
        "it starts at 5 p.m. tomorrow",
        "acme inc. reported early",
        "see no. 5. |no. |not that one",
        "well... maybe not",
        '"help!" was a hit',
        "it costs 3.50 at example.com today",
        '"why?" she asked at&t. |nobody knew',
        "so do i. |peter does not",
        "",
    ],
)
def test_split_sentences(marked):
    assert split_sentences(marked.replace("|", "")) == marked.split("|")
    assert split_sentences(marked.replace("|", "").upper()) == marked.upper().split("|")


@given(st.text("ab .?\"')\t"))
def test_sentences_join_to_the_line(line):
    assert "".join(split_sentences(line)) == line
