import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.text import tokeniser


@given(st.text(alphabet="ab \t\n\u00a0,"))
def test_each_word_stands_at_its_offset(text):
    found = list(tokeniser.placed(text, text.split()))
    assert [word for _, word in found] == text.split()
    assert all(text.startswith(word, at) and not text[at - 1 : at].strip() for at, word in found)


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("it's twenty-five, ok", ["it's", "twenty", "five", "ok"]),
        ("ஐந்து ரூபாய்.", ["ஐந்து", "ரூபாய்"]),  # Five rupees, in Tamil.
        ("पाँच रुपये", ["पाँच", "रुपये"]),  # And in Hindi.
        ("two@example.com two", ["two@example.com", "two"]),
    ],
)
def test_a_form_keeps_its_vowel_signs(text, forms):
    assert tokeniser.FORM.findall(text) == forms


def test_a_letter_is_a_character_with_its_signs():
    assert tokeniser.split_letters("சார் e\u0301") == ["சா", "ர்", " ", "e\u0301"]  # Sir.
