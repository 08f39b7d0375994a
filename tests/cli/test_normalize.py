import json
import subprocess
import sys

import pytest

import itn_jax
from itn_jax.files.decoding import CHUNK_BYTES

COMMAND = [sys.executable, "-m", "itn_jax", "normalize", "--model", "lexicon"]


def test_a_clean_run_prints_only_the_text(cli):
    done = cli("normalize", stdin="\ufeffஐநூறு ரூபாய்க்கு 😀\r\n\r\n  Forty\tcats")  # For 500 rupees.
    assert (done.returncode, done.stdout, done.stderr) == (0, "\ufeff₹500க்கு 😀\r\n\r\n  40\tcats", "")


def test_the_version_is_the_packages(cli):
    assert cli("--version").stdout == f"itn-jax {itn_jax.__version__}\n"


def test_jsonl_has_an_object_for_every_line(cli):
    done = cli("normalize", "--output", "jsonl", "--now", "2026-03-01", stdin="tomorrow\n\n")
    first, second = map(json.loads, done.stdout.splitlines())
    assert first["entities"][0]["resolved"] == "2026-03-02"
    assert second == {"text": "", "written": "", "entities": []}


def test_options_reach_the_normalizer(cli, tmp_path):
    (tmp_path / "mine.tsv").write_text("dozen\t12\n")
    options = [
        "--lexicon",
        tmp_path / "mine.tsv",
        "--min-number",
        0,
        "--locale",
        "en-IN",
        "--output",
        "markup",
    ]
    done = cli("normalize", *options, stdin="dozen, two, two hundred thousand #\n")
    assert done.stdout == "{dozen} [12]#, {two} [2]#, {two hundred thousand} [2,00,000]# \\#\n"


@pytest.mark.parametrize("jobs", "12")
def test_each_line_of_a_slow_pipe_is_answered(jobs):
    with subprocess.Popen(
        [*COMMAND, "--jobs", jobs], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        for spoken, written in ((b"forty\nfif", b"40\n"), (b"ty\n", b"50\n")):
            process.stdin.write(spoken)
            process.stdin.flush()
            assert process.stdout.readline() == written


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "long.txt").write_text("some forty words of nothing much\n" * 30_000)
    with subprocess.Popen(
        [*COMMAND, tmp_path / "long.txt"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_file_can_be_its_own_output_and_is_kept_if_that_fails(cli, tmp_path):
    path = tmp_path / "call.txt"
    path.write_bytes(b"forty\n")
    assert cli("normalize", path, "-o", path).returncode == 0
    assert path.read_bytes() == b"40\n"
    path.write_bytes(b"forty\n\xff\n")
    done = cli("normalize", path, "-o", path)
    assert (done.returncode, path.read_bytes()) == (2, b"forty\n\xff\n")
    assert done.stderr.startswith(f"itn-jax: {path}, line 2: byte 0xff is not UTF-8 text; name the file's")
    assert done.stderr.count("\n") == 1


def test_a_full_disk_leaves_the_old_output(cli, tmp_path):
    resource = pytest.importorskip("resource")
    path = tmp_path / "call.txt"
    path.write_text("forty cats\n" * 1000)
    limit = (1000, 1000)
    done = cli(
        "normalize", path, "-o", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert path.read_text() == "forty cats\n" * 1000


def test_several_inputs_go_into_a_folder(cli, tmp_path):
    (tmp_path / "a.txt").write_text("forty\n")
    (tmp_path / "b.csv").write_text("text\nfifty\n")
    cli("normalize", tmp_path / "a.txt", tmp_path / "b.csv", "-o", tmp_path / "out")
    assert {p.name: p.read_text() for p in (tmp_path / "out").iterdir()} == {
        "a.txt": "40\n",
        "b.csv": "text\n50\n",
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: No such file"),
        (["--format", "docx"], "unknown format 'docx'"),
        (["--output", "pdf"], "'pdf' is not one of"),
        (["--words", "w.txt"], "add --truecase"),
    ],
)
def test_bad_usage_is_one_message(cli, arguments, message):
    done = cli("normalize", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("command", [("normalize", "--readable"), ("truecase",), ("punctuate",)], ids=str)
def test_jobs_give_the_same_output(cli, tmp_path, command):
    turns = ("it costs forty dollars in london", "ஐநூறு ரூபாய் கட்டுங்க", "see you on may fifth")  # Pay ₹500.
    words = [(turn, word) for turn in range(30) for word in turns[turn % 3].split()]
    # Every second turn follows a pause that one sentence may span.
    rows = (
        f"call A {n * 0.3 + turn * 2.2 + turn // 2 * 2:.2f} 0.3 {word}\n"
        for n, (turn, word) in enumerate(words)
    )
    (path := tmp_path / "call.ctm").write_text("".join(rows), "utf-8")
    alone, shared = (cli(*command, path, "--jobs", jobs) for jobs in (1, 2))
    assert "London" in alone.stdout
    assert (shared.returncode, shared.stdout, shared.stderr) == (0, alone.stdout, "")


def test_jobs_keep_the_order_of_a_long_file_and_all_that_comes_before_a_bad_line(cli, tmp_path):
    filler, count = "and so on " * 20, 12_000
    lines = (f"line{n} costs forty dollars {filler}\n" for n in range(count))
    (path := tmp_path / "long.txt").write_bytes("".join(lines).encode() + b"\xff\n")
    assert path.stat().st_size > 2 * 4 * CHUNK_BYTES  # Three chunks, for two jobs.
    done = cli("normalize", path, "--model", "lexicon", "--jobs", 2)
    assert done.stdout.splitlines() == [f"line{n} costs $40 {filler}" for n in range(count)]
    assert done.returncode == 2 and f"long.txt, line {count + 1}: byte 0xff" in done.stderr
