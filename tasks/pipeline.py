"""The steps that all tasks share: source, target form, cache, and a check of lengths."""

import dataclasses
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import seqio
import tensorflow as tf

from itn_jax.errors import InputError
from itn_jax.files import read_lines

from .sources import TEST, RecordSource, Split

FORMAT = 1  # Of cached examples. Raise it whenever a form's features change.
BYTES = seqio.ByteVocabulary()  # byT5's.
Features = dict[str, tf.Tensor]
Record = dict[str, Any]  # A line's result, as `--output jsonl` writes it.


@dataclasses.dataclass(frozen=True)
class Form:
    """What one kind of model learns from a record, and how its predictions are scored."""

    features: Mapping[str, seqio.Feature]
    convert: Callable[[tf.Tensor], Features]
    postprocess: Callable[..., Record]
    metric: Callable[[Sequence[Record], Sequence[Record]], Mapping[str, float]]
    record_of_text: Callable[[str], str]  # For a line without labels.
    records_of_file: Callable[[str], Iterable[str]]  # For a user's training data.
    numbering: Sequence[str] = ()  # What the targets' ids stand for.
    # Those that `numbering` has only added to. A cache that was made with one is still right.
    earlier_numberings: Sequence[Sequence[str]] = ()
    language: str = ""  # The name of the only one that its models may read.


_ADDED: dict[str, tuple[RecordSource, Form]] = {}


def add_task(name: str, source: RecordSource, form: Form) -> None:
    stamp = _stamp(form.numbering)
    readable = [stamp, *map(_stamp, form.earlier_numberings)]

    @seqio.map_over_dataset
    def convert(example: Features) -> Features:
        marks = {"held_out": tf.cast(example["held_out"], tf.int32), "stamp": tf.constant(stamp, tf.int64)}
        return form.convert(example["record"]) | marks

    @seqio.map_over_dataset
    def check_stamp(example: Features) -> Features:
        message = (
            f"the cache of {name} was made by another version of itn-jax; cache it again, with --overwrite"
        )
        tf.debugging.Assert(tf.reduce_any(example["stamp"] == tf.constant(readable, tf.int64)), [message])
        return {key: value for key, value in example.items() if key != "stamp"}

    _ADDED[name] = source, form
    seqio.TaskRegistry.add(
        name,
        source=source,
        output_features=form.features,
        preprocessors=[convert, seqio.CacheDatasetPlaceholder(), check_stamp, _never_cut],
        postprocess_fn=form.postprocess,
        metric_fns=[form.metric],
    )


def _stamp(numbering: Sequence[str]) -> int:
    return zlib.crc32("\n".join([str(FORMAT), *numbering]).encode())


def for_files(like: str, files: Sequence[str]) -> str:
    """Registers a task like the one named, whose test split is each line of `files`, and returns its name."""
    _, form = _added(like, files)
    split = Split(lambda: files, lambda path: (form.record_of_text(line.text) for line in read_lines(path)))
    return _replace(f"{like}.files", RecordSource({TEST: split}), form)


def trained_on(like: str, files: Sequence[str]) -> str:
    """Registers a task like the one named that trains on `files`, and returns its name."""
    source, form = _added(like, files)
    return _replace(f"{like}.own", source.with_training(Split(lambda: files, form.records_of_file)), form)


def language_of_task(name: str) -> str:
    """Returns the language that a model must read to run on a task, or "" if any may."""
    return _ADDED[first][1].language if (first := _first_task(name)) in _ADDED else ""


def _first_task(name: str) -> str:
    """A mixture is like the first of its tasks."""
    return seqio.MixtureRegistry.get(name).tasks[0].name if name in seqio.MixtureRegistry.names() else name


def _added(like: str, files: Sequence[str]) -> tuple[RecordSource, Form]:
    name = _first_task(like)
    if name not in _ADDED:
        raise InputError(f"{like}: not a task of itn-jax, such as itn.tagger.demo or truecase.demo")
    for path in files:
        if not Path(path).is_file():
            raise InputError(f"{path}: no such file")
    return _ADDED[name]


def _replace(name: str, source: RecordSource, form: Form) -> str:
    seqio.TaskRegistry.remove(name)
    add_task(name, source, form)
    return name


def as_bytes(name: str, text: tf.Tensor) -> Features:
    """Returns a feature of `BYTES`, with its end token."""
    return {name: tf.concat([BYTES.encode_tf(text), [BYTES.eos_id]], axis=0), f"{name}_pretokenized": text}


def _never_cut(dataset: tf.data.Dataset, sequence_length: Mapping[str, int] | None = None) -> tf.data.Dataset:
    """Leaves out the training examples that SeqIO would trim, and refuses such held-out ones."""
    limits = {name: limit for name, limit in (sequence_length or {}).items() if limit is not None}

    def fits(example: Features) -> tf.Tensor:
        whole = tf.reduce_all([tf.shape(example[name])[0] <= limit for name, limit in limits.items()])
        message = f"a held-out line does not fit the lengths {limits}; raise them, or give none"
        tf.debugging.Assert(whole | (example["held_out"] == 0), [message, example["inputs_pretokenized"]])
        return whole

    return dataset.filter(fits) if limits else dataset
