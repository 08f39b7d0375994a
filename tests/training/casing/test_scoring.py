import pytest

from itn_jax.training.casing.scoring import score


def test_a_word_is_right_only_in_its_exact_case():
    gold = ["Ann has an iPad", "we met in Rome"]
    scores = score(gold, ["Ann has an Ipad", "We Met in Rome"])
    assert scores == pytest.approx((40, 200 / 3, 50, 50))
