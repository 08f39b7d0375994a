"""The examples of the manual give what they show."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PIPE = re.compile(r'^ *\$ echo "(.*)" \| (?:\S*/)?itn-jax (.*)\n *(.*)$', re.M)
PIPES = [found for page in PAGES for found in PIPE.findall(page.read_text("utf-8"))]
PIPES = [found for found in PIPES if "--lang kn" not in found[1]]  # test_adding_a_language.py makes that one.


def test_the_readme_has_examples():
    assert len(PIPES) >= 3


@pytest.mark.parametrize(("spoken", "arguments", "shown"), PIPES, ids=range(len(PIPES)))
def test_commands(cli, spoken, arguments, shown):
    assert cli(*shlex.split(arguments, comments=True), stdin=spoken).stdout == shown


@pytest.mark.parametrize(
    "page", ["README.md", "docs/usage.md", "docs/live.md", "docs/slots.md", "docs/redaction.md"]
)
def test_python(page):
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert attempted and not failed
