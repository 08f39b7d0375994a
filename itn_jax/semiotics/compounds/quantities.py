"""Quantities: what MEASURE and DURATION share. An amount, and the unit after it."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from itn_jax.semiotics.classes.digits import Digits
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.text.spans import Span
from itn_jax.text.units import FRACTIONS, Morph, Unit


class Quantity(NamedTuple):
    """`start` and `end` count characters, and take in the unit's suffix."""

    amount: int | Fraction
    unit: Unit
    start: int
    end: int
    noun: Morph  # The unit's word. It may be two morphs: மணி நேரம் (hours).
    number: Span | None  # None for "a week".
    suffix: Morph | None = None


def read_quantities(line: ItemLine, units: Collection[Unit]) -> Iterator[Quantity]:
    """Yields those whose unit is one of `units`, in order."""
    for index, morph in enumerate(line.morphs):
        noun = _noun(line, index)
        if len(noun.units) == 1 and noun.units[0] in units and (amount := _amount_before(line, index)):
            if morph.units == ("2", "th") and morph.text.isascii() and amount[0] % 5:  # One second, sir.
                continue
            quantity = Quantity(amount[0], noun.units[0], amount[1], noun.end, noun, amount[2])
            yield _with_rest(line, quantity)


def _noun(line: ItemLine, index: int) -> Morph:
    morph = line.morphs[index]
    if morph.units == ("o'clock",):
        following = line.morphs_from(morph.end, 1)
        if following and following[0].units == ("duration",):
            return morph._replace(units=("hours",), end=following[0].end)
    if morph.units == ("2", "th") and morph.english:  # A thirty second wait.
        return morph._replace(units=("seconds",))
    return morph


def _amount_before(line: ItemLine, index: int) -> tuple[int | Fraction, int, Span | None] | None:
    """Returns the amount that morph `index` follows, where it starts, and its first-pass entity."""
    noun = line.morphs[index]
    i = line.at(noun.start)
    is_first = line.items[i].start == noun.start
    while is_first and (line.has(i - 1, "more") or line.is_filler(i - 1)):  # Five business days.
        i -= 1
    end = line.items[i - 1].end if is_first else noun.start
    if is_first and not line.items[i - 1].is_word:
        is_sign = noun.units == ("percent",)
        if not (is_sign and line.touches(i)):
            return None
    last = line.morphs_in(line.items[i - is_first].start, end)
    if last and last[-1].units == ("a",):
        return _article(line, last[-1], i - is_first)
    if last and (last[-1].category.name not in ("number", "numeric") or "th" in last[-1].units):
        return None
    number = next(iter(line.spans_in(end - 1, end)), None)
    if last and not number and last[-1].units == ("1/2",) and noun.category.name == "measure":  # Half kg.
        return Fraction(1, 2), last[-1].start, None
    if number and noun.units == ("2", "th") and number.end >= noun.end:  # The thirty second of May.
        return None
    if number and isinstance(number.value, Number):
        is_label = any(morph.units == ("letter",) for morph in line.morphs_in(number.start, end))
        return None if is_label else (number.value.amount, number.start, number)
    if number and isinstance(number.value, Digits) and len(number.value.digits) < len("00000"):
        return int(number.value.digits), number.start, number
    return None


def _article(line: ItemLine, article: Morph, i: int) -> tuple[int | Fraction, int, Span | None]:
    """Reads the "a" of "a week", or all of "half an" and "a quarter of an"."""
    at = i - 1 - line.has_unit(i - 1, "of")
    for morph in line.morphs_on(at):
        if morph.units[0] in FRACTIONS and line.is_whole(at, i + 1):
            at -= line.has_unit(at - 1, "a") and morph.units == ("1/4",)
            return Fraction(f"0.{FRACTIONS[morph.units[0]]}"), line.items[at].start, line.span_on(at)
    return 1, article.start, None


def _with_rest(line: ItemLine, quantity: Quantity) -> Quantity:
    """Takes in "and a half" or "and a quarter", or the rest of the unit's word."""
    following = line.morphs_from(quantity.end, 4)
    match [unit for morph in following[:3] for unit in morph.units]:
        case ["and", "a", fraction] | ["and", fraction, *_] if fraction in FRACTIONS:
            end = next(morph.end for morph in following if fraction in morph.units)
            return quantity._replace(amount=quantity.amount + Fraction(f"0.{FRACTIONS[fraction]}"), end=end)
    if following and following[0].fused and following[0].category.name == "suffix":
        return quantity._replace(end=following[0].end, suffix=following[0])
    return quantity
