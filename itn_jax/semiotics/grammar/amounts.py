"""NUMBER and MONEY: a cardinal with its sign, its scale word and its currency."""

from fractions import Fraction
from typing import NamedTuple

from itn_jax.semiotics.entities import Piece
from itn_jax.semiotics.grammar.cardinals import Number, format_value, read_below_hundred, read_cardinal
from itn_jax.semiotics.grammar.digits import (
    MAX_AMOUNT_DIGITS,
    read_digits,
    read_second_half,
    read_short_hundreds,
)
from itn_jax.semiotics.grammar.sequence import Reading, Sequence
from itn_jax.semiotics.units import BELOW_HUNDRED, COINS, CURRENCIES, FRACTIONS, SCALES, STOP, WORDS

_KEPT_SCALES = frozenset(("lakh", "million", "crore", "billion"))
_RANGE_WORDS = ("to", "or", "and")


class _Amount(NamedTuple):
    value: int | Fraction
    stop: int
    figure: str  # What is written before the scale words.
    scale: str = ""
    indian: bool = False


def read_amount(line: Sequence, i: int) -> Reading | None:
    """Reads a number and, if a currency follows, makes it money."""
    if stop := _unclear_price(line, i):
        return Reading(stop, None)
    amount = _read_signed(line, i)
    if amount is None:
        return _read_lone_fraction(line, i)
    if is_partial(line, i, amount.stop):
        return Reading(amount.stop, None)
    unit = line.units[amount.stop]
    if unit in CURRENCIES:
        return _money(line, i, amount, unit, amount.stop + 1)
    # In Tamil a சென்ட் with no dollar before it measures land.
    if unit in COINS and not amount.scale and (unit != "cent" or line.morphs[amount.stop].english):
        value = Fraction(amount.value, 100)
        coins = _Amount(value, amount.stop, format_value(value))
        return _money(line, i, coins, COINS[unit][0], amount.stop + 1)
    is_ordinal_part = (
        amount.figure == "1" and line.units[amount.stop + 1] == "th" and line.shares_morph(amount.stop + 1)
    )
    if (unit == "parts" or is_ordinal_part) and (fraction := _read_common_fraction(line, i, amount)):
        return fraction
    if unit == "percent":
        piece = _piece(line, i, amount.stop + 1, amount)
        piece = piece._replace(suffix=f"%{piece.suffix}")
        return line.reading(i, amount.stop + 1, "NUMBER", format_value(amount.value), piece)
    piece = _piece(line, i, amount.stop, amount)
    if amount.figure.isdigit() and not amount.scale and not _opens_range(line, amount.stop):
        piece = piece._replace(style="count")
    return line.reading(i, amount.stop, "NUMBER", format_value(amount.value), piece)


def read_currency_first(line: Sequence, i: int) -> Reading | None:
    """Reads ரூபாய் ஐநூறு (rupees five hundred)."""
    if line.units[i] not in CURRENCIES or line.units[line.before(i)] in ("figure", "vague"):
        return None
    amount = _read_signed(line, i + 1)
    if amount is None or is_partial(line, i + 1, amount.stop) or line.units[amount.stop] == "th":
        return None
    if line.units[amount.stop] == line.units[i]:
        return _money(line, i, amount, line.units[i], amount.stop + 1)
    # English says "rupees five lakh", but "in dollars twenty twenty was flat" is no amount.
    if line.counts(amount.stop) or (line.morphs[i].english and line.units[i] != "INR"):
        return None
    return _money(line, i, amount, line.units[i], amount.stop)


def is_partial(line: Sequence, start: int, stop: int) -> bool:
    """Whether the number is a part of one that cannot be read whole: "several hundred", "thirty-?"."""
    before, after = line.units[start - 1], line.units[stop]
    if ("garbled", "point") in ((line.units[start - 2], before), (line.units[stop + 1], after)):
        return True
    if before == "garbled" or breaks_off(line, stop):
        return True
    return before in ("vague", "figure") and (
        line.units[start] in SCALES or line.units[start] in ("1C", "point")
    )


def breaks_off(line: Sequence, stop: int) -> bool:
    """Whether the rest of the number that ends at `stop` was promised or spoken, and cannot be read."""
    return line.units[stop] == "garbled" or (line.morphs[stop - 1].bound and line.units[stop] == WORDS)


def _read_signed(line: Sequence, i: int) -> _Amount | None:
    if line.units[i] != "minus":
        return _read_unsigned(line, i)
    amount = None if line.categories[i - 1] == "number" else _read_unsigned(line, i + 1)
    return amount and amount._replace(value=-amount.value, figure=f"-{amount.figure}")


