"""Subtitles and paragraphs that are made from timed words."""

import io
import itertools
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import itn_jax
from itn_jax.formats.chunks import FileOptions
from itn_jax.formats.outputs import Conversion
from itn_jax.text.tokeniser import split_letters
from tests.formats.helpers import convert, ctm

PHRASES = [
    "we",
    "paid,",
    "sold it.",
    "extraordinarily",
    "and",
    "five million dollars",
    "சொல்லியிருக்கிறார்கள்",
    "a<b",
]


def cues(subtitles):
    found = re.findall(r"(\S+) --> (\S+)\n((?:.+\n)*)", subtitles)
    return [(seconds(start), seconds(end), text.splitlines()) for start, end, text in found]


def seconds(clock):
    return sum(float(part) * 60**n for n, part in enumerate(reversed(clock.replace(",", ".").split(":"))))


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.sampled_from(PHRASES), st.sampled_from([0, 0, 0, 0.6, 4])), min_size=1, max_size=60)
)
def test_features_keep_their_limits_and_every_word(phrases):
    rows, now = "", 0.0
    for phrase, pause in phrases:
        rows += ctm(phrase, start=now)
        now += 0.3 * len(phrase.split()) + pause
    made = cues(convert("a.ctm", rows, "srt"))
    written = " ".join(phrase for phrase, _ in phrases).replace("five million dollars", "$5 million")
    lines = [line for _, _, cue in made for line in cue]
    assert re.sub("[\u2060\u200b]", "", " ".join(lines)).replace("&lt;", "<") == written
    assert all(len(split_letters(line)) <= 42 and not line.endswith("$5") for line in lines)
    assert all(1 <= len(cue) <= 2 and 0 < end - start <= 7.001 for start, end, cue in made)
    assert all(first[1] <= second[0] for first, second in itertools.pairwise(made))


def test_features_break_where_sentences_end():
    first, second = (
        "we had a very strong quarter in all of our markets.",
        "margins rose and costs fell again.",
    )
    assert [" ".join(lines) for _, _, lines in cues(convert("a.ctm", ctm(f"{first} {second}"), "vtt"))] == [
        first,
        second,
    ]


def test_an_entity_stays_whole_on_too_short_a_line():
    made = cues(convert("a.ctm", ctm("pay five million dollars now"), "srt", line_length=4))
    assert "$5 million" in [line for _, _, lines in made for line in lines]


def test_text_stays_text_in_webvtt():
    assert "&lt;b&gt; &amp; --&gt;" in convert("a.ctm", ctm("a<b> & -->"), "vtt")


def test_paragraphs_have_their_speakers():
    rows = ctm("it is forty dollars") + ctm("thank you", start=2, channel="B") + ctm("bye", start=3)
    assert convert("a.ctm", rows, "text").split("\n\n") == ["A: it is $40", "B: thank you", "A: bye\n"]


def test_subtitles_need_times_and_one_recording():
    with pytest.raises(itn_jax.InputError, match="subtitles need times"):
        convert("a.txt", "forty\n", "srt")
    with pytest.raises(itn_jax.InputError, match="one recording"):
        convert("a.ctm", "a A 0 1 forty\nb A 0 1 fifty\n", "srt")


def test_a_long_ctm_is_answered_before_it_is_all_read():
    stream = io.BytesIO(ctm("we paid forty dollars " * 30_000).encode())
    first = next(
        filter(None, Conversion(stream, "a.ctm", itn_jax.Normalizer(model="lexicon").convert, FileOptions()))
    )
    assert "$40" in first and stream.tell() < len(stream.getvalue()) / 2


def test_untimed_records_after_timed_ones_keep_their_place():
    timed = '{"start": 0, "end": 1, "text": "first"}\n'
    lines = convert("a.jsonl", timed + '{"text": "later"}\n' * 40_000, "text").split()
    assert (lines[0], len(lines)) == ("first", 40_001)
