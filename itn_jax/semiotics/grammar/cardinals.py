"""Cardinal numbers, with decimals and fractions: 30 a 1K 8 1C 30 5 is 31835.

Each reader takes the index of a unit and returns the longest number that starts there, or None. Numbers
that follow each other stay apart: 1K 2 1K is "one or two thousand", not 1,002 thousand.
"""

from fractions import Fraction
from typing import NamedTuple

from itn_jax.semiotics.grammar.sequence import Sequence
from itn_jax.semiotics.units import BELOW_HUNDRED, DIGITS, FRACTIONS, REPEATS, SCALES, STOP, TENS

_MAX_DECIMALS = 100
_CRORE_AND = ["crore", "+link"]


class Number(NamedTuple):
    value: int | Fraction
    stop: int
    decimals: str = ""  # As spoken, so that "two point five zero" keeps its zero.


class _Term(NamedTuple):
    value: int | Fraction
    scale: int


def format_value(value: int | Fraction) -> str:
    """Returns plain decimal digits. Every denominator here divides a power of ten."""
    places = 0
    while value.denominator != 1:
        value, places = value * 10, places + 1
    digits = str(abs(value.numerator)).zfill(places + 1)
    return "-" * (value < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def read_digit(line: Sequence, i: int) -> int | None:
    return 0 if line.units[i] == "oh" else DIGITS.get(line.units[i])


def starts_digits(line: Sequence, i: int) -> bool:
    """Whether digits are read out from `i` on, and so are no part of the "eight hundred" before them."""
    return not line.morphs[i - 1].bound and all(
        read_digit(line, at) is not None or line.units[at] in REPEATS for at in range(i, i + 3)
    )


def read_below_hundred(line: Sequence, i: int) -> Number | None:
    """Reads 1 to 99."""
    unit, following = line.units[i : i + 2]
    if unit not in BELOW_HUNDRED:
        return None
    if unit in TENS:
        if DIGITS.get(following) and not _stands_apart(line, i + 1):
            return Number(TENS[unit] + DIGITS[following], i + 2)
        if following == "a" and (line.morphs[i].bound or line.morphs[i + 1].fused):
            return Number(TENS[unit] + 1, i + 2)
    return Number(BELOW_HUNDRED[unit], i + 1)


def read_hundreds(line: Sequence, i: int) -> Number | None:
    """Reads 1 to 999, and up to 9,999 as in "twelve hundred"."""
    lead = _read_count(line, i)
    if line.units[i] == "1C":
        hundreds = Number(100, i + 1)
    elif lead and line.units[lead.stop] == "1C" and lead.value % 10:
        hundreds = Number(lead.value * 100, lead.stop + 1)
    else:
        return lead
    start = line.skip(hundreds.stop, "and")
    rest = read_below_hundred(line, start) or _read_last_one(line, start)
    if rest and line.units[rest.stop] == "1C":  # "two hundred fifty, three hundred"
        rest = Number(TENS[line.units[start]], start + 1) if rest.stop == start + 2 else None
    morph = line.morphs[hundreds.stop - 1]
    if not rest or (not (morph.bound or morph.english) and rest.value < 10 and _counts_other(line, rest)):
        return hundreds
    if starts_digits(line, hundreds.stop):
        return hundreds
    return Number(hundreds.value + rest.value, rest.stop)


def read_cardinal(line: Sequence, i: int, lead: Number | None = None) -> Number | None:
    """Reads a number of any size. `lead` is its first whole part, if that is already read."""
    if not lead and line.units[i] in ("0", "oh") and line.units[i + 1] != "point":
        return Number(0, i + 1) if line.units[i] == "0" else None
    terms: list[_Term] = []
    stop, decimals, closed = i, "", False
    while True:
        start = stop + bool(
            terms and (line.units[stop] == "and" or line.units[stop - 1 : stop + 1] == _CRORE_AND)
        )
        group = None if closed else _read_group(line, start, None if terms else lead)
        after = group.stop if group else stop
        scale = SCALES.get(line.units[after])
        if scale is None:
            if group and (not terms or _is_remainder(line, stop, group, terms[-1].scale)):
                terms.append(_Term(group.value, 1))
                stop, decimals = after, group.decimals
            break
        grown = _add_scale(line, stop, terms, group, scale)
        if grown is None:
            if group and not terms:
                return group
            break
        terms, stop = grown, after + 1
        closed = closed or bool(group and group.decimals)  # Nothing smaller follows "1.5 billion".
    if len(terms) == 1 and terms[0].scale > 1 and line.units[stop : stop + 3] == ["and", "a", "1/2"]:
        return Number(terms[0].value + terms[0].scale // 2, stop + 3)
    return Number(sum(term.value for term in terms), stop, decimals) if terms else None


def _stands_apart(line: Sequence, i: int) -> bool:
    """Whether the digit at `i` is no part of the tens before it."""
    if line.units[i + 1] == "1C":
        return line.shares_morph(i + 1)  # இருபது ஐநூறு is "twenty, five hundred".
    if line.units[i + 1] != "th" or not line.shares_morph(i + 1):
        return False
    if line.units[i + 2] == "1/4":  # "twenty twenty, third quarter"
        return True
    # "a thirty second wait", and so செகண்ட் in Tamil unless it is a date's.
    is_date = "month" in (line.categories[i - 2], line.categories[i + 2]) or line.units[i + 2] == "date"
    is_latin = line.morphs[i].text.isascii() and line.morphs[i - 1].english
    return line.units[i] == "2" and not is_date and (line.units[i - 2] == "a" or not is_latin)


def _read_count(line: Sequence, i: int) -> Number | None:
    if line.units[i] == "a" and (line.units[i + 1] == "1C" or line.units[i + 1] in SCALES):
        return Number(1, i + 1)
    return read_below_hundred(line, i)


def _read_last_one(line: Sequence, i: int) -> Number | None:
    """Reads the article as the 1 that ends a number: நூற்றி ஒரு (a hundred and one)."""
    return Number(1, i + 1) if line.units[i] == "a" and line.morphs[i - 1].bound else None


def _read_group(line: Sequence, i: int, whole: Number | None) -> Number | None:
    """Reads what a scale word can multiply: up to hundreds, with decimals or a fraction."""
    fraction = line.skip(i, "a") if line.morphs[i].english else i
    if line.units[fraction] in FRACTIONS:
        stop = line.skip(line.skip(fraction + 1, "of"), "a")
        return (
            _with_decimals(0, FRACTIONS[line.units[fraction]], stop) if line.units[stop] in SCALES else None
        )
    whole = whole or read_hundreds(line, i) or _read_last_one(line, i)
    if whole is None and line.units[i] in ("0", "oh", "point"):
        return _read_decimals(line, Number(0, line.skip(i, "0", "oh")))
    return whole and (_read_decimals(line, whole) or read_fraction(line, whole) or whole)


def read_fraction(line: Sequence, whole: Number) -> Number | None:
    """Adds the fraction of ரெண்டரை (2½), பத்தே கால் (10¼) or "two and a half" to `whole`."""
    i = whole.stop
    if line.units[i] == "and":
        i += 1 + (line.units[i + 1] in ("a", "1"))
    elif line.units[i] == "+link":
        i += 1
    elif line.units[i] == "1/4" or line.morphs[i].english:  # ரெண்டு கால் is two legs, or two calls.
        return None
    if line.units[i] not in FRACTIONS:
        return None
    return _with_decimals(whole.value, FRACTIONS[line.units[i]], i + 1)


def _read_decimals(line: Sequence, whole: Number) -> Number | None:
    """Reads "point" and single digits, or zeros and one number: point zero twenty five."""
    if line.units[whole.stop] != "point":
        return None
    i, digits = whole.stop + 1, ""
    while len(digits) < _MAX_DECIMALS and (digit := read_digit(line, i)) is not None:
        if line.units[i + 1] in ("1C", "th") or (digits and line.units[i + 1] == "point"):
            break
        i, digits = i + 1, digits + str(digit)
    rest = None if digits.strip("0") else read_hundreds(line, i)
    if rest and not (digits and line.units[rest.stop] == "point"):
        i, digits = rest.stop, digits + str(rest.value)
    return _with_decimals(whole.value, digits, i) if digits else None


def _with_decimals(whole: int | Fraction, decimals: str, stop: int) -> Number:
    return Number(whole + Fraction(int(decimals), 10 ** len(decimals)), stop, decimals)


def _counts_other(line: Sequence, number: Number) -> bool:
    return line.counts(number.stop) and line.categories[number.stop] != "currency"


def _promises_more(line: Sequence, i: int) -> bool:
    """Whether the scale word before `i` is in its joining form: ஆயிரத்து (thousand), கோடியே (crore)."""
    return line.morphs[i - 1].bound or line.units[i - 1 : i + 1] == _CRORE_AND


def _is_remainder(line: Sequence, start: int, group: Number, scale: int) -> bool:
    """Whether `group` ends the number before it, or is the 2 of "5,000 two times"."""
    if group.value >= scale:
        return False
    if (
        _promises_more(line, start)
        or line.units[start] == "point"
        or (line.morphs[start - 1].english and scale == 1000)
    ):
        return True
    if group.value >= 100 and scale == 1000:
        return not _counts_other(line, group)
    return line.units[group.stop] == STOP or line.categories[group.stop] in ("currency", "suffix")


def _add_scale(
    line: Sequence, start: int, terms: list[_Term], group: Number | None, scale: int
) -> list[_Term] | None:
    """Returns `terms` with `group` times `scale` worked in, or None if that starts another number."""
    value = (group.value if group else 1) * scale
    if not terms:
        return None if group and _is_rough_thousand(line, group.stop) else [_Term(value, scale)]
    bound = _promises_more(line, start)
    if scale < terms[-1].scale:
        fits = value < terms[-1].scale and (bound or group is None or not group.decimals)
        return [*terms, _Term(value, scale)] if fits else None
    # A larger scale multiplies all that came before it: 2,600 crore; one lakh crore.
    if scale <= terms[0].scale or scale < SCALES["million"]:
        return None
    if group and not (
        group.value < terms[-1].scale and (bound or (terms[-1].scale == 1000 and group.value >= 10))
    ):
        return None
    return [_Term((sum(term.value for term in terms) + (group.value if group else 0)) * scale, scale)]


def _is_rough_thousand(line: Sequence, i: int) -> bool:
    """ஐநூறு ஆயிரம் is "five hundred or a thousand": for 500,000 Tamil says five lakh."""
    word = line.morphs[i]
    is_hundreds = line.units[i - 1 : i + 1] == ["1C", "1K"] and line.shares_morph(i - 1)
    return is_hundreds and not (word.bound or word.fused)
