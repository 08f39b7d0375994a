import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from itn_jax import Normalizer, Truecaser
from itn_jax.errors import InputError
from itn_jax.networks import checkpoints, model_folder, weights
from itn_jax.training.export import export

STORED = Path(__file__).parent / "format_1"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(STORED / "exported", tmp_path / "model"))


@pytest.mark.parametrize("name", ["exported", "run", "run/checkpoint_150"])
def test_stored_examples_of_format_1_still_serve(name):
    assert (
        Truecaser(model=STORED / name)("we sold an ipod to nasa in paris")
        == "We sold an iPod to NASA in Paris"
    )


@pytest.mark.parametrize("kind", ["tagger", "editor", "seq2seq", "unit_editor", "transducer"])
def test_stored_itn_models_of_format_1_still_serve(kind):
    result = Normalizer("ta", model=STORED / kind)("நாளை பத்து ரூபாய் கட்டு")  # Pay ten rupees tomorrow.
    assert result.markup == "{நாளை}# [tomorrow] {பத்து ரூபாய்} [₹10]# கட்டு"


@pytest.mark.parametrize("files_in_place", [0, 1, 2])
def test_an_export_that_was_killed_can_be_made_again(tmp_path, files_in_place):
    code = f"""
import itertools, os, pathlib, sys
from itn_jax.training.export import export
calls = itertools.count()
sys.addaudithook(lambda event, _: event == "os.rename" and next(calls) == {files_in_place} and os._exit(9))
export(sys.argv[1], pathlib.Path(sys.argv[2]))"""
    assert subprocess.call([sys.executable, "-B", "-c", code, STORED / "exported", tmp_path]) == 9
    with pytest.raises(InputError):
        model_folder.load(tmp_path)
    export(STORED / "exported", tmp_path)
    assert model_folder.load(tmp_path).kind == "truecaser"
    assert len(list(tmp_path.iterdir())) == 3


def test_int8_keeps_each_row_of_an_embedding_to_its_own_scale():
    rng = np.random.default_rng(0)
    table = rng.normal(size=(200, 16)) * np.logspace(-4, 2, 200)[:, None]
    table[0] = 0
    params = {"table": table, "layer": {"bias": np.float32([1 / 3]), "scalar": np.float32(2)}}
    small, exact = (weights.to_bytes(params, int8=flag) for flag in (True, False))
    restored = weights.from_bytes(small)
    assert len(small) < 0.4 * len(exact)
    assert (np.abs(restored["table"] - table) <= np.abs(table).max(axis=1, keepdims=True) / 250).all()
    assert restored["layer"] == params["layer"]


@pytest.mark.parametrize("name", ["model.json", "weights.safetensors", "counts.safetensors"])
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_a_damaged_folder_says_so(folder, name, harm):
    harm(folder / name)
    with pytest.raises(InputError, match=f"damaged .*{name}"):
        model_folder.load(folder)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda found: found.update(format=2), "format 2, which is newer"),
        (lambda found: found.update(kind="seq2seq"), "does not restore case"),
        (lambda found: found.pop("files"), "damaged"),
        (lambda found: found["config"].pop("words"), "damaged"),
        (lambda found: found["config"].update(buckets=7), "damaged"),
        (lambda found: found["config"]["words"].update(encoder_cells=7), "damaged"),
    ],
)
def test_a_changed_description_says_what_is_wrong(folder, change, message):
    description = json.loads((folder / "model.json").read_text())
    change(description)
    (folder / "model.json").write_text(json.dumps(description))
    with pytest.raises(InputError, match=message):
        Truecaser(model=folder)("an ipod")


def test_a_damaged_checkpoint_says_so(tmp_path):
    run = Path(shutil.copytree(STORED / "run", tmp_path / "run"))
    (run / "checkpoint_150" / "state" / "manifest.ocdbt").write_bytes(b"?")
    with pytest.raises(InputError, match="checkpoint is damaged"):
        model_folder.load(run)


def test_an_exported_model_is_read_without_jax():
    code = "import sys; from itn_jax.networks.model_folder import load; load(sys.argv[1]); "
    code += "sys.exit('jax' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, STORED / "exported"], check=False).returncode == 0


def test_a_wrong_name_lists_the_shipped_models():
    with pytest.raises(InputError, match=r"no such model.*truecaser"):
        model_folder.load("truecasr")


def test_a_checkpoint_that_a_bucket_held_half_written_is_passed_over(tmp_path):
    run = shutil.copytree(Path(__file__).with_name("format_1") / "run", tmp_path / "run")
    (run / "checkpoint_200").mkdir()
    (run / "checkpoint_200/_CHECKPOINT_METADATA").write_text('{"commit_timestamp_nsecs": null}')
    assert checkpoints.newest(run).name == "checkpoint_150"
    (run / "checkpoint_200/commit_success.txt").touch()
    assert checkpoints.newest(run).name == "checkpoint_200"


def test_a_run_of_the_stock_gin_files_says_how_to_open_it(tmp_path):
    (tmp_path / "model-info.txt").touch()
    with pytest.raises(InputError, match=r"t5x\.convert"):
        model_folder.load(tmp_path)
