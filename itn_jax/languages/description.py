"""A language's language.toml. docs/languages.md explains its keys."""

import dataclasses
import difflib
import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from itn_jax.errors import InputError
from itn_jax.files import read_lines
from itn_jax.languages.brahmic.script import SCRIPTS
from itn_jax.semiotics.habits import Habits, Locale

FILE = "language.toml"
VERSION = 1


@dataclasses.dataclass(frozen=True)
class Description:
    version: int = VERSION
    script: str = ""
    letters: str = ""
    guest: str = ""
    seed: list[str] = dataclasses.field(default_factory=list)
    words: list[str] = dataclasses.field(default_factory=list)
    spelling: str = ""
    latin_spelling: str = ""
    tagger: str = ""
    chooser: str = ""
    punctuator: str = ""
    large: str = ""
    judge: str = ""
    min_number: int = 0
    has_case: bool = False
    period: str = "."
    habits: Habits = dataclasses.field(default_factory=Habits)
    slots: dict[str, list[str]] = dataclasses.field(default_factory=dict)
    locales: dict[str, Locale] = dataclasses.field(default_factory=dict)


def read_description(folder: Path, guests: Collection[str]) -> Description:
    path = folder / FILE
    if not path.is_file():
        raise InputError(
            f'{folder}: it has no {FILE}; the least that one needs is the line seed = ["seed.tsv"]'
        )
    text = "\n".join(line.text for line in read_lines(path))
    try:
        described = _described(tomllib.loads(text))
        _check(described, folder, guests)
    except (tomllib.TOMLDecodeError, InputError, re.error) as error:
        raise InputError(f"{path}: {error}") from None
    return described


def _described(keys: dict[str, Any]) -> Description:
    if isinstance(version := keys.get("version"), int) and version > VERSION:
        raise InputError(f"format {version} is newer than this itn-jax reads ({VERSION}); upgrade it")
    _like(vars(Description()) | {"habits": {}}, keys, "the file")
    habits = _like(vars(Habits()), keys.get("habits", {}), "[habits]")
    locales = {
        name: Locale(**_like(Locale()._asdict(), fields, f"the locale {name}"))
        for name, fields in keys.get("locales", {}).items()
    }
    keys = keys | {"habits": Habits(**habits), "locales": locales, "script": keys.get("script", "").lower()}
    return Description(**keys)


def _like(defaults: Mapping[str, Any], given: Any, where: str) -> dict[str, Any]:
    """Returns `given`, if each of its keys has a default of the same type."""
    if not isinstance(given, dict):
        raise InputError(f"{where} must be a table of keys")
    for key, value in given.items():
        if key not in defaults:
            close = difflib.get_close_matches(key, defaults, n=1)
            advice = f"did you mean {close[0]!r}?" if close else f"its keys are {', '.join(defaults)}"
            raise InputError(f"{where} has no key {key!r}; {advice}")
        kind = list if isinstance(defaults[key], tuple) else type(defaults[key])
        if type(value) is not kind:
            raise InputError(f"{key} must be {_KINDS[kind]}, not {value!r}")
    return given


_KINDS: dict[type, str] = {
    str: "a text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [brackets]",
    dict: "a table of keys",
}


def _check(described: Description, folder: Path, guests: Collection[str]) -> None:
    if described.script not in ("", *SCRIPTS):
        raise InputError(
            f"the script must be one of {', '.join(SCRIPTS)}; for another, such as Latin, leave it out"
        )
    re.compile(described.letters)
    if described.guest not in ("", *guests):
        raise InputError(f"the guest must be one of {', '.join(guests)}, not {described.guest!r}")
    if not described.seed + described.words:
        raise InputError('it names no words; add the line seed = ["seed.tsv"]')
    for name in described.seed + described.words:
        if not (folder / str(name)).is_file():
            raise InputError(f"it names {name}, which is not in the folder")
