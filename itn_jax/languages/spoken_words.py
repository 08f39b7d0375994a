"""The words that a verbalizer has for each unit: those of the lexicon, unless spoken.tsv lists its own."""

import collections
import functools
import string
from typing import Literal, get_args

from itn_jax.files import split_cell
from itn_jax.languages.entries import Entry
from itn_jax.languages.language import Language
from itn_jax.semiotics.compounds.measure import SYMBOLS
from itn_jax.text.units import DAYS

# "english" is English in the language's script. "mixed" changes language between the parts of a number.
Register = Literal["formal", "colloquial", "english", "latin", "mixed"]
REGISTERS: tuple[Register, ...] = get_args(Register)
Words = dict[tuple[str, str], list[str]]  # By what is meant, and the register.

# What is meant, and the units that may say it where a lexicon has no word of its own for that.
_STAND_INS = [
    ("a", "1"),
    ("minutes", "minute"),
    *((f"{period}s", period) for period in ("day", "week", "month", "year")),
    *((day.replace("-", " "), day) for day in DAYS),
    *((symbol, unit) for unit, symbol in SYMBOLS.items() if unit != "GBP"),
]
_FORMS = {"day": "@day @date", "day and month": "@day @month", "year": "@year", "edge": "@period @edge"}


@functools.cache
def spoken_words(language: Language) -> Words:
    words: Words = collections.defaultdict(list)
    for entry in language.entries():
        meant = " ".join(entry.units) + " bound" * entry.bound
        for register in _registers(entry, language):
            if register != "formal" or not words[meant, register]:  # The first that is listed.
                words[meant, register].append(entry.spelling)
    for suffix in language.suffixes():
        if suffix.unit in ("th", "+link") and not words[suffix.unit, "formal"]:
            words[suffix.unit, "formal"] = words[suffix.unit, "colloquial"] = [suffix.spelling]
    for _, (cell, role, meaning) in language.rows("terms.tsv", 3):
        for sign in meaning.split() if role in ("letter", "sign") else ():
            name = split_cell(cell)[0]
            for register in ("latin",) if name.isascii() else REGISTERS[:3]:
                words.setdefault((f"sign {sign}", register), [name])
    words |= {(f"sign {letter.upper()}", "latin"): [letter] for letter in string.ascii_lowercase}
    for register in REGISTERS:
        words |= {(f"form {name}", register): [form] for name, form in _FORMS.items()}
        for meant, unit in _STAND_INS:
            words[meant, register] = words[meant, register] or words[unit, register]
    for meant, *cells in language.table("spoken.tsv", 5):
        words |= {(meant, r): split_cell(cell) for r, cell in zip(REGISTERS, cells, strict=False) if cell}
    return {key: found for key, found in words.items() if found}


def registers_of(language: Language) -> list[Register]:
    """Returns those in which the language can count."""
    own = [register for register in REGISTERS if ("2", register) in spoken_words(language)]
    return [*own, "mixed"] if {"english", "latin"} <= set(own) else own


def _registers(entry: Entry, language: Language) -> tuple[Register, ...]:
    if entry.english:
        return ("latin",) if entry.spelling.isascii() else ("english",)
    return () if language.letters and entry.spelling.isascii() else ("formal", "colloquial")
