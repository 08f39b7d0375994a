import json

import pytest

from itn_jax.evaluation import restored
from itn_jax.evaluation.entities import compare, confusions
from itn_jax.evaluation.labelled import Label, Sentence
from itn_jax.evaluation.report import report_lines, restored_report


def test_a_danda_and_an_exclamation_mark_are_periods_wherever_the_space_is():
    gold = ["हाँ, ठीक है । चलो!"]  # Yes, all right. Let us go!
    assert restored.unmarked(gold[0]) == "हाँ ठीक है चलो"
    assert restored.MARKS.score(gold, ["हाँ ठीक है। चलो।"]) == (2, 0, 1)


def test_a_mark_inside_a_quote_counts_and_that_of_a_title_does_not():
    gold = ['Dr. Rao said "stop." Why?']
    assert restored.unmarked(gold[0]) == 'Dr. Rao said "stop Why'
    assert restored.MARKS.score(gold, ['Dr. Rao said "stop. Why?']) == (2, 0, 0)


def test_a_wrong_mark_is_shown_in_an_excerpt_of_its_line():
    gold, found = " ".join(["so"] * 70) + " why? no.", " ".join(["so"] * 70) + " why. no."
    report = restored_report(restored.MARKS, [gold], [("mine", [found])], errors=True)
    (entry,) = report["models"]
    assert (entry["all"]["f1"], entry["ends"]["f1"]) == (50, 100)
    assert entry["confusions"] == {"QUESTION": {"PERIOD": 1}}
    assert list(report_lines(report))[:3] == [
        " ".join(["so"] * 10) + " why? no.",
        "    missed: why?  QUESTION ?",
        "    wrong: why?  PERIOD .",
    ]


def test_case_is_right_only_letter_for_letter():
    gold, found = ["We use NASA's iPhone in may"], ["We use Nasa's IPhone in May"]
    (entry,) = restored_report(restored.CASE, gold, [("mine", found)], errors=False)["models"]
    assert (entry["all"]["precision"], entry["all"]["labels"], entry["first_word"]) == (25, 3, 100)
    assert entry["confusions"] == {"MIXED": {"INITIAL": 1, "MIXED": 1}, "none": {"INITIAL": 1}}


def test_entities_are_confused_with_what_overlaps_them():
    labels = Label(0, 4, "DATETIME", "5:00"), Label(5, 8, "NUMBER", "6"), Label(9, 14, "NUMBER", "7")
    found = Label(0, 4, "NUMBER", "5"), Label(5, 8, "NUMBER", "60"), Label(15, 18, "NUMBER", "1")
    counts = confusions([compare(Sentence("five six seven one", labels), found)])
    assert counts == {
        ("DATETIME", "NUMBER"): 1,
        ("NUMBER", "NUMBER"): 1,
        ("NUMBER", ""): 1,
        ("", "NUMBER"): 1,
    }


@pytest.mark.parametrize("task", ["marks", "case"])
def test_the_command_scores_plain_text(cli, tmp_path, task):
    (gold := tmp_path / "gold.txt").write_text(
        "Hello, how are you?\r\n\r\nI paid in London.\r\n", "utf-8-sig"
    )
    report = json.loads(cli("evaluate", gold, "--task", task, "--json").stdout)
    assert (report["sentences"], report["models"][0]["all"]) == (
        2,
        {"labels": 3, "precision": 100, "recall": 100, "f1": 100},
    )


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("how are you\n", ["--task", "marks"], "has no marks to score against"),
        ("", ["--task", "case"], "has no capitals to score against"),
        ('{"text": "Hi.", "entities": []}\n', ["--task", "marks"], "is JSON"),
        ("{\\rtf1\\ansi Hi, Ann.}\n", ["--task", "marks"], "it is RTF"),
        ("Hi.\n", ["--task", "marks", "--classes", "all"], "--classes is for entities"),
    ],
)
def test_the_command_refuses_what_it_cannot_score(cli, tmp_path, text, options, message):
    (gold := tmp_path / "gold.txt").write_text(text)
    done = cli("evaluate", gold, *options)
    assert done.returncode == 2 and message in done.stderr


def test_a_capital_that_is_no_letter_is_scored():
    assert restored.CASE.read("Ⅷ") == ("UPPER", "Ⅷ")
