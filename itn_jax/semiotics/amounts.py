"""Amounts: what NUMBER and MONEY share. A numeral in any of its forms, with its sign and its scale word."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from itn_jax.semiotics import numerals
from itn_jax.semiotics.chart import Chart, Pair
from itn_jax.semiotics.numerals import Numeral
from itn_jax.semiotics.parses import Features, features
from itn_jax.text.spans import Piece
from itn_jax.text.units import COINS, COMMA, SCALES, STOP, Unit

_MOST_SPELLED_DIGITS = 15
_LONGEST_STUTTER = 5  # Units.
_COMMON_SIZES = (10, 12, 15, 20)  # "five ten percent" and "one twenty milligram" are two numbers.
_INDIAN_SCALES: frozenset[Unit] = frozenset(("lakh", "crore"))
_PRICE_ENDINGS = (49, 95, 99)
_LAST_CENTURY = 19  # "nineteen ninety nine" is a year sooner than a price.


class Amount(NamedTuple):
    value: int | Fraction
    stop: int
    features: Features
    figure: str  # What is written before the scale words.
    scale: str = ""
    indian: bool = False

    def piece(self, chart: Chart, start: int, stop: int) -> Piece:
        piece = chart.piece(start, stop, self.figure)
        return piece._replace(style="amount", scale=self.scale, indian=self.indian)


def in_digits(value: int | Fraction) -> str:
    """Returns plain decimal digits. Every denominator here divides a power of ten."""
    if isinstance(value, int):
        return str(value)
    places = 0
    while value.denominator != 1:
        value, places = value * 10, places + 1
    digits = str(abs(value.numerator)).zfill(places + 1)
    return "-" * (value < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def read_amounts(chart: Chart, i: int) -> Iterator[Amount]:
    if not chart.has(i, "minus"):
        for numeral in _unsigned(chart, i):
            yield _amount(chart, i, numeral)
        return
    sign = features(minus=True, minus_after_number=chart.is_a(i - 1, "number"))
    for numeral in _unsigned(chart, i + 1):
        amount = _amount(chart, i + 1, numeral)
        yield amount._replace(
            value=-amount.value, figure=f"-{amount.figure}", features=amount.features + sign
        )


def rough_amounts(chart: Chart, i: int) -> Iterator[tuple[Piece, Amount]]:
    """Reads an amount whose suffix means "or so", and any scale word after it: നാലോ കോടി (4 or so crore).

    The piece writes the count alone, as the suffix must stay where it is.
    """
    for amount in read_amounts(chart, i):
        if chart.has(amount.stop, "+about"):
            stop = chart.with_suffix(amount.stop)
            scale = scale_after_suffix(chart, stop)
            scaled = amount._replace(value=amount.value * scale, stop=stop + (scale > 1))
            yield amount.piece(chart, i, amount.stop), scaled


def scale_after_suffix(chart: Chart, i: int) -> int:
    """Returns the size of a large scale word at `i`, or 1. With "or so" itself, it is the next choice."""
    return SCALES[chart.units[i]] if keeps_word(chart, i) and not chart.has(i + 1, "+about") else 1


def continues_amount(chart: Chart, i: int) -> bool:
    """Whether unit `i` makes the digits before it an amount. Nobody spells out thousands of cents."""
    is_decimal = chart.has(i, "point") and chart.is_a(i + 1, "number", "numeric")
    is_currency = chart.is_a(i, "currency") and not chart.has(i, *COINS)
    return is_decimal or is_currency or chart.has(i, "percent")


def keeps_word(chart: Chart, i: int) -> bool:
    """Whether unit `i` is a scale word that is written after digits: 1.5 crore, 2 trillion."""
    return chart.units[i] in chart.habits(i).kept_scales


def _is_said_again(chart: Chart, start: int, stop: int) -> bool:
    return chart.units[stop : 2 * stop - start] == chart.units[start:stop]


def _unsigned(chart: Chart, i: int) -> Iterator[Numeral]:
    for numeral in chart.cardinals(i):
        is_long = numeral.stop - i > 2 and chart.has(numeral.stop - 1, "1C")
        is_repeated = is_long and _is_said_again(chart, i, numeral.stop)
        yield numeral._replace(features=(*numeral.features, "said_twice")) if is_repeated else numeral
    if not chart.is_a(i + 1, "number", "numeric"):
        return
    yield from _stuttered(chart, i)
    yield from _spelled(chart, i)
    yield from _thousands_and_pair(chart, i)
    for pair in chart.pairs(i):
        if not chart.has(pair.second.stop, "th"):
            yield from _paired(chart, pair)


def _stuttered(chart: Chart, i: int) -> Iterator[Numeral]:
    """Reads a number whose start was said twice: இருபத்தி இருபத்தி அஞ்சு (twenty-, twenty-five)."""
    for again in range(i + 1, min(i + _LONGEST_STUTTER, chart.end)):
        if _is_said_again(chart, i, again) and not chart.has(i, "written"):
            stutter = features(stutter=True, stutter_in_joining_form=chart.morphs[again - 1].bound)
            whole = (numeral for numeral in chart.cardinals(again) if numeral.stop > 2 * again - i)
            yield from (numeral._replace(features=numeral.features + stutter) for numeral in whole)


def _spelled(chart: Chart, i: int) -> Iterator[Numeral]:
    """Reads an amount whose whole part is said digit by digit: "one zero six point four"."""
    stop, digits = i, ""
    while len(digits) < _MOST_SPELLED_DIGITS and (digit := numerals.digit(chart, stop)) is not None:
        stop, digits = stop + 1, digits + str(digit)
    is_scaled = len(digits) == 2 and chart.has(stop, "1K") and chart.habits(i).pairs  # One zero thousand.
    if len(digits) > 1 and digits[0] != "0" and (is_scaled or continues_amount(chart, stop)):
        is_before_point = chart.has(stop, "point")
        doubts = features(
            spelled_amount=True,
            spelled_as_counting=list(digits) == sorted(set(digits)) and not is_before_point,
            spelled_two_digits=len(digits) == 2 and (digits[0] == digits[1] or not is_before_point),
            spelled_altitude=chart.has(i - 1, "altitude") and chart.has(stop + 1, "ft", STOP, COMMA),
        )
        whole = numerals.continued(chart, Numeral(int(digits), stop, doubts))
        yield from (numeral for numeral in whole if numeral.stop > stop or not is_scaled)


def _thousands_and_pair(chart: Chart, i: int) -> Iterator[Numeral]:
    """Reads "six thousand two fifty" as 6,250."""
    for head in chart.cardinals(i):
        word = chart.morphs[head.stop - 1]
        if chart.has(head.stop - 1, "1K") and (word.english or word.bound):
            for rest in (pair.joined for pair in chart.pairs(head.stop) if pair.first.value < 10):
                yield Numeral(
                    head.value + rest.value,
                    rest.stop,
                    (*head.features, *rest.features, "pair_after_thousand"),
                )


def _paired(chart: Chart, pair: Pair) -> Iterator[Numeral]:
    """Reads "three forty two" as 342, and as 3.42; and "three forty two fifty" as 342.50."""
    first, second, whole = pair.first.value, pair.second.value, pair.joined
    after = whole.stop
    is_counted = chart.counts(after) or chart.units[after] in SCALES
    are_neighbours = numerals.are_neighbours(first, second) and second not in _PRICE_ENDINGS
    is_rough = first >= 10 and pair.is_rough and (first % 5 == 0 or second == first + 1 < 20)
    years = (other.joined.value for other in chart.pairs(pair.first.stop))
    has_cents = chart.conventions.native.bare_coins or (
        chart.is_a(after, "currency") and not chart.has(after, "INR")
    )
    is_price = first >= 10 and second in _PRICE_ENDINGS
    is_whole_price = is_price and not has_cents and first != _LAST_CENTURY
    doubts = features(
        pair=True,
        pair_of_four_digits=first >= 10,
        pair_of_rupees=is_whole_price or (first >= 10 and chart.has(after, "INR") and not pair.is_rough),
        pair_ends_like_price=is_whole_price,
        pair_before_period=chart.is_a(after, "period") or chart.has(after, "minute"),
        pair_before_point=chart.has(after, "point") and first > 1,
        pair_ends_in_common_size=second in _COMMON_SIZES and is_counted,
        pair_of_neighbours=are_neighbours,
        pair_like_rough_range=is_rough,
        pair_takes_century=any(1000 <= year < 2050 for year in years),
    )
    yield from numerals.continued(chart, whole._replace(features=whole.features + doubts))
    if has_cents and not chart.counts_other(after) and not chart.has(after, "point"):
        as_cents = features(
            pair_as_cents=True,
            pair_ends_like_price=is_price,
            pair_of_neighbours=are_neighbours,
            pair_like_rough_range=is_rough,
        )
        yield Numeral(Fraction(whole.value, 100), after, whole.features + as_cents, f"{second:02}")
    if has_cents and first < 10:
        for cents in chart.second_halves(after):
            if not (chart.counts_other(cents.stop) or chart.is_a(cents.stop, "number", "numeric")):
                value = whole.value + Fraction(cents.value, 100)
                yield Numeral(value, cents.stop, (*whole.features, "pair_with_cents"), f"{cents.value:02}")


def _amount(chart: Chart, i: int, numeral: Numeral) -> Amount:
    """An amount that ends in its largest scale words keeps them: 1.5 million, 2,600 crore."""
    value, stop = numeral.value, numeral.stop
    first_kept = stop
    while first_kept > i and keeps_word(chart, first_kept - 1):
        first_kept -= 1
    divisor = math.prod(map(SCALES.__getitem__, chart.units[first_kept:stop]))
    indian = not _INDIAN_SCALES.isdisjoint(chart.units[i:stop])
    if 1 < divisor <= value and all(SCALES.get(unit, 0) < divisor for unit in chart.units[i:first_kept]):
        words = " ".join(morph.text for morph in chart.morphs[first_kept:stop])
        return Amount(value, stop, numeral.features, in_digits(Fraction(value, divisor)), words, indian)
    figure = f"{int(value)}.{numeral.decimals}" if numeral.decimals else in_digits(value)
    return Amount(value, stop, numeral.features, figure, indian=indian)
