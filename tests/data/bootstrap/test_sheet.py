import csv
import unicodedata
from pathlib import Path

import pytest

from itn_jax.data.bootstrap.decisions import REJECTED
from itn_jax.data.bootstrap.questions import Question
from itn_jax.data.bootstrap.sheet import read_sheet, write_sheet
from itn_jax.errors import InputError
from itn_jax.languages.entries import Entry

TEXT = (Path(__file__).parent / "format_1/review.tsv").read_text(encoding="utf-8-sig")
# Today is accepted, 5,000 corrected, "preface" rejected, and fourty left open.
ANSWERS = [("இன்னிக்கு", ("today",), "இன்னைக்கு"), ("ஐயாயிரம்", ("5", "1K"), ""), ("பாயிரம்", REJECTED, "ஆயிரம்")]


def read(tmp_path, text):
    (tmp_path / "review.tsv").write_bytes(text.encode())
    return [(d.entry.spelling, d.entry.units, d.known) for d in read_sheet(tmp_path / "review.tsv")]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\t", ","),
        TEXT.replace("\t", ";"),
        "My review\n\n" + TEXT.replace("yes", " YES ").replace("answer\t", "Answer \t") + "\t\t\t\n",
        TEXT.replace("5000", '"5,000"'),
        unicodedata.normalize("NFD", TEXT),
        "".join("\t".join(["note", *line.split("\t")[::-1]]) + "\n" for line in TEXT.splitlines()),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == ANSWERS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("yes\t", "1\t"), "line 3: the answer is '1'"),
        (TEXT.replace("5000", "02-Jan"), "line 4: '02-Jan' is not a unit"),
        (TEXT + "பாயிரம்\t1K\tyes\n", "line 7: line 5 gives another answer"),
        (TEXT.replace("correction", "fix"), "put the header back"),
        (TEXT.replace("review 1", "review 2"), "newer"),
        (TEXT.replace("இன்னிக்கு வாங்க", '"இன்னிக்கு'), "a quotation mark is astray"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_text_stays_text_and_comes_back(tmp_path):
    path = tmp_path / "review.tsv"
    question = Question(Entry("haalf", ("1/2",), english=True), "half", 3, ("=1+1", "@home", 'a "b"\tc'))
    write_sheet(path, [question])
    with path.open(encoding="utf-8-sig", newline="") as file:
        row = list(csv.reader(file, "excel-tab"))[-1]
    assert row == ["haalf", "'1/2", "", "", "english", "half", "3", "'=1+1", "'@home", 'a "b"\tc']
    assert read_sheet(path) == []
    path.write_bytes(path.read_bytes().replace(b"1/2\t", b"1/2\ty"))
    assert read_sheet(path) == [question.answer(("1/2",))]


def test_a_sheet_that_lost_its_tamil_in_saving_is_refused(tmp_path):
    (tmp_path / "review.tsv").write_bytes(TEXT.encode("cp1252", "replace"))
    with pytest.raises(InputError, match=r"line 3: the letters of '\?+' were lost in saving"):
        read_sheet(tmp_path / "review.tsv")
