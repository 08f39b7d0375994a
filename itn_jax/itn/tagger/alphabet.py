"""The letters that the compact encoder tells apart. A letter is a *base* and a *sign*: a vowel, or none."""

import functools
import string
from collections.abc import Callable
from typing import NamedTuple

from itn_jax.languages.language import load
from itn_jax.languages.spelling import Spelling
from itn_jax.networks.vocabularies import numbered
from itn_jax.text.tokeniser import split_letters

_SPECIAL = "\0?0 "  # These stand for padding, any other character, any digit and any space.


class Alphabet(NamedTuple):
    bases: str
    signs: tuple[str, ...]


def new_alphabet(language: str) -> Alphabet:
    """Returns the script's consonants and vowels, and whatever other letters the language's words have."""
    own = load(language)
    spelling = own.spelling
    words = [*(entry.spelling for entry in own.entries()), *(suffix.spelling for suffix in own.suffixes())]
    letters = {_parts(letter, spelling) for word in words for letter in split_letters(word) if letter > "~"}
    bases = f"{_SPECIAL}{spelling.consonants}{spelling.vowels}{string.ascii_lowercase}.,-'"
    bases += "".join(sorted(base for base, _ in letters))
    signs = numbered("signs", language, ("", *spelling.vowels, *sorted(sign for _, sign in letters)))
    return Alphabet("".join(numbered("bases", language, bases)), signs)


def _parts(letter: str, spelling: Spelling) -> tuple[str, str]:
    """Returns a letter's base and sign. Writers often leave the dot under a Hindi consonant out."""
    sounds = spelling.letter_sounds(letter).replace("’", "'") or " "
    return sounds[0], sounds[1:].removeprefix(spelling.nukta)


@functools.cache
def letter_numbering(alphabet: Alphabet, language: str) -> Callable[[str], int]:
    """Returns the function that gives a letter's id, which is base * len(signs) + sign."""
    bases, signs = alphabet
    spelling = load(language).spelling

    @functools.lru_cache(maxsize=4096)
    def letter_id(letter: str) -> int:
        base, sign = _parts(letter, spelling)
        base = "0" if base.isdigit() else " " if base.isspace() else base
        return max(bases.find(base), 1) * len(signs) + (signs.index(sign) if sign in signs else 0)

    return letter_id
