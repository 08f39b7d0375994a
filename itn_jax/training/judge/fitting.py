"""Gathers the judge's questions from the corpus, and fits its weights."""

import collections
import itertools
import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from itn_jax.data.corpora import corpus_files, read_sentences
from itn_jax.data.templates import Templates
from itn_jax.editing import judge, keys, repairs
from itn_jax.editing.commands import commands
from itn_jax.editing.judge import Question
from itn_jax.itn.chooser import network
from itn_jax.itn.chooser.features import Classes, read_classes
from itn_jax.languages.tables import FOLDER
from itn_jax.networks import model_folder, weights
from itn_jax.training.judge import dictated, repaired

_STYLES = {
    "dashes": ("supreme_court", "whitehouse_briefings", "uk_covid_inquiry"),
    "bare": ("meetings_ami_icsi",),
    "edited": ("changelog_general", "changelog_tech", "whitehouse_speeches", "mts_dialog"),
}
_WORDS_PER_FILE = 1_200_000  # That are read for repairs.
_MOST = {"restart": 110_000, "repeat": 30_000, "aside": 15_000, "fragment": 20_000}  # Of each answer.
_MOST_OF_A_COMMAND = 7000
_LITERAL_SHARE = 0.3  # Of the weight of each command's questions.
_WRITTEN_WEIGHT = 6  # Of a draw from literal.txt, against a sentence of the corpus.
_DRAWS, _TEMPLATE_DRAWS = 5, 120
_MOST_RAISED = 25  # How many times a rare answer's weight may be raised.
_FEWEST, _PENALTY = 3, 2.0
_MOST_WEIGHTS = 30_000  # Of each of the two fits.


class Example(NamedTuple):
    question: Question
    answer: bool
    weight: float = 1.0


def train(data_dir: Path, folder: Path, report: Callable[[str], None] = lambda message: None) -> None:
    rng, classes = random.Random(0), model_folder.load("chooser_en").file(network.CLASSES)
    found: dict[str, float] = {}
    for name, gather in ("repairs", _repairs), ("commands", _commands):
        examples = gather(data_dir, rng)
        report(f"{name}: {len(examples):,} questions")
        found |= fit(examples, read_classes(classes))
    files = {
        judge.FEATURES: "\n".join(found).encode(),
        judge.CLASSES: classes,
        model_folder.WEIGHTS: weights.to_bytes(
            {"weights": np.array(list(found.values()), np.float32)}, int8=False
        ),
    }
    model_folder.describe(folder, judge.KIND, {"version": 1, "language": "en"}, files)


def fit(examples: Sequence[Example], classes: Classes) -> dict[str, float]:
    """Returns the weights of a logistic regression, which is fitted again on the features that weigh most."""
    numbers: dict[str, int] = collections.defaultdict(itertools.count().__next__)
    rows = [np.fromiter(map(numbers.__getitem__, it.question.features(classes)), np.int32) for it in examples]
    columns, starts = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    x = sparse.csr_array((np.ones(len(columns), np.float32), columns, starts))
    signs, shares = np.array([(2 * it.answer - 1, it.weight) for it in examples]).T
    (kept,) = np.nonzero(x.T @ np.maximum(shares, 1) >= _FEWEST)
    fitted = _minimised(x[:, kept], signs, shares, np.zeros(len(kept)))
    largest = np.sort(np.argsort(-np.abs(fitted))[:_MOST_WEIGHTS])
    kept, names = kept[largest], list(numbers)
    fitted = _minimised(x[:, kept], signs, shares, fitted[largest])
    return {names[column]: weight for column, weight in zip(kept, fitted, strict=True)}


def _minimised(x: sparse.csr_array, signs: np.ndarray, shares: np.ndarray, start: np.ndarray) -> np.ndarray:
    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signs * (x @ w.astype(np.float32))
        gradient = x.T @ (-shares * signs * special.expit(-margins)).astype(np.float32) + _PENALTY * w
        return -shares @ special.log_expit(margins) + _PENALTY / 2 * w @ w, gradient

    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 100}).x


def _written(rng: random.Random) -> Iterator[str]:
    templates = Templates([FOLDER / "en/literal.txt"])
    for _, line in templates.lines:
        draws = _TEMPLATE_DRAWS if re.search("[(@]", line) else _DRAWS
        yield from (templates.choose(line, rng) for _ in range(draws))


