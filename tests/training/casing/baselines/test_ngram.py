from itn_jax.casing.restore import restore
from itn_jax.training.casing.baselines.ngram import NgramTruecaser
from itn_jax.training.casing.corpus import read_corpus

CORPUS = read_corpus([3 * ["she ate an apple today", "he sold Apple shares"] + ["an apple fell on an iPad"]])


def test_context_on_either_side_picks_the_form():
    lines = ["they sold apple", "apple shares fell", "apple", "zebra ipad"]
    assert restore(NgramTruecaser(CORPUS), lines) == [
        "they sold Apple",
        "Apple shares fell",
        "apple",
        "zebra iPad",
    ]


def test_pruning_forgets_what_is_rare():
    pruned = NgramTruecaser(CORPUS, min_count=3)
    assert pruned.size < NgramTruecaser(CORPUS).size
    assert restore(pruned, ["sold apple ipad"]) == ["sold Apple ipad"]
