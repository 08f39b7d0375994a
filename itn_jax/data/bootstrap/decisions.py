"""What has been decided: all the state of a run, from which every other file of its folder follows.

    # itn-jax decisions 1, start cold, language ta
    பன்னண்டு	12		பன்னிரண்டு	classifier
    இருப்பது	-		இருபது	person

The columns are a spelling, its units or - for a rejection, its marks, the known spelling of which it is a
variant, and who decided. Rows are only ever appended, and the last for a spelling holds.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from itn_jax.errors import InputError
from itn_jax.files import read_lines, write_whole
from itn_jax.languages.entries import MAX_SPELLING_LENGTH, Entry, parse_units
from itn_jax.languages.language import Language
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE
from itn_jax.text.tokeniser import clean
from itn_jax.text.units import WORDS

Start = Literal["builtin", "cold", "warm"]
VERSION = 1
REJECTED = (WORDS,)
_HEADER = re.compile(r'"?# itn-jax decisions (\d{1,9})(?:, start (\w+))?(?:, language ([^\t"]+))?')


class Decision(NamedTuple):
    entry: Entry  # Its units are REJECTED if the spelling is no entity.
    known: str  # Empty if the meaning was corrected, so that the two are no variants of one word.
    by: str


def starting_entries(language: Language, start: Start) -> list[Entry]:
    return language.entries() if start == "builtin" else language.seed_entries()


def marks_of(entry: Entry) -> str:
    return " ".join(mark for mark in ("english", "bound") if getattr(entry, mark))


def parse_entry(spelling: str, units: str, marks: str) -> Entry:
    spelling = " ".join(clean(spelling).split())
    if not 0 < len(spelling) <= MAX_SPELLING_LENGTH or re.search('^#|[,"]', spelling):
        raise InputError(
            f"{spelling!r} is not a spelling; give one word of 1 to {MAX_SPELLING_LENGTH} characters"
        )
    if unknown := set(marks.lower().split()) - {"english", "bound"}:
        raise InputError(f"{min(unknown)!r} is not a mark; the marks are english and bound")
    return Entry(spelling, parse_units(units), "english" in marks.lower(), "bound" in marks.lower())


class Decisions:
    """The file at `path`, which is created if need be. `start` may be left to the file to say."""

    def __init__(self, path: Path, language: Language, start: Start | None = None) -> None:
        self._path, self._language, self._key = path, language.name, language.spelling.key
        self._by_key: dict[str, Decision] = {}
        if not path.exists():
            with write_whole(path) as file:
                file.write(
                    f"# itn-jax decisions {VERSION}, start {start or 'builtin'}, language {language.name}\n"
                )
        self.start = self._read()
        if start not in (None, self.start):
            raise InputError(
                f"{path}: this run began with --start {self.start}; use another folder for {start}"
            )

    def __contains__(self, spelling: str) -> bool:
        return self._key(spelling) in self._by_key

    def accepted(self) -> list[Decision]:
        return [decision for decision in self._by_key.values() if decision.entry.units != REJECTED]

    def record(self, decisions: Iterable[Decision]) -> None:
        """Returns once `decisions` are on the disk. They go in one write, so a kill leaves all or none."""
        rows = ""
        for decision in decisions:
            entry = decision.entry
            units = "-" if entry.units == REJECTED else " ".join(entry.units)
            rows += "\t".join((entry.spelling, units, marks_of(entry), decision.known, decision.by)) + "\n"
            self._by_key[self._key(entry.spelling)] = decision
        with self._path.open("a+b") as file:
            file.seek(-1, os.SEEK_END)
            line_end = b"" if file.read() in b"\r\n" else b"\n"  # An editor may have dropped the last.
            file.write(line_end + rows.encode())
            file.flush()
            os.fsync(file.fileno())

    def _read(self) -> Start:
        lines = (line for line in read_lines(self._path) if line.text.strip())
        header = _HEADER.match(next((line.text for line in lines), ""))
        if header and int(header[1]) > VERSION:
            raise InputError(f"{self._path}: format {header[1]} is newer than this itn-jax reads; upgrade it")
        if not header or header[2] not in get_args(Start):
            raise InputError(
                f"{self._path}: the first line should be like `# itn-jax decisions 1, start builtin`"
            )
        if (own := (header[3] or DEFAULT_LANGUAGE).strip()) != self._language:
            raise InputError(f"{self._path}: this run is of the language {own}; name that with --lang")
        for line in lines:
            spelling, units, marks, known, by, *_ = [
                *(c.strip(' "') for c in line.text.split("\t")),
                *[""] * 4,
            ]
            try:
                if not spelling.startswith("#"):
                    self._by_key[self._key(spelling)] = Decision(
                        parse_entry(spelling, units, marks), clean(known), by
                    )
            except InputError as error:
                raise InputError(f"{self._path}, line {line.number}: {error}") from None
        return header[2]  # type: ignore[return-value]