def _lines(data_dir: Path, folder: str, names: Sequence[str] = ()) -> Iterator[Iterator[str]]:
    paths = corpus_files(data_dir, folder)
    return (read_sentences(path) for path in paths if not names or path.name.partition(".")[0] in names)


def _sample(
    found: Iterable[tuple[str, Question, bool]], most: Callable[[str], int], rng: random.Random
) -> list[Example]:
    """Keeps up to `most` of each kind and answer. Their weights keep the share of each answer as it was."""
    kept: dict[tuple[str, bool], list[Question]] = collections.defaultdict(list)
    seen: collections.Counter[tuple[str, bool]] = collections.Counter()
    for kind, question, answer in found:
        own = kept[kind, answer]
        seen[kind, answer] += 1
        if len(own) < most(kind):
            own.append(question)
        elif (place := rng.randrange(seen[kind, answer])) < len(own):
            own[place] = question
    return [Example(it, key[1], seen[key] / len(own)) for key, own in kept.items() for it in own]


def _repairs(data_dir: Path, rng: random.Random) -> list[Example]:
    def found() -> Iterator[tuple[str, Question, bool]]:
        for style, names in _STYLES.items():
            for lines in _lines(data_dir, "en/running", names):
                words = 0
                for line in lines:
                    yield from repaired.questions(line, style)
                    yield from _cut_short(line, rng)
                    if (words := words + line.count(" ")) > _WORDS_PER_FILE:
                        break
        doubled = re.compile(r"\b(\w+)[,.]? \1\b", re.IGNORECASE)
        for line in filter(doubled.search, next(_lines(data_dir, "en/wiki"))):
            yield from (it for it in repaired.questions(line, "edited") if it[0] == "repeat")

    written = (
        Example(question, False, _WRITTEN_WEIGHT)
        for line in _written(rng)
        for _, question, _ in repaired.questions(line, "edited")
    )
    return [*_sample(found(), _MOST.__getitem__, rng), *written]


def _cut_short(line: str, rng: random.Random) -> Iterator[tuple[str, Question, bool]]:
    """Now and then breaks a word off, as few transcripts keep fragments."""
    words = line.lower().split()
    at = rng.randrange(len(words))
    if rng.random() < len(words) / 400 and words[at].isalpha() and len(words[at]) > 2:
        said = [
            *map(keys.key, words[max(at - 1, 0) : at]),
            words[at][: rng.randint(1, min(len(words[at]) - 1, 5))],
            words[at],
        ]
        yield from (
            (it.kind, it.question, True)
            for it in repairs.begun_again(said)
            if it.kind == "fragment" and it.stop == len(said) - 1
        )


def _commands(data_dir: Path, rng: random.Random) -> list[Example]:
    phrases = re.compile(rf"\b(?:{'|'.join(' '.join(phrase) for phrase in commands('en'))})\b")
    rare = re.compile(r'[;:!(\["/&]')

    def found() -> Iterator[tuple[str, Question, bool]]:
        for lines in itertools.chain(
            _lines(data_dir, "en/running"), itertools.islice(_lines(data_dir, "en/wiki"), 2)
        ):
            for line in lines:
                draw = rng.random()
                if phrases.search(line):
                    yield from (it for it in dictated.questions(line, rng) if not it[2] or draw < 0.1)
                elif draw < 0.006 or (draw < 0.05 and rare.search(line)):
                    yield from dictated.questions(line, rng)
                elif draw > 0.85 and dictated.NOUN.search(line):
                    yield from dictated.questions(line, rng, renames=True)

    names = {f"mark {' '.join(phrase)}": command.name for phrase, command in commands("en").items()}
    examples = [it._replace(weight=1.0) for it in _sample(found(), lambda _: _MOST_OF_A_COMMAND, rng)]
    for line in _written(rng):
        examples += (Example(it, answer, _WRITTEN_WEIGHT) for _, it, answer in dictated.questions(line, rng))
    totals: dict[tuple[str, bool], float] = collections.defaultdict(float)
    for it in examples:
        totals[names[it.question.groups[-1]], it.answer] += it.weight

    def balanced(it: Example) -> Example:
        name = names[it.question.groups[-1]]
        share = 1 - _LITERAL_SHARE if it.answer else _LITERAL_SHARE
        whole = totals[name, True] + totals[name, False]
        return it._replace(weight=it.weight * min(share * whole / totals[name, it.answer], _MOST_RAISED))

    return list(map(balanced, examples))
