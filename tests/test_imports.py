"""The direction of imports that docs/architecture.md states, and what the base install can import."""

import ast
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "itn_jax"
LAYERS = [
    ("errors", "files"),
    ("text",),
    ("semiotics",),
    ("languages", "networks"),
    ("itn", "casing", "punctuation", "encoder", "redaction"),
    ("editing",),
    ("formats", "stages"),
    ("pipeline", "live", "live_redaction", "stream"),
    ("training", "data", "evaluation", "service"),
    ("cli", "tasks"),
]
HEIGHTS = {package: height for height, layer in enumerate(LAYERS) for package in layer}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize(
    "package", [name for name in HEIGHTS if (PACKAGE / name).is_dir() and name != "tasks"]
)
def test_imports_point_down(package):
    for path in (PACKAGE / package).rglob("*.py"):
        is_adapter = "t5x" in path.relative_to(PACKAGE).parts
        for first, *rest in imports(path):
            assert is_adapter or first not in ("tensorflow", "seqio", "t5x"), path
            if first == "itn_jax" and rest and not is_adapter:
                assert HEIGHTS.get(rest[0], 0) <= HEIGHTS[package], f"{path} imports {rest[0]}"


def test_augment_distill_and_evaluate_need_no_extra(tmp_path):
    (tmp_path / "text").write_text("Ann paid ten dollars.\n")
    (tmp_path / "gold").write_text('{"text": "no", "entities": []}\n')
    code = """
import contextlib, sys
sys.modules.update(dict.fromkeys(["gin", "jellyfish", "pooch", "huggingface_hub", "tokenizers", "seqio"]))
sys.modules.update(dict.fromkeys(["jax", "flax", "scipy"]))
from itn_jax.cli import main
commands = "augment --count 5 -o examples", "distill text --teacher truecaser -o shards"
for command in *commands, "evaluate gold --against lexicon":
    with contextlib.suppress(SystemExit):
        main(command.split())"""
    environment = {"PYTHONPATH": str(PACKAGE.parent)}
    done = subprocess.run(
        [sys.executable, "-B", "-c", code], cwd=tmp_path, env=environment, capture_output=True
    )
    assert b"F1" in done.stdout, done.stderr
    assert (tmp_path / "examples").exists() and (tmp_path / "shards/manifest.json").exists()


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        (f"normalize --model {PACKAGE.parent}/tests/networks/format_1/editor", "large"),
        ("train a.gin -o run", "train"),
    ],
)
def test_what_lacks_its_extra_says_which_to_install(command, extra):
    code = f"import sys; sys.modules['jax'] = None; from itn_jax.cli import main; main({command.split()})"
    done = subprocess.run([sys.executable, "-c", code], input="", capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and f"itn-jax[{extra}]" in done.stderr


def test_a_clone_finds_its_tasks_however_the_package_was_installed():
    code = "import importlib.util; print(importlib.util.find_spec('itn_jax.tasks').origin)"
    # Without `site`, no editable install shows the way.
    environment = {**os.environ, "PYTHONPATH": sysconfig.get_path("purelib")}
    command = [sys.executable, "-S", "-c", code]
    found = subprocess.check_output(command, cwd=PACKAGE.parent, env=environment, text=True)
    assert Path(found.strip()).samefile(PACKAGE.parent / "tasks" / "__init__.py")
