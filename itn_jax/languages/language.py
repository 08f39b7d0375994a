"""A language, loaded from its folder. docs/languages.md says what a folder holds."""

import functools
import importlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from itn_jax.errors import InputError
from itn_jax.files import Row, read_rows
from itn_jax.languages.brahmic.script import letters_of
from itn_jax.languages.description import FILE, read_description
from itn_jax.languages.entries import Entry, read_entries
from itn_jax.languages.romanised import Romanised
from itn_jax.languages.spelling import Spelling, Suffix, read_suffixes
from itn_jax.semiotics.habits import Conventions, Locale

ENGLISH = "en"  # The language of a line that no other claims.
_INDIAN_LETTER = re.compile("[\u0900-\u0963\u0966-\u0dff]")
_FOLDER = Path(__file__).parent


class Language:
    """`code` is that of a shipped language, or the absolute path of a user's folder."""

    def __init__(self, code: str) -> None:
        self.code, self.folder = code, _FOLDER / code
        self.name, self._is_shipped = self.folder.name, code in codes()
        self._keys = keys = read_description(self.folder, codes())
        self.habits, self.locales = keys.habits, keys.locales
        self.min_number, self.has_case, self.period = keys.min_number, keys.has_case, keys.period
        letters = letters_of(keys.script) if keys.script else keys.letters
        self.letters = re.compile(letters) if letters else None
        self.locale = next(iter(self.locales.values()), Locale())
        self.tagger, self.chooser, self.punctuator, self.large, self.judge = map(
            self._model, (keys.tagger, keys.chooser, keys.punctuator, keys.large, keys.judge)
        )
        # With its guest first: the language whose words are mixed into it.
        self.members: tuple[Language, ...] = (load(keys.guest), self) if keys.guest else (self,)
        self._listed: dict[tuple[str, str], re.Pattern[str]] = {}

    @functools.cached_property
    def spelling(self) -> Spelling:
        if self._keys.script and not self._keys.spelling:
            from itn_jax.languages.brahmic.spelling import BrahmicSpelling  # It imports the lexicon.

            return BrahmicSpelling(self.folder, self._keys.script)
        return self._own_spelling(self._keys.spelling) or Spelling()

    @functools.cached_property
    def latin_spelling(self) -> Spelling | None:
        """How its words sound when they are written in Latin letters, if rules say that."""
        return self._own_spelling(self._keys.latin_spelling)

    @property
    def slots(self) -> dict[str, list[str]]:
        """The slots of suffixes that may follow a stem, a space or each slot."""
        return {slot: after for member in self.members for slot, after in member._keys.slots.items()}

    def conventions(self, locale: Locale | None = None) -> Conventions:
        return Conventions(self.habits, self.members[0].habits, locale or self.locale)

    def seed_entries(self) -> list[Entry]:
        """Returns the cold-start seed."""
        return [entry for member in self.members for entry in member._read(member._keys.seed)]

    def entries(self) -> list[Entry]:
        """Returns the seed and all that is added to it. Of two entries with one spelling, the later wins."""
        return self.seed_entries() + [e for member in self.members for e in member._read(member._keys.words)]

    def suffixes(self) -> list[Suffix]:
        return [suffix for member in self.members for suffix in read_suffixes(member.folder)]

    def rows(self, name: str, columns: int) -> Iterator[Row]:
        """Yields the rows of the guest's table of that name and then of its own, where they have one."""
        paths = (member.folder / name for member in self.members)
        return (row for path in paths if path.is_file() for row in read_rows(path, columns))

    def table(self, name: str, columns: int) -> list[list[str]]:
        """Returns the first `columns` cells of each row of a table of its own, if it has that table."""
        path = self.folder / name
        return [row.cells[:columns] for row in read_rows(path, columns)] if path.is_file() else []

    def listed(self, name: str, role: str) -> re.Pattern[str]:
        """Returns a pattern for all that a table of roles and patterns, such as fillers.tsv, gives a role."""
        if (name, role) not in self._listed:
            patterns = (cells[1] for _, cells in self.rows(name, 2) if cells[0] == role)
            self._listed[name, role] = re.compile("|".join(patterns) or "(?!)")
        return self._listed[name, role]

    def _read(self, names: list[str]) -> Iterator[Entry]:
        for name in names:
            yield from read_entries(self.folder / name, latin_is_english=self.code == ENGLISH)

    def _model(self, name: str) -> str:
        """A user's language keeps its models in its folder. It may also name a shipped one."""
        return str(self.folder / name) if name and (self.folder / name).is_dir() else name

    def _own_spelling(self, name: str) -> Spelling | None:
        if not name:
            return None
        if not self._is_shipped:
            raise InputError(f"{self.folder / FILE}: only a shipped language has code; leave out {name!r}")
        module, _, name = name.rpartition(".")
        spelling: Spelling = getattr(importlib.import_module(f"{__package__}.{self.code}.{module}"), name)(
            self.folder, self._keys.script
        )
        return spelling


@functools.cache
def codes() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in _FOLDER.glob(f"*/{FILE}")))


def load(name: str | os.PathLike[str]) -> Language:
    """Returns a shipped language by its code, or a user's by its folder."""
    if name in _loaded:
        return _loaded[name]
    if name not in codes() and not (name and Path(name).is_dir()):
        choices = ", ".join(codes())
        raise InputError(
            f"unknown language {os.fspath(name)!r}; choose from auto, {choices}, or name a folder"
        )
    code = str(name if name in codes() else Path(name).resolve())
    return _loaded.get(code) or _loaded.setdefault(code, Language(code))


_loaded: dict[str | os.PathLike[str], Language] = {}


@functools.cache
def _shipped() -> list[Language]:
    return list(map(load, codes()))


@functools.cache
def _any_script() -> re.Pattern[str]:
    return re.compile("|".join(found.letters.pattern for found in _shipped() if found.letters))


@functools.cache
def _romanised() -> Romanised:
    return Romanised({found.code: found.table("romanised.tsv", 2) for found in _shipped()})


def detect(text: str) -> Language:
    """Returns the language that has most of the Indian letters of `text`, or claims its Latin words."""
    if text.isascii() or not _any_script().search(text):
        return load(_romanised().claimant(text) or ENGLISH)
    present = [(found, found.letters) for found in _shipped() if found.letters and found.letters.search(text)]
    return max(present, key=lambda one: len(one[1].findall(text)))[0] if present[1:] else present[0][0]


def check_script(language: Language, texts: Sequence[str], source: str) -> None:
    """Refuses text to learn from that is mostly in another script than the language's."""
    if language.letters:
        foreign = [
            text for text in texts if _INDIAN_LETTER.search(text) and not language.letters.search(text)
        ]
        if len(foreign) > len(texts) / 2:
            raise InputError(
                f"{source}: its text is not in the script of {language.name}; name its own with --lang"
            )


def find_locale(name: str, lang: str = "") -> Locale:
    """Looks among the locales of the shipped languages, and of `lang`."""
    known = {
        key: locale for code in (*codes(), lang or ENGLISH) for key, locale in load(code).locales.items()
    }
    for key, locale in known.items():
        if key.lower() == name.lower().replace("_", "-"):
            return locale
    raise InputError(f"unknown locale {name!r}; choose from {', '.join(known)}")
