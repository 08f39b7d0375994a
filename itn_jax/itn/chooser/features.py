"""What the chooser sees of a parse, as named features.

Its *own* features say what it is: the grammar's, its type, the shape of its units. Its *context* is the words
on either side. In "take one twenty milligram", the parse 120 has

    own       is:Number  pair  shape:d T  first:1  last:20  next:mg  …
    context   before1:take  after1:milligram  after1-start:mill  around:take  …
"""

import bisect
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.digits import Digits
from itn_jax.semiotics.classes.money import MoneyValue
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.classes.temporal import Temporal
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.grammar import Offered
from itn_jax.semiotics.parses import Parse
from itn_jax.semiotics.run import MARGIN
from itn_jax.text.cache import Cache
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Value
from itn_jax.text.tokeniser import SENTENCE_ENDS, clean
from itn_jax.text.units import BELOW_HUNDRED, CATEGORIES, DIGITS, STOP, TENS, Morph, Unit

# Words of like meaning share a broad class and a narrow one, so what is learned of "train" holds for "ferry".
Classes = Mapping[str, tuple[str, str]]
BEFORE, AFTER = 7, 4  # Words. A stream holds back as many as the chooser looks ahead.
_NEAR = 3  # These have a feature for their exact place.
_EDGE = "<edge>"
_STEM, _ENDING = 5, 3  # Characters, by which the inflected forms of a word share features.
_PLURAL = re.compile("[a-z]{2,}[^aisu]s")
_LONGEST_SHAPE = 6  # Units.
_TELLING_MEASURES = ("percent", "duration", "seconds", "minute", "hours", "days", "weeks", "months", "years")
# Few sentences have these currencies, so they share what is learned of dollars.
_LIKE: dict[Unit, Unit] = dict.fromkeys(("AUD", "CAD", "SGD", "JPY", "CNY", "KRW", "MYR", "CHF"), "USD")
# Stored choosers know each type of value by this name.
_STORED_NAMES: dict[type, str] = {
    Number: "Number",
    Digits: "Digits",
    MoneyValue: "Money",
    Date: "Date",
    Time: "Time",
    Temporal: "Temporal",
}


class RunLayout:
    """The units of a run, numbered as its parses number them, and the morph of each."""

    def __init__(self, morphs: Sequence[Morph]) -> None:
        kept = [(number, morph) for number, morph in enumerate(morphs) if morph.units != ("filler",)]
        edge: list[Unit] = [STOP] * MARGIN
        self.units = [*edge, *(_LIKE.get(unit, unit) for _, morph in kept for unit in morph.units), *edge]
        self.numbers = [0] * MARGIN + [number for number, morph in kept for _ in morph.units]

    def span(self, run: Offered, parse: Parse) -> tuple[int, int]:
        """Returns the characters of the line that a parse covers."""
        return run.morphs[self.numbers[parse.start]].start, run.morphs[self.numbers[parse.stop - 1]].end


def own_features(run: Offered, layout: RunLayout, parse: Parse) -> list[str]:
    """These depend only on the run, and so hold wherever its words stand."""
    start, stop, span, features = parse
    units, first = layout.units, run.morphs[layout.numbers[start]]
    kind = _STORED_NAMES[type(span.value)] if span else "Spoken"
    shape = " ".join(map(_shape, units[start:stop][:_LONGEST_SHAPE]))
    facts = [
        f"shape:{shape}",
        f"first:{units[start]}",
        f"last:{units[stop - 1]}",
        f"previous:{_shape(units[start - 1])}",
        f"next:{_shape(units[stop])}",
        f"two-previous:{_shape(units[start - 2])} {_shape(units[start - 1])}",
        f"two-next:{_shape(units[stop])} {_shape(units[stop + 1])}",
        f"english:{first.english}",
        *(_value_facts(span.value) if span else ()),
    ]
    if stop - start <= _NEAR and units[start] != "written":
        morphs = run.morphs[layout.numbers[start] : layout.numbers[stop - 1] + 1]
        facts += f"word:{clean(first.text)}", f"words:{' '.join(clean(morph.text) for morph in morphs)}"
    return [f"is:{kind}", *dict.fromkeys(features), *(f"{kind} {fact}" for fact in facts)]


