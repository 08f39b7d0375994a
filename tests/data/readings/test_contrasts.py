import pytest

from itn_jax.data.readings.contrasts import parse_marked, read_contrasts
from itn_jax.errors import InputError
from itn_jax.evaluation.labelled import Label, Sentence
from itn_jax.languages.tables import FOLDER


def test_marks_become_labels():
    assert parse_marked("pay {ten dollars|M 10 USD} by {five|D 5:00;N 5} or {so|?}") == Sentence(
        "pay ten dollars by five or so",
        (
            Label(4, 15, "MONEY", "10 USD"),
            Label(19, 23, "DATETIME", "5:00"),
            Label(19, 23, "NUMBER", "5"),
            Label(27, 29, "NUMBER", "", optional=True),
        ),
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("at {five|D 5:00", "a stray {"),
        ("at {five}", "a stray {"),
        ("at {five |N 5}", "a stray {"),
        ("at {five|X 5}", "'X' is not a class"),
        ("at {five|D 5:60}", "'5:60' is not a value of DATETIME"),
        ("on {may fifth|D --5-5}", "'--5-5' is not a value of DATETIME"),
        ("{five bucks|M 5}", "'5' is not a value of MONEY"),
        ("{five k|N 5,000}", "'5,000' is not a value of NUMBER"),
        ("a {week|T week}", "'week' is not a value of TEMPORAL"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = tmp_path / "times.txt"
    path.write_text(f"# A comment.\n\n{line}\n", "utf-8")
    with pytest.raises(InputError, match=f"times.txt, line 3: {cause}"):
        list(read_contrasts(path))


@pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("*/contrasts/*.txt")), ids=lambda path: f"{path.parts[-3]}/{path.stem}"
)
def test_shipped_contrasts_are_well_formed_and_distinct(path):
    texts = [sentence.text for sentence in read_contrasts(path)]
    assert texts
    assert sorted(texts) == sorted(set(texts))
