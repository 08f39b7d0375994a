"""Lexicon files: the built-in word lists, a user's additions, and what `bootstrap` writes.

A row has spellings, units and optional marks, with tabs between. A number may stand for its units:

    # itn-jax lexicon 1
    முப்பத்தஞ்சி, முப்பத்தஞ்ஜி	35
    தௌசன்டு	1K	english
"""

import difflib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from itn_jax.errors import InputError
from itn_jax.files import read_lines, split_cell, split_row, write_whole
from itn_jax.text.tokeniser import clean
from itn_jax.text.units import CATEGORIES, WORDS, Unit, number_units

VERSION = 1
MAX_SPELLING_LENGTH = 100
_HEADER = re.compile(r"# itn-jax lexicon (\d{1,9})\b")
_MARKS = ("english", "bound", "exact")
# What a file may name. A bare hundred or thousand is the scale word, which a number before it multiplies.
_NAMED: dict[str, Unit] = {unit: unit for unit, category in CATEGORIES.items() if category.name != "gap"}
_NAMED |= {"100": "1C", "1000": "1K"}
del _NAMED["written"]  # Only digits in the input have it.


class Entry(NamedTuple):
    spelling: str
    units: tuple[Unit, ...]
    english: bool = False
    bound: bool = False
    exact: bool = False  # The sound rules make no other spellings of it.


def read_entries(path: str | os.PathLike[str], *, latin_is_english: bool = True) -> Iterator[Entry]:
    """Unless `latin_is_english`, a spelling in Latin letters is English only where it is marked so."""
    for line in read_lines(path):
        try:
            yield from _parse_row(line.text, latin_is_english)
        except InputError as error:
            raise InputError(f"{path}, line {line.number}: {error}") from None


def write_entries(path: Path, entries: Iterable[Entry]) -> None:
    with write_whole(path) as file:
        file.write(f"# itn-jax lexicon {VERSION}\n")
        for entry in entries:
            marks = " ".join(mark for mark in _MARKS if getattr(entry, mark))
            units = "-" if entry.units == (WORDS,) else " ".join(entry.units)
            file.write(f"{entry.spelling}\t{units}\t{marks}".rstrip() + "\n")


def parse_units(cell: str) -> tuple[Unit, ...]:
    """Reads "30 5", "35", "2,500 INR", or "-" for a word that is no unit."""
    if cell.strip() == "-":
        return (WORDS,)
    units: list[Unit] = []
    if grouped := re.search(r"\b[1-9]\d{0,2}(\.\d{3})+\b", cell):
        raise InputError(f"the point of {grouped[0]} may mark thousands or decimals; write it without one")
    for name in re.sub(r"(?<=\d)\.0+\b", "", cell).split():  # A spreadsheet may save 35 as 35.0.
        if name in _NAMED:
            units.append(_NAMED[name])
        elif re.fullmatch(r"[1-9][0-9]{0,12}|[1-9][0-9]{0,2}(,[0-9]{2,3}){0,4},[0-9]{3}", name):
            units += number_units(int(name.replace(",", "")))
        elif known := [
            unit for unit in dict.fromkeys(_NAMED.values()) if unit.lower() == name.lower() and unit.isalnum()
        ]:
            units += known
        else:
            close = difflib.get_close_matches(name, _NAMED, n=1)
            advice = (
                f"did you mean {close[0]!r}?"
                if close
                else "give a whole number, or a unit such as lakh or INR"
            )
            raise InputError(f"{name!r} is not a unit; {advice}")
    if not units:
        raise InputError("the units are missing; give a number, a unit such as lakh, or - for none")
    return tuple(units)


def check_letters(spelling: str) -> None:
    """A spreadsheet puts a question mark for each letter that the encoding it saves in lacks."""
    if "?" in spelling or "\ufffd" in spelling:
        raise InputError(
            f"the letters of {spelling[:40]!r} were lost in saving, as most scripts are in any encoding "
            "but UTF-8; go back to the last good copy, and save that as UTF-8"
        )


def _parse_row(text: str, latin_is_english: bool) -> list[Entry]:
    cells = split_row(text)
    if (header := _HEADER.match(cells[0])) and int(header[1]) > VERSION:
        raise InputError(
            f"lexicon format {header[1]} is newer than this itn-jax reads ({VERSION}); upgrade it"
        )
    if not any(cells) or cells[0].startswith("#"):
        return []
    if len(cells) < 2:
        raise InputError("expected spellings, a tab, and their units")
    check_letters(cells[0])
    spellings = [" ".join(clean(spelling).replace("-", " ").split()) for spelling in split_cell(cells[0])]
    marks = " ".join(cells[2:]).lower().split()
    if unknown := set(marks) - set(_MARKS):
        raise InputError(f"{min(unknown)!r} is not a mark; the marks are {', '.join(_MARKS)}")
    if not spellings or not all(0 < len(spelling) <= MAX_SPELLING_LENGTH for spelling in spellings):
        raise InputError(f"a spelling must have 1 to {MAX_SPELLING_LENGTH} characters")
    units = parse_units(cells[1])
    english, bound, exact = (mark in marks for mark in _MARKS)
    return [Entry(s, units, english or (latin_is_english and s.isascii()), bound, exact) for s in spellings]
