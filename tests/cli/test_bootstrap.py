import json
import subprocess
import sys

import pytest

from itn_jax.cli import main
from itn_jax.data.bootstrap.decisions import Decisions
from itn_jax.data.bootstrap.pairs import read_pairs
from itn_jax.data.examples import read_examples
from itn_jax.languages.language import load

HELD_OUT = "நேற்று மாலை ஐந்து மணிக்கு மழை பெய்தது"  # It rained at five yesterday evening.
LINES = [
    *(f"{verb} பன்னண்டு ரூபாய்" for verb in ("கொடு", "வாங்கு", "அனுப்பு", "கட்டு")),  # Give, get, send, pay ₹12.
    "அவன் பத்து ரூபாய் கேட்டான்",  # He asked for ₹10.
    "அவள் வீட்டில் இருப்பது நல்லது",  # It is good that she is at home.
    "send thousend rupees",
    HELD_OUT + ".",
]


@pytest.fixture
def arguments(tmp_path):
    (tmp_path / "ta/labelled").mkdir(parents=True)
    (tmp_path / "ta/labelled/dev.jsonl").write_text(json.dumps({"text": HELD_OUT}))
    (tmp_path / "calls.txt").write_text("\n".join(LINES * 2), encoding="utf-8")
    return [
        "bootstrap",
        str(tmp_path / "calls.txt"),
        "-o",
        str(tmp_path / "run"),
        "--data-dir",
        str(tmp_path),
    ]


def status(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(list(map(str, arguments)))
    return stopped.value.code


def values(path):
    return {example.text: [entity.value for entity in example.entities] for example in read_examples(path)}


def test_a_cold_start_learns_a_spelling_and_labels_with_it(arguments, tmp_path, capsys):
    assert status(*arguments, "--start", "cold") == 0
    assert capsys.readouterr().err == ""
    run = tmp_path / "run"
    assert ("பன்னிரண்டு", "பன்னண்டு") in read_pairs(run / "pairs.tsv")
    assert values(run / "exact.jsonl") == {LINES[4]: ["10 INR"]}
    labelled = values(run / "bootstrapped.jsonl")
    assert labelled[LINES[0]] == ["12 INR"]
    assert LINES[5] not in labelled and LINES[-1] not in labelled


def test_what_is_not_accepted_is_explained(arguments, tmp_path, capsys):
    # A made-up numeral before rupees, people and days; and a misheard fifty, which is said only once.
    lines = [f"{who} ஜில்லு {unit}" for who in ("அது", "இது") for unit in ("ரூபா", "பேர்", "நாள்")]
    (tmp_path / "calls.txt").write_text("\n".join([*lines, "நூத்தி அம்பெது ரூபா"]), encoding="utf-8")
    assert status(*arguments) == 0
    report = capsys.readouterr().out
    assert "like no known spelling\n    ஜில்லு (6×)" in report
    assert "அம்பெது (1×, like " in report and "--verifier sheet" in report


def test_a_sheet_is_read_back_and_its_lexicon_works_at_once(arguments, tmp_path, cli, capsys):
    assert status(*arguments, "--verifier", "sheet") == 0
    sheet = tmp_path / "run/review.tsv"
    blank = sheet.read_text(encoding="utf-8")

    sheet.write_text(faulty := blank.replace("thousend\t1K\t", "thousend\t1K\tperhaps"), encoding="utf-8")
    assert status(*arguments, "--verifier", "sheet") == 2
    assert "review.tsv, line" in capsys.readouterr().err
    assert sheet.read_text(encoding="utf-8") == faulty

    sheet.write_text(filled := faulty.replace("perhaps", "yes"), encoding="utf-8")
    assert status(*arguments, "--verifier", "sheet") == 0
    assert "thousend\t" not in sheet.read_text(encoding="utf-8")
    assert "இருப்பது\t" in sheet.read_text(encoding="utf-8")
    assert (tmp_path / "run/review.1.tsv").read_text(encoding="utf-8") == filled
    options = "--model", "lexicon", "--lexicon", tmp_path / "run/lexicon.tsv"
    assert cli("normalize", *options, stdin="two thousend rupees\n").stdout == "₹2,000\n"


@pytest.mark.slow
def test_after_a_kill_no_answer_is_lost_or_asked_again(arguments, tmp_path, cli):
    arguments += "--start", "cold", "--verifier", "terminal"
    pipes = dict.fromkeys(("stdin", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "itn_jax", *arguments], encoding="utf-8", **pipes) as child:
        print("y", file=child.stdin, flush=True)
        first = next(line for line in child.stderr if line.startswith("1/")).split()[1]
        next(line for line in child.stderr if line.startswith("2/"))
        child.kill()
    assert [d.entry.spelling for d in Decisions(tmp_path / "run/decisions.tsv", load("ta")).accepted()] == [
        first
    ]
    again = cli(*arguments, stdin="n\n" * 9)
    assert again.returncode == 0 and "1/" in again.stderr and f"{first} =" not in again.stderr
    assert first in (tmp_path / "run/lexicon.tsv").read_text(encoding="utf-8")


def test_transcripts_may_come_in_any_format(tmp_path):
    (tmp_path / "calls.csv").write_text(f"id,said\nten,{LINES[4]}\n", encoding="utf-8")
    assert (
        status("bootstrap", tmp_path / "calls.csv", "--field", "said", "--rounds", 0, "-o", tmp_path / "run")
        == 0
    )
    assert values(tmp_path / "run/bootstrapped.jsonl") == {LINES[4]: ["10 INR"]}


def test_bad_input_is_refused_before_anything_is_written(arguments, tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("ITN_JAX_DATA", raising=False)
    run = tmp_path / "run"
    assert status("bootstrap", "-o", run) == 2
    assert "no transcripts" in capsys.readouterr().err
    assert status(*arguments, "--search-only", tmp_path / "absent.txt") == 2
    assert not run.exists()
    run.mkdir()
    (run / "lexicon.tsv").write_text("mine")
    assert status(*arguments) == 2
    assert "lexicon.tsv would be replaced" in capsys.readouterr().err
    assert [path.read_text() for path in run.iterdir()] == ["mine"]
