import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.data.readings.english.words import NUMBERS
from itn_jax.languages.en.verbalizer import ACCENTS, Verbalizer


def ways(accent, method, *arguments):
    voice = Verbalizer(accent, random.Random(0))
    return {getattr(voice, method)(*arguments) for _ in range(400)}


@pytest.mark.parametrize(
    ("accent", "method", "arguments", "words"),
    [
        ("american", "number", [Decimal(342)], "three forty two"),
        ("british", "number", [Decimal(105)], "a hundred and five"),
        ("american", "number", [Decimal(1200)], "twelve hundred"),
        ("american", "number", [Decimal(5000)], "five k"),
        ("american", "number", [Decimal(2_500_000)], "two and a half million"),
        ("british", "number", [Decimal("-0.05")], "minus nought point oh five"),
        ("indian", "number", [Decimal(12_500_000)], "one crore twenty five lakh"),
        ("american", "ordinal", [120], "one hundred twentieth"),
        ("american", "year", [1905], "nineteen oh five"),
        ("american", "year", [2019], "two thousand nineteen"),
        ("american", "decade", [1980], "nineteen eighties"),
        ("british", "date", [2020, 5, 3], "may the third twenty twenty"),
        ("british", "time", [5, 15], "quarter past five"),
        ("british", "time", [12, 50], "ten to one"),
        ("american", "time", [9, 5, "pm"], "nine oh five p m"),
        ("american", "price", [Decimal("54.99")], "fifty four ninety nine"),
        ("british", "money", [Decimal("3.50"), "GBP"], "three pounds fifty"),
        ("american", "money", [Decimal("1.05"), "USD"], "one dollar and five cents"),
        ("british", "digits", ["0777", "44"], "oh treble seven double four"),
        ("american", "range", [Decimal(20_000), Decimal(30_000)], ("twenty", "thirty thousand")),
        ("american", "hesitate", ["two hundred"], "two uh hundred"),
    ],
)
def test_a_way_of_saying(accent, method, arguments, words):
    assert words in ways(accent, method, *arguments)


def test_ends_of_different_scales_each_keep_theirs():
    assert {low for low, _ in ways("american", "range", Decimal(800), Decimal(2000))} == {"eight hundred"}


@given(st.integers(0, 10**12 - 1), st.sampled_from(ACCENTS))
def test_a_cardinal_adds_up(number, accent):
    parts = []
    for word in Verbalizer(accent, random.Random(number)).cardinal(number).replace(" and", "").split():
        value, count = NUMBERS[word], 0
        while value >= 100 and parts and parts[-1] < value:
            count += parts.pop()
        parts.append(value * (count or 1))
    assert sum(parts) == number
