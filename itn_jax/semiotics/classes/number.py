"""NUMBER: a count, an ordinal, a decimal, a fraction or a percentage."""

import dataclasses
import math
import random
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar, Self

from itn_jax.semiotics.amounts import (
    Amount,
    in_digits,
    keeps_word,
    read_amounts,
    rough_amounts,
    scale_after_suffix,
)
from itn_jax.semiotics.chart import Chart, Rule
from itn_jax.semiotics.numerals import Numeral
from itn_jax.semiotics.parses import Features, Offer, features
from itn_jax.text.entities import Kind
from itn_jax.text.spans import Piece
from itn_jax.text.units import COMMA, FRACTIONS, SCALES, TENS, WORDS

_FRACTION_PLACES = 6
_RECENT_YEARS = range(1901, 2100)
_HIGHEST_STREET = 270  # Of those that are named by an ordinal.
_CLOSE_ENDS, _FARTHEST_FALL = 3, 2  # How many times the one end of a range is the other.


@dataclasses.dataclass(frozen=True, slots=True)
class Number:
    amount: int | Fraction
    kind: ClassVar[Kind] = "NUMBER"

    def __str__(self) -> str:
        return in_digits(self.amount)

    @classmethod
    def parse(cls, text: str) -> Self | None:
        return cls(Fraction(text)) if re.fullmatch(r"-?[0-9]{1,100}(?:\.[0-9]{1,100})?", text) else None

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        return cls(rng.randint(2, 10 ** rng.choice((2, 2, 3, 3, 4, 5, 7))))

    @classmethod
    def sample_amount(cls, rng: random.Random) -> Self:
        """Amounts are mostly round: 2,500 more often than 2,537."""
        digits = rng.choice((2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8))
        said = min(digits, rng.choice((1, 2, 2, 3, digits)))
        return cls(rng.randrange(10 ** (said - 1), 10**said) * 10 ** (digits - said))


def read_number(chart: Chart, i: int) -> Iterator[Offer]:
    for amount in read_amounts(chart, i):
        if chart.has(amount.stop, "percent"):
            piece = amount.piece(chart, i, amount.stop + 1)
            stop, piece = amount.stop + 1, piece._replace(suffix=f"%{piece.suffix}")
        else:
            stop, piece = amount.stop, _plain_piece(chart, i, amount)
        evidence = "number", *amount.features, *_against(chart, i, amount)
        yield Offer(stop, Number(amount.value), evidence, (piece,))


