import importlib
import subprocess
import sys
from pathlib import Path

import pytest

import itn_jax

TOOLS = Path(__file__).parents[2] / "tools"


def run(name, *arguments):
    return subprocess.check_output([sys.executable, TOOLS / name, *map(str, arguments)], encoding="utf-8")


def test_the_generated_text_has_every_slot_filled(monkeypatch):
    monkeypatch.syspath_prepend(TOOLS)
    text = "\n".join(importlib.import_module("train_truecaser").generated())
    assert len(set(text.splitlines())) > 20_000
    assert not set("<>|") & set(text)


@pytest.mark.slow
def test_the_tables_are_rebuilt_and_a_second_run_trains_nothing(data_dir, tmp_path):
    arguments = (
        "-o",
        tmp_path,
        "--data-dir",
        data_dir,
        "--minutes",
        0.01,
        "--small-width",
        8,
        "--large-width",
        12,
    )
    first = run("truecasing_tables.py", *arguments)
    report = run("truecasing_tables.py", *arguments)
    assert '"step"' in first and '"step"' not in report
    assert first.endswith(report)
    assert (report.count("### "), report.count("| char RNN")) == (4, 3)
    assert (tmp_path / "figure.svg").is_file()


def test_a_missing_set_is_named_before_anything_trains(tmp_path):
    tool = TOOLS / "truecasing_tables.py"
    command = [sys.executable, tool, "-o", tmp_path / "out", "--data-dir", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "lacks en/wiki/*, en/case/intrinsic_test.txt" in done.stderr and not (tmp_path / "out").exists()


@pytest.mark.slow
def test_one_command_makes_a_truecaser_and_resumes(tmp_path):
    (running := tmp_path / "corpus/en/running").mkdir(parents=True)
    (running / "talk.txt").write_text("We met Maria in Lisbon. She was well.\n\n" * 40)
    settings = "TEXTS=['talk/train/*', 'talk/restored/*']", "DEV_FILES=['talk/dev/*']", "STEPS=2", "ROWS=8"
    arguments = ["--data-dir", tmp_path / "corpus", "-o", tmp_path / "out"]
    arguments += [word for setting in settings for word in ("--set", setting)]
    assert '"step": 2' in run("train_truecaser.py", *arguments)
    assert not run("train_truecaser.py", *arguments)
    assert itn_jax.Truecaser(model=tmp_path / "out/model")("we met").lower() == "we met"
