"""The target forms of the ITN models, their postprocessors, and the paper's metrics.

Every form's `inputs` are bytes. The tagger's and the editor's tags have one item for each letter.
"""

import functools
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import seqio
import tensorflow as tf
import tensorflow_text

from itn_jax.data.examples import Example, to_json
from itn_jax.evaluation.labelled import Label, Sentence
from itn_jax.evaluation.report import build_report
from itn_jax.itn.blocks.annotation import Block
from itn_jax.itn.blocks.finder import read_blocks
from itn_jax.itn.editor.edits import COLUMNS, MOST_MASKS, edit_targets, mask_symbols, read_edits
from itn_jax.itn.editor.unit_edits import UNIT_SYMBOLS, read_unit_edits
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.seq2seq.markup import aligned_blocks, annotate
from itn_jax.itn.spans.finder import Output, read_output
from itn_jax.itn.spans.morphs import MARKS
from itn_jax.itn.tagger.finder import read_scores
from itn_jax.itn.tagger.labels import TAGS, letter_targets, unit_labels
from itn_jax.itn.tagger.scoring import LetterScores
from itn_jax.itn.transducer.actions import SYMBOLS, read_actions
from itn_jax.networks.vocabularies import ADDED, FIRST
from itn_jax.stages.figures import result_of
from itn_jax.text.spans import Span
from itn_jax.text.tokeniser import split_letters

from . import itn_records
from .pipeline import BYTES, Features, Form, Record, as_bytes

# A tagger predicts these columns for each letter, row after row: the fields of `LetterScores`.
SCORE_COLUMNS = (len(TAGS), 1, 1, len(MARKS))
_EDITOR_IDS = "values", "written"
_labels, _symbols = functools.cache(unit_labels), functools.cache(mask_symbols)


def _converter(
    make: Callable[[Example], Mapping[str, Any]], ids: Sequence[str] = ()
) -> Callable[[tf.Tensor], Features]:
    """Runs `make` inside tf.data. It gives the arrays in `ids`, or else `inputs` and `targets` as text."""
    names = ["text", "labels", *(ids or ("inputs", "targets"))]

    def run(record: bytes) -> list[Any]:
        example, labels = itn_records.split(record.decode())
        made = {"text": example.text, "labels": labels, **make(example)}
        return [np.asarray(made[name], np.int32) if name in ids else made[name].encode() for name in names]

    def convert(record: tf.Tensor) -> Features:
        values = tf.numpy_function(run, [record], [tf.int32 if name in ids else tf.string for name in names])
        made = {
            name: tf.ensure_shape(value, [None] if name in ids else [])
            for name, value in zip(names, values, strict=True)
        }
        if ids:
            return made | as_bytes("inputs", made["text"])
        # A byte model would take the two spellings of ொ, as one sign or as two, for different words.
        for name in "inputs", "targets":
            made |= as_bytes(name, tensorflow_text.normalize_utf8(made[name], "NFC"))
        return made

    return convert


def _tagger(lang: str, example: Example) -> dict[str, np.ndarray]:
    ends = [entity.end for entity in example.entities]
    letters = letter_targets(example.text, example.morphs, ends, _labels(lang), lang)
    return letters | {"targets": letters["units"]}


def _editor(lang: str, example: Example) -> dict[str, np.ndarray]:
    edits = edit_targets(example.text, example.entities, _symbols(lang))
    return edits | {"targets": edits["tags"]}


def _whole(example: Example) -> dict[str, np.ndarray]:
    """The sentence as a file of examples has it. It holds no ids, so a cache of it never goes stale."""
    return {"targets": np.array(BYTES.encode(to_json(example)))}


def _seq2seq(example: Example) -> dict[str, str]:
    return {"inputs": example.text, "targets": annotate(example.text, example.entities)}


def _record(text: str, labels: Iterable[Label]) -> Record:
    fields = "start", "end", "class", "value", "optional"
    return {"text": text, "entities": [dict(zip(fields, label, strict=True)) for label in labels]}


def _gold(example: Mapping[str, Any]) -> tuple[str, list[Label]]:
    return example["text"].decode(), itn_records.read_labels(example["labels"])


def _read_tagger(
    lang: str, output: Sequence[float], example: Mapping[str, Any], is_target: bool = False
) -> Record:
    text, labels = _gold(example)
    if is_target:
        return _record(text, labels)
    letters = split_letters(text)
    rows = np.reshape(output, (-1, sum(SCORE_COLUMNS)))[: len(letters)].astype(np.float32)
    tags, units, probabilities, marks = np.split(rows, np.cumsum(SCORE_COLUMNS)[:-1], axis=1)
    scores = LetterScores(tags, units[:, 0].astype(int), probabilities[:, 0], marks)
    return _rendered(lang, text, read_scores(text, letters, scores, _labels(lang), lexicon_finder(lang)))


def _read_editor(
    lang: str, output: Sequence[float], example: Mapping[str, Any], is_target: bool = False
) -> Record:
    text, labels = _gold(example)
    if is_target:
        return _record(text, labels)
    return _read_blocks(lang, text, list(read_edits(text, np.reshape(output, (-1, COLUMNS)), _symbols(lang))))


