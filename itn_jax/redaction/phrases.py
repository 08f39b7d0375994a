"""The phrases of a language's secrets.tsv, and finding them among words."""

import fnmatch
import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, cast, get_args

from itn_jax.errors import InputError
from itn_jax.files import split_cell
from itn_jax.languages.language import Language
from itn_jax.text.cache import Cache
from itn_jax.text.tokeniser import clean

# en/secrets.tsv explains each role above its words. terms.tsv gives a word those of the glossary.
# fmt: off
GlossaryRole = Literal[
    "letter", "plain", "as-in", "acronym", "sign", "domain", "provider", "handle", "small", "determiner",
]
Role = Literal[
    "pin", "pin-after", "password", "account", "record", "number", "phone", "expiry", "expires", "other",
    "link", "pause", "filler", "digit", "like-digit", "letter-word", "sign-word", "birth", "birth-after",
    "date-part", "mail", "at-rate", "street", "postcode", "road", "road-or-word", "unit", "unit-or-word",
    "compass", "house", "in-street", "title", "named", "greeting", "relation", "name-next", "name-and",
    "name-ending", "initial", "name-asked", "name-before", "name-part", "no-name", "given", "company",
    "pronoun", "subject", "auxiliary", "origin", "measure", "encoded", "field", GlossaryRole,
]
# fmt: on


class Phrase(NamedTuple):
    words: tuple[re.Pattern[str], ...]
    role: Role
    meaning: str


class Phrases:
    def __init__(self, language: Language) -> None:
        self._by_first: dict[str, list[Phrase]] = {}  # The key is the pattern of a phrase's first word.
        for number, (cell, role, meaning, *_) in language.rows("secrets.tsv", 3):
            if role not in get_args(Role):
                raise InputError(f"secrets.tsv of {language.code}, line {number}: {role!r} is not a role")
            for first, *rest in itertools.chain.from_iterable(map(_variants, split_cell(cell))):
                phrase = Phrase(tuple(map(_pattern, rest)), cast(Role, role), meaning)
                for word in clean(first).split("|"):
                    self._by_first.setdefault(word, []).append(phrase)
        self._wild = [(_pattern(word), word) for word in self._by_first if "*" in word]
        self._starting = Cache(self._starting_with)

    def find(self, words: Sequence[str]) -> Iterator[tuple[range, Phrase]]:
        for first, word in enumerate(words):
            for phrase in self._starting[word]:
                stop = first + 1 + len(phrase.words)
                rest = words[first + 1 : stop]
                if stop <= len(words) and all(map(re.Pattern.fullmatch, phrase.words, rest)):
                    yield range(first, stop), phrase

    def _starting_with(self, word: str) -> list[Phrase]:
        keys = [
            *dict.fromkeys((word, word.removesuffix("'s"))),
            *(key for pattern, key in self._wild if pattern.fullmatch(word)),
        ]
        return [phrase for key in keys for phrase in self._by_first.get(key, ())]


def _variants(phrase: str) -> Iterator[list[str]]:
    """ "OTP [is]" is "otp is", "otp", "o t p is" and "o t p"."""
    ways = [
        [[word[1:-1]], []] if word[0] == "[" else [[word], list(word)] if word.isupper() else [[word]]
        for word in phrase.split()
    ]
    return (list(itertools.chain(*words)) for words in itertools.product(*ways))


@functools.cache
def _pattern(word: str) -> re.Pattern[str]:
    return re.compile(
        "|".join(fnmatch.translate(one + end) for one in clean(word).split("|") for end in ("", "'s"))
    )


@functools.cache
def phrases(language: Language) -> Phrases:
    return Phrases(language)
