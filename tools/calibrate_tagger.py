"""Fits the confidences of an exported tagger on labelled dev files, and stores them in its folder.

    python tools/calibrate_tagger.py MODEL dev.jsonl slipped.jsonl --examples train.jsonl --check calls.jsonl

With --examples it first stores the training text's ordinary words, which the default never rereads.
Files with spelling slips (slips.py) belong among them, since clean ones hold too few errors to learn from.
For the files after --check it prints how often entities of each confidence are right.
"""

import argparse
import collections
import dataclasses
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy import optimize, special

from itn_jax.data.examples import read_examples
from itn_jax.evaluation.entities import compare
from itn_jax.evaluation.labelled import Label, Sentence, read_labelled
from itn_jax.itn.recognizer import lexicon_recognizer
from itn_jax.itn.tagger import calibration
from itn_jax.itn.tagger.combined import ORDINARY, CombinedRecognizer
from itn_jax.itn.tagger.recognizer import TaggerRecognizer
from itn_jax.networks import model_folder
from itn_jax.semiotics.matches import Match
from itn_jax.text.tokeniser import FORM, clean
from itn_jax.text.words import Passage

_ORDINARY_FROM = 3
_BINS = (0, 0.5, 0.8, 0.9, 0.97, 1)


def judge(sentences: Sequence[Sentence], found: Sequence[Sequence[Match]]) -> Iterator[tuple[float, bool]]:
    """Yields the confidence of each entity that is scored, and whether it is right."""
    for sentence, matches in zip(sentences, found, strict=True):
        confidences = {Label.of(match): match.confidence or 0.0 for match in matches}
        outcome = compare(sentence, confidences)
        yield from ((confidences[label], label in outcome.right) for label in outcome.right + outcome.wrong)


def fit(judged: list[tuple[float, bool]]) -> calibration.Curve:
    logits = np.array([calibration.logit(confidence) for confidence, _ in judged])
    signs = np.array([1 if is_right else -1 for _, is_right in judged])

    def loss(line: np.ndarray) -> float:
        # The last term keeps the line finite where every entity is right.
        return float(-special.log_expit(signs * (line[0] * logits + line[1])).sum() + 0.05 * line @ line)

    slope, bias = optimize.minimize(loss, np.array([1.0, 0.0]), bounds=[(0.05, None), (None, None)]).x
    return calibration.Curve(round(slope, 4), round(bias, 4))


def ordinary_words(examples: Path) -> list[str]:
    """Returns the unknown words that stand outside entities too often to be spelling noise."""
    counts = collections.Counter(
        clean(word[0])
        for text, entities, _ in read_examples(examples)
        for word in FORM.finditer(text)
        if not any(entity.start < word.end() and word.start() < entity.end for entity in entities)
    )
    rules = lexicon_recognizer("ta")
    return sorted(word for word, count in counts.items() if count >= _ORDINARY_FROM and not rules.scan(word))


def calibrate(folder: Path, sentences: list[Sentence], examples: Path | None) -> None:
    stored = model_folder.load(folder)
    files = {name: data for name, data in stored.files.items() if name != calibration.FILE}
    if examples:
        files[ORDINARY] = "\n".join(ordinary_words(examples)).encode() + b"\n"
    raw, texts = dataclasses.replace(stored, files=files), [sentence.text for sentence in sentences]
    combined = CombinedRecognizer(raw, lexicon_recognizer("ta")).find(texts)
    found = {"alone": TaggerRecognizer(raw, lexicon_recognizer("ta")).recognize(list(map(Passage, texts)))}
    for name, wanted in (("known", False), ("proposed", True)):
        found[name] = [[match for match, is_proposed in line if is_proposed == wanted] for line in combined]
    curves = {name: fit(list(judge(sentences, matches))) for name, matches in found.items()}
    files[calibration.FILE] = json.dumps(curves).encode() + b"\n"
    files[model_folder.WEIGHTS] = (folder / model_folder.WEIGHTS).read_bytes()
    model_folder.describe(folder, stored.kind, stored.config, files)


def check(folder: Path, sentences: list[Sentence]) -> None:
    found = CombinedRecognizer(model_folder.load(folder), lexicon_recognizer("ta")).recognize(
        [Passage(sentence.text) for sentence in sentences]
    )
    confidences, is_right = np.array(list(judge(sentences, found))).T
    bins, gap = np.digitize(confidences, _BINS[1:-1]), 0.0
    print("| confidence | entities | mean confidence | right |\n|---|---|---|---|")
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
    parser.add_argument("--examples", type=Path)
    arguments = parser.parse_args()
    if arguments.labelled:
        calibrate(arguments.model, _read(arguments.labelled), arguments.examples)
    if arguments.check:
        check(arguments.model, _read(arguments.check))


if __name__ == "__main__":
    main()
