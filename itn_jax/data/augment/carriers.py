"""Sentences with generated entities in them: real ones, written ones with digits, and telephone talk."""

import functools
import random
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from itn_jax.data.augment.values import SLOTS, Spoken, say_slot
from itn_jax.data.examples import Example
from itn_jax.data.templates import Templates
from itn_jax.errors import InputError
from itn_jax.languages.language import Language
from itn_jax.text.entities import Entity

_SLOT = re.compile(r"\{([A-Z]+)(?:\+([^}]*))?\}|\[([^\]]*)\]")
_GLOSSED = re.compile(r"(\S+) \[([^\]]*)\]")
_MARK = re.compile(r"<[A-Z_]+>")
_MORE_CLASSES = ("MEASURE", "DURATION", "PHONE", "CODE", "ADDRESS")
_FIRST = [slot for slot in SLOTS if slot not in (*_MORE_CLASSES, "OTP")]
_PAIRS = (
    "_ {SCALE}",
    "_ {SCALE}",
    "_ {MONEY}",
    "_ {COUNT}",
    "{COUNT} _",
    "{COUNT} _",
    "{MONEY} _",
    "{WHEN} _",
)
_MARKED_SLOTS = {
    "<AMNT>": "{AMOUNT}",
    "<PHONE_NUMBER>": "{DIGITS}",
    "<PINCODE>": "{DIGITS}",
    "<NUMBER>": "{COUNT}",
}


class Draft(NamedTuple):
    """A sentence, the values that it was made to hold, and the spans that only look like entities."""

    text: str
    values: tuple[str, ...] = ()
    lookalikes: tuple[tuple[int, int], ...] = ()


def fill(language: Language, pattern: str, rng: random.Random) -> Draft:
    """Says the {SLOTS} of `pattern`, and unwraps its [lookalikes]."""
    text, values, lookalikes, position = "", [], [], 0
    for slot in _SLOT.finditer(pattern):
        text += pattern[position : slot.start()]
        if slot[1]:
            spoken = say_slot(language, slot[1], slot[2] or "", rng)
            values.append(spoken.value)
        else:
            spoken = Spoken(slot[3], "")
            lookalikes.append((len(text), len(text) + len(slot[3])))
        text, position = text + spoken.text, slot.end()
    return Draft(text + pattern[position:], tuple(values), tuple(lookalikes))


class Calls:
    """Draws talk from a language's carriers.txt or, if it has none, puts entities between `asides`.

    Those are real phrases that hold no entity, in either language.
    """

    def __init__(self, language: Language, asides: Sequence[str] = ()) -> None:
        self._language, self._asides = language, asides
        self._templates = Templates(language.folder.glob("carriers.txt"))
        bare = {kind.lower(): [f"{{{kind}}}"] for kind in _MORE_CLASSES} | {
            "call": [f"{{{s}}}" for s in _FIRST]
        }
        self._templates.lists = (
            {"opener": [""], "closer": [""], "negative": [""]} | bare | self._templates.lists
        )

    def beside(self, word: str, chatter: Callable[[random.Random], str], rng: random.Random) -> Draft:
        """Puts an ordinary word against an entity, where it could be taken for a misheard part of it."""
        pair = rng.choice(_PAIRS).replace("_", f"[{word}]")
        before, after = (rng.choice((rng.choice(self._asides or [""]), chatter(rng), "")) for _ in range(2))
        return fill(self._language, f"{before} {pair} {after}".strip(), rng)

    def draw(self, rng: random.Random, kind: str = "call") -> Draft:
        clauses = ["@opener"] * (rng.random() < 0.4)
        for _ in range(rng.choice((1, 1, 2))):
            clauses.append("@negative" if rng.random() < 0.2 else f"@{kind}")
        try:
            clauses = [self._templates.choose(c, rng) for c in clauses + ["@closer"] * (rng.random() < 0.3)]
            if self._asides and rng.random() < 0.5:
                clauses.insert(rng.randint(0, len(clauses)), rng.choice(self._asides))
            return fill(self._language, " ".join(filter(None, clauses)), rng)
        except KeyError as name:
            raise InputError(
                f"{self._language.folder / 'carriers.txt'}: {name} is no list and no slot"
            ) from None


def swap_entity(language: Language, example: Example, rng: random.Random) -> Draft:
    """Puts a new entity of the same sort in the place of one of a real sentence's."""
    entity = rng.choice(example.entities)
    last = [morph for morph in example.morphs if entity.start <= morph.start <= entity.end][-1]
    is_ordinal = entity.kind == "NUMBER" and last.units == ("th",)
    suffix = last.text if last.units[0].startswith("+") and last.fused else ""
    spoken = say_slot(language, "ORDINAL" if is_ordinal else _slot_like(entity), suffix, rng)
    return Draft(example.text[: entity.start] + spoken.text + example.text[entity.end :], (spoken.value,))


def swap_spelling(example: Example, spelling: str, rng: random.Random) -> Draft:
    """Puts a word of the lexicon, which the verbalizer may never say, in the place of an entity."""
    entity = rng.choice(example.entities)
    return Draft(example.text[: entity.start] + spelling + example.text[entity.end :])


def _slot_like(entity: Entity) -> str:
    if entity.kind == "NUMBER":
        return "DECIMAL" if "." in entity.value else "COUNT" if len(entity.value) < 3 else "NUMBER"
    if entity.kind == "DATETIME":
        return "TIME" if ":" in entity.value else "DATE" if "-" in entity.value else "YEAR"
    return "MONEY" if entity.kind == "MONEY" else "WHEN"


def speak_written(language: Language, text: str, rng: random.Random) -> Draft:
    """Makes speech of a written sentence: "ரூ.100" or <AMNT> becomes a new amount in words.

    Of a word and its [Latin gloss], one is kept, which mixes the scripts as recognisers do.
    """
    text = _GLOSSED.sub(lambda pair: pair[rng.choice((1, 1, 2))], text)
    text = re.sub(r"[\[\]{}]", "", text)
    text = _MARK.sub(lambda mark: _MARKED_SLOTS.get(mark[0], ""), _figures(language).sub(_figure_slot, text))
    return fill(language, " ".join(text.split()), rng)


@functools.cache
def _figures(language: Language) -> re.Pattern[str]:
    """Returns a pattern for digits, with any word for rupees before or after them."""
    rupees = "|".join(re.escape(entry.spelling) for entry in language.entries() if entry.units == ("INR",))
    return re.compile(
        rf"(?<![\w.,:/-])((?:{rupees}|₹)\.? ?)?([0-9][0-9,]*)(?![\w:/-]|\.[0-9])( (?:{rupees})(?!\S))?"
    )


def _figure_slot(figure: re.Match[str]) -> str:
    currency, digits, noun = figure.groups()
    if noun:
        return "{AMOUNT}" + noun
    if currency:
        return "{MONEY}"
    return "{DIGITS}" if len(digits) > 5 else "{COUNT}" if len(digits) < 3 else "{NUMBER}"
