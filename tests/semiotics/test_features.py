"""features.tsv, against the rules and their examples."""

import ast
import collections
from pathlib import Path

import pytest

from itn_jax import semiotics
from itn_jax.semiotics.lattice import Lattice, hand_weights
from tests.semiotics.tables import EXAMPLES, outcome


def choose_afresh(patch, weights, note=lambda lattice: None):
    """Has the lexicon's chooser go by `weights`, whatever it has cached."""

    def by_hand(lattice):
        note(lattice)
        scores = [sum(weights.get(feature, 0) for feature in parse.features) for parse in lattice.parses]
        return [span for index in lattice.best_path(scores) if (span := lattice.parses[index].span)]

    patch.setattr(Lattice, "by_hand", property(by_hand))


@pytest.fixture(scope="module")
def examples_with():
    """For each feature, the examples in which a parse has it."""
    found, lattices = collections.defaultdict(list), []
    with pytest.MonkeyPatch.context() as patch:
        choose_afresh(patch, hand_weights(), lattices.append)
        for example in EXAMPLES:
            lattices.clear()
            example.run()
            for feature in {
                feature for lattice in lattices for parse in lattice.parses for feature in parse.features
            }:
                found[feature].append(example)
    return dict(found)


def test_the_rules_and_the_table_have_the_same_features(examples_with):
    paths = (
        path for path in Path(semiotics.__file__).parent.rglob("*.py") if path.parent.name != "compounds"
    )
    trees = (ast.parse(path.read_text("utf-8")) for path in paths)
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    named = {word.arg for call in calls if ast.unparse(call.func) == "features" for word in call.keywords}
    assert named <= set(hand_weights())
    assert set(examples_with) == set(hand_weights())


# A feature of no weight is there for the learned choosers.
@pytest.mark.parametrize("feature", [feature for feature, weight in hand_weights().items() if weight])
def test_each_weight_decides_an_example(feature, examples_with, monkeypatch):
    before = [outcome(example.run()) for example in examples_with.get(feature, ())]
    changed = []
    for weight in 0, -hand_weights()[feature]:
        choose_afresh(monkeypatch, hand_weights() | {feature: weight})
        changed.append([outcome(example.run()) for example in examples_with.get(feature, ())] != before)
    assert any(changed)
