"""How a language spells its words: the questions that the lexicon's search asks, with their plain answers.

The search works on *sounds*. In a language whose words keep their listed spellings those are just the letters
in lower case, and `Spelling` serves as it is. `brahmic/` has one for words that change as they join.
"""

import functools
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from itn_jax.files import read_rows, split_cell
from itn_jax.languages.entries import Entry, parse_units
from itn_jax.text.tokeniser import clean, split_letters
from itn_jax.text.units import CategoryName, Unit

STEM = "stem"


class Suffix(NamedTuple):
    spelling: str
    unit: Unit
    slot: str
    written: str  # After digits, where that differs.


class Shape(NamedTuple):
    """One of the ways in which a stem or a suffix sounds."""

    sounds: str
    bound: bool = False
    before_vowel: bool = False


class Affix(NamedTuple):
    """A stem or a suffix, in one of its shapes."""

    units: tuple[Unit, ...]
    category: CategoryName
    slot: str = STEM
    english: bool = False
    bound: bool = False
    before_vowel: bool = False
    phrase: bool = False
    alone: bool = False  # It is a whole word, or nothing.
    written: str = ""


class Repair(NamedTuple):
    """Puts `text` in the place of `word[start:end]`."""

    start: int
    end: int
    text: str


class Step(NamedTuple):
    """An affix, and the sounds of a word that it accounts for."""

    affix: Affix
    start: int
    end: int


def read_suffixes(folder: Path) -> list[Suffix]:
    path = folder / "suffixes.tsv"
    return [
        Suffix(spelling, parse_units(unit)[0], slot, written)
        for _, (spellings, unit, slot, written) in (read_rows(path, 4) if path.is_file() else ())
        for spelling in split_cell(spellings)
    ]


class Spelling:
    """A `key` is the sounds of a word, folded. `steps` is the split of its start that is being tried."""

    vowels = consonants = nukta = ""
    doubling = ""  # The consonants that double where two words meet.
    link_vowel = ""  # The suffix that joins a number to its fraction, where that is one vowel.
    slack_vowel = ""  # A suffix that may instead be a numeral's own last vowel, said slackly.

    def __init__(self) -> None:
        self.letter_sounds = functools.lru_cache(maxsize=4096)(self.to_sounds)

    def to_sounds(self, text: str) -> str:
        return clean(text)

    def to_letters(self, sounds: str) -> str:
        return sounds

    def spell_out(self, word: str) -> Iterable[tuple[str, str]]:
        """Cuts a word into the pieces that no morph may split, each with its sounds."""
        return ((letter, self.letter_sounds(letter)) for letter in split_letters(word))

    def has_misspelling(self, word: str, before: int) -> bool:
        """Whether one of the word's `repairs` starts before that character."""
        return False

    def repairs(self, word: str) -> Iterable[Repair]:
        """Returns the changes that would each undo an ASR error, if an unknown word has one."""
        return ()

    def has_entry(self, entry: Entry) -> bool:
        """Whether this spelling is used for an entry."""
        return True

    def fold(self, sounds: str) -> str:
        """Merges the sounds that nobody keeps apart."""
        return sounds

    def respelled(self, sounds: str, entry: Entry) -> list[str]:
        """Returns an entry's sounds, and every other way in which the same word is said or spelled."""
        return [sounds]

    def shapes(self, sounds: str, entry: Entry) -> Iterable[Shape]:
        """Returns the shapes that one of those ways takes, alone and before its neighbours."""
        return (Shape(sounds, entry.bound),)

    def suffix_shapes(self, sounds: str) -> Iterable[Shape]:
        return (Shape(sounds),)

    def guess_unit(self, sounds: str) -> Unit | None:
        """Returns the unit that an unknown word looks like, if any."""
        return None

    def ends_word(self, key: str, steps: Sequence[Step]) -> bool:
        return steps[-1].end == len(key)

    def next_starts(self, key: str, steps: Sequence[Step]) -> list[int]:
        """Returns where the affix after `steps` may start."""
        return [steps[-1].end]

    def may_follow(self, key: str, steps: Sequence[Step], affix: Affix) -> bool:
        """Whether this language lets `affix` follow, where its slot or its category would."""
        return True

    def takes_any_word(self, key: str, steps: Sequence[Step]) -> bool:
        """Whether `steps` are too telling to be the start of an unrelated word, whatever follows."""
        return False

    def takes_any_ending(self, key: str, steps: Sequence[Step]) -> bool:
        """Whether the rest of the word, whatever it is, can be kept as an ending of `steps`."""
        return False

    def key(self, word: str) -> str:
        return self.fold(self.to_sounds(word))

    def bound_forms(self, word: str) -> list[str]:
        """Returns the forms of a numeral that promise more of the number, the most formal first."""
        return []

    def fuse(self, left: str, right: str) -> str:
        """Writes two words as one: முப்பத்து and ஐந்து are முப்பத்தைந்து (thirty-five)."""
        return left + right

    def attach(self, word: str, suffix: str) -> str:
        """Joins a suffix to a word by the rules of writing."""
        return word + suffix

    def after_digits(self, suffix: str) -> str:
        """Returns a numeral's suffix as it is written after digits."""
        return suffix

    def by_ear(self, key: str) -> str:
        """Merges the sounds that a speech recogniser confuses, though writers do not."""
        return key

    def bare_stems(self, word: str) -> Iterable[str]:
        """Returns the sounds that a word of terms.tsv keeps before a suffix."""
        return (self.to_sounds(word),)

    def suffix_pattern(self, suffixes: Sequence[str]) -> re.Pattern[str]:
        """Returns what may follow such a stem. Its group "suffix" is what is written after digits."""
        return re.compile(f"(?P<suffix>{'|'.join(re.escape(self.to_sounds(s)) for s in suffixes)})")

    def to_latin(self, word: str) -> str:
        """Returns the likeliest spelling of a name in Latin letters."""
        return clean(word)
