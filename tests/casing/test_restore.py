import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.casing import pieces
from itn_jax.casing.features import WINDOW
from itn_jax.casing.restore import restore
from itn_jax.casing.user_words import UserWords
from itn_jax.errors import InputError


class Fake:
    """Raises the words that `rule(sentence, place)` picks."""

    def __init__(self, rule=lambda sentence, place: False):
        self.rule = rule

    def predict(self, words, lengths):
        assert 1 <= min(lengths) <= max(lengths) <= WINDOW
        sentences = [words[end - size : end] for end, size in zip(lengths.cumsum(), lengths, strict=True)]
        return [
            pieces.upper(word) if self.rule(sentence, place) else word
            for sentence in sentences
            for place, word in enumerate(sentence)
        ]


# அது is Tamil for "that".
@pytest.mark.parametrize(
    "expected",
    [
        '"Yes." (No!) Then go',
        "1990 was good",
        "[noise] <unk> Hello",
        "www.example.com is up",
        "One\nTwo\r\n\r\nThree",
        "அது good",
        " \t",
        "",
    ],
)
def test_sentence_starts(expected):
    assert restore(Fake(), [expected.lower()], capitalise=True) == [expected]


def test_the_model_reads_the_prefix_and_it_is_left_out():
    teacher = Fake(lambda sentence, place: place == 0)
    assert restore(teacher, ["a b. c"], prefix="") == ["A b. c"]
    assert restore(teacher, ["one two. three"], prefix="So,") == ["one two. three"]


@given(st.lists(st.sampled_from("abc"), min_size=1, max_size=400), st.sampled_from(["", "so,", "z " * 70]))
def test_every_word_of_a_long_sentence_has_eight_words_of_context_on_both_sides(words, prefix):
    def rule(sentence, place):
        return place >= 8 and sentence[place - 8] == "a" and sentence[place + 8 : place + 9] == ["b"]

    expected = [word.upper() if rule(words, place) else word for place, word in enumerate(words)]
    assert restore(Fake(rule), [" ".join(words)], prefix=prefix) == [" ".join(expected)]


@pytest.mark.parametrize(
    "expected",
    [
        "HDFC's office in Tamil  Nadu teaches TAMIL",
        "npm is not AT&T. Nor is nadu",
        "Mail hdfc@hdfc.com or hdfcs",
        "See CAFE\u0301 and McDonald’s",
    ],
)
def test_user_words_win(expected):
    words = UserWords(["HDFC", "TAMIL", "Tamil Nadu", " npm ", "AT&T", "CAFÉ", "McDonald's", "", "# Mail Or"])
    assert restore(Fake(), [expected.lower()], capitalise=True, user_words=words) == [expected]


def test_a_words_file_as_windows_saves_it(tmp_path):
    (tmp_path / "words.txt").write_bytes("\ufeffHDFC\r\n\r\nHDFC\r\niPhone".encode())
    assert restore(Fake(), ["hdfc iphone"], user_words=UserWords(tmp_path / "words.txt")) == ["HDFC iPhone"]


@pytest.mark.parametrize(
    ("text", "message"), [("US\nus", "line 2: us was given"), ("A, " * 30, "line 1: more than")]
)
def test_a_bad_words_file_is_refused(tmp_path, text, message):
    (tmp_path / "words.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        UserWords(tmp_path / "words.txt")
