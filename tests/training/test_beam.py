import json
import lzma
import subprocess
import sys

import pytest

beam = pytest.importorskip("apache_beam")

from apache_beam.testing.util import assert_that, equal_to  # noqa: E402

from itn_jax import InputError, normalize  # noqa: E402
from itn_jax.casing import loading  # noqa: E402
from itn_jax.training.beam import Normalize, run  # noqa: E402
from itn_jax.training.casing import shards  # noqa: E402
from itn_jax.training.distill import relabel  # noqa: E402

TWO_WORKERS = ["--runner=FnApiRunner", "--direct_num_workers=2"]


def lines_of(paths):
    return sorted(line for path in paths for line in path.read_text("utf-8").splitlines())


def test_keys_stay_with_their_lines():
    with beam.Pipeline(runner="FnApiRunner") as pipeline:
        calls = pipeline | beam.Create([("a", "ஐநூறு ரூபாய்"), ("b", "two cats")])  # Five hundred rupees.
        written = (
            calls | Normalize(model="lexicon", min_number=0) | beam.MapTuple(lambda k, r: (k, r.written))
        )
        assert_that(written, equal_to([("a", "₹500"), ("b", "2 cats")]))


def test_two_processes_normalize_as_one_does(tmp_path):
    lines = [f"{number} ஐநூறு ரூபாய்" for number in range(300)] + ["", "twenty five dollars"]
    (tmp_path / "a.txt").write_text("\ufeff" + "\r\n".join(lines[:150]), "utf-8")
    (tmp_path / "b.txt.xz").write_bytes(lzma.compress("\n".join(lines[150:]).encode()))
    command = [
        sys.executable,
        "-m",
        "itn_jax.training.beam",
        "normalize",
        tmp_path / "*.txt*",
        "--model=lexicon",
    ]
    subprocess.run(
        [*command, "-o", tmp_path / "out", *TWO_WORKERS, "--direct_running_mode=multi_processing"], check=True
    )
    wanted = [json.dumps(normalize(line, model="lexicon").to_dict(), ensure_ascii=False) for line in lines]
    assert lines_of(written := list((tmp_path / "out").glob("shard-*.jsonl"))) == sorted(wanted)
    assert len(written) > 1


def test_a_distilled_folder_is_one_that_a_student_reads(tmp_path):
    lines = [f"The train {number} left London." for number in range(40)]
    (tmp_path / "cased.txt").write_text("\n\n".join(lines))
    flags = ["--teacher=truecaser", f"--out={tmp_path}/out", "--direct_running_mode=multi_threading"]
    run(["distill", f"{tmp_path}/cased.txt", *flags, *TWO_WORKERS])
    wanted = relabel(loading.load("truecaser"), lines, prefix="so,", keep_gold=False)
    assert lines_of(shards.finished(tmp_path / "out")) == sorted(wanted) != sorted(lines)


@pytest.mark.parametrize(
    ("pattern", "folder", "flag", "message"),
    [
        ("*.none", "out", "--lang=ta", "no such file"),
        ("a.txt", "", "--lang=ta", "holds other files"),
        ("a.txt", "out", "--model=nowhere", "no such model"),
        ("a.txt", "out", "--redact", "--redact is no option"),
    ],
)
def test_mistakes_are_reported_before_the_pipeline_runs(tmp_path, pattern, folder, flag, message):
    (tmp_path / "a.txt").write_text("ten\n")
    with pytest.raises(InputError, match=message):
        run(["normalize", str(tmp_path / pattern), "-o", str(tmp_path / folder), flag, *TWO_WORKERS])
