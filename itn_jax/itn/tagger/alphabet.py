"""The letters that the compact encoder tells apart. A letter is a *base* and a *sign*: a vowel, or none."""

import functools
import importlib
import string
from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

from itn_jax.languages.ta.script import letter_sounds
from itn_jax.networks.vocabularies import numbered

_SPECIAL = "\0?0 "  # These stand for padding, any other character, any digit and any space.


class Alphabet(NamedTuple):
    bases: str
    signs: tuple[str, ...]


def script_of(language: str) -> ModuleType:
    """Returns the language's `CONSONANTS` and `VOWELS`, and `to_letters`, which joins them."""
    return importlib.import_module(f"itn_jax.languages.{language}.script")


def new_alphabet(language: str) -> Alphabet:
    script = script_of(language)
    bases = f"{_SPECIAL}{script.CONSONANTS}{script.VOWELS}{string.ascii_lowercase}.,-'"
    signs = numbered("signs", language, ("", *script.VOWELS))
    return Alphabet("".join(numbered("bases", language, bases)), signs)


@functools.cache
def letter_numbering(alphabet: Alphabet) -> Callable[[str], int]:
    """Returns the function that gives a letter's id, which is base * len(signs) + sign."""
    bases, signs = alphabet

    @functools.lru_cache(maxsize=4096)
    def letter_id(letter: str) -> int:
        sounds = letter_sounds(letter).replace("’", "'") or " "
        base = "0" if sounds[0].isdigit() else " " if sounds[0].isspace() else sounds[0]
        sign = signs.index(sounds[1:]) if sounds[1:] in signs else 0
        return max(bases.find(base), 1) * len(signs) + sign

    return letter_id
