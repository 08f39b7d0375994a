"""Templates: model-written sentences with choices in them, so that one line stands for many.

    @vehicle = train / bus / ferry
    the @vehicle (leaves/gets in) (soon/)

`(a/b)` is a choice, and `@name` any item of a list, which may be a template too. `@{name}` is the same
before a letter or a digit. A name that is given again gains items. Lines that start with "# " are comments.
"""

import random
import re
from collections.abc import Iterable
from pathlib import Path

from itn_jax.files import read_lines

_CHOICE = re.compile(r"\(([^()]*)\)")
_NAME = re.compile(r"@(?:([a-z0-9_]+)|\{([a-z0-9_]+)\})")
_LIST = re.compile(r"@([a-z0-9_]+) =(?: |$)(.*)")


class Templates:
    """The lists of some files, and their other lines, each after its place."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.lists: dict[str, list[str]] = {}
        self.lines: list[tuple[str, str]] = []
        for path in paths:
            for line in read_lines(path):
                if named := _LIST.fullmatch(line.text):
                    self.lists.setdefault(named[1], []).extend(named[2].split(" / "))
                elif line.text.strip() and not f"{line.text} ".startswith("# "):
                    self.lines.append((f"{path}, line {line.number}", line.text))

    def choose(self, template: str, rng: random.Random) -> str:
        """Makes every choice of a template.

        Raises:
          KeyError: if it names no list.
        """
        while True:
            chosen = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("/")), template)
            chosen = _NAME.sub(lambda name: rng.choice(self.lists[name[1] or name[2]]), chosen)
            if chosen == template:
                return chosen
            template = chosen
