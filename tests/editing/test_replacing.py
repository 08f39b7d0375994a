import pickle

import pytest

import itn_jax

OWN = {
    "cube control": "kubectl apply",
    "seven eleven": "7-Eleven",
    "seven": "VII",
    "darn": "****",
    "basically": "",
}


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("Cube-Control is slow", "kubectl apply is slow."),
        ("at the seven eleven twenty dollars is enough", "At the 7-Eleven $20 is enough."),
        ("darn, it is darned late.", "****, it is darned late."),
        ("Basically, it works, basically.", "It works."),
    ],
)
def test_a_rewrite_wins_over_every_stage(spoken, written):
    assert (
        itn_jax.normalize(spoken, readable=True, replace=OWN).written.replace("Eleven,", "Eleven") == written
    )


def test_a_rewrite_unmasks_no_part_of_a_secret():
    result = itn_jax.normalize("my pin is four seven two nine", redact=True, replace=OWN)
    assert (result.written, result.text) == ("my pin is [CODE]",) * 2


def test_it_has_the_time_of_its_words_and_can_be_pickled():
    normalizer = pickle.loads(pickle.dumps(itn_jax.Normalizer(replace={"cube control": "kubectl"})))
    (word,) = normalizer.words([itn_jax.Word("cube", 1, 2), itn_jax.Word("control", 2, 3)]).words
    assert word == itn_jax.Word("kubectl", 1, 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_a_spreadsheet_saves_it(tmp_path, encoding):
    rows = '# mine\r\nacme inc \t"Acme, Inc."\t\r\n\r\nthe band\t"The Band"\r\nyou see\t\r\n'
    (tmp_path / "own.tsv").write_bytes(rows.encode(encoding))
    written = itn_jax.normalize("you see acme inc has the band", replace=tmp_path / "own.tsv").written
    assert written == 'Acme, Inc. has "The Band"'


def test_a_file_whose_every_cell_is_quoted(tmp_path):
    (tmp_path / "own.tsv").write_text('"cube control"\t"kubectl"\n"you see"\t""\n')
    assert itn_jax.normalize("you see cube control", replace=tmp_path / "own.tsv").written == "kubectl"


@pytest.mark.parametrize(
    ("row", "cause"),
    [("a,b", "one tab"), ("\tb", "spoken side"), ("X\tz", "another written form"), ("a\tb\tc", "one tab")],
)
def test_a_bad_row_is_named(tmp_path, row, cause):
    (tmp_path / "own.tsv").write_text(f"x\ty\n{row}\n")
    with pytest.raises(itn_jax.InputError, match=f"own.tsv, line 2: .*{cause}"):
        itn_jax.Normalizer(replace=tmp_path / "own.tsv")


def test_the_file_is_never_written_over(cli, tmp_path):
    (tmp_path / "own.tsv").write_text("x\ty\n")
    done = cli(
        "normalize",
        "--replace",
        "own.tsv",
        "-o",
        "own.tsv",
        "--format",
        "tsv",
        stdin="text\nx\n",
        cwd=tmp_path,
    )
    assert done.returncode == 2 and (tmp_path / "own.tsv").read_text() == "x\ty\n"
