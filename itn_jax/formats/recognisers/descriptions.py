"""Reads `recognisers.toml`, which explains each field."""

import dataclasses
import functools
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from itn_jax.formats.recognisers import paths


@dataclasses.dataclass(frozen=True)
class Description:
    name: str
    signs: Sequence[str] = ()
    words: Sequence[str] = ()
    texts: Sequence[str] = ()
    quotes: Sequence[str] = ()
    hypotheses: Sequence[str] = ()
    private: Sequence[str] = ()
    milliseconds: bool = False
    symbols: str = ""
    glued: bool = False
    one_recording: bool = False
    apart: bool = False
    sparse: bool = False
    repeats: bool = False
    turn_after: str = ""
    bare: str = ""
    mark: dict[str, Any] | None = None
    columns: Sequence[str] = ()
    speakers: Sequence[str] = ()
    id_lists: Sequence[str] = ()
    places: Sequence[str] = ()
    place_keys: Sequence[str] = ()
    lengths: Sequence[str] = ()


@functools.cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("recognisers.toml").read_text("utf-8"))


def keys(role: str) -> list[str]:
    """Returns the paths, from a record, at which its start, end, confidence, speaker or channel may be."""
    found: list[str] = _table()["keys"][role]
    return found


def hypothesis() -> Description:
    return Description(**_table()["hypothesis"])


def describe(values: list[Any]) -> Description | None:
    """Returns the description of the recogniser that wrote `values`."""
    for fields in _table()["recogniser"]:
        if any(any(paths.find(values, sign)) for sign in fields["signs"]):
            return Description(**fields)
    return None