def _read_unit_editor(
    lang: str, output: Sequence[float], example: Mapping[str, Any], is_target: bool = False
) -> Record:
    text, labels = _gold(example)
    if is_target:
        return _record(text, labels)
    return _read_spans(lang, text, read_unit_edits(np.reshape(output, (-1, COLUMNS)), UNIT_SYMBOLS))


def _read_actions(
    lang: str, output: Sequence[float], example: Mapping[str, Any], is_target: bool = False
) -> Record:
    text, labels = _gold(example)
    if is_target:
        return _record(text, labels)
    written, has_values = np.reshape(output[1:], (-1, 2)), bool(output[0])
    return _read_spans(lang, text, read_actions(split_letters(text), written, SYMBOLS, has_values=has_values))


def _read_spans(lang: str, text: str, output: Output) -> Record:
    return _rendered(lang, text, read_output(text, output, lexicon_finder(lang)))


def _read_blocks(lang: str, text: str, blocks: Sequence[Block]) -> Record:
    return _rendered(lang, text, read_blocks(text, blocks, lexicon_finder(lang)))


def _rendered(lang: str, text: str, spans: Sequence[Span]) -> Record:
    return result_of(text, spans, lang).to_dict()


def _read_markup(lang: str, output: str, example: Mapping[str, Any], is_target: bool = False) -> Record:
    """Offsets are into the composed text, which is what the model read."""
    text, labels = _gold(example)

    def composed(end: int) -> str:
        return unicodedata.normalize("NFC", text[:end])

    whole = composed(len(text))
    if is_target:
        moved = (it._replace(start=len(composed(it.start)), end=len(composed(it.end))) for it in labels)
        return _record(whole, moved)
    return _read_blocks(lang, whole, aligned_blocks(whole, output))


def entity_metrics(targets: Sequence[Record], predictions: Sequence[Record]) -> dict[str, float]:
    """Precision, recall, F1 (also by class), I-WER and N-WER, as `itn-jax evaluate` gives them."""

    def labels(record: Record) -> tuple[Label, ...]:
        return tuple(
            Label(e["start"], e["end"], e["class"], e["value"], e.get("optional", False))
            for e in record["entities"]
        )

    sentences = [Sentence(record["text"], labels(record)) for record in targets]
    (report,) = build_report(sentences, [("", list(map(labels, predictions)))], errors=False)["models"]
    return (
        {name: report["all"][name] for name in ("precision", "recall", "f1")}
        | {name: report[name] for name in ("i_wer", "n_wer")}
        | {"f1_exact_spans": report["exact_spans"]["f1"]}
        | {f"f1/{kind}": figures["f1"] for kind, figures in report["classes"].items()}
    )


def _ids(size: int) -> seqio.Feature:
    return seqio.Feature(seqio.PassThroughVocabulary(size), add_eos=False)


_TEXT = seqio.Feature(BYTES)


def _earlier(vocabulary: str, lang: str) -> list[Sequence[str]]:
    return [FIRST[vocabulary], FIRST[vocabulary] + ADDED[vocabulary]] if lang == FIRST["language"] else []


def forms(lang: str) -> dict[str, Form]:
    labels, symbols = _labels(lang), _symbols(lang)

    def own(function: Callable[..., Any]) -> Callable[..., Any]:
        return functools.partial(function, lang)

    return {
        "tagger": Form(
            {
                "inputs": _TEXT,
                "targets": _ids(len(labels)),
                "tags": _ids(len(TAGS)),
                "marks": _ids(2 ** len(MARKS)),
            },
            _converter(own(_tagger), ids=("targets", "tags", "marks")),
            own(_read_tagger),
            entity_metrics,
            itn_records.of_text,
            own(itn_records.of_file),
            numbering=(*labels, *TAGS, *MARKS),
            earlier_numberings=[(*earlier, *TAGS, *MARKS) for earlier in _earlier("labels", lang)],
        ),
        "editor": Form(
            {
                "inputs": _TEXT,
                "targets": _ids(2 * MOST_MASKS + 2),
                **dict.fromkeys(_EDITOR_IDS, _ids(len(symbols))),
            },
            _converter(own(_editor), ids=("targets", *_EDITOR_IDS)),
            own(_read_editor),
            entity_metrics,
            itn_records.of_text,
            own(itn_records.of_file),
            numbering=symbols,
            earlier_numberings=_earlier("symbols", lang),
        ),
        **{
            name: Form(
                {"inputs": _TEXT, "targets": _ids(BYTES.vocab_size)},
                _converter(_whole, ids=("targets",)),
                own(postprocess),
                entity_metrics,
                itn_records.of_text,
                own(itn_records.of_file),
            )
            for name, postprocess in (("unit_editor", _read_unit_editor), ("transducer", _read_actions))
        },
        "seq2seq": Form(
            {"inputs": _TEXT, "targets": _TEXT},
            _converter(_seq2seq),
            own(_read_markup),
            entity_metrics,
            itn_records.of_text,
            own(itn_records.of_file),
        ),
    }
