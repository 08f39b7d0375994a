"""The truecasing tasks: from a line in lower case (`inputs`) to the same line cased (`targets`), as bytes.

Text is *positional* if its sentences start with capitals, as a teacher learns it. Distilled text is not.
"""

import functools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import seqio
import tensorflow as tf
import tensorflow_text

from itn_jax.casing import pieces
from itn_jax.casing.restore import capitalise_sentences
from itn_jax.files import read_text
from itn_jax.training.casing import scoring, shards

from . import demo
from .pipeline import BYTES, Features, Form, Record, add_task, as_bytes
from .sources import TEST, TRAIN, VALIDATION, RecordSource, Split, held_out_lines, in_corpus, trained_lines

_CASED = "it holds cased text, with a sentence or a paragraph on each line"


def fold_case(text: tf.Tensor) -> tf.Tensor:
    """Lowers Latin capitals one for one. Folding the whole line would also turn ß into ss, and ½ into 1⁄2."""
    is_ascii = tf.strings.length(text) == tf.strings.length(text, unit="UTF8_CHAR")
    return tf.cond(is_ascii, lambda: tf.strings.lower(text), lambda: _fold_each(text))


def _fold_each(text: tf.Tensor) -> tf.Tensor:
    characters = tf.strings.unicode_split(text, "UTF-8")
    folded = tensorflow_text.case_fold_utf8(characters)
    is_capital = tf.strings.regex_full_match(characters, r"[^\P{Lu}\P{Latin}]")
    is_plain = characters == tensorflow_text.normalize_utf8(characters, "NFKC")
    one_for_one = tf.strings.length(folded, unit="UTF8_CHAR") == 1
    return tf.strings.reduce_join(tf.where(is_capital & is_plain & one_for_one, folded, characters))


def _convert(line: tf.Tensor) -> Features:
    return as_bytes("inputs", fold_case(line)) | as_bytes("targets", line)


def _postprocess(
    output: str, example: Mapping[str, Any], is_target: bool = False, *, positional: bool
) -> Record:
    """A prediction that changed more than case counts as having restored nothing."""
    text = example["inputs_pretokenized"].decode()
    if not is_target:
        output = output if pieces.lower(output) == pieces.lower(text) else text
        output = capitalise_sentences(output) if positional else output
    return {"text": text, "written": output}


def case_metrics(targets: Sequence[Record], predictions: Sequence[Record]) -> dict[str, float]:
    """Precision, recall and F1 of words that are not in lower case, and the accuracy of first words."""
    gold, predicted = ([record["written"] for record in records] for records in (targets, predictions))
    return scoring.score(gold, predicted)._asdict()


def _form(*, positional: bool) -> Form:
    features = {"inputs": seqio.Feature(BYTES), "targets": seqio.Feature(BYTES)}
    return Form(
        features,
        _convert,
        functools.partial(_postprocess, positional=positional),
        case_metrics,
        str,
        trained_lines,
    )


def _labelled(name: str) -> Split:
    return Split(in_corpus(f"en/case/{name}.txt", _CASED), lambda path: read_text(Path(path)))


def _distilled_shards() -> list[str]:
    (manifest,) = in_corpus(f"en/distilled/{shards.MANIFEST}", "`itn-jax distill -o` writes that folder")()
    return list(map(str, shards.finished(Path(manifest).parent)))


def register() -> None:
    wiki, speech = (in_corpus(f"en/{name}/*.txt", _CASED) for name in ("wiki", "speech"))
    for name, found, validation, test in [
        ("wiki", wiki, Split(wiki, held_out_lines), "simplification_test"),
        ("speech", speech, _labelled("earnings_dev"), "earnings_test"),
        ("distilled", _distilled_shards, Split(_distilled_shards, held_out_lines), "intrinsic_test"),
    ]:
        source = RecordSource(
            {TRAIN: Split(found, trained_lines), VALIDATION: validation, TEST: _labelled(test)}
        )
        add_task(f"truecase.{name}", source, _form(positional=name != "distilled"))
    add_task("truecase.demo", demo.source(lambda split: demo.cased_lines()[split]), _form(positional=True))
    seqio.MixtureRegistry.add("truecase.positional", [("truecase.wiki", 9), ("truecase.speech", 1)])
