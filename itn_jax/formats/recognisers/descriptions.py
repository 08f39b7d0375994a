"""Reads `recognisers.toml`, which explains each field."""

import dataclasses
import functools
import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from itn_jax.formats.recognisers import paths
from itn_jax.formats.recognisers.paths import Found

# The fields whose paths start at the top of a value, and so change when that is wrapped.
_FROM_TOP = (
    "signs",
    "words",
    "texts",
    "quotes",
    "letters",
    "hypotheses",
    "private",
    "kept",
    "interim",
    "speakers",
    "id_lists",
    "places",
    "lengths",
)


@dataclasses.dataclass(frozen=True)
class Description:
    name: str
    signs: Sequence[str] = ()
    words: Sequence[str] = ()
    texts: Sequence[str] = ()
    quotes: Sequence[str] = ()
    letters: Sequence[str] = ()
    hypotheses: Sequence[str] = ()
    private: Sequence[str] = ()
    kept: Sequence[str] = ()
    keys: Mapping[str, Sequence[str]] = dataclasses.field(default_factory=dict)
    keys_under: Mapping[str, Mapping[str, Sequence[str]]] = dataclasses.field(default_factory=dict)
    milliseconds: bool = False
    time_base: str = ""
    zero_omitted: bool = False
    longest_word: float = 0.0
    symbols: str = ""
    glued: bool = False
    cut_letters: bool = False
    one_recording: bool = False
    apart: bool = False
    sparse: bool = False
    repeats: bool = False
    first_leads: bool = False
    may_be_flat: bool = False
    interim: Sequence[str] = ()
    utterance: str = ""
    results: Sequence[str] = ()
    turn_after: str = ""
    bare: str = ""
    mark: dict[str, Any] | None = None
    mark_takes: Sequence[str] = ()
    mark_is_timed: bool = False
    mark_ends: str = ""
    space: dict[str, Any] | None = None
    columns: Sequence[str] = ()
    columns_under: str = ""
    speakers: Sequence[str] = ()
    id_lists: Sequence[str] = ()
    places: Sequence[str] = ()
    place_keys: Sequence[str] = ()
    lengths: Sequence[str] = ()
    extracts: str = ""
    extract_keys: Sequence[str] = ()

    def paths_of(self, role: str) -> Sequence[str]:
        """Returns the paths, from a record, at which its start, end, confidence or the like may be."""
        return self.keys.get(role, _table()["keys"][role])

    def fields(self, record: Any, role: str) -> Iterator[Found]:
        for path in self.paths_of(role):
            first = path.partition(".")[0]
            may_have = first in record if isinstance(record, dict) else first.isdecimal()
            if may_have and (found := paths.at(record, path)) and not isinstance(found.value, list):
                yield found

    def field(self, record: Any, role: str) -> Found | None:
        return next(self.fields(record, role), None)

    def of_path(self, path: str) -> "Description":
        """Returns the description of the records that `path` leads to."""
        own = [keys for step, keys in self.keys_under.items() if step in path.split(".")]
        return dataclasses.replace(self, keys={**self.keys, **own[0]}) if own else self

    def wrapped_in(self, wrapper: str) -> "Description":
        def moved(path: str) -> str:
            return " & ".join(f"{wrapper}.{part}" for part in path.split(" & "))

        changes: dict[str, Any] = {name: list(map(moved, getattr(self, name))) for name in _FROM_TOP}
        under = moved(self.columns_under) if self.columns_under else wrapper
        return dataclasses.replace(self, **changes, columns_under=under)


@functools.cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("recognisers.toml").read_text("utf-8"))


@functools.cache
def _descriptions() -> list[Description]:
    plain = [Description(**fields) for fields in _table()["recogniser"]]
    return plain + [one.wrapped_in(wrapper) for wrapper in _table()["wrappers"] for one in plain]


def seconds_per_unit(key: object) -> float:
    return _table()["units"].get(key, 1)


def hypothesis(of: Description) -> Description:
    return Description(**_table()["hypothesis"], keys=of.keys, mark=of.mark)


def has_sign(values: list[Any], signs: Sequence[str]) -> bool:
    def has(part: str) -> bool:
        path, _, wanted = part.partition("=")
        return any(not wanted or found.value == json.loads(wanted) for found in paths.find(values, path))

    return any(all(map(has, sign.split(" & "))) for sign in signs)


def describe(values: list[Any]) -> Description | None:
    """Returns the description of the recogniser that wrote `values`."""
    return next((found for found in _descriptions() if has_sign(values, found.signs)), None)


def failure(values: list[Any]) -> str | None:
    """Returns what values without speech say of their job, if that failed or has not ended."""
    table = _table()["failure"]

    def strings(role: str) -> Iterator[str]:
        found = (one.value for path in table[role] for one in paths.find(values, path))
        return (" ".join(value.split())[:200] for value in found if isinstance(value, str) and value)

    if message := next(strings("messages"), None):
        return f"its job failed: {message!r}"
    state = next((state for state in strings("states") if state.lower() not in table["good_states"]), None)
    return state and f"the state of its job is {state!r}"
