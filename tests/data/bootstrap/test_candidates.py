import pytest

from itn_jax.data.bootstrap.candidates import find_candidates
from itn_jax.data.bootstrap.classifier import is_plain_misspelling
from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages import language
from itn_jax.languages.language import load

SEED = language.load("ta").seed_entries()


@pytest.mark.parametrize(
    ("word", "spelling", "value"),
    [
        ("இன்னிக்கு", "இன்னிக்கு", "today"),
        ("பன்னண்டாவது", "பன்னண்டு", "12"),  # Twelfth: the stem has lost its last vowel.
        ("நூத்திபன்னண்டுக்கு", "பன்னண்டு", "112"),  # For 112: between a numeral and a suffix.
        ("செப்டெம்பரில்", "செப்டெம்பர்", "september"),  # In September.
        ("fourty", "fourty", "40"),
    ],
)
def test_a_candidate_once_accepted_makes_its_word_readable(word, spelling, value):
    assert LexiconFinder.of("ta", SEED).read(word) == []
    (candidate,) = find_candidates(load("ta"), {word: 1}, SEED)
    assert candidate.spelling == spelling
    (match,) = LexiconFinder.of("ta", [*SEED, candidate.entry]).read(word)
    assert str(match.value) == value


def test_known_and_unrelated_words_are_no_candidates():
    words = "பன்னிரண்டாவது", "வணக்கம்", "hello", "12345", "அ" * 10_000  # Twelfth; greetings.
    assert find_candidates(load("ta"), dict.fromkeys(words, 1), SEED) == []


def test_the_words_of_one_stem_are_one_candidate():
    (candidate,) = find_candidates(load("ta"), {"பன்னண்டு": 2, "பன்னண்டுக்கு": 5}, SEED)  # Twelve; for twelve.
    assert (candidate.words, candidate.occurrences) == (("பன்னண்டுக்கு", "பன்னண்டு"), 7)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("பன்னண்டு", True),  # Twelve.
        ("மூவாயிரத்து", False),  # 3,000, which holds the word for 1,000.
    ],
)
def test_only_a_plain_misspelling_may_be_accepted_unseen(word, expected):
    (candidate,) = find_candidates(load("ta"), {word: 1}, SEED)
    assert is_plain_misspelling(candidate, load("ta").spelling) == expected
