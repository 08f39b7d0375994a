"""F1 of the numbers in a written text, by value, so that tools of different styles can be compared.

5,00,000 and 5 lakh are the same number, and so are 5:00 and 5. Signs, symbols and order do not count.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from itn_jax.evaluation.labelled import Sentence
from itn_jax.text.units import SCALES

_SCALES = SCALES | {"thousand": 1000}
_SCALES |= {"லட்ச": 10**5, "இலட்ச": 10**5, "மில்லியன": 10**6, "கோடி": 10**7, "பில்லியன": 10**9}
_SCALES |= {"हज़ार": 1000, "हजार": 1000, "लाख": 10**5, "करोड़": 10**7, "करोड": 10**7, "अरब": 10**9}
_SCALES |= {"ലക്ഷ": 10**5, "കോടി": 10**7}
_SCALE = re.compile("|".join(_SCALES))
_FIGURE = r"(?:[0-9][0-9,]*[0-9]{2}|[0-9]+|\B(?=\.[0-9]))(?:\.[0-9]+)?"
_NUMBER = re.compile(rf"({_FIGURE})((?: (?:{_SCALE.pattern})(?:ம்|ം)?)*)")


class Expected(NamedTuple):
    needed: Counter[Fraction]
    allowed: Counter[Fraction]


def numbers(text: str) -> Counter[Fraction]:
    return Counter(
        Fraction(figure.replace(",", "")) * math.prod(_SCALES[word] for word in _SCALE.findall(scales))
        for figure, scales in _NUMBER.findall(text.lower().replace(":00", ""))
    )


def from_written(text: str) -> Expected:
    return Expected(numbers(text), Counter())


def from_labels(sentence: Sentence) -> Expected:
    """A month is written as a word, and a lone half or quarter may be."""
    expected = Expected(Counter(), Counter())
    for label in sentence.labels:
        may_stay = label.optional or label.value in ("0.25", "0.5", "0.75")
        fields = re.sub("^([0-9]{4}|-)-[0-9]{2}", r"\1", label.value)
        (expected.allowed if may_stay else expected.needed).update(numbers(fields))
    return expected


def f1(expected: Iterable[Expected], written: Iterable[str]) -> float:
    right = wrong = 0
    for (needed, allowed), text in zip(expected, written, strict=True):
        found = numbers(text)
        right += (found & needed).total()
        wrong += (found - needed - allowed).total() + (needed - found).total()
    return 200 * right / max(2 * right + wrong, 1)
