import json

import numpy as np
import pytest

from itn_jax.errors import InputError
from itn_jax.evaluation import significance
from itn_jax.evaluation.entities import Outcome, compare, score
from itn_jax.evaluation.labelled import Label, Sentence, read_labelled
from itn_jax.evaluation.significance import paired_tests
from itn_jax.evaluation.word_errors import word_error_rates

TEXT = "pay ten dollars or two on 5 may"
MONEY, TWO = Label(4, 15, "MONEY", "10 USD"), Label(19, 22, "NUMBER", "2", optional=True)
SENTENCE = Sentence(TEXT, (MONEY, TWO))


@pytest.mark.parametrize(
    ("found", "counts"),
    [
        ([MONEY], (1, 0, 0)),
        ([MONEY._replace(start=0)], (1, 0, 0)),
        ([MONEY._replace(end=25)], (0, 0, 1)),  # Too long to be right, but it touches the optional span.
        ([MONEY._replace(value="10 INR")], (0, 1, 1)),
        ([MONEY, MONEY], (1, 1, 0)),
        ([MONEY, TWO._replace(value="3"), Label(26, 31, "DATETIME", "--05-05")], (1, 0, 0)),
        ([], (0, 0, 1)),
    ],
)
def test_right_wrong_and_missed(found, counts):
    assert score([compare(SENTENCE, found)]) == counts


def test_rates():
    total = score([Outcome([MONEY], [TWO], []), Outcome([], [], [TWO, TWO])])
    assert (total.precision, round(total.recall, 1), total.f1) == (50, 33.3, 40)


@pytest.mark.parametrize(
    ("found", "rates"),
    [
        ([MONEY], (0, 0)),
        ([MONEY._replace(value="11 USD")], (25, 0)),  # One of: ten, dollars, [10], [USD].
        ([], (100, 0)),
        ([Label(0, 3, "NUMBER", "1"), MONEY], (25, 100 / 6)),
    ],
)
def test_word_errors_inside_and_outside(found, rates):
    assert word_error_rates([SENTENCE], [found]) == pytest.approx(rates)


def test_significance_tells_a_real_difference_from_none():
    right, missed = Outcome([MONEY], [], []), Outcome([], [], [MONEY])
    assert paired_tests([right, missed] * 10, [right, missed] * 10) == (0, 1, 1)
    assert min(paired_tests([right, missed] * 10, [missed, right] * 10)[1:]) > 0.9
    better = paired_tests([right] * 40, [right, missed] * 20)
    assert better.f1_difference == pytest.approx(100 / 3) and max(better[1:]) < 0.001


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "line 1: not JSON"),
        ('{"text": "a"}', "line 1: the key 'entities' is missing"),
        (
            '{"text": "a", "entities": [{"start": 0, "end": 5, "class": "MONEY", "value": "1"}]}',
            "0:5 is not inside",
        ),
        (
            '{"text": "a", "entities": [{"start": 0, "end": 1, "class": "CASH", "value": "1"}]}',
            "'CASH' is not a class",
        ),
        ("", "no labelled sentences"),
    ],
)
def test_a_bad_labelled_file_is_named(tmp_path, line, message):
    (tmp_path / "gold.jsonl").write_text(line)
    with pytest.raises(InputError, match=message):
        read_labelled(tmp_path / "gold.jsonl")


def test_the_command_reports_as_text_json_and_a_page(cli, tmp_path):
    gold = tmp_path / "gold.jsonl"
    entities = [{"start": 0, "end": 5, "class": "NUMBER", "value": "40"}]
    gold.write_text(
        "\n".join(json.dumps({"text": text, "entities": entities}) for text in ("forty", "fifty <b>"))
    )
    report = json.loads(cli("evaluate", gold, "--against", "lexicon", "--json").stdout)
    assert report["models"][1]["all"] == {"labels": 2, "precision": 50, "recall": 50, "f1": 50}
    assert report["significance"]["permutation_p"] == 1
    assert "wrong: fifty  NUMBER 50" in cli("evaluate", gold, "--errors").stdout
    assert "fifty</span> &lt;b&gt;" in cli("evaluate", gold, "--output", "html").stdout


def test_an_exact_span_leaves_no_room_for_a_suffix_or_a_neighbour():
    sentence, found = (
        Sentence("at five pm", (Label(3, 10, "DATETIME", "5:00 pm"),)),
        Label(0, 10, "DATETIME", "5:00 pm"),
    )
    assert score([compare(sentence, [found])]) == (1, 0, 0)
    assert score([compare(sentence, [found], exact=True)]) == (0, 1, 1)


@pytest.mark.parametrize(("count", "shift"), [(2, 1), (5, 0), (30, 1), (3000, 0), (400, 3)])
def test_the_t_test_agrees_with_scipy(count, shift):
    stats, rng = pytest.importorskip("scipy.stats"), np.random.default_rng(count)
    first, second = rng.integers(9, size=count), rng.integers(9, size=count) + shift
    expected = stats.ttest_rel(first, second).pvalue
    assert significance._t_test(first, second) == pytest.approx(expected, rel=1e-4)
