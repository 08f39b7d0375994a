"""What versions 0.2.0 and 0.3.0 stored. The tests of each format have the examples of 0.1.0."""

import tarfile
from pathlib import Path

import pytest

import itn_jax
from itn_jax.punctuation.words import Mark
from itn_jax.training.casing.texts import CasedText
from itn_jax.training.launch import launch
from itn_jax.training.punctuation import taught
from itn_jax.training.punctuation.noise import marked_words

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def runs(tmp_path, monkeypatch):
    with tarfile.open(STORED / "0.2.0/runs.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)


def resume(run):
    launch([f"{run}/config.gin"], Path(run), {}, ["STEPS = 3"])
    return sorted(path.name for path in Path(run).glob("checkpoint_*"))


def test_a_released_chooser_resumes_with_its_own_features(runs):
    features = Path("chooser/features.txt").read_text().splitlines()
    assert itn_jax.normalize("forty dollars", model="chooser").written == "$40"
    Path("marked.txt").write_text("gate {two ten|N 210}\nroom {two ten|N 210}\n")
    assert resume("chooser") == ["checkpoint_2", "checkpoint_3"]
    assert Path("chooser/features.txt").read_text().splitlines()[: len(features)] == features


def test_a_released_punctuator_is_served_and_resumes(runs):
    assert itn_jax.punctuate("hello", model="punctuator") in ("Hello.", "Hello?")
    assert resume("punctuator") == ["checkpoint_2", "checkpoint_3"]


def test_a_released_transducer_is_served_and_resumes(runs):
    assert itn_jax.normalize("வணக்கம்", model="transducer").text == "வணக்கம்"  # Hello.
    assert resume("transducer") == ["checkpoint_2", "checkpoint_3"]


def test_a_language_folder_opens():
    assert itn_jax.normalize("ಐನೂರು ರೂಪಾಯಿಗೆ", STORED / "0.3.0/kn").written == "₹500ಗೆ"  # For 500 rupees.


def test_a_teachers_punctuation_opens():
    (line,) = CasedText(STORED / "0.3.0/taught").lines(None)
    keys, marks = zip(*marked_words(line), strict=True)
    assert keys == ("well", "we", "did", "it") and marks == (Mark.COMMA, Mark.NONE, Mark.NONE, Mark.PERIOD)
    assert 0.5 < taught.chances(marks)[0, Mark.COMMA] < 1
