import itertools
import math
from pathlib import Path

import jax.numpy as jnp
import pytest

import itn_jax
from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.itn.finder import lexicon_finder
from itn_jax.training import export, loop
from itn_jax.training.chooser import sets
from itn_jax.training.chooser.model import ChooserModel, log_total
from itn_jax.training.chooser.source import ChooserSource
from itn_jax.training.chooser.targets import lattice_targets

STORED = Path(__file__).with_name("chooser_format_1")
PAIRS = [("five forty", 5, 40), ("six twenty", 6, 20), ("two fifty", 2, 50), ("nine ten", 9, 10)]
UNSEEN = ["blip seven twenty", "blop seven twenty"]


def train(folder):
    """Teaches a chooser that "blip" announces a time, and "blop" a number."""
    leads = ["", "so ", "and ", "well ", "yes "]
    lines = [
        f"{lead}blip {{{words}|D {a}:{b}}}\n{lead}blop {{{words}|N {a}{b}}}\n"
        for lead, (words, a, b) in itertools.product(leads, PAIRS)
    ]
    (folder / "mine.txt").write_text("".join(lines))
    model = ChooserModel("en", rows=200, width=8, hidden=8)
    source = ChooserSource(model, [sets.from_files([str(folder / "mine.txt")], 1)], lattices=16)
    (folder / "run").mkdir()
    loop.train(folder / "run", loop.Job(model, source, loop.adamw(120, 0.03), loop.Schedule(120)))
    export.export(folder / "run", folder / "exported")


def values(model):
    return [result.entities[0].value for result in itn_jax.Normalizer(model=model).batch(UNSEEN)]


def test_a_chooser_learns_from_marked_lines_and_is_served(tmp_path):
    train(tmp_path)
    assert values("lexicon") == ["720", "720"]
    assert values(tmp_path / "run") == values(tmp_path / "exported") == ["7:20", "720"]


def test_a_chooser_of_format_1_opens():
    assert values(STORED) == ["7:20", "720"]


def test_the_total_is_over_every_path():
    # From place 2 to place 0: in one parse, or in two. The last column is padding.
    scores, starts, stops = (jnp.array([row]) for row in ([1.0, 0.5, -2.0, 9.0], [2, 2, 1, 0], [0, 1, 0, 0]))
    assert log_total(scores, starts, stops)[0] == pytest.approx(math.log(math.exp(1) + math.exp(-1.5)))


def test_a_label_allows_only_its_own_parse():
    sentence = parse_marked("at {five forty|D 5:40}")
    (targets,) = lattice_targets(sentence, lexicon_finder("en"), {})
    assert [target.own[0] for target in targets if target.allowed and target.own] == ["is:Time"]


def test_an_optional_label_allows_its_class_and_no_other():
    (targets,) = lattice_targets(parse_marked("the {third|N 3?} is"), lexicon_finder("en"), {})
    allowed = {target.own[0]: target.allowed for target in targets if target.own}
    assert allowed == {"is:Number": True, "is:Spoken": True, "is:Date": False}
