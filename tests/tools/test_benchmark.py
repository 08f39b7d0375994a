import importlib
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from itn_jax.evaluation.labelled import Label, Sentence


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")
    return importlib.import_module


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("₹5,00,000 or 5 lakh", ["500000", "500000"]),
        ("$1.5 Million, up .5%", ["1500000", "0.5"]),
        ("at 05:00 on may 30, 2024.", ["5", "30", "2024"]),
        ("2 லட்சம் கோடி", ["2000000000000"]),  # Two lakh crore.
    ],
)
def test_numbers_are_compared_by_value(tool, text, values):
    assert tool("benchmark_numbers").numbers(text) == Counter(map(Fraction, values))


def test_a_month_and_an_optional_label_need_no_digits(tool):
    numbers = tool("benchmark_numbers")
    labels = Label(0, 1, "DATETIME", "2024-05-30"), Label(2, 3, "NUMBER", "1", optional=True)
    expected = [numbers.from_labels(Sentence("", labels))]
    scores = [numbers.f1(expected, [text]) for text in ("may 30 2024", "may 30 2024, 1", "may 13 2024")]
    assert scores == [100, 100, 50]


def test_peak_memory_is_the_commands_own(tool):
    ballast = b"x" * 300_000_000
    finished = tool("measuring").run(sys.executable, "-c", "print(len(b'x' * 50_000_000))")
    assert finished.last_line == "50000000"
    assert 50 < finished.megabytes < len(ballast) / 2e6
