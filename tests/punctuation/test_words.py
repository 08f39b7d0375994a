import pytest

from itn_jax.punctuation import words


@pytest.mark.parametrize(
    ("text", "key", "mark"),
    [
        ('"Well,', "well", ","),
        ("WE’RE", "we're", ""),
        ('why?"', "why", "?"),
        ("now!", "now", "."),
        ("so--", "so", ","),
        ("Mr.", "mr", ""),
        ("p.m.", "pm", ""),
        ("U.S.,", "us", ","),
        ("$1,250.50.", "$0", "."),
        ("5:30", "0:0", ""),
        ("1995", "0000", ""),
        ("35க்கு", "0க்கு", ""),  # To 35.
        ("...", "", "."),
    ],
)
def test_a_word_is_a_key_and_a_mark(text, key, mark):
    found, after = words.read(text)
    assert (found, after.text) == (key, mark)
