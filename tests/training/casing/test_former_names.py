"""released_gin/ holds gin files as version 0.1.0 had them, which name modules that have since moved."""

import importlib
from pathlib import Path

import gin
import pytest

from itn_jax.training import configuration
from itn_jax.training.casing import examples, model, sampling
from itn_jax.training.casing.baselines import character_rnn

RELEASED = Path(__file__).with_name("released_gin")
OVER_OURS = """
from __gin__ import dynamic_registration
from itn_jax.casing import examples
from itn_jax.casing import tagger
import itn_jax.casing.sampling

include 'truecaser/counted.gin'

examples.Examples.min_gain = 3.0
itn_jax.casing.sampling.Noise.run_on = 0.9
words/tagger.TaggerConfig.encoder_cells = 7
"""


def test_released_recipes_still_bind(monkeypatch):
    monkeypatch.chdir(RELEASED)  # Gin looks here first for the files that these include.
    configuration.parse(["truecaser/counted.gin"], {}, ["sampling.Noise.code_mix = 0.5"])
    assert "from itn_jax.casing import scoring" in gin.config_str()
    assert gin.get_configurable(model.TruecaserModel)().config.words.encoder_cells == 96
    assert gin.get_configurable(sampling.Noise)() == sampling.Noise(0.25, 0.3, 0.2, 0.5, 0.15)

    configuration.parse(["truecaser/character_rnn.gin"], {"WIDTH": 9}, [])
    assert gin.get_configurable(character_rnn.CharacterModel)().tagger.encoder_cells == 9


def test_a_former_name_overrides_our_binding_and_the_stored_config_says_the_same(tmp_path):
    (tmp_path / "mine.gin").write_text(OVER_OURS)
    for name in "mine.gin", "config.gin":
        configuration.parse([str(tmp_path / name)], {}, ["examples.Examples.seed = 4"])
        bound = gin.get_bindings(examples.Examples)
        assert (bound["min_gain"], bound["seed"], bound["config"].words.encoder_cells) == (3, 4, 7)
        assert (bound["noise"].run_on, bound["noise"].drop_punctuation) == (0.9, 0.25)
        (tmp_path / "config.gin").write_text(gin.config_str())


@pytest.mark.parametrize("name", ["scoring", "baselines.ngram", "corpus"])
def test_a_former_name_is_the_same_module(name):
    former = importlib.import_module(f"itn_jax.casing.{name}")
    assert former is importlib.import_module(f"itn_jax.training.casing.{name}")
