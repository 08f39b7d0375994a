"""Numbers read out in parts: digit strings (0 4 4 double 2), and English pairs (3 40 2; 19 80 4)."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from itn_jax.semiotics.grammar.cardinals import Number, read_below_hundred, read_digit, starts_digits
from itn_jax.semiotics.grammar.sequence import Reading, Sequence
from itn_jax.semiotics.units import BELOW_HUNDRED, REPEATS, SCALES

# Whether a run is a digit string shows in its first chunks. Looking no further keeps the time linear.
_TELLING_CHUNKS = 10
MAX_AMOUNT_DIGITS = 15
_CONTINUATIONS = frozenset(("1C", "th", "parts", *SCALES, "1/2"))


class Digits(NamedTuple):
    digits: str
    stop: int
    spelled: bool = True  # Digit by digit, and not as "seventy three".


def read_digit_string(line: Sequence, i: int) -> Reading | None:
    """Reads three or more digits that are read out, unless they begin an amount or a decimal."""
    string = read_digits(line, i)
    if string is None or (len(string.digits) <= MAX_AMOUNT_DIGITS and begins_amount(line, string.stop)):
        return None
    return line.reading(i, string.stop, "NUMBER", string.digits, line.piece(i, string.stop, string.digits))


def read_digits(line: Sequence, i: int) -> Digits | None:
    chunks = _chunks(line, i)
    head = list(itertools.islice(chunks, _TELLING_CHUNKS))
    if not _is_digit_string(line, i, head):
        return None
    whole = [*head, *chunks]
    return Digits("".join(chunk.digits for chunk in whole), whole[-1].stop)


def begins_amount(line: Sequence, i: int) -> bool:
    """Whether unit `i` makes the digits before it an amount."""
    is_decimal = line.units[i] == "point" and line.categories[i + 1] in ("number", "numeric")
    return is_decimal or line.categories[i] == "currency" or line.units[i] == "percent"


def read_label(line: Sequence, i: int) -> Reading | None:
    """Reads a quarter or a half of the year: "q three" is Q3, and "three q" is 3Q."""
    letter, digit = (i, i + 1) if line.units[i] == "letter" else (i + 1, i)
    if (
        line.units[letter] != "letter"
        or line.units[digit] not in ("1", "2", "3", "4")
        or line.units[i + 2] == "th"
    ):
        return None
    label = "".join(line.morphs[at].text.upper() if at == letter else line.units[at] for at in (i, i + 1))
    return line.reading(i, i + 2, "NUMBER", line.units[digit], line.piece(i, i + 2, label))


def read_second_half(line: Sequence, i: int) -> Number | None:
    """Reads the last two digits of "nineteen eighty four", "nineteen oh five" or "five forty"."""
    if read_digit(line, i) == 0 and (digit := read_digit(line, i + 1)):
        half = Number(digit, i + 2)
    elif (number := read_below_hundred(line, i)) and number.value >= 10:
        half = number
    else:
        return None
    return None if line.units[half.stop] == "1C" else half


def read_paired_year(line: Sequence, i: int) -> Number | None:
    """Reads an English year in two halves, whatever stands around it."""
    century = line.units[i]
    if not (line.morphs[i].english and century.isdigit() and 10 <= int(century) <= 20):
        return None
    half = read_second_half(line, i + 1)
    if half is None or not line.morphs[i + 1].english:
        return None
    if line.units[half.stop] in _CONTINUATIONS or begins_amount(line, half.stop):
        return None
    return Number(int(century) * 100 + half.value, half.stop)


def read_short_hundreds(line: Sequence, i: int) -> Number | None:
    """Reads English "three forty two" as 342, but not "five ten percent" or "Q one twenty twenty"."""
    if not (line.morphs[i].english and line.morphs[i + 1].english and (hundreds := read_digit(line, i))):
        return None
    half = read_second_half(line, i + 1)
    if half is None or line.units[half.stop] == "th" or read_paired_year(line, i + 1):
        return None
    if line.categories[half.stop] == "period" or line.units[half.stop] == "minute":
        return None
    # "tier two, forty point five" is likelier than 240.5, but a bare "one" is seldom a number by itself.
    if line.units[half.stop] == "point" and hundreds > 1:
        return None
    if half.value in (10, 12, 15, 20) and (line.counts(half.stop) or line.units[half.stop] in SCALES):
        return None
    return Number(hundreds * 100 + half.value, half.stop)


def _chunks(line: Sequence, i: int) -> Iterator[Digits]:
    while True:
        repeats = REPEATS.get(line.units[i], 1)
        at = i + (repeats > 1)
        is_hundreds = line.units[i] in BELOW_HUNDRED and line.units[i + 1] == "1C"
        if is_hundreds and (line.units[i + 2] == "0" or starts_digits(line, i + 2)):
            chunk = Digits(f"{line.units[i]}00", i + 2)  # A postal code, or a toll-free number's 800.
        elif (digit := read_digit(line, at)) is not None:
            chunk = Digits(str(digit) * repeats, at + 1)
        elif repeats == 1 and (number := read_below_hundred(line, i)):
            chunk = Digits(str(number.value), number.stop, spelled=False)
        else:
            return
        if line.units[chunk.stop] in _CONTINUATIONS:
            return
        yield chunk
        i = chunk.stop


def _is_digit_string(line: Sequence, i: int, chunks: list[Digits]) -> bool:
    digits = "".join(chunk.digits for chunk in chunks)
    if len(digits) < 3 or line.units[i] == "oh" == line.units[i + 1] == line.units[i + 2]:
        return False
    if line.counts(chunks[-1].stop) or line.units[chunks[-1].stop] == "point":
        # "two three four days" lists counts, but "one zero five rupees" spells one.
        return all(chunk.spelled for chunk in chunks) and list(digits) != sorted(set(digits))
    if line.units[i] == "0" or line.units[line.before(i)] == "code":
        return True
    if read_paired_year(line, i):
        return len(chunks) >= 5 and len(digits) >= 10
    spelled = sum(len(chunk.digits) for chunk in chunks if chunk.spelled)
    doubled = any(chunk.spelled and len(chunk.digits) > 1 for chunk in chunks)
    values = [int(chunk.digits) for chunk in chunks]
    # A telephone number is often read in pairs; counting in tens only ever goes up.
    return spelled >= 3 or doubled or (len(digits) >= 8 and values != sorted(values))