def _read_unsigned(line: Sequence, i: int) -> _Amount | None:
    if line.units[i] == "a" and line.categories[i + 1] == "currency":
        # "a dollar" is an amount only with cents: "a dollar amount" and "a rupee account" have none.
        one = _Amount(1, i + 1, "1")
        return one if not line.morphs[i].english or _read_coins(line, i + 2, one, line.units[i + 1]) else None
    number = _read_spelled(line, i) or read_cardinal(line, i)
    if number is None:
        return None
    first_scale = number.stop
    while first_scale > i and _is_kept(line, first_scale - 1):
        first_scale -= 1
    divisor = 1
    for unit in line.units[first_scale : number.stop]:
        divisor *= SCALES[unit]
    indian = not {"lakh", "crore"}.isdisjoint(line.units[i : number.stop])
    earlier = (SCALES[unit] for unit in line.units[i:first_scale] if SCALES.get(unit, 0) > 1000)
    if 1 < divisor <= number.value and all(scale < divisor for scale in earlier):
        words = " ".join(morph.text for morph in line.morphs[first_scale : number.stop])
        return _Amount(
            number.value, number.stop, format_value(Fraction(number.value, divisor)), words, indian
        )
    figure = f"{int(number.value)}.{number.decimals}" if number.decimals else format_value(number.value)
    return _Amount(number.value, number.stop, figure, indian=indian)


def _is_kept(line: Sequence, i: int) -> bool:
    """Whether unit `i` is a scale word that is written after digits: 1.5 கோடி, 2 trillion."""
    return line.units[i] in _KEPT_SCALES or (line.units[i] == "trillion" and line.morphs[i].english)


def _read_spelled(line: Sequence, i: int) -> Number | None:
    """Reads a whole number said in parts, with what follows it: "one zero six point four"."""
    string = read_digits(line, i)
    if string and len(string.digits) <= MAX_AMOUNT_DIGITS:
        return read_cardinal(line, i, lead=Number(int(string.digits), string.stop))
    hundreds = read_short_hundreds(line, i)
    return hundreds and read_cardinal(line, i, lead=hundreds)


def _piece(line: Sequence, start: int, stop: int, amount: _Amount) -> Piece:
    piece = line.piece(start, stop, amount.figure)
    return piece._replace(style="amount", scale=amount.scale, indian=amount.indian)


def _money(line: Sequence, start: int, amount: _Amount, currency: str, stop: int) -> Reading:
    if coins := _read_coins(line, stop, amount, currency):
        value = amount.value + Fraction(coins.value, 100) * (-1 if amount.value < 0 else 1)
        amount, stop = _Amount(value, coins.stop, format_value(value), indian=amount.indian), coins.stop
    piece = _piece(line, start, stop, amount)._replace(currency=currency)
    return line.reading(start, stop, "MONEY", f"{format_value(amount.value)} {currency}", piece)


def _read_coins(line: Sequence, i: int, amount: _Amount, currency: str) -> Number | None:
    """Reads the "and fifty cents" after an amount, or a bare English "fifty" that ends the clause."""
    coins = read_below_hundred(line, line.skip(i, "and"))
    if coins is None or amount.value.denominator != 1:
        return None
    if currency in COINS.get(line.units[coins.stop], ()):
        return Number(coins.value, coins.stop + 1)
    is_bare = line.units[i] != "and" and line.units[i - 1] == currency and line.units[coins.stop] == STOP
    return (
        coins if is_bare and coins.value >= 10 and not amount.scale and line.morphs[i - 1].english else None
    )


def _read_lone_fraction(line: Sequence, i: int) -> Reading | None:
    """Reads அரை (half) before a unit. The word stays, unless it is money."""
    if line.units[i] not in FRACTIONS:
        return None
    figure, noun = f"0.{FRACTIONS[line.units[i]]}", line.skip(i + 1, "a")
    if line.units[noun] in CURRENCIES:
        return _money(line, i, _Amount(Fraction(figure), noun, figure), line.units[noun], noun + 1)
    # English "first half year" and "the quarter hour" measure nothing; "half an hour" does.
    if line.counts(noun) and (noun == i + 2 or not line.morphs[i].english):
        return line.reading(i, i + 1, "NUMBER", figure)
    return None


def _read_common_fraction(line: Sequence, i: int, numerator: _Amount) -> Reading | None:
    """Reads "one third" and "two thirds": the morph "thirds" is parts 3. "one second" is no half."""
    denominator = read_cardinal(line, line.skip(numerator.stop, "parts"))
    if (
        denominator is None
        or not 0 < numerator.value < denominator.value > 2
        or not numerator.figure.isdigit()
    ):
        return None
    value = format_value(round(Fraction(numerator.value, denominator.value), 6))
    piece = line.piece(i, denominator.stop, f"{numerator.figure}/{denominator.value}")
    return line.reading(i, denominator.stop, "NUMBER", value, piece._replace(style="count", ordinal=""))


def _unclear_price(line: Sequence, i: int) -> int:
    """Returns the end of "nineteen ninety nine dollars", which may be $19.99 or $1,999, or else 0."""
    first = BELOW_HUNDRED.get(line.units[i], 0) if line.morphs[i].english else 0
    second = read_second_half(line, i + 1) if first >= 10 and line.morphs[i + 1].english else None
    is_price = second and second.value % 5 and line.units[second.stop] in CURRENCIES
    return second.stop + 1 if second and is_price else 0


def _opens_range(line: Sequence, i: int) -> bool:
    """Whether digits follow "to" or "or": the ends of "five to twelve" are written alike."""
    if line.units[i] not in _RANGE_WORDS or (other := read_cardinal(line, i + 1)) is None:
        return False
    in_digits = line.units[other.stop] == "percent" or line.categories[other.stop] == "currency"
    in_digits = in_digits or line.units[other.stop - 1] in _KEPT_SCALES
    return in_digits or bool(other.decimals) or (other.value >= 10 and line.units[i] != "and")
