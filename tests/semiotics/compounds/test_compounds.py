import ast
import datetime as dt
import functools
import random
from decimal import Decimal
from pathlib import Path

import pytest
from dateutil.relativedelta import relativedelta

import itn_jax
from itn_jax.files import read_rows
from itn_jax.languages.en import verbalizer as english
from itn_jax.languages.language import load
from itn_jax.languages.spoken_words import REGISTERS
from itn_jax.languages.verbalizer import Verbalizer
from itn_jax.semiotics import compounds
from itn_jax.semiotics.compounds import Address, Code, Duration, MeasureValue, Phone, choice, parse_compound
from itn_jax.text.entities import KINDS
from tests.semiotics.tables import normalizer

FOLDER = Path(__file__).parent
EXAMPLES = [row.cells for row in read_rows(FOLDER / "examples.tsv", 4)]
RESOLVED = [row.cells for row in read_rows(FOLDER / "resolved.tsv", 4)]


def run(spoken):
    return normalizer("classes=all")(spoken)


def outcome(spoken):
    result = run(spoken)
    named = (f"{e.kind} {e.value}" + f" ({e.subtype})" * bool(e.subtype) for e in result.entities)
    return result.written, "; ".join(named)


@pytest.mark.parametrize(("spoken", "written", "entities", "meaning"), EXAMPLES)
def test_example(spoken, written, entities, meaning):
    assert outcome(spoken) == (spoken if written == "=" else written, entities)
    assert meaning or spoken.isascii()


@pytest.mark.parametrize(("spoken", "expected", "meaning", "options"), RESOLVED)
def test_offsets_and_preferences_are_resolved(spoken, expected, meaning, options):
    entities = normalizer(options)(spoken, now="2026-03-04T10:00").entities
    groups = {entity.group: entity.resolved for entity in entities if entity.group is not None}
    assert " ".join(resolved or "-" for resolved in groups.values()) == expected
    assert list(groups) == list(range(len(groups)))


@functools.cache
def outcomes():
    return [outcome(row[0]) for row in EXAMPLES]


@pytest.mark.parametrize("feature", choice.weights())
def test_each_weight_decides_an_example(feature, monkeypatch):
    before = outcomes()
    monkeypatch.setitem(choice.weights(), feature, -choice.weights()[feature])
    assert any(outcome(row[0]) != old for row, old in zip(EXAMPLES, before, strict=True))


def test_each_feature_of_the_rules_has_a_weight():
    trees = (ast.parse(path.read_text("utf-8")) for path in Path(compounds.__file__).parent.glob("*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    named = {word.arg for call in calls if ast.unparse(call.func) == "features" for word in call.keywords}
    assert named <= set(choice.weights())


def test_without_the_option_a_program_sees_only_the_first_four_classes():
    results = normalizer("").batch((row[0] for row in EXAMPLES), now="2026-03-04")
    assert {entity.kind for result in results for entity in result.entities} == set(KINDS)


def test_a_class_that_is_not_wanted_gives_way_to_its_numbers():
    line = "send five hundred grams to gate b twelve for ten dollars"
    assert normalizer("classes=number,code")(line).written == "send 500 grams to gate B12 for ten dollars"
    assert normalizer("classes=MEASURE")(line).written == "send 500 g to gate b twelve for ten dollars"


def test_each_value_reads_back_as_itself():
    for entity in (e for row in EXAMPLES for e in run(row[0]).entities if e.kind not in KINDS):
        assert str(parse_compound(entity.kind, entity.value)) == entity.value


@pytest.mark.parametrize(
    ("kind", "lead"),
    [
        (MeasureValue, "it is"),
        (Duration, "it took"),
        (Phone, "my mobile is"),
        (Code, "the code is"),
        (Address, "it is"),
    ],
)
def test_what_the_verbalizers_say_is_recognized(kind, lead):
    rng = random.Random(0)
    for _ in range(40):
        value = kind.sample(rng)
        in_english = english.Verbalizer(rng.choice(english.ACCENTS), rng).compound(value)
        assert [e.value for e in run(f"{lead} {in_english}").entities] == [str(value)], in_english
        in_tamil = Verbalizer(load("ta"), rng.choice(REGISTERS), rng).say(value.kind, str(value))
        found = normalizer("classes=all lang=ta")(f"{lead} {in_tamil}").entities
        alike = str.maketrans("PD", "BT")  # Tamil script does not tell these apart.
        assert [e.value.translate(alike) for e in found] == [str(value).translate(alike)], in_tamil


@pytest.mark.parametrize(
    ("spoken", "parsed"),
    [
        ("two point five", Decimal("2.5")),
        ("room zero four two", "042"),
        ("ten dollars and ten cents", (Decimal("10.1"), "USD")),
        ("five kilos", (Decimal(5), "kg")),
        ("may thirtieth twenty twenty four", dt.date(2024, 5, 30)),
        ("may thirtieth", (None, 5, 30)),
        ("by the tenth", (None, None, 10)),
        ("may twenty twenty", (2020, 5, None)),
        ("in nineteen ninety", (1990, None, None)),
        ("five thirty p m", dt.time(17, 30)),
        ("twelve a m", dt.time(0, 0)),
        ("an hour and ten minutes", dt.timedelta(minutes=70)),
        ("eighteen months", relativedelta(months=18)),
        ("tomorrow", "tomorrow"),
        ("gate b twelve", "B12"),
    ],
)
def test_values_are_python_objects(spoken, parsed):
    (entity,) = run(spoken).entities
    assert entity.parsed == parsed


@pytest.mark.parametrize(
    "words", ["b ", "dot ", "seven ", "a dot com ", "b seven ", "x at ", "two days ", "b and "]
)
def test_the_work_on_a_long_run_is_linear(words, monkeypatch):
    offered, offers = [], choice.offers
    monkeypatch.setattr(choice, "offers", lambda *line: (offered.append(r) or r for r in offers(*line)))
    run(words * 2000)
    assert sum(parse.stop - parse.start for parse in offered) <= 100 * 2000 * len(words.split())


def test_the_default_model_cuts_no_phone_number_out_of_a_card():
    card = "fifty four twelve seventy five thirty ninety eight sixteen twenty two oh four"
    result = itn_jax.normalize(f"{card} expiring oh nine twenty eight", classes="all")
    assert result.written == "5412 7530 9816 2204 expiring 09/28"
