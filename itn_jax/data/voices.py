"""One way to ask any language's verbalizer for a number or a month, as generated sentences do."""

import random
from typing import Protocol

from itn_jax.languages.en import verbalizer as english
from itn_jax.languages.language import ENGLISH, Language
from itn_jax.languages.verbalizer import Verbalizer
from itn_jax.text.units import MONTHS


class Voice(Protocol):
    def number(self, value: int, suffix: str, *, in_english: bool) -> str: ...

    def month(self, number: int) -> str: ...


class _English:
    def __init__(self, rng: random.Random) -> None:
        self._voice = english.Verbalizer(rng.choice(english.ACCENTS[:2]), rng)

    def number(self, value: int, suffix: str, *, in_english: bool) -> str:
        return self._voice.ordinal(value) if suffix == "th" else self._voice.cardinal(value)

    def month(self, number: int) -> str:
        return MONTHS[number - 1]


class _FromTables:
    def __init__(self, language: Language, rng: random.Random) -> None:
        self._native = Verbalizer(language, "colloquial" if rng.random() < 0.7 else "formal", rng)
        self._english = Verbalizer(language, "english" if rng.random() < 0.75 else "latin", rng)

    def number(self, value: int, suffix: str, *, in_english: bool) -> str:
        return (self._english if in_english else self._native).say("NUMBER", str(value), suffix)

    def month(self, number: int) -> str:
        return self._native.say("TEMPORAL", MONTHS[number - 1])


def voice_of(language: Language, rng: random.Random) -> Voice:
    return _English(rng) if language.code == ENGLISH else _FromTables(language, rng)
