import itertools
import json
import shutil
import subprocess
import sys
from pathlib import Path

import gin
import pytest

from itn_jax.casing.tagger import TaggerConfig
from itn_jax.casing.truecaser import Truecaser
from itn_jax.errors import InputError
from itn_jax.training import configuration
from itn_jax.training.distill import distill
from itn_jax.training.launch import launch

pytest_plugins = ["tests.tiny_xlmr", "tests.tiny_t5"]
SENTENCES = [
    f"{who} {verb} {what} to {whom} in {where}"
    for who, verb, what, whom, where in itertools.product(
        ["We", "Ann", "So, they", "So, we", "So, Ann"],
        ["sold", "gave", "lent"],
        ["an iPod", "a hat"],
        ["NASA", "them", "McAdam"],
        ["Paris", "time"],
    )
]
TINY = {"ROWS": 4, "WIDTH": 16, "STEPS": 200, "LEARNING_RATE": 0.02}
EXPECTED = "we sold an iPod to NASA in Paris"


@pytest.fixture
def text(tmp_path):
    (tmp_path / "text.txt").write_text("\n".join(SENTENCES))
    return tmp_path / "text.txt"


def train(recipe, data, run, **macros):
    launch([f"truecaser/{recipe}.gin"], run, {"FILES": [str(data)], **macros}, [])
    return Truecaser(model=run, mode="intrinsic")


def configured_model(name):
    configuration.parse([f"truecaser/{name}.gin"], {}, [])
    return gin.query_parameter("%MODEL").scoped_configurable_fn()


def test_the_gin_files_hold_table_1_of_the_paper():
    teacher, student = (configured_model(name).config for name in ("teacher", "student"))
    assert teacher.words == teacher.characters == TaggerConfig(512, 512, 2, 512, 2, 512, "gru", 0.25, beam=2)
    assert student.words == student.characters == TaggerConfig(128, 128, 1, 128, 1, 128, "gru", 0.0, beam=2)
    assert (teacher.positional, student.positional, student.buckets, student.max_order) == (
        True,
        False,
        5000,
        3,
    )


def test_a_model_learns_a_users_text(text, tmp_path):
    assert train("student", text, tmp_path / "run", **TINY)(EXPECTED.upper()) == EXPECTED
    assert json.loads((tmp_path / "run" / "metrics.jsonl").read_text())["f1/held_out"] == 100
    assert "STEPS = 200" in (tmp_path / "run" / "config.gin").read_text()


@pytest.mark.slow
def test_a_character_rnn_learns_it_too(text, tmp_path):
    assert train("character_rnn", text, tmp_path / "run", **TINY | {"ROWS": 1})(EXPECTED.upper()) == EXPECTED


@pytest.mark.slow
def test_a_student_learns_intrinsic_case_from_a_positional_teacher(text, tmp_path):
    teacher = train("teacher", text, tmp_path / "teacher", **TINY | {"STEPS": 600}, CELL="lstm")
    assert teacher(EXPECTED.upper()) == EXPECTED
    for prefix, first in ("so,", "we"), ("", "We"):
        distill(tmp_path / "teacher", [text], tmp_path / first / "text", prefix=prefix)
        student = train("student", tmp_path / first / "text", tmp_path / first / "run", **TINY)
        assert student(EXPECTED) == first + EXPECTED[2:]


@pytest.mark.slow
def test_fine_tuning_learns_new_names_and_keeps_old_ones(tmp_path):
    lines = [line.replace("McAdam", "ZorbaTex") for line in SENTENCES]
    (tmp_path / "text.txt").write_text("\n".join(lines))
    tuned = train("fine_tune", tmp_path / "text.txt", tmp_path / "run", STEPS=20, ROWS=8)
    assert tuned("i think zorbatex left madurai on friday") == "I think ZorbaTex left Madurai on Friday"


