"""The gin files of version 0.1.0, as a user who copied them still has them."""

import importlib
import re
import tarfile
from pathlib import Path

import gin
import pytest

from itn_jax.training import configuration

pytest_plugins = ["tests.growth", "tests.tiny_xlmr", "tests.tiny_t5"]
with tarfile.open(Path(__file__).parents[1] / "stored/0.1.0/gin.tar.xz") as archive:
    NAMES = [name.removeprefix("gin/") for name in archive.getnames() if name.endswith(".gin")]
FOR_T5X = [name for name in NAMES if name.startswith(("t5x/", "smoke/"))]
# The recipes and the model files; the rest are only included by those.
WITH_MODEL = [name for name in NAMES if name not in FOR_T5X and "/" in name and name != "truecaser/data.gin"]


@pytest.fixture
def folder(released, monkeypatch):
    monkeypatch.chdir(released("gin") / "gin")  # An included file is looked for here first.
    yield Path.cwd()
    gin.clear_config()


@pytest.mark.parametrize("name", WITH_MODEL)
def test_each_builds_its_model(folder, grow, tiny_xlmr, tiny_t5, name):
    grow()
    configuration.parse([name], {"XLMR": str(tiny_xlmr), "BYT5": str(tiny_t5), "LAYERS": 1}, [])
    model = gin.query_parameter("%MODEL").scoped_configurable_fn()
    assert name.split("/")[0] in (model.kind, "truecaser")
    assert model.describe()


def test_what_the_files_for_t5x_name_is_still_there(folder):
    """They parse only under T5X's own scripts, which tests/training/t5x runs."""
    pytest.importorskip("t5x")
    for text in ((folder / name).read_text() for name in FOR_T5X):
        for package, module in re.findall(r"from (itn_jax\S*) import (\w+)", text):
            found = importlib.import_module(f"{package}.{module}")
            assert all(hasattr(found, name) for name in re.findall(rf"(?<![\w./]){module}\.(\w+)", text))
