"""Fits the confidences of an exported tagger on labelled dev files, and stores them in its folder.

    python tools/calibrate_tagger.py MODEL dev.jsonl --misspelt misspelt.jsonl --check calls.jsonl

Real sets hold too few misheard entities to learn from, so misspelt copies (misspell.py) are added.
For the files after --check it prints how often proposed words of each confidence are right.
"""

import argparse
import dataclasses
import itertools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from itn_jax.evaluation.entities import compare
from itn_jax.evaluation.labelled import Label, Sentence, read_labelled
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.models import language_of
from itn_jax.itn.tagger import calibration
from itn_jax.itn.tagger.finder import TaggerFinder
from itn_jax.itn.tagger.proposals import Proposer
from itn_jax.itn.tagger.words import group_words, overlay
from itn_jax.networks import model_folder
from itn_jax.networks.model_folder import StoredModel
from itn_jax.text.doc import Doc

_BINS = (0, 0.3, 0.5, 0.8, 0.95, 1)


class Judged(NamedTuple):
    features: Sequence[float]
    is_right: bool


class JudgedWord(NamedTuple):
    evidence: calibration.Evidence
    is_right: bool


def judge_entities(stored: StoredModel, sentences: Sequence[Sentence]) -> Iterator[Judged]:
    """Judges each entity of the tagger by itself."""
    found = TaggerFinder(stored, lexicon_finder(language_of(stored.config))).recognize(
        [Doc(s.text) for s in sentences]
    )
    for sentence, matches in zip(sentences, found, strict=True):
        logits = {Label.of(match): calibration.logit(match.confidence or 0.0) for match in matches}
        outcome = compare(sentence, logits)
        yield from (
            Judged((logits[label], 1), label in outcome.right) for label in outcome.right + outcome.wrong
        )


def judge_words(stored: StoredModel, sentences: Sequence[Sentence]) -> Iterator[JudgedWord]:
    """Judges each proposed word by the entity that it ends up in, if it does in one that is scored."""
    rules = lexicon_finder(language_of(stored.config))
    proposed = Proposer(stored, rules).proposals([Doc(sentence.text) for sentence in sentences])
    for sentence, proposals in zip(sentences, proposed, strict=True):
        words = overlay([word for word, _ in proposals], group_words(rules.scan(sentence.text)))
        matches = rules.compose(sentence.text, list(itertools.chain.from_iterable(words)))
        outcome = compare(sentence, list(map(Label.of, matches)))
        for (word, evidence), label in itertools.product(proposals, outcome.right + outcome.wrong):
            if label.start <= word[0].start < label.end:
                yield JudgedWord(evidence, label in outcome.right)


def fit(judged: list[Judged]) -> list[float]:
    """Returns the weights of a logistic regression."""
    features = np.array([item.features for item in judged], float)
    signs = np.array([1 if item.is_right else -1 for item in judged])

    def loss(weights: np.ndarray) -> float:
        # The last term keeps the weights finite where everything is right.
        return float(-special.log_expit(signs * (features @ weights)).sum() + 0.05 * weights @ weights)

    bounds = [(0.05, None)] + [(None, None)] * (features.shape[1] - 1)
    weights: list[float] = optimize.minimize(loss, np.ones(len(bounds)), bounds=bounds).x.round(4).tolist()
    return weights


def calibrate(folder: Path, sentences: list[Sentence], misspelt: list[Sentence]) -> None:
    stored = model_folder.load(folder)
    files = {name: data for name, data in stored.files.items() if name != calibration.FILE}
    raw = dataclasses.replace(stored, files=files)
    curves = {"alone": fit(list(judge_entities(raw, sentences + misspelt)))}
    files[calibration.FILE] = json.dumps(curves).encode() + b"\n"
    files[model_folder.WEIGHTS] = (folder / model_folder.WEIGHTS).read_bytes()
    model_folder.describe(folder, stored.kind, stored.config, files)


def check(folder: Path, sentences: list[Sentence]) -> None:
    stored = model_folder.load(folder)
    judged = [(evidence.chance, is_right) for evidence, is_right in judge_words(stored, sentences)]
    if not judged:
        raise SystemExit("the tagger proposes no word in these files")
    confidences, is_right = np.array(judged).T
    bins, gap = np.digitize(confidences, _BINS[1:-1]), 0.0
    print("| confidence | words | mean confidence | right |\n|---|---|---|---|")
    for index in np.unique(bins):
        said, right = confidences[bins == index], is_right[bins == index]
        print(
            f"| {_BINS[index]} to {_BINS[index + 1]} | {len(said)} | {said.mean():.3f} | {right.mean():.3f} |"
        )
        gap += abs(said.sum() - right.sum())
    print(f"\nexpected calibration error {gap / len(bins):.4f}")


def _read(paths: list[Path]) -> list[Sentence]:
    return [sentence for path in paths for sentence in read_labelled(path)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("labelled", type=Path, nargs="*")
    parser.add_argument("--check", type=Path, nargs="+", default=[])
    parser.add_argument("--misspelt", type=Path, nargs="+", default=[])
    arguments = parser.parse_args()
    if not (arguments.model / model_folder.WEIGHTS).is_file():
        parser.error(f"{arguments.model} is no exported model; run `itn-jax export` first")
    if arguments.labelled:
        calibrate(arguments.model, _read(arguments.labelled), _read(arguments.misspelt))
    if arguments.check:
        check(arguments.model, _read(arguments.check))


if __name__ == "__main__":
    main()
