import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import itn_jax
from itn_jax.languages import language

ENGLISH = (
    "a and of the at in to past may march one two five twenty hundred point dollars pounds lost p m first q"
)
TAMIL = "ஆறு வைகை ஒரு ரெண்டு முப்பத் தஞ்சு ஆயிரத்து மணி நேரம் நாளை மறுநாள் காலை ரூபாய் பல ஆம்"  # Numerals and their cues.
WORDS = st.one_of(
    st.sampled_from([*ENGLISH.split(), *TAMIL.split()]),
    st.sampled_from(["cat", "go,", "it.", "வா", "5"]),
    st.sampled_from(sorted({entry.spelling for entry in language.load("ta").entries()})),
)


def streamed(normalizer, text):
    stream = normalizer.stream()
    return [*(stream.feed(word) for word in text.split()), stream.finish()]


@pytest.mark.parametrize("lang", ["ta", "en"])
@settings(max_examples=400)
@given(words=st.lists(WORDS, min_size=6, max_size=30))
def test_a_stream_equals_the_whole_line(lang, words):
    normalizer, text = itn_jax.Normalizer(lang, model="lexicon"), " ".join(words)
    assert "".join(streamed(normalizer, text)) == normalizer(text).written


def test_a_word_is_final_after_four_more_and_a_number_is_held():
    text = "we sold two hundred five cars when prices were still low"
    assert streamed(itn_jax.Normalizer("en"), text) == [
        *["", "", "", "", "we", " sold"],
        *["", "", "", " 205 cars", " when"],
        " prices were still low",
    ]


def test_a_stream_starts_afresh_after_it_finishes():
    stream = itn_jax.Normalizer("en").stream()
    assert [stream.feed("twenty") + stream.finish(), stream.feed("five cats") + stream.finish()] == [
        "20",
        "five cats",
    ]


def test_a_stream_needs_a_language():
    with pytest.raises(itn_jax.InputError, match="lang="):
        itn_jax.Normalizer().stream()
