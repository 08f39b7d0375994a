"""Where output goes, and that nothing of the user's is lost on the way."""

import json
import subprocess
import sys

import pytest

from tests.formats.helpers import CASES

NORMALIZE = ["normalize", "--model", "lexicon"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.txt").write_text("twenty")
    (tmp_path / "b.txt").write_text("forty")
    return tmp_path


def shell(folder, command):
    line = f"{sys.executable} -m itn_jax {' '.join(NORMALIZE)} {command}"
    return subprocess.run(line, shell=True, cwd=folder, capture_output=True, text=True, check=False)


def test_standard_output_by_its_path_is_appended_to(folder):
    (folder / "log").write_text("earlier\n")
    shell(folder, "a.txt -o /dev/stdout >> log")
    assert (folder / "log").read_text() == "earlier\n20"


def test_a_hyphen_is_standard_output_and_files_stay_apart_there(cli, folder):
    assert cli(*NORMALIZE, "a.txt", "b.txt", "-o", "-", cwd=folder).stdout == "20\n40"


def test_a_last_slash_makes_a_folder(cli, folder):
    cli(*NORMALIZE, "a.txt", "-o", "new/", cwd=folder)
    assert (folder / "new" / "a.txt").read_text() == "20"


def test_a_report_never_takes_the_place_of_its_input(cli, folder):
    (folder / "m.jsonl").write_text('{"text": "ten"}\n')
    done = cli(*NORMALIZE, "m.jsonl", "--output", "jsonl", "-o", ".", cwd=folder)
    assert (done.returncode, (folder / "m.jsonl").read_text()) == (2, '{"text": "ten"}\n')


def test_a_name_that_ends_in_srt_asks_for_subtitles(cli, folder):
    cli(*NORMALIZE, CASES / "vosk_transcriber.json", "-o", "v.srt", cwd=folder)
    assert (folder / "v.srt").read_text().startswith("1\n00:00:00,100 --> ")


@pytest.mark.parametrize(
    "command", ["a.txt -o loop", "<&-", "a.txt --classes money,colour", "a.txt --prefer future"]
)
def test_one_message_and_no_traceback(folder, command):
    (folder / "loop").symlink_to("loop")
    done = shell(folder, command)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr


def test_evaluate_reads_values_as_pandas_saves_them_and_refuses_an_endless_one(cli, folder):
    report = json.loads(cli("evaluate", CASES / "gold_float.jsonl", "--json", "--model", "lexicon").stdout)
    assert report["models"][0]["all"]["f1"] == 100
    label = f'{{"start": 0, "end": 1, "class": "NUMBER", "value": {"9" * 5000}}}'
    (folder / "gold.jsonl").write_text(f'{{"text": "a", "entities": [{label}]}}\n')
    done = cli("evaluate", folder / "gold.jsonl", "--model", "lexicon")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_evaluate_asks_for_the_classes_that_its_labels_have(cli, folder):
    label = {"start": 0, "end": 5, "class": "CODE", "value": "CEO"}
    (folder / "gold.jsonl").write_text(json.dumps({"text": "c e o", "entities": [label]}))
    assert "add --classes all" in cli("evaluate", folder / "gold.jsonl").stderr
    report = json.loads(cli("evaluate", folder / "gold.jsonl", "--classes", "all", "--json").stdout)
    assert report["models"][0]["classes"]["CODE"]["f1"] == 100
