"""Scoring restored marks and case, word by word. Each mark, and each word with a capital, is a label."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from itn_jax.evaluation.entities import Outcome, Score, score
from itn_jax.evaluation.labelled import Label
from itn_jax.punctuation.words import CLOSERS, WRITTEN, Mark, mark_of

SIGNS = "".join(WRITTEN.values())
_SHOWN = 30  # Words. A longer line is compared in excerpts, so that an error can be shown in its place.


class Excerpt(NamedTuple):
    text: str
    outcome: Outcome


def words_of(line: str) -> list[str]:
    """A mark that stands alone belongs to the word before it."""
    words: list[str] = []
    for word in line.split():
        if words and not word.strip(SIGNS):
            words[-1] += word
        else:
            words.append(word)
    return words


def unmarked(line: str) -> str:
    """A closing quote goes with its mark. The period of "Dr." is no mark, and stays."""
    return " ".join((mark_of(word) and word.rstrip(CLOSERS)) or word for word in words_of(line))


def _mark(word: str) -> tuple[str, str] | None:
    return (mark.name, mark.text) if (mark := mark_of(word)) else None


def _end(word: str) -> tuple[str, str] | None:
    return ("END", "") if mark_of(word) >= Mark.PERIOD else None


def _case(word: str) -> tuple[str, str] | None:
    if word == word.lower():
        return None
    is_initial = sum(map(str.isupper, word)) == 1 and next(filter(str.isalpha, word), "").isupper()
    return "INITIAL" if is_initial else "UPPER" if word.isupper() else "MIXED", word


class Aspect(NamedTuple):
    """What is scored of a word: `read` gives its class and value, if it has any."""

    classes: tuple[str, ...]
    split: Callable[[str], list[str]]
    read: Callable[[str], tuple[str, str] | None]

    def compare(self, gold: Iterable[str], predicted: Iterable[str]) -> Iterator[Excerpt]:
        for truth, guess in zip(gold, predicted, strict=True):
            pairs = list(zip(self.split(truth), self.split(guess), strict=True))
            yield from (self._excerpt(pairs[i : i + _SHOWN]) for i in range(0, len(pairs), _SHOWN))

    def score(self, gold: Iterable[str], predicted: Iterable[str]) -> Score:
        return score([excerpt.outcome for excerpt in self.compare(gold, predicted)])

    def _excerpt(self, pairs: Sequence[tuple[str, str]]) -> Excerpt:
        outcome = Outcome([], [], [])
        starts = itertools.accumulate((len(word) + 1 for word, _ in pairs), initial=0)
        for (word, guess), start in zip(pairs, starts, strict=False):
            wanted, found, end = self.read(word), self.read(guess), start + len(word)
            if wanted:
                (outcome.right if found == wanted else outcome.missed).append(Label(start, end, *wanted))
            if found and found != wanted:
                outcome.wrong.append(Label(start, end, *found))
        return Excerpt(" ".join(word for word, _ in pairs), outcome)


MARKS = Aspect(tuple(mark.name for mark in Mark if mark), words_of, _mark)
ENDS = Aspect(("END",), words_of, _end)  # A period and a question mark count alike.
CASE = Aspect(("INITIAL", "UPPER", "MIXED"), str.split, _case)  # As in Zhang et al., section 5.


def first_word_accuracy(gold: Iterable[str], predicted: Iterable[str]) -> float:
    pairs = [(truth.split()[:1], guess.split()[:1]) for truth, guess in zip(gold, predicted, strict=True)]
    judged = [truth == guess for truth, guess in pairs if truth]
    return 100 * sum(judged) / max(len(judged), 1)
