"""Text that a teacher has punctuated. A word has the teacher's chances of each mark, where it gave any.

    well|910300 we did it|020094

Those are percentages of a comma, a period and a question mark. The rest is the chance of no mark.
"""

import re
from collections.abc import Sequence
from typing import cast

import numpy as np

from itn_jax.punctuation import evidence, words
from itn_jax.punctuation.punctuator import MarkModel
from itn_jax.punctuation.words import Mark
from itn_jax.text.doc import Token

_TAUGHT = re.compile(r"(.+)\|(\d\d)(\d\d)(\d\d)")
_CERTAIN = np.eye(len(Mark), dtype=np.float32)


class _Taught(int):
    """The likeliest mark, which goes through the noise as any other does, and brings its chances along."""

    chances: tuple[float, ...]

    @property
    def text(self) -> str:
        return Mark(self).text


def read(text: str) -> tuple[str, Mark] | None:
    """Returns the key and the mark of a word that has chances."""
    if "|" not in text or not (found := _TAUGHT.fullmatch(text)):
        return None
    marks = [int(percent) / 100 for percent in found.groups()[1:]]
    chances = (max(1 - sum(marks), 0), *marks)
    mark = _Taught(chances.index(max(chances)))
    mark.chances = chances
    return words.read(found[1])[0], cast(Mark, mark)


def chances(marks: Sequence[Mark]) -> np.ndarray:
    """Returns [words, marks]: what a student is to give."""
    found = _CERTAIN[np.array(marks, np.int32)]
    for place, mark in enumerate(marks):
        if isinstance(mark, _Taught):
            found[place] = mark.chances
    return found


def teach(teacher: MarkModel, turns: Sequence[Sequence[str]]) -> list[str]:
    """Returns a line for each turn, which is some words without their marks."""
    read, priors = zip(
        *(evidence.read(list(map(Token, turn)), teacher.config, final=True) for turn in turns), strict=True
    )
    logits = teacher.logits(read) + np.concatenate(priors)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    percents = iter(
        np.minimum(np.rint(100 * odds / odds.sum(axis=1, keepdims=True)), 99).astype(int).tolist()
    )
    lines = []
    for turn in turns:
        lines.append(" ".join(_written(word, next(percents)) for word in turn))
        next(percents)  # The gap's.
    return lines


def _written(word: str, percents: list[int]) -> str:
    return word + "|" + "".join(f"{percent:02}" for percent in percents[1:]) if any(percents[1:]) else word
