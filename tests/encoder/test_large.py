"""The large model, on a tiny base with random weights unless a test says otherwise."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import itn_jax
from itn_jax.encoder import rows
from itn_jax.encoder.network import Base
from itn_jax.encoder.predictor import EncoderPredictor
from itn_jax.networks import model_folder
from itn_jax.networks.xlmr import hub
from itn_jax.networks.xlmr.network import ADAPTER
from itn_jax.punctuation.features import Passage
from itn_jax.punctuation.words import Mark
from itn_jax.training.distill import distill
from itn_jax.training.export import export
from itn_jax.training.launch import launch
from itn_jax.training.punctuation import taught
from itn_jax.training.punctuation.noise import marked_words

pytest_plugins = ["tests.tiny_xlmr"]
TINY = [
    "config.EncoderConfig.frozen_layers = 1",
    "config.EncoderConfig.length = 48",
    "config.EncoderConfig.rank = 8",
]
LINES = ["The week, next the.", "Next week, the next.", "The the week, next."] * 50
NAMED = "someone/tiny-base@0123"


def passage(text):
    return Passage(text.split(), [Mark.NONE] * len(text.split()))


@pytest.fixture(scope="module")
def trained(tiny_xlmr, tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    (folder / "text.txt").write_text("\n".join(LINES))
    macros = {
        "BASE": str(tiny_xlmr),
        "TEXTS": [str(folder / "text.txt")],
        "STEPS": 120,
        "LEARNING_RATE": 0.03,
    }
    launch(
        ["encoder/train.gin", "encoder/models/en.gin"],
        folder / "run",
        macros | {"BASE_DTYPE": "float32"},
        TINY,
    )
    export(folder / "run", folder / "model")
    return folder / "model"


@pytest.fixture
def from_the_hub(trained, tmp_path):
    """The model as if its base were on the hub."""
    description = json.loads((shutil.copytree(trained, tmp_path / "model") / "model.json").read_text())
    description["config"]["base"] = NAMED
    (tmp_path / "model/model.json").write_text(json.dumps(description))
    return tmp_path / "model"


def test_it_learns_and_is_served_by_both_commands(trained):
    assert itn_jax.punctuate("next week the next", model=trained).lower() == "next week, the next."
    assert (
        itn_jax.normalize("next week the next", model=trained, punctuate=True).written
        == "next week, the next."
    )


def test_it_learns_a_parse_that_the_chooser_doubts(tiny_xlmr, tmp_path):
    (usual,) = itn_jax.normalize("make it six twenty").entities
    taught_value = "620" if usual.value == "6:20" else "6:20"
    marked = f"make it {{six twenty|{'D' if ':' in taught_value else 'N'} {taught_value}}}"
    (tmp_path / "parses.txt").write_text(marked)
    (tmp_path / "text.txt").write_text("\n".join(LINES))
    macros = {"BASE": str(tiny_xlmr), "TEXTS": [str(tmp_path / "text.txt")], "BASE_DTYPE": "float32"}
    bindings = [
        *TINY,
        "config.EncoderConfig.parse_share = 1.0",
        "PARSE_SETS = [@sets.from_files()]",
        f"sets.from_files.paths = {[str(tmp_path / 'parses.txt')]}",
        "sets.from_files.weight = 1",
    ]
    recipes = ["encoder/train.gin", "encoder/models/en.gin", "encoder/parses.gin"]
    launch(recipes, tmp_path / "run", macros | {"STEPS": 40, "LEARNING_RATE": 0.03}, bindings)
    (entity,) = itn_jax.normalize("make it six twenty", model=tmp_path / "run").entities
    assert entity.value == taught_value


def test_only_adapters_and_heads_are_stored(trained):
    params = model_folder.load(trained).params
    assert params.keys() == {"transformer", "marks", "styles", "edges", "parse_features"}
    assert params["transformer"].keys() == {"layer_1"}
    assert all(name.endswith(ADAPTER) for name in params["transformer"]["layer_1"])


def test_merged_adapters_give_what_training_does(trained):
    from itn_jax.training.encoder.model import EncoderModel

    stored, own = model_folder.load(trained), passage("the week next the")
    model = EncoderModel.from_stored(stored)
    ids, segments, places = rows.lay_out([model.base.cutter.first(own, 48)], 48)
    batch = {
        "vectors": model.base.vectors(ids),
        "segments": segments,
        "styles": np.float32(model.config.mixture()),
    }
    expected = model.heads(stored.params, {name: array[None] for name, array in batch.items()}).marks[0][
        np.array(places)
    ]
    np.testing.assert_allclose(
        EncoderPredictor(stored, dtype="float32").logits([own])[:-1], expected, atol=1e-3
    )


def test_a_passage_scores_the_same_alone_and_among_others(trained):
    predictor = EncoderPredictor(model_folder.load(trained), dtype="float32")
    passages = [passage("the week"), passage("next " * 200), passage("week the next")]
    alone = np.concatenate([predictor.logits([one]) for one in passages])
    np.testing.assert_allclose(predictor.logits(passages), alone, atol=1e-3)


@given(st.lists(st.sampled_from(["the", "week", "x" * 40, "<tag>", "ஐநூறு"]), max_size=90))  # Five hundred.
def test_each_word_is_scored_once(tiny_xlmr, words):
    windows = list(Base(tiny_xlmr).cutter.windows(passage(" ".join(words)), 48))
    assert [index for window in windows for index in window.words] == list(range(len(words)))
    assert all(len(window.ids) <= 48 and len(window.places) == len(window.words) for window in windows)


def test_the_base_may_come_from_a_folder(from_the_hub, tiny_xlmr, tmp_path, monkeypatch):
    shutil.copytree(tiny_xlmr, tmp_path / "bases/tiny-base")
    expected = itn_jax.punctuate("next week the next", model=from_the_hub, base=tiny_xlmr)
    monkeypatch.setenv("ITN_JAX_BASE", str(tmp_path / "bases"))
    assert itn_jax.punctuate("next week the next", model=from_the_hub) == expected


@pytest.mark.parametrize(
    ("lang", "base"), [("en", "roberta"), ("ta", "xlm-roberta"), ("hi", "xlm-roberta"), ("ml", "xlm-roberta")]
)
def test_each_language_asks_for_its_own_base(tiny_xlmr, lang, base):
    with pytest.raises(itn_jax.InputError, match=f"this is not FacebookAI/{base}-base"):
        itn_jax.punctuate("hello", lang, model="large", base=tiny_xlmr)


def test_without_the_base_the_message_says_what_to_do(cli, from_the_hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    done = cli("punctuate", "--model", from_the_hub, stdin="hello")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "to a folder" in done.stderr


def test_without_the_extra_the_message_names_it():
    code = "import sys; sys.modules['jax'] = None; from itn_jax.cli import main; "
    code += "main(['punctuate', '--model=large'])"
    done = subprocess.run([sys.executable, "-c", code], input="", capture_output=True, text=True)
    assert done.returncode == 2 and "itn-jax[large]" in done.stderr


def test_a_student_learns_the_teachers_chances(trained, tmp_path):
    (tmp_path / "plain.txt").write_text("next week the next\n" * 120)
    distill(trained, [tmp_path / "plain.txt"], tmp_path / "taught", prefix="")
    line = (tmp_path / "taught/shard-00000.txt").read_text().splitlines()[0]
    keys, marks = zip(*marked_words(line), strict=True)
    assert keys == ("next", "week", "the", "next") and marks == (0, Mark.COMMA, 0, Mark.PERIOD)
    np.testing.assert_allclose(taught.chances(marks).sum(axis=1), 1, atol=0.02)
    assert 0.5 < taught.chances(marks)[1, Mark.COMMA] < 1

    macros = {
        "FILES": [str(tmp_path / "taught")],
        "PRETRAINED": None,
        "STEPS": 40,
        "ROWS": 2,
        "LEARNING_RATE": 0.01,
    }
    sizes = [f"config.Config.{size}" for size in ("buckets = 64", "pair_buckets = 64", "reaches = (1,)")]
    launch(["punctuator/train.gin", "punctuator/models/en.gin"], tmp_path / "run", macros, sizes)
    assert itn_jax.punctuate("next week the next", model=tmp_path / "run").lower() == "next week, the next."


def test_a_folder_of_format_1_opens(tiny_xlmr):
    stored = Path(__file__).with_name("format_1")
    assert (
        itn_jax.punctuate("next week the next", model=stored, base=tiny_xlmr).lower()
        == "next week, the next."
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "line"),
    [("encoder_en", "so what did you see"), ("encoder_indic", "சரி என்ன பாத்தீங்க")],  # So what did you see?
)
def test_a_shipped_model_agrees_with_transformers_on_the_same_weights(name, line):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    stored = model_folder.load(name)
    predictor, (repository, revision) = (
        EncoderPredictor(stored, dtype="float32"),
        stored.config["base"].split("@"),
    )
    theirs = transformers.AutoModel.from_pretrained(
        repository, revision=revision, add_pooling_layer=False
    ).eval()
    modules = dict(theirs.named_modules())
    for layer, dense_layers in stored.params["transformer"].items():
        for ours, adapter in dense_layers.items():
            down, up = adapter["down"], adapter["up"]
            dense = modules[
                f"encoder.layer.{layer.removeprefix('layer_')}.{hub.LAYER_NAMES[ours.removesuffix(ADAPTER)]}"
            ]
            dense.weight.data += torch.from_numpy((down @ up).T)
    window = Base(stored.config["base"]).cutter.first(passage(line), 32)
    vectors = theirs(torch.tensor([window.ids])).last_hidden_state[0, window.places].detach().numpy()
    shared, each = (
        vectors @ stored.params[head]["kernel"] + stored.params[head]["bias"] for head in ("marks", "styles")
    )
    expected = shared + np.einsum(
        "wsm,s->wm", each.reshape(len(vectors), -1, len(Mark)), predictor.config.mixture()
    )
    np.testing.assert_allclose(predictor.logits([passage(line)])[:-1], expected, atol=5e-3)
