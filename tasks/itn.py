"""The ITN tasks, itn.FORM.DATA, and the mixtures of Singhal et al.'s Tables 5 and 6."""

from collections.abc import Iterator

import seqio

from itn_jax.data.examples import read_examples
from itn_jax.evaluation.labelled import read_labelled

from . import demo
from .itn_forms import FORMS
from .itn_records import of_example, of_sentence
from .pipeline import add_task
from .sources import TEST, TRAIN, VALIDATION, RecordSource, Split, in_corpus

SETUPS = ("human", "cold", "warm")


def _read_examples(path: str) -> Iterator[str]:
    return map(of_example, read_examples(path))


def _labelled(name: str) -> Split:
    shards = in_corpus(f"ta/labelled/{name}.jsonl", "it holds labelled sentences, as for `itn-jax evaluate`")
    return Split(shards, lambda path: map(of_sentence, read_labelled(path)))


def _corpus(pattern: str, origin: str) -> RecordSource:
    train = Split(in_corpus(pattern, origin), _read_examples)
    return RecordSource({TRAIN: train, VALIDATION: _labelled("dev"), TEST: _labelled("test")}, counted=True)


def _sources() -> dict[str, RecordSource]:
    sources = {
        f"{setup}_{part}": _corpus(
            f"ta/bootstrap/{setup}/{part}.jsonl", "`itn-jax bootstrap -o` writes that folder"
        )
        for setup in SETUPS
        for part in ("exact", "bootstrapped")
    }
    return sources | {
        "augmented": _corpus("ta/augmented/*.jsonl", "`itn-jax augment -o` writes such a file"),
        "calls": RecordSource({VALIDATION: _labelled("calls_dev")}),
        "demo": demo.source(lambda split: map(of_example, demo.itn_examples()[split])),
    }


def register() -> None:
    sources = _sources()
    for form_name, form in FORMS.items():
        prefix = f"itn.{form_name}."
        for name, source in sources.items():
            add_task(prefix + name, source, form)
        for setup in SETUPS:
            # Each sentence is as likely as any other, as if the files were joined.
            seqio.MixtureRegistry.add(
                f"{prefix}{setup}_augmented",
                [f"{prefix}{setup}_bootstrapped", f"{prefix}augmented"],
                default_rate=seqio.mixing_rate_num_examples,
            )