def _shape(unit: Unit) -> str:
    """Numerals of one size are alike, and so are months, weekdays, and measures of anything but time."""
    if unit in DIGITS or unit in BELOW_HUNDRED:
        return "d" if unit in DIGITS else "T" if unit in TENS else "t"
    category = CATEGORIES[unit].name
    if category == "measure" and unit not in _TELLING_MEASURES:
        return category
    return category if category in ("month", "weekday", "day", "daypart") else unit


def _value_facts(value: Value) -> Iterator[str]:
    match value:
        case Number() | MoneyValue():
            digits = str(abs(int(value.amount)))
            said = len(digits.rstrip("0"))
            yield f"size:{min(len(digits), 10)} {min(said, 5)} {value.amount.denominator > 1}"
        case Digits():
            yield f"size:{min(len(value.digits), 13)}"
        case Time():
            yield f"hour:{value.hour}"
            yield f"minute:{value.minute if value.minute % 5 == 0 else 'odd'}"
        case Date():
            yield f"parts:{bool(value.year)} {bool(value.month)} {bool(value.day)}"
            yield f"years:{value.year // 25}"
        case _:
            yield f"value:{value}"


class Surroundings:
    """The words of a doc, from which the context of any span of it is read."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        self._starts, self._words = doc.forms

    def before(self, start: int) -> list[str]:
        """Returns the words that begin before a character, the nearest first."""
        stop = bisect.bisect_left(self._starts, start)
        return [*self._words[max(stop - BEFORE, 0) : stop][::-1], _EDGE][:BEFORE]

    def after(self, end: int) -> list[str]:
        first = bisect.bisect_left(self._starts, end)
        return [*self._words[first : first + AFTER], _EDGE][:AFTER]

    def longest_pause(self, start: int, end: int) -> float:
        """Returns the seconds of the longest silence inside a span, or 0 if times are not known."""
        inside = self._starts[
            bisect.bisect_right(self._starts, start) : bisect.bisect_left(self._starts, end)
        ]
        return max((self._doc.pause_before(offset) or 0.0 for offset in inside), default=0.0)


def word_features(side: str, place: int, word: str, classes: Classes) -> list[str]:
    """Returns the features of a word that stands `place` words to one side, counting from 1."""
    word = _PLAIN[word]
    stem = word[:_STEM]
    features = [f"around:{stem}", f"{side}:{stem}"]
    if place <= _NEAR:
        features.append(f"{side}{place}:{stem}")
        if _PLURAL.fullmatch(word):  # What tells "fifty first class tickets" from "the fifty first class".
            features.append(f"{side}{place}-plural")
    if place == 1 and len(word) > _ENDING:
        features += (
            f"{side}1-word:{word}",
            f"{side}1-ending:{word[-_ENDING:]}",
            f"{side}1-start:{word[:_ENDING]}",
        )
    if word in classes:
        broad, narrow = classes[word]
        features += f"around-class:{broad}", f"around-class:{broad}.{narrow}"
        if place < _NEAR:
            features += f"{side}{place}-class:{broad}", f"{side}{place}-class:{broad}.{narrow}"
    return features


def pair_feature(side: str, words: Sequence[str]) -> str:
    """Returns the feature of the two nearest words together: "by around", "of them"."""
    return f"{side}-pair:{' '.join(_PLAIN[word][:_STEM] for word in words[:2])}"


def side_features(side: str, words: Sequence[str], classes: Classes) -> list[str]:
    each = (word_features(side, place, word, classes) for place, word in enumerate(words, 1))
    return [pair_feature(side, words), *itertools.chain.from_iterable(each)]


def read_classes(file: bytes) -> Classes:
    """Reads lines of a broad class, a narrow class in it, and that one's words."""
    lines = map(str.split, file.decode().splitlines())
    return {word: (broad, narrow) for broad, narrow, *words in lines for word in words}


def _plain(word: str) -> str:
    return "0" * min(len(word), 4) if word.isdigit() else _EDGE if word in SENTENCE_ENDS else clean(word)


_PLAIN = Cache(_plain)