def read_rough_scale(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads both numbers of മൂന്നോ നാലോ കോടി (three or four crore) as crores."""
    evidence = "number", "scale_after_suffix"
    for piece, amount in rough_amounts(chart, i):
        if chart.is_a(amount.stop - 1, "number"):
            yield Offer(amount.stop, Number(amount.value), evidence, (piece,))
            continue
        for other in chart.cardinals(amount.stop):
            scale = scale_after_suffix(chart, chart.with_suffix(other.stop))
            if chart.has(other.stop, "+about") and scale > 1 and amount.value < other.value:
                yield Offer(amount.stop, Number(amount.value * scale), evidence, (piece,))


def _against(chart: Chart, i: int, amount: Amount) -> Features:
    """Names what shows that a well-formed numeral is two things that met."""
    value, after = amount.value, amount.stop
    point = chart.skip(i, "1")
    is_idiom = chart.units[point - 2 : point + 1] == ["at", "1", "point"] and i <= point < after
    return features(
        at_one_point=is_idiom and chart.has(after, WORDS, "of", "measure") and not amount.scale,
        percent_like_year=chart.has(after, "percent") and value in _RECENT_YEARS,
        street_too_high=chart.has(after, "th") and chart.has(after + 1, "street") and value > _HIGHEST_STREET,
    )


def _plain_piece(chart: Chart, i: int, amount: Amount) -> Piece:
    piece = amount.piece(chart, i, amount.stop)
    if not amount.figure.isdigit() or amount.scale:
        return piece
    if amount.value >= 1000 and chart.has(chart.before(i), "code") and not chart.counts(amount.stop):
        return piece._replace(style="literal")  # Port 3000 is no count, and so is not grouped.
    if "pair_of_four_digits" in amount.features and not chart.counts(amount.stop):
        return piece._replace(style="literal")  # Nor is fourteen twenty two Maple Avenue.
    return piece if _is_written_like_next(chart, amount.stop) else piece._replace(style="count")


def _is_written_like_next(chart: Chart, i: int) -> bool:
    """Whether digits follow "to" or "or": the ends of "five to twelve" are written alike."""
    if not chart.has(i, "to", "or", "and") or not chart.cardinals(i + 1):
        return False
    other = chart.cardinals(i + 1)[0]
    has_sign = chart.has(other.stop, "percent") or chart.is_a(other.stop, "currency")
    if has_sign or other.decimals or keeps_word(chart, other.stop - 1):
        return True
    return other.value >= 10 and not chart.has(i, "and")


def read_range_start(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads the "twenty" of "twenty to thirty thousand" as 20,000."""
    pairs = (pair.joined for pair in chart.pairs(i) if pair.first.value < 10)
    for first in (*chart.cardinals(i), *(pair._replace(features=(*pair.features, "pair")) for pair in pairs)):
        if chart.shares_morph(first.stop):
            continue
        word = chart.skip(first.stop, "+locative", "+about")
        # முதல் is both "first" and "from".
        start = word + (
            chart.has(word, "to", "or", "and", "from", "first", COMMA) or _sounds_like_to(chart, word)
        )
        if (
            not first.value
            or not chart.cardinals(start)
            or (chart.has(word - 1, "+locative") and start == word)
        ):
            continue
        other = max(read_amounts(chart, start), key=lambda amount: amount.stop)
        scale, scale_start = _shared_scale(chart, first, other)
        low, high = first.value, Fraction(other.value, scale)
        has_word = (start > word and not chart.has(word, COMMA)) or chart.has(first.stop, "+about")
        if scale == 1 or low == high or (high < low and not has_word):
            continue
        evidence = features(
            range_shares_scale=True,
            range_is_close=high <= _CLOSE_ENDS * low,
            range_falls=high < low and not chart.has(i - 1, "from"),
            range_without_word=not has_word,
            range_of_neighbours=not has_word and high - low in _steps(low),
            range_with_and=chart.has(word, "and") and not chart.has(i - 1, "between"),
        )
        # "2 to 3 million", but "20,000 to 30,000".
        kept = (SCALES[chart.units[at]] for at in range(scale_start, other.stop) if keeps_word(chart, at))
        piece = chart.piece(i, first.stop, in_digits(Fraction(low * scale, math.prod(kept))))
        all_features = ("number", *first.features, *evidence)
        yield Offer(first.stop, Number(low * scale), all_features, (piece._replace(style="amount"),))


def _steps(number: int | Fraction) -> tuple[float, ...]:
    """Returns how far above `number` the next one in a rough range lies."""
    return (0.5, 1) if number < 10 else (1, 2, 5) if number < 30 else (5, 10)


def _shared_scale(chart: Chart, first: Numeral, other: Amount) -> tuple[int, int]:
    """Returns the scale words that end `other` and would not take `first` far above it, and their start."""
    scale, start = 1, other.stop
    while more := 100 if chart.has(start - 1, "1C") else SCALES.get(chart.units[start - 1]):
        if other.value * _FARTHEST_FALL <= first.value * scale * more:
            break
        scale, start = scale * more, start - 1
    has_own_scale = chart.units[first.stop - 1] in SCALES or (first.value >= 1000 and scale <= 1000)
    return (1, other.stop) if has_own_scale else (scale, start)


def read_to(chart: Chart, i: int) -> Iterator[Offer]:
    """Leaves spoken the second word of த்ரீ டூ ஃபைவ் (three to five)."""
    if _sounds_like_to(chart, i):
        other = chart.cardinals(i + 1)[0]
        is_measured = chart.counts(other.stop) or other.value >= 10
        is_alone = not chart.is_a(other.stop, "number", "numeric") and not chart.is_a(
            i - 2, "number", "numeric"
        )
        yield Offer(i + 1, None, features(two_as_to=True, two_as_to_before_count=is_measured and is_alone))


def _sounds_like_to(chart: Chart, i: int) -> bool:
    """Whether an English "two" between numerals is in another script, which may not tell it from "to"."""
    word = chart.morphs[i]
    is_borrowed = chart.has(i, "2") and word.english and not word.text.isascii() and not word.fused
    return is_borrowed and chart.is_a(i - 1, "number") and bool(chart.cardinals(i + 1))


def read_lone_fraction(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads அரை (half) and "half" by themselves. The word stays."""
    if chart.units[i] in FRACTIONS:
        noun = chart.skip(i + 1, "a")
        # "first half year" and "the quarter hour" measure nothing; "half an hour" does.
        measures = chart.counts_other(noun) and (noun == i + 2 or not chart.habits(i).articles)
        value = Number(Fraction(f"0.{FRACTIONS[chart.units[i]]}"))
        yield Offer(i + 1, value, features(lone_fraction=True, fraction_before_measure=measures))


def read_common_fraction(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "one third" and "two thirds": the morph "thirds" is parts 3. "one second" is no half."""
    for above, below in _common_fractions(chart, i):
        piece = chart.piece(i, below.stop, f"{above.value}/{below.value}")._replace(style="count", ordinal="")
        value = Number(round(Fraction(above.value, below.value), _FRACTION_PLACES))
        yield Offer(below.stop, value, ("number", "common_fraction"), (piece,))


def read_mixed_number(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "six and seven eighths", but not "we had six and two thirds of them left"."""
    for whole in chart.cardinals(i):
        if chart.has(i - 1, "between") or not chart.joins(whole.stop) or whole.value not in range(1, 1000):
            continue
        for above, below in _common_fractions(chart, whole.stop + 1, takes_article=True):
            stop = chart.with_suffix(below.stop)
            if not chart.has(stop, "of", "1/4"):
                piece = chart.piece(i, below.stop, f"{whole.value} {above.value}/{below.value}")
                value = Number(whole.value + round(Fraction(above.value, below.value), _FRACTION_PLACES))
                evidence = features(
                    number=True,
                    mixed_number=True,
                    mixed_like_ordinal=above.value == 1 and not chart.counts(stop),
                )
                if chart.has(stop, "percent"):
                    yield Offer(stop + 1, value, evidence, (chart.piece(i, stop + 1, f"{piece.figure}%"),))
                else:
                    yield Offer(below.stop, value, evidence, (piece._replace(ordinal=""),))


def read_small_part(chart: Chart, i: int) -> Iterator[Offer]:
    """Leaves "a hundredth of a second" spoken: it is no rank."""
    is_power = chart.has(i + 1, "1C") or chart.units[i + 1] in SCALES
    if chart.has(i, "a", "1") and is_power and chart.units[i + 2 : i + 4] == ["th", "of"]:
        yield Offer(i + 3, None, features(small_part=True, small_part_after_the=chart.has(i - 1, "the")))


def _common_fractions(
    chart: Chart, i: int, *, takes_article: bool = False
) -> Iterator[tuple[Numeral, Numeral]]:
    is_article = takes_article and chart.has(i, "a") and chart.habits(i).articles
    for above in [Numeral(1, i + 1)] if is_article else chart.below_hundred(i):
        start = chart.skip(above.stop, "parts")
        is_ordinal = above.value == 1 and chart.has(start + 1, "th") and chart.shares_morph(start + 1)
        if start > above.stop or is_ordinal:
            for below in chart.below_hundred(start):
                if above.value < below.value > 2:
                    yield above, below


def read_label(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads a quarter or a half of the year: "q three" is Q3, and "three q" is 3Q."""
    letter, digit = (i, i + 1) if chart.has(i, "letter") else (i + 1, i)
    if chart.has(letter, "letter") and chart.has(digit, "1", "2", "3", "4") and not chart.has(i + 2, "th"):
        parts = {letter: chart.morphs[letter].text.upper(), digit: chart.units[digit]}
        piece = chart.piece(i, i + 2, parts[i] + parts[i + 1])
        yield Offer(i + 2, Number(int(chart.units[digit])), ("label",), (piece,))


def read_tens(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "the eighties" and "in her twenties": the morph "eighties" is 80 decade."""
    if chart.units[i] in TENS and chart.has(i + 1, "decade"):
        piece = chart.piece(i, i + 2, chart.units[i])
        pieces = (piece._replace(suffix=f"s{piece.suffix}"),)
        yield Offer(i + 2, Number(TENS[chart.units[i]]), ("number",), pieces)


def read_dotted(chart: Chart, i: int) -> Iterator[Offer]:
    """Leaves "two point four point one" spoken: it is no number."""
    if chart.has(i - 1, "point"):
        return
    stop, points = i, 0
    while parts := [n for n in chart.cardinals(stop) if not n.decimals] or (
        [Numeral(0, stop + 1)] if chart.has(stop, "oh") else []
    ):
        stop = parts[0].stop
        if not (chart.has(stop, "point") and chart.is_a(stop + 1, "number", "numeric")):
            break
        stop, points = stop + 1, points + 1
    if points > 1 and not chart.counts(stop) and chart.units[stop - 1] not in SCALES:
        yield Offer(stop, None, ("two_points",))


RULES = (
    Rule(read_dotted, ("number",), needs=("numeric",)),
    Rule(read_label, ("number",), needs=("trigger",)),
    Rule(read_label, ("trigger",), needs=("number",)),
    Rule(read_number, ("number", "numeric")),
    Rule(read_rough_scale, ("number",), needs=("suffix",)),
    Rule(read_range_start, ("number",), needs=("number",)),
    Rule(read_to, ("number",), needs=("number",)),
    Rule(read_lone_fraction, ("number",)),
    Rule(read_common_fraction, ("number",), needs=("number",)),
    Rule(read_mixed_number, ("number",), needs=("joiner",)),
    Rule(read_small_part, ("number",), needs=("joiner",)),
    Rule(read_tens, ("number",), needs=("numeric",)),
)
