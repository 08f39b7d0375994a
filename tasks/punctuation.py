"""The punctuation tasks: from a line without marks (`inputs`) to the line as written (`targets`)."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import seqio
import tensorflow as tf

from itn_jax.evaluation.restored import SIGNS
from itn_jax.files import read_text
from itn_jax.punctuation.words import Mark
from itn_jax.training.punctuation import scoring

from . import demo
from .pipeline import BYTES, Features, Form, Record, add_task, as_bytes
from .sources import TEST, TRAIN, VALIDATION, RecordSource, Split, held_out_lines, in_corpus, trained_lines

_PUNCTUATED = "it holds punctuated text, with a turn or a paragraph on each line"


def _convert(line: tf.Tensor) -> Features:
    unmarked = tf.strings.regex_replace(line, rf"([^\s{SIGNS}])[{SIGNS}]+(\s|$)", r"\1\2")
    return as_bytes("inputs", unmarked) | as_bytes("targets", line)


def _postprocess(output: str, example: Mapping[str, Any], is_target: bool = False) -> Record:
    """A prediction is a digit for each word: the number of its mark."""
    text = example["inputs_pretokenized"].decode()
    if not is_target:
        pairs = zip(text.split(), output, strict=True)
        output = " ".join(word + Mark(int(digit)).text for word, digit in pairs)
    return {"text": text, "written": output}


def mark_metrics(targets: Sequence[Record], predictions: Sequence[Record]) -> dict[str, float]:
    """F1 over all marks, of each, and of sentence ends."""
    gold, predicted = ([record["written"] for record in records] for records in (targets, predictions))
    return scoring.score(gold, predicted)


def _labelled(lang: str, name: str) -> Split:
    return Split(in_corpus(f"{lang}/marks/{name}.txt", _PUNCTUATED), lambda path: read_text(Path(path)))


def register() -> None:
    features = {"inputs": seqio.Feature(BYTES), "targets": seqio.Feature(BYTES)}
    form = Form(features, _convert, _postprocess, mark_metrics, str, trained_lines)
    for lang, held_out in ("en", "ted"), ("ta", "books"):
        splits = {
            TRAIN: Split(in_corpus(f"{lang}/running/*.txt", _PUNCTUATED), trained_lines),
            VALIDATION: _labelled(lang, f"{held_out}_dev"),
            TEST: _labelled(lang, f"{held_out}_test"),
        }
        add_task(f"punctuate.{lang}", RecordSource(splits), form)
    for lang in "hi", "ml":
        running = in_corpus(f"{lang}/running/*.txt", _PUNCTUATED)
        splits = {TRAIN: Split(running, trained_lines), VALIDATION: Split(running, held_out_lines)}
        add_task(f"punctuate.{lang}", RecordSource(splits), form)
    add_task("punctuate.demo", demo.source(lambda split: demo.cased_lines()[split]), form)
