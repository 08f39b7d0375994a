"""Contrasts: sentences written so that the same numerals are read differently in different contexts.

They are kept in `languages/LANG/contrasts/KIND.txt`, one a line, with every entity marked:

    take {one|N 1} {twenty|N 20} milligram tablet {nightly|?}
    it was {nineteen ninety|D 1990;N 1990} or {twelve fifty rupees|M 1250 INR} {last month|T last month}

N, M, D and T are the classes, each followed by its value. `;` parts parses that are equally right,
and `?` marks a span that the loss ignores. `N 1?` may as well be missed, but is of no other class: "the one
in the middle" has no time. Lines that start with `#` are comments.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from itn_jax.errors import InputError
from itn_jax.evaluation.labelled import Label, Sentence
from itn_jax.files import read_lines
from itn_jax.languages.language import load
from itn_jax.semiotics.classes import parse_value

_KINDS = {"N": "NUMBER", "M": "MONEY", "D": "DATETIME", "T": "TEMPORAL"}
_MARK = re.compile(r"\{([^{}|\s](?:[^{}|]*[^{}|\s])?)\|([^{}|]+)\}")


def contrast_files(language: str) -> list[Path]:
    """Returns the files of contrasts that come with a language, such as "en", in order."""
    return sorted((load(language).folder / "contrasts").glob("*.txt"))


def read_contrasts(path: str | os.PathLike[str]) -> Iterator[Sentence]:
    """Yields the sentences of a file of contrasts."""
    for line in read_lines(path):
        if line.text.strip() and not line.text.startswith("#"):
            try:
                yield parse_marked(line.text.strip())
            except InputError as error:
                raise InputError(f"{path}, line {line.number}: {error}") from None


def parse_marked(line: str) -> Sentence:
    """Returns the sentence that a marked line, such as "at {five|D 5:00}", stands for."""
    text, *rest = _MARK.split(line)
    labels: list[Label] = []
    for words, parses, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        labels += (_label(len(text), len(text) + len(words), parse) for parse in parses.split(";"))
        text += words + after
    if stray := re.search("[{}|]", text):
        raise InputError(f"a stray {stray[0]}; mark an entity as {{five|N 5}}")
    return Sentence(text, tuple(labels))


def _label(start: int, end: int, parse: str) -> Label:
    if parse == "?":
        return Label(start, end, "NUMBER", "", optional=True)
    letter, _, value = parse.removesuffix("?").partition(" ")
    if letter not in _KINDS:
        raise InputError(f"{letter!r} is not a class; choose from {', '.join(_KINDS)} and ?")
    if parse_value(_KINDS[letter], value) is None:
        raise InputError(f"{value!r} is not a value of {_KINDS[letter]}")
    return Label(start, end, _KINDS[letter], value, optional=parse.endswith("?"))
