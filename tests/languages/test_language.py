"""A language is a folder: the code that serves it names none."""

import ast
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "itn_jax"
HINDI = {
    "पाँच": "5",  # Five.
    "तीन": "3",  # Three.
    "पच्चीस": "25",  # Twenty-five.
    "सौ": "1C",  # Hundred.
    "हज़ार": "1K",  # Thousand.
    "लाख": "lakh",
    "रुपये": "INR",  # Rupees.
}
HINDI_LINES = {
    "मुझे पाँच सौ रुपये दो": "मुझे ₹500 दो",  # Give me 500 rupees.
    "तीन लाख पच्चीस हज़ार लोग आए": "3,25,000 लोग आए",  # 325,000 people came.
    "EMI पाँच हज़ार five hundred rupees है": "EMI ₹5,500 है",  # The instalment is ₹5,500.
    "सौदा पाँचाल में हुआ": "सौदा पाँचाल में हुआ",  # The deal was made in Panchal: two words start like numerals.
    "ஐநூறு ரூபாய்": "₹500",  # Tamil, 500 rupees.
    "twenty dollars": "$20",
}
NOT_SERVING = ("languages/ta/", "data/", "training/", "cli/bootstrap.py", "cli/augment.py", "cli/corpus.py")
TAMIL = re.compile(r"[\u0b80-\u0bff]|\\u0b[89a-f]|tamil(?!-month)|(?<![a-z])ta(?![a-z])", re.IGNORECASE)


@pytest.mark.parametrize("model", ["lexicon", "default"])
def test_the_recipe_for_a_language_needs_no_code(cli, tmp_path, model):
    copy = shutil.copytree(PACKAGE, tmp_path / "itn_jax", ignore=shutil.ignore_patterns("pretrained"))
    (copy / "pretrained").symlink_to(PACKAGE / "pretrained")
    recipe = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Adding a language")[2]
    (folder := copy / "languages/hi").mkdir()
    (folder / "language.toml").write_text(re.search("```toml\n(.*?)```", recipe, re.DOTALL)[1], "utf-8")
    (folder / "words.tsv").write_text("".join(f"{word}\t{unit}\n" for word, unit in HINDI.items()), "utf-8")
    done = cli("normalize", "--model", model, stdin="\n".join(HINDI_LINES), cwd=tmp_path)
    assert (done.stdout.splitlines(), done.stderr) == (list(HINDI_LINES.values()), "")


def code_of(path):
    """Returns the lines of a module, less its comments and docstrings."""
    tree = ast.parse(path.read_text("utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value = ast.Constant(None)
    return ast.unparse(tree).splitlines()


def test_serving_names_tamil_only_in_its_folder():
    """The unit "tamil-month" is in stored lexicons and models."""
    modules = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    assert any(map(TAMIL.search, code_of(modules["languages/ta/spelling.py"])))
    serving = {name: code_of(path) for name, path in modules.items() if not name.startswith(NOT_SERVING)}
    assert [(name, line) for name, lines in serving.items() for line in lines if TAMIL.search(line)] == []
