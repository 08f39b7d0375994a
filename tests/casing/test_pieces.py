import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.casing import pieces
from itn_jax.casing.pieces import CaseShape


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hewlett-Packard's", "Hewlett - Packard 's"),
        ("don't, I’ll", "don't , I ’ll"),
        ("O'Brien paid $1,200.50", "O ' Brien paid $ 1,200.50"),
        ("(see https://a.io/X?y=Z).", "( see https://a.io/X?y=Z ) ."),
        ("Ann.O'Neil+x@Mail.example.de,", "Ann.O'Neil+x@Mail.example.de ,"),
        ("bit.ly/AbC or irctc.co.in.", "bit.ly/AbC or irctc.co.in ."),
        ("nasaவில்", "nasa வில்"),  # "at NASA": a Tamil ending on an English word.
        ("`` well ... ''", "`` well ... ''"),
    ],
)
def test_find(text, expected):
    assert pieces.find(text) == expected.split()


@given(st.text())
def test_pieces_join_to_the_text_and_only_spacing_lies_between_tokens(text):
    parts = pieces.cut(text)
    assert "".join(parts) == text
    assert not "".join(parts[::2]).strip()


@pytest.mark.parametrize(
    ("form", "shape"),
    [
        ("paris", CaseShape.LOWER),
        ("Émile", CaseShape.TITLE),
        ("I", CaseShape.TITLE),
        ("3M", CaseShape.UPPER),
        ("iPad", CaseShape.MIXED),
    ],
)
def test_shape(form, shape):
    assert pieces.shape(form) == shape


def test_letters_that_do_not_change_one_for_one_are_left_alone():
    assert pieces.upper("straße ıſµŉǆя") == "STRAßE ıſµŉǄя"
    assert pieces.lower("İSTANBUL ẞ\u212aǅЯ") == "İstanbul ẞ\u212aǅЯ"


@pytest.mark.parametrize(
    ("one", "other"),
    [("1984", "2001"), ("cafe\u0301", "café"), ("’s", "'s"), ("``", "“"), ("A@B.COM", "www.x.org")],
)
def test_tokens_that_tell_the_same_share_a_key(one, other):
    assert pieces.key(one) == pieces.key(other)
