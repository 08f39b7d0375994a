import io

import pytest

from itn_jax.data.bootstrap.decisions import Decisions
from itn_jax.data.bootstrap.questions import Question
from itn_jax.data.bootstrap.terminal import review
from itn_jax.languages.entries import Entry
from itn_jax.languages.language import load

QUESTIONS = [
    Question(Entry("fourty", ("40",)), "forty", 2, ("pay fourty rupees",)),
    Question(Entry("fiften", ("50",)), "fifty", 1),
]


@pytest.mark.parametrize(
    ("typed", "finished", "decided", "accepted"),
    [
        ("y\nn\n", True, 2, {"fourty": ("40",)}),
        ("what\n\nYES\nc\nfifteen\n15\n", True, 2, {"fourty": ("40",), "fiften": ("15",)}),
        ("y\nb\nn\ns\n", True, 1, {}),
        ("c\n\ny\nq\n", False, 1, {"fourty": ("40",)}),
        ("y\nc\n", False, 1, {"fourty": ("40",)}),
    ],
)
def test_answers_reach_the_file(tmp_path, monkeypatch, capsys, typed, finished, decided, accepted):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert review(QUESTIONS, Decisions(tmp_path / "decisions.tsv", load("ta"))) == finished
    stored = Decisions(tmp_path / "decisions.tsv", load("ta"))
    assert {d.entry.spelling: d.entry.units for d in stored.accepted()} == accepted
    assert sum(question.suggestion.spelling in stored for question in QUESTIONS) == decided
    assert "pay fourty rupees" in capsys.readouterr().err
