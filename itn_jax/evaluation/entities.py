"""Micro-averaged precision, recall and F1 of entities (Singhal et al., section 4.1).

A prediction is right when its class and value equal those of a label whose span it overlaps, reaching at
most a word beyond it, one to one. Digits that were already in the input are not scored.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from itn_jax.evaluation.labelled import Label, Sentence
from itn_jax.itn.finder import Finder
from itn_jax.text.doc import Doc
from itn_jax.text.spans import overlap


class Outcome(NamedTuple):
    """What became of one sentence's entities."""

    right: list[Label]
    wrong: list[Label]
    missed: list[Label]


class Score(NamedTuple):
    right: int
    wrong: int
    missed: int

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.right + self.wrong, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.right + self.missed, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(2 * self.right + self.wrong + self.missed, 1)


def compare(sentence: Sentence, predictions: Iterable[Label], *, exact: bool = False) -> Outcome:
    """With `exact`, a prediction must also have its label's very span, as in the paper."""
    outcome = Outcome([], [], [label for label in sentence.labels if not label.optional])
    for found in predictions:
        hits = (label for label in outcome.missed if _is_hit(sentence.text, found, label))
        if hit := next((label for label in hits if not exact or label[:2] == found[:2]), None):
            outcome.missed.remove(hit)
            outcome.right.append(found)
        elif not is_unscored(sentence, found):
            outcome.wrong.append(found)
    return outcome


def is_unscored(sentence: Sentence, found: Label) -> bool:
    is_optional = any(label.optional and overlap(found, label) for label in sentence.labels)
    return is_optional or bool(re.search(r"\d", sentence.text[found.start : found.end]))


def score(outcomes: Sequence[Outcome], kind: str | None = None) -> Score:
    """Sums `outcomes`, over all classes or over one."""
    counts = (
        sum(kind in (None, label.kind) for outcome in outcomes for label in outcome[i]) for i in range(3)
    )
    return Score(*counts)


def confusions(outcomes: Iterable[Outcome]) -> Counter[tuple[str, str]]:
    """Counts the errors by the label's class and the prediction's, with "" where one is lacking."""
    counts: Counter[tuple[str, str]] = Counter()
    for _, wrong, missed in outcomes:
        unpaired = list(wrong)
        for label in missed:
            if found := next((found for found in unpaired if overlap(found, label)), None):
                unpaired.remove(found)
            counts[label.kind, found.kind if found else ""] += 1
        counts.update(("", found.kind) for found in unpaired)
    return counts


def _is_hit(text: str, found: Label, label: Label) -> bool:
    beyond = text[found.start : label.start], text[label.end : found.end]
    is_same = (found.kind, found.value) == (label.kind, label.value)
    return is_same and overlap(found, label) > 0 and all(part.count(" ") <= 1 for part in beyond)


def found_labels(finder: Finder, sentences: Sequence[Sentence]) -> list[list[Label]]:
    found = finder.recognize([Doc(sentence.text) for sentence in sentences])
    return [list(map(Label.of, spans)) for spans in found]


def score_finder(finder: Finder, sentences: Sequence[Sentence]) -> Score:
    return score(list(map(compare, sentences, found_labels(finder, sentences))))
