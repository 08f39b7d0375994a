"""Runs and models of version 0.1.0, after the vocabularies have grown."""

import dataclasses
import json
import shutil
from pathlib import Path

import jax
import numpy as np
import pytest

from itn_jax import Normalizer
from itn_jax.data.examples import Example, label, write_examples
from itn_jax.errors import InputError
from itn_jax.itn.editor.network import EditorModel
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.tagger.network import TaggerModel
from itn_jax.networks import model_folder, vocabularies, weights
from itn_jax.text.units import CATEGORIES, Morph
from itn_jax.training import starting
from itn_jax.training.itn_sources import ItnSource
from itn_jax.training.launch import launch

pytest_plugins = ["tests.growth"]
MODELS = {"tagger": TaggerModel, "editor": EditorModel}
KINDS = ["tagger", pytest.param("editor", marks=pytest.mark.slow)]
EXPORTED = Path(__file__).parents[1] / "networks/format_1"
SIZES = [f"encoders.CompactEncoder.{size}" for size in ("dilations=(1,)", "buckets=16", "length=64")]


@pytest.fixture
def examples(tmp_path, sentences):
    write_examples(path := tmp_path / "a.jsonl", (label(text, lexicon_finder("ta")) for text in sentences))
    return path


def train(kind, run, examples, **macros):
    macros = {"FILES": [str(examples)], "WIDTH": 4, "ROWS": 1, "STEPS": 3, "SCORER": None} | macros
    launch(
        [f"{kind}/compact.gin"], run, macros, SIZES + ["network.EditorModel.layers=1"] * (kind == "editor")
    )
    return model_folder.load(run)


def new_model(stored):
    """Returns a model of the same sizes, with today's vocabularies."""
    model = MODELS[stored.kind].from_stored(stored)
    encoder = dataclasses.replace(model.encoder, stored_alphabet=None)
    return (
        TaggerModel(encoder) if stored.kind == "tagger" else EditorModel(encoder, model.width, model.layers)
    )


def test_every_unit_that_a_released_tagger_gives_still_has_a_meaning():
    assert {unit for name in vocabularies.FIRST["labels"] for unit in name.split()} <= CATEGORIES.keys()


@pytest.mark.parametrize("kind", MODELS)
def test_a_released_model_is_served_by_its_own_vocabularies(grow, kind):
    grow()
    result = Normalizer("ta", model=EXPORTED / kind)("நாளை பத்து ரூபாய் கட்டு")  # Pay ten rupees tomorrow.
    assert result.markup == "{நாளை}# [tomorrow] {பத்து ரூபாய்} [₹10]# கட்டு"


@pytest.mark.parametrize("kind", KINDS)
def test_a_released_run_resumes_as_if_nothing_had_been_added(released, grow, examples, tmp_path, kind):
    run = released("runs") / kind
    before = model_folder.load(run)
    expected = train(kind, shutil.copytree(run, tmp_path / "copy"), examples)
    grow()
    resumed = train(kind, run, examples)
    assert (run / "checkpoint_3").is_dir()
    assert json.loads((run / "model.json").read_text())["config"] == before.config
    jax.tree.map(np.testing.assert_array_equal, resumed.params, expected.params)
    with pytest.raises(InputError, match="a different model"):
        train(kind, run, examples, WIDTH=8)


def test_a_resumed_run_learns_a_new_word_by_the_units_that_it_has(released, grow, tmp_path):
    stored = model_folder.load(released("runs") / "tagger")
    grow()
    write_examples(path := tmp_path / "a.jsonl", [Example("fivedozen", (), (Morph(("5", "dozen"), 0, 9),))])
    source = ItnSource([path], new_model(stored), rows=1)

    def learned(source):
        batch = source.batch(0, 1)
        return [source.model.labels[unit] for unit in batch["units"][batch["tags"] > 0]]

    assert learned(source) == ["5 dozen"] * 9
    assert learned(source.with_vocabularies(stored.config)) == ["5"] * 4


@pytest.mark.slow
@pytest.mark.parametrize("kind", MODELS)
def test_a_released_run_is_fine_tuned_with_the_new_vocabularies(released, grow, examples, tmp_path, kind):
    old = model_folder.load(released("runs") / kind)
    grow()
    tuned = train(kind, tmp_path / "tuned", examples, INIT_FROM=str(old.path), STEPS=1, LEARNING_RATE=1e-6)
    names, added = ("labels", {"dozen", "5 dozen"}) if kind == "tagger" else ("symbols", {"COLOUR"})
    assert added <= set(tuned.config[names]) - set(old.config[names])
    assert "ñ" in tuned.config["encoder"]["bases"]
    for was, now in zip(*map(jax.tree.leaves, (old.params, tuned.params)), strict=True):
        np.testing.assert_allclose(now[tuple(map(slice, was.shape))], was, atol=1e-4)
    assert Normalizer("ta", model=tuned.path)("ñ five").text == "ñ five"


@pytest.mark.slow
def test_a_released_seq2seq_run_resumes_and_is_fine_tuned(released, grow, examples, tmp_path):
    old = model_folder.load(run := released("seq2seq") / "seq2seq")
    grow()
    macros = {"FILES": [str(examples)], "WIDTH": 4, "MLP": 4, "ROWS": 1, "STEPS": 3, "SCORER": None}
    sizes = ["num_heads=1", "head_dim=4", "num_encoder_layers=1", "num_decoder_layers=1"]
    sizes = [f"t5.T5Config.{size}" for size in sizes]
    tuning = {"INIT_FROM": str(run), "LEARNING_RATE": 1e-6}
    launch(["seq2seq/small.gin"], tmp_path / "tuned", macros | tuning, sizes)
    tuned = model_folder.load(tmp_path / "tuned")
    jax.tree.map(lambda now, was: np.testing.assert_allclose(now, was, atol=1e-4), tuned.params, old.params)
    launch(["seq2seq/small.gin"], run, macros, sizes)
    assert (run / "checkpoint_3").is_dir()
    assert Normalizer("ta", model=run)("ñ five").text == "ñ five"


@pytest.mark.parametrize("kind", KINDS)
def test_rows_and_columns_follow_their_names_wherever_they_move(grow, examples, kind):
    old = model_folder.load(EXPORTED / kind)
    grow()
    config = new_model(old).describe()
    config |= {name: config[name][::-1] for name in ("labels", "symbols") if name in config}
    config["encoder"]["bases"] = config["encoder"]["bases"][::-1]
    model, old_model = new_model(old).with_vocabularies(config), MODELS[kind].from_stored(old)
    batch, rng = ItnSource([examples], model, rows=1).batch(0, 1), jax.random.key(0)
    trees = old.params, model.init(rng, batch), starting.first_params(model, rng, batch, old.path)
    was, fresh, found = (dict(weights._leaves(tree)) for tree in trees)
    assert jax.tree.map(np.shape, found) == jax.tree.map(np.shape, fresh)
    for path, (axis, names) in model.named_axes().items():
        rows = dict(zip(names, np.asarray(fresh[path]).swapaxes(0, axis), strict=True))
        rows |= zip(old_model.named_axes()[path].names, was[path].swapaxes(0, axis), strict=True)
        np.testing.assert_array_equal(found[path].swapaxes(0, axis), [rows[name] for name in names])


def test_another_kind_of_model_is_no_start(examples, tmp_path):
    with pytest.raises(InputError, match="do not fit"):
        train("tagger", tmp_path / "run", examples, INIT_FROM=str(EXPORTED / "editor"))
