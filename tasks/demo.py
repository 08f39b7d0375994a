"""Generated data, with which the demo tasks work without a corpus. It shows that training runs, no more."""

import functools
import itertools
import random
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from itn_jax.data.augment.recipe import augment
from itn_jax.data.examples import Example
from itn_jax.languages.language import load
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE

from .sources import TEST, TRAIN, VALIDATION, RecordSource, Split

_SENTENCES = 2200
_HELD_OUT = 100  # In each of two splits.
T = TypeVar("T")


def source(read: Callable[[str], Iterable[str]]) -> RecordSource:
    """Returns a source whose splits are each one shard, which `read` gets by the split's name."""
    return RecordSource(
        {name: Split(functools.partial(list, [name]), read) for name in (TRAIN, VALIDATION, TEST)}
    )


@functools.cache
def itn_examples() -> dict[str, Sequence[Example]]:
    made = augment([], None, language=load(DEFAULT_LANGUAGE), count=_SENTENCES)
    return _splits({example.text: example for example in made}.values())


@functools.cache
def cased_lines() -> dict[str, Sequence[str]]:
    lines = Path(__file__).with_name("demo.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    choices = {slot: words for slot, *words in rows}
    rng = random.Random(0)

    def fill(slot: str) -> str:
        return re.sub(r"<(\w+)>", lambda inner: fill(inner[1]), rng.choice(choices[slot]))

    return _splits(dict.fromkeys(map(fill, itertools.repeat("line", _SENTENCES))))


def _splits(distinct: Iterable[T]) -> dict[str, Sequence[T]]:
    items = list(distinct)
    random.Random(0).shuffle(items)
    return {
        VALIDATION: items[:_HELD_OUT],
        TEST: items[_HELD_OUT : 2 * _HELD_OUT],
        TRAIN: items[2 * _HELD_OUT :],
    }
