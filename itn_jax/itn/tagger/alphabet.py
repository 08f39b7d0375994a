"""The letters that the compact encoder tells apart. A letter is a *base* and a *sign*: a vowel, or none."""

import functools
import string
from collections.abc import Callable
from typing import NamedTuple

from itn_jax.languages.language import load
from itn_jax.networks.vocabularies import numbered

_SPECIAL = "\0?0 "  # These stand for padding, any other character, any digit and any space.


class Alphabet(NamedTuple):
    bases: str
    signs: tuple[str, ...]


def new_alphabet(language: str) -> Alphabet:
    spelling = load(language).spelling
    bases = f"{_SPECIAL}{spelling.consonants}{spelling.vowels}{string.ascii_lowercase}.,-'"
    signs = numbered("signs", language, ("", *spelling.vowels))
    return Alphabet("".join(numbered("bases", language, bases)), signs)


@functools.cache
def letter_numbering(alphabet: Alphabet, language: str) -> Callable[[str], int]:
    """Returns the function that gives a letter's id, which is base * len(signs) + sign."""
    bases, signs = alphabet
    letter_sounds = load(language).spelling.letter_sounds

    @functools.lru_cache(maxsize=4096)
    def letter_id(letter: str) -> int:
        sounds = letter_sounds(letter).replace("’", "'") or " "
        base = "0" if sounds[0].isdigit() else " " if sounds[0].isspace() else sounds[0]
        sign = signs.index(sounds[1:]) if sounds[1:] in signs else 0
        return max(bases.find(base), 1) * len(signs) + sign

    return letter_id
