"""No command loses a user's file, or passes over speech in silence."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import itn_jax
from itn_jax.cli import main
from tests.formats.helpers import FAULTS, convert

SAMPLES = sorted(FAULTS.iterdir())
LEXICON = ["--model", "lexicon"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(FAULTS, tmp_path, dirs_exist_ok=True)
    (tmp_path / "words.txt").write_text("HDFC\n")
    (tmp_path / "link.tsv").symlink_to("lexicon.tsv")
    shutil.copytree(Path(__file__).parents[1] / "networks/format_1/tagger", tmp_path / "model")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def status(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return stop.value.code


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "evaluate gold.jsonl -o gold.jsonl",
        "evaluate gold.jsonl --lexicon lexicon.tsv -o lexicon.tsv",
        "normalize whisper.tsv --lexicon lexicon.tsv -o lexicon.tsv",
        "normalize whisper.tsv --lexicon link.tsv -o ./model/../lexicon.tsv",
        "normalize lexicon.tsv --format text --lexicon lexicon.tsv -o lexicon.tsv",
        "normalize azure.json --model model -o model/model.json",
        "normalize a.srt --output html -o a.srt",
        "normalize a.csv a.jsonl --output jsonl -o .",
        "normalize subs.srt.txt cased.txt --output text -o .",
        "truecase cased.txt --words words.txt -o words.txt",
        "punctuate cased.txt --words words.txt -o words.txt",
        "augment cased.txt -o cased.txt",
        "augment cased.txt --lexicon lexicon.tsv -o lexicon.tsv",
    ],
)
def test_no_command_writes_over_what_it_reads(folder, command):
    before = contents(folder)
    assert status(*command.split()) == 2
    assert contents(folder) == before


@pytest.mark.parametrize("redirected", ["a.srt >> a.srt", "--output html -o a.srt < a.srt"])
def test_nor_by_way_of_the_shell(folder, redirected):
    done = subprocess.run(f"{sys.executable} -m itn_jax normalize {redirected}", shell=True, check=False)
    assert (done.returncode, (folder / "a.srt").read_bytes()) == (2, (FAULTS / "a.srt").read_bytes())


def test_nor_from_python(folder):
    with pytest.raises(itn_jax.InputError, match="reads that file"):
        itn_jax.normalize_file("whisper.tsv", "lexicon.tsv", lexicon="lexicon.tsv")


@settings(max_examples=300)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_file_is_replaced_by_its_whole_conversion_or_not_at_all(tmp_path_factory, sample, data):
    spoken = sample.read_bytes()
    cut = data.draw(st.integers(0, len(spoken)))
    spoken = spoken[:cut] + data.draw(st.sampled_from([b"", b"\xe9", b"\0", b"\n", b'"'])) + spoken[cut:]
    path = tmp_path_factory.mktemp("case") / sample.name
    path.write_bytes(spoken)
    try:
        itn_jax.normalize_file(path, path, model="lexicon")
    except itn_jax.InputError:
        assert path.read_bytes() == spoken
    else:
        with contextlib.suppress(itn_jax.InputError):  # What is written may be refused, but not emptied.
            assert convert(path.name, path.read_bytes(), "text").split()
        assert len(path.read_bytes()) > len(spoken) / 3
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", '{"text": "", "pred_text": "we paid forty dollars"}\n'),
        ("a.csv", "text,said\n,we paid forty dollars\n"),
        ("a.vtt", "WEBVTT\n\nwe paid forty dollars\n"),
        ("a.json", '{\n"text": "",\n"said": "we paid forty dollars"}'),
    ],
)
@pytest.mark.parametrize("output", [None, "text", "jsonl"])
def test_an_empty_result_from_a_file_with_words_is_an_error(name, text, output):
    with pytest.raises(itn_jax.InputError, match=r"line \d: there are words here"):
        convert(name, text, output)


@pytest.mark.parametrize(
    ("encoding", "options"),
    [("utf-16", []), ("utf-8-sig", ["--encoding", "cp1252"]), ("cp1252", ["--encoding", "cp1252"]),
     ("utf-16-be", ["--encoding", "utf-16be"]), ("cp437", ["--encoding", "cp437"])],
)  # fmt: skip
def test_a_file_goes_back_in_its_encoding(folder, encoding, options):
    (folder / "f.txt").write_bytes("forty dollars, café\r\n".encode(encoding))
    assert status("normalize", "f.txt", "-o", "f.txt", *options, *LEXICON) == 0
    assert (folder / "f.txt").read_bytes() == "$40, café\r\n".encode(encoding)


def test_an_encoding_that_cannot_hold_the_text_gives_way_to_utf8(folder):
    (folder / "f.txt").write_bytes("forty rupees, café".encode("cp1252"))
    itn_jax.normalize_file("f.txt", "f.txt", encoding="cp1252", model="lexicon")
    assert (folder / "f.txt").read_bytes() == "₹40, café".encode("utf-8-sig")


def test_json_in_utf16_is_converted_in_place(folder):
    assert status("normalize", "whisper_utf16.json", "-o", "whisper_utf16.json", *LEXICON) == 0
    assert json.loads((folder / "whisper_utf16.json").read_text("utf-16"))["text"] == "pay $25"


def test_a_refusal_names_the_option(folder, capfd):
    assert status("normalize", "cp1252.srt", *LEXICON) == 2
    assert "line 3: byte 0x92" in (message := capfd.readouterr().err) and "--encoding cp1252" in message
    assert status("normalize", "a.srt", "--encoding", "zip", *LEXICON) == 2


@pytest.mark.parametrize(
    ("source", "target", "start"),
    [
        ("a.csv", "out.jsonl", '{"id": "1"'),
        ("a.csv", "out.html", "<!"),
        ("a.csv", "out.dat", "id,speaker"),
        ("a.srt", "out.txt", "we paid $40 for"),
        ("a.jsonl", "out.json", '{"audio_filepath": "a.wav", "duration": 2.5, "text": "we paid $40"}'),
        ("subs.srt.txt", "subs.srt.txt", "1\n00:00:01,000 --> 00:00:03,000\nwe paid $40"),
    ],
)
def test_the_destinations_name_says_what_to_write(folder, source, target, start):
    assert status("normalize", source, "-o", target, *LEXICON) == 0
    assert (folder / target).read_text("utf-8").startswith(start)


def test_a_name_that_cannot_be_kept_true_is_refused(folder):
    assert status("normalize", "a.srt", "-o", "out.csv", *LEXICON) == 2
    assert not (folder / "out.csv").exists()


def test_a_pattern_is_expanded_where_the_shell_did_not(folder):
    assert status("normalize", "*_types.ctm", "e?s.ctm", "-o", "new/", *LEXICON) == 0
    assert sorted(path.name for path in (folder / "new").iterdir()) == ["eps.ctm", "rt_types.ctm"]


def test_an_input_is_closed_before_it_is_replaced(folder, monkeypatch):
    opened, open_, replace = [], Path.open, Path.replace
    monkeypatch.setattr(Path, "open", lambda *a, **k: opened.append(open_(*a, **k)) or opened[-1])

    def as_on_windows(draft, target):
        assert all(file.closed for file in opened)
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert status("normalize", "a.srt", "-o", "a.srt", *LEXICON) == 0
    assert "$40" in (folder / "a.srt").read_text()


def test_reports_and_messages_are_utf8_whatever_the_console(cli, folder):
    label = {"start": 0, "end": 2, "class": "NUMBER", "value": "5"}
    (folder / "g.jsonl").write_text(json.dumps({"text": "தா", "entities": [label]}))  # Give.
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "தா" in cli("evaluate", "g.jsonl", "--errors", *LEXICON, env=environment).stdout
    assert "தா" in cli("normalize", "தா", env=environment).stderr
