"""The ITN tasks, itn.FORM.DATA, and the mixtures of Singhal et al.'s Tables 5 and 6."""

import dataclasses
import functools
import os

import seqio

from itn_jax.evaluation.labelled import read_labelled
from itn_jax.languages.language import ENGLISH, Language, codes, load
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE

from . import demo
from .itn_forms import forms
from .itn_records import of_example, of_file, of_sentence
from .pipeline import Form, add_task
from .sources import TEST, TRAIN, VALIDATION, RecordSource, Split, in_corpus

SETUPS = ("human", "cold", "warm")


def _labelled(language: Language, *names: str) -> Split:
    """Reads the first of the named files that the corpus folder has."""
    first, *others = (f"{language.name}/labelled/{name}.jsonl" for name in names)
    shards = in_corpus(first, "it holds labelled sentences, as for `itn-jax evaluate`", *others)
    return Split(shards, lambda path: (of_sentence(one, language.code) for one in read_labelled(path)))


def _corpus(language: Language, pattern: str, origin: str) -> RecordSource:
    shards = in_corpus(f"{language.name}/{pattern}", origin)
    train = Split(shards, functools.partial(of_file, language.code))
    held_out = {VALIDATION: _labelled(language, "dev", "calls_dev"), TEST: _labelled(language, "test")}
    return RecordSource({TRAIN: train, **held_out}, counted=True)


def _augmented(language: Language) -> RecordSource:
    return _corpus(language, "augmented/*.jsonl", "`itn-jax augment -o` writes such a file")


def _bootstrapped(language: Language, run: str, part: str) -> RecordSource:
    return _corpus(language, f"bootstrap/{run}/{part}.jsonl", "`itn-jax bootstrap -o` writes that folder")


def _forms(language: Language) -> dict[str, Form]:
    own = forms(language.code)
    return {name: dataclasses.replace(form, language=language.name) for name, form in own.items()}


def add_language(lang: str | os.PathLike[str]) -> None:
    """Registers itn.FORM.NAME.augmented and itn.FORM.NAME.bootstrapped, for a language's code or folder."""
    language = load(lang)
    sources = {
        "augmented": _augmented(language),
        "bootstrapped": _bootstrapped(language, "*", "bootstrapped"),
    }
    for form_name, form in _forms(language).items():
        for name, source in sources.items():
            add_task(f"itn.{form_name}.{language.name}.{name}", source, form)


def _add_default_language() -> None:
    """Its tasks have no language in their names, and include each set-up of the paper."""
    language = load(DEFAULT_LANGUAGE)
    sources = {
        f"{setup}_{part}": _bootstrapped(language, setup, part)
        for setup in SETUPS
        for part in ("exact", "bootstrapped")
    } | {
        "augmented": _augmented(language),
        "calls": RecordSource({VALIDATION: _labelled(language, "calls_dev")}),
        "demo": demo.source(lambda split: map(of_example, demo.itn_examples()[split])),
    }
    for form_name, form in _forms(language).items():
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


def register() -> None:
    _add_default_language()
    for code in codes():
        if code not in (DEFAULT_LANGUAGE, ENGLISH):
            add_language(code)
