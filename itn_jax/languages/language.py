"""A language, loaded from its folder. docs/architecture.md says what a folder holds."""

import functools
import importlib
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from itn_jax.errors import InputError
from itn_jax.files import Row, read_rows
from itn_jax.languages.entries import Entry, read_entries
from itn_jax.languages.romanised import Romanised
from itn_jax.languages.spelling import Spelling, Suffix, read_suffixes
from itn_jax.semiotics.habits import Conventions, Habits, Locale

_FOLDER = Path(__file__).parent
_DESCRIPTION = "language.toml"


class Language:
    def __init__(self, code: str) -> None:
        self.code, self.folder = code, _FOLDER / code
        try:
            self._keys = keys = tomllib.loads((self.folder / _DESCRIPTION).read_text("utf-8"))
            self.habits = Habits(**keys.get("habits", {}))
            self.locales = {name: Locale(**fields) for name, fields in keys.get("locales", {}).items()}
        except (tomllib.TOMLDecodeError, TypeError) as error:
            raise InputError(f"{self.folder / _DESCRIPTION}: {error}") from None
        self.letters = re.compile(keys["letters"]) if "letters" in keys else None
        self.min_number: int = keys.get("min_number", 0)
        self.tagger: str | None = keys.get("tagger")  # The shipped model that reads its misheard words.
        self.chooser: str | None = keys.get("chooser")
        self.large: str | None = keys.get("large")  # The shipped adapters that `--model large` reads it with.
        self.judge: str | None = keys.get("judge")  # The shipped model of --clean and --dictation.
        self.has_case: bool = keys.get("has_case", False)  # Whether `punctuate` gives its lines capitals.
        self.locale = next(iter(self.locales.values()), Locale())
        # With its guest first: the language whose words are mixed into it.
        self.members: tuple[Language, ...] = (load(keys["guest"]), self) if "guest" in keys else (self,)

    @functools.cached_property
    def spelling(self) -> Spelling:
        return self._spelling("spelling") or Spelling()

    @functools.cached_property
    def latin_spelling(self) -> Spelling | None:
        """How its words sound when they are written in Latin letters, if they ever are."""
        return self._spelling("latin_spelling")

    @functools.cached_property
    def romanised(self) -> Romanised | None:
        path = self.folder / "romanised.tsv"
        return Romanised(read_rows(path, 2)) if path.is_file() else None

    def _spelling(self, key: str) -> Spelling | None:
        if key not in self._keys:
            return None
        module, _, name = self._keys[key].rpartition(".")
        spelling: Spelling = getattr(importlib.import_module(f"{__package__}.{self.code}.{module}"), name)()
        return spelling

    @property
    def slots(self) -> dict[str, list[str]]:
        """The slots of suffixes that may follow a stem, a space or each slot."""
        return {
            slot: after for member in self.members for slot, after in member._keys.get("slots", {}).items()
        }

    def conventions(self, locale: Locale | None = None) -> Conventions:
        return Conventions(self.habits, self.members[0].habits, locale or self.locale)

    def seed_entries(self) -> list[Entry]:
        """Returns the cold-start seed."""
        return self._entries("seed")

    def entries(self) -> list[Entry]:
        """Returns the seed and all that is added to it. Of two entries with one spelling, the later wins."""
        return self._entries("seed") + self._entries("words")

    def suffixes(self) -> list[Suffix]:
        return [suffix for member in self.members for suffix in read_suffixes(member.folder)]

    def rows(self, name: str, columns: int) -> Iterator[Row]:
        """Yields the rows of the guest's table of that name and then of its own, where they have one."""
        paths = (member.folder / name for member in self.members)
        return (row for path in paths if path.is_file() for row in read_rows(path, columns))

    def _entries(self, key: str) -> list[Entry]:
        paths = (member.folder / name for member in self.members for name in member._keys.get(key, ()))
        return [entry for path in paths for entry in read_entries(path)]


@functools.cache
def codes() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in _FOLDER.glob(f"*/{_DESCRIPTION}")))


@functools.cache
def load(code: str) -> Language:
    if code not in codes():
        raise InputError(f"unknown language {code!r}; choose from auto, {', '.join(codes())}")
    return Language(code)


@functools.cache
def _by_script() -> list[Language]:
    return sorted(map(load, codes()), key=lambda language: language.letters is None)


def detect(text: str) -> Language:
    """Returns the language whose letters `text` has, or whose words in Latin letters, or else English."""
    *others, english = _by_script()
    for found in others:
        if found.letters and found.letters.search(text):
            return found
    return next((found for found in others if found.romanised and found.romanised.claims(text)), english)


def find_locale(name: str) -> Locale:
    known = {key: locale for code in codes() for key, locale in load(code).locales.items()}
    for key, locale in known.items():
        if key.lower() == name.lower().replace("_", "-"):
            return locale
    raise InputError(f"unknown locale {name!r}; choose from {', '.join(known)}")
