"""A language is a folder: the code that serves it names none."""

import ast
import pickle
import re
from pathlib import Path

import pytest

import itn_jax
from itn_jax.errors import InputError
from itn_jax.languages import language

PACKAGE = Path(__file__).parents[2] / "itn_jax"
# Tamil's own folder, and the readers of its corpora.
ABOUT_TAMIL = ("languages/ta/", "data/readings/tamil/", "data/public/")
TAMIL = re.compile(r"[\u0b80-\u0bff]|\\u0b[89a-f]|tamil(?!-month)|(?<![a-z])ta(?![a-z])", re.IGNORECASE)
SEED = 'seed = ["seed.tsv"]\n'


@pytest.fixture
def german(tmp_path):
    (folder := tmp_path / "de").mkdir()
    (folder / "language.toml").write_text(SEED + 'guest = "en"\n', "utf-8")
    (folder / "seed.tsv").write_text("zwei\t2\nfünf\t5\nzwanzig\t20\nhundert\t1C\neuro\tEUR\n", "utf-8")
    return folder


def test_a_folder_is_a_language_and_changes_no_other(german):
    normalizer = pickle.loads(pickle.dumps(itn_jax.Normalizer(german)))
    assert normalizer("zweihundert euro und fünf").written == "€200 und 5"
    assert (
        normalizer("fünf zwanzig").written == "5 20"
    )  # It has not English's pairs, though its letters are Latin.
    assert itn_jax.normalize("zwei of twenty five").written == "zwei of 25"


@pytest.mark.parametrize(
    ("description", "message"),
    [
        (None, "it has no language.toml"),
        ("", "it names no words"),
        ('seed = ["mine.tsv"]', "it names mine.tsv, which is not in the folder"),
        ('seed = "seed.tsv"', r"seed must be a list in \[brackets\]"),
        (SEED + 'skript = "kannada"', "no key 'skript'; did you mean 'script'"),
        (SEED + 'script = "latin"', "the script must be one of devanagari"),
        (SEED + 'guest = "fr"', "the guest must be one of en"),
        (SEED + "[habits]\npair = true", "did you mean 'pairs'"),
        (SEED + "version = 2", "format 2 is newer"),
        (SEED + "guest = en", "line 2"),
        (SEED + 'spelling = "os.system"', "only a shipped language has code"),
        (SEED + 'chooser = "mine"', "mine"),
    ],
)
def test_a_folder_that_lacks_something_says_what(german, description, message):
    path = german / "language.toml"
    path.unlink() if description is None else path.write_text(description, "utf-8")
    with pytest.raises(InputError, match=message):
        itn_jax.normalize("zwei", german)


def test_a_bad_sound_rule_is_named_by_its_line(german):
    (german / "language.toml").write_text(SEED + 'script = "kannada"', "utf-8")
    (german / "sounds.tsv").write_text("vowel\tಉ$\t\nvowels\tಇ$\t\n", "utf-8")
    with pytest.raises(InputError, match=r"sounds.tsv, line 2: 'vowels' is no kind of rule"):
        itn_jax.normalize("zwei", german)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("पाँच सौ rupees", "hi"),  # Five hundred.
        ("അഞ്ഞൂറ് rupees", "ml"),  # Five hundred.
        ("ஐநூறு ரூபாய் ।", "ta"),  # 500 rupees, with a danda.
        ("அவர் नमस्ते என்று சொன்னார்", "ta"),  # He said "namaste".
        ("mujhe paanch sau rupaye chahiye", "hi"),  # I need 500 rupees.
        ("enakku ainooru rooba venum", "ta"),  # The same.
        ("what do the teen bees do", "en"),  # Three of these are numerals in Hindi.
    ],
)
def test_auto_goes_by_the_script_or_by_the_words(text, code):
    assert language.detect(text).code == code


def code_of(path):
    """Returns the lines of a module, less its comments and docstrings."""
    tree = ast.parse(path.read_text("utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value = ast.Constant(None)
    return ast.unparse(tree).splitlines()


def test_only_its_own_code_names_tamil():
    """The unit "tamil-month" is in stored lexicons and models."""
    modules = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    assert any(map(TAMIL.search, code_of(modules["languages/ta/spelling.py"])))
    serving = {name: code_of(path) for name, path in modules.items() if not name.startswith(ABOUT_TAMIL)}
    assert [(name, line) for name, lines in serving.items() for line in lines if TAMIL.search(line)] == []
