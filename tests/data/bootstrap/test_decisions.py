import shutil
from pathlib import Path

import pytest

from itn_jax.data.bootstrap.decisions import Decision, Decisions
from itn_jax.data.bootstrap.pairs import read_pairs
from itn_jax.errors import InputError
from itn_jax.languages.entries import Entry
from itn_jax.languages.language import load

STORED = Path(__file__).parent / "format_1"
TWELVE = Decision(Entry("பன்னண்டு", ("12",)), "பன்னிரண்டு", "classifier")


def test_format_1_opens():
    decisions = Decisions(STORED / "decisions.tsv", load("ta"))
    assert (decisions.start, decisions.accepted()) == ("cold", [TWELVE])
    assert "இருப்பது" in decisions  # "Being", which only looks like twenty.
    assert read_pairs(STORED / "pairs.tsv") == [("பன்னிரண்டு", "பன்னண்டு")]


def test_the_last_row_holds_even_after_an_editor_drops_the_line_end(tmp_path):
    path = tmp_path / "decisions.tsv"
    path.write_bytes((STORED / "decisions.tsv").read_bytes().rstrip())
    corrected = Decision(Entry("பன்னண்டு", ("2", "1C"), bound=True), "", "person")
    Decisions(path, load("ta")).record([corrected])
    assert Decisions(path, load("ta")).accepted() == [corrected]


def test_another_start_is_refused(tmp_path):
    with pytest.raises(InputError, match="began with --start cold"):
        Decisions(Path(shutil.copy(STORED / "decisions.tsv", tmp_path)), load("ta"), "warm")


def tamil_decisions(path):
    return Decisions(path, load("ta"))


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (tamil_decisions, "# itn-jax decisions 2\n", "newer"),
        (tamil_decisions, "", "the first line"),
        (tamil_decisions, "# itn-jax decisions 1, start cold\nlak\tlak\n", "line 2: 'lak' is not a unit"),
        (read_pairs, "# itn-jax pairs 2\n", "newer"),
        (read_pairs, "# itn-jax pairs 1\nforty\n", "line 2: expected"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, read, text, message):
    (tmp_path / "file.tsv").write_text(text)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "file.tsv")
