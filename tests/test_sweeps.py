"""A quick, seeded part of each sweep of tools/sweep.py. Lower a ceiling when a change lowers its rate."""

import importlib
import itertools
from pathlib import Path

import pytest

import itn_jax


@pytest.fixture(scope="module")
def sweep():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[1] / "tools")
        yield importlib.import_module("sweep")


def faults(checks):
    return [check.example for check in checks if check.fault]


def test_the_round_trip_tells_a_wrong_value_from_another_class(sweep):
    lines = [
        "{forty dollars|M 40 USD}",
        "{forty dollars|M 14 USD}",
        "in {nineteen ninety|N 1990}",
        "{six|N 7}",
    ]
    trips = sweep.round_trips(lines, itn_jax.Normalizer("en"))
    assert [check.fault for *_, (check,) in trips] == ["", "99 money as 99 money", "", ""]


def test_few_values_are_wrong_after_the_round_trip(sweep, data_dir):
    lines = itertools.islice(sweep.said(data_dir, seed=1), 1000)
    checks = [check for *_, own in sweep.round_trips(lines, itn_jax.Normalizer("en")) for check in own]
    assert len(checks) > 1000 and len(faults(checks)) <= 10, faults(checks)


def test_a_number_that_is_lost_is_a_harm(sweep):
    class Careless:
        def batch(self, texts):
            return (itn_jax.Result(text, text.replace("12", "21"), ()) for text in texts)

    assert [bool(check.fault) for check in sweep.harms(["12 men", "13 men"], Careless())] == [True, False]


@pytest.mark.parametrize("lang", ["en", "ta"])
def test_written_text_keeps_its_numbers(sweep, data_dir, lang):
    texts = list(itertools.islice(sweep.written(data_dir, lang, seed=1), 1000))
    found = faults(sweep.harms(texts, itn_jax.Normalizer(lang)))
    assert len(texts) == 1000 and len(found) <= 2, found


def test_no_common_word_gets_digits_inside_it(sweep, data_dir):
    words = itertools.islice(sweep.commonest(data_dir, "ta"), 20_000)
    kinds = [check.fault for check in sweep.rewritten_words(words, itn_jax.Normalizer("ta"))]
    assert "sure" in kinds and "digits inside a word" not in kinds