@pytest.mark.slow
def test_the_papers_teacher_trains_at_its_full_size(text, tmp_path):
    assert train("teacher", text, tmp_path / "run", STEPS=2, ROWS=4, SCORER=None)("a hat").lower() == "a hat"


@pytest.mark.parametrize(
    ("recipe", "bindings", "message"),
    [
        ("nowhere.gin", [], "nowhere.gin: no such gin file"),
        ("train.gin", [], "MODEL"),
        ("truecaser/student.gin", [], "no text to train on"),
        ("truecaser/student.gin", ["STEPS = = 3"], "bad configuration"),
        ("truecaser/student.gin", ["STEP = 3"], "STEP is not a macro"),
        ("truecaser/student.gin", ["STEPS = 0"], "steps is 0"),
        ("truecaser/student.gin", ["CELL = 'rnn'"], "not one of gru, lstm"),
        ("truecaser/shipped.gin", [], "en/wiki/.*--data-dir"),
    ],
)
def test_a_bad_configuration_gets_a_message_and_leaves_no_folder(tmp_path, recipe, bindings, message):
    with pytest.raises(InputError, match=message):
        launch([recipe], tmp_path / "run", {}, bindings)
    assert not (tmp_path / "run").exists()


def test_a_binding_can_name_a_parameter():
    configuration.parse(["truecaser/student.gin"], {}, ["network.Config.buckets = 99"])
    assert gin.query_parameter("%MODEL").scoped_configurable_fn().config.buckets == 99


def test_the_configuration_in_a_run_of_the_first_release_still_binds(tmp_path):
    stored = Path(__file__).parents[1] / "stored/0.1.0/truecaser_config.gin"
    configuration.parse([str(shutil.copy(stored, tmp_path / "config.gin"))], {}, [])
    assert gin.query_parameter("%MODEL").scoped_configurable_fn().config.words.encoder_cells == 96


GIN = configuration.gin_folder()
RECIPES = [
    path.relative_to(GIN).as_posix()
    for path in sorted(GIN.glob("*/*.gin"))
    if path.parent.name in ("tagger", "editor", "seq2seq", "truecaser") and path.name != "data.gin"
]


@pytest.mark.parametrize("name", [name for name in RECIPES if name != "truecaser/muon.gin"])
def test_each_recipe_builds_its_model(tiny_xlmr, tiny_t5, name):
    configuration.parse([name], {"XLMR": str(tiny_xlmr), "BYT5": str(tiny_t5), "LAYERS": 1}, [])
    model = gin.query_parameter("%MODEL").scoped_configurable_fn()
    assert name.split("/")[0] in (model.kind, "truecaser") or model.kind == "transducer"
    assert model.describe()


def test_the_folder_of_recipes_is_not_taken_for_gin(tmp_path):
    code = "import sys, types; sys.modules['gin'] = folder = types.ModuleType('gin'); folder.__path__ = []; "
    code += f"from itn_jax.cli import main; main(['train', 'tagger/compact.gin', '-o', {str(tmp_path)!r}])"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 2 and "itn-jax[train]" in done.stderr


def test_a_folder_that_is_no_run_keeps_its_configuration(text, tmp_path):
    (config := tmp_path / "config.gin").write_text("mine")
    with pytest.raises(InputError, match="another program's config"):
        launch(["truecaser/counted.gin"], tmp_path, {"FILES": [str(text)]}, [])
    assert config.read_text() == "mine"


def test_a_shipped_chooser_is_fine_tuned_in_its_own_language_and_size(tmp_path):
    (mine := tmp_path / "mine.txt").write_text("we land at {five thirty|D 5:30}\n")
    macros = {"FILES": [str(mine)], "INIT_FROM": "chooser_ml"}
    launch(["chooser/fine_tune.gin"], tmp_path / "run", macros, ["STEPS = 1", "SCORER = None"])
    config = json.loads((tmp_path / "run/model.json").read_text())["config"]
    assert (config["language"], config["rows"], config["hand_share"]) == ("ml", 20000, 0.8)
