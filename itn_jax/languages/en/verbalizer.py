"""The reverse of ITN: says a value in one of the ways that American, British or Indian speakers do."""

import functools
import itertools
import random
import re
from decimal import Decimal
from typing import Literal

from itn_jax.files import split_cell
from itn_jax.languages.tables import read_table
from itn_jax.semiotics.amounts import in_digits
from itn_jax.semiotics.compounds import Address, Code, Duration, MeasureValue, Phone

Accent = Literal["american", "british", "indian"]
ACCENTS: tuple[Accent, ...] = ("american", "british", "indian")
_SCALES = (10**12, 10**9, 10**6, 1000, 100)
_INDIAN_SCALES = (10**7, 10**5, 1000, 100)
# How often "and" comes before the tens: two hundred and five.
_AND_RATES = {"american": 0.45, "british": 0.95, "indian": 0.5}
_HALF = Decimal("0.5")


@functools.cache
def _words() -> dict[tuple[str, Accent], list[str]]:
    return {
        (key, accent): split_cell(cell or cells[0])
        for key, *cells in read_table("en/spoken.tsv", 4)
        for accent, cell in zip(ACCENTS, cells, strict=True)
    }


class Verbalizer:
    """Says values in one accent. `rng` picks among the ways, at about the rates heard in talk.

    >>> Verbalizer("british", random.Random(0)).money(Decimal("3.50"), "GBP")
    'three pounds fifty'
    """

    def __init__(self, accent: Accent, rng: random.Random) -> None:
        self.accent = accent
        self._rng = rng
        self._scales = _INDIAN_SCALES if accent == "indian" else _SCALES

    def word(self, key: str | int) -> str:
        """Returns one of the words that spoken.tsv has for `key`."""
        return self._rng.choice(_words()[str(key), self.accent])

    def chance(self, rate: float) -> bool:
        return self._rng.random() < rate

    def cardinal(self, number: int) -> str:
        """Says a whole number in full: one thousand two hundred and five."""
        if number < 20 or (number < 100 and number % 10 == 0):
            return self.word(number)
        if number < 100:
            return f"{self.word(number - number % 10)} {self.word(number % 10)}"
        return self._in_scale(number, next(scale for scale in self._scales if scale <= number))

    def number(self, value: Decimal, *, after_article: bool = False) -> str:
        """Says a count or an amount: twelve hundred, a hundred and five, two and a half million, five k."""
        if value < 0:
            return f"{self.word('negative')} {self.number(-value, after_article=True)}"
        words = self._amount(value)
        first, second, *_ = [*words.split(), ""]
        if first == "one" and second in self._scale_words() and not after_article and self.chance(0.55):
            return "a" + words.removeprefix("one")
        return words

    def range(self, low: Decimal, high: Decimal) -> tuple[str, str]:
        """Says the ends of a range, mostly leaving a shared scale to the second: twenty, thirty thousand."""
        scale = next((scale for scale in self._scales if scale <= low), 0)
        shares = scale and low < high < scale * (10 if scale == 100 else 1000)
        if shares and all(_is_round(end, scale) for end in (low, high)) and self.chance(0.7):
            return self._decimal(low / scale), f"{self._decimal(high / scale)} {self.word(scale)}"
        return self.number(low), self.number(high)

    def pairs(self, number: int) -> str:
        """Says three or four digits as two numbers: three forty two, nineteen oh five, twelve hundred."""
        head, tail = divmod(number, 100)
        if number % 1000 == 0:
            return self.cardinal(number)
        return f"{self.cardinal(head)} {self._two_digits(tail) if tail else self.word(100)}"

    def label(self, number: int) -> str:
        """Says the number of a room, a flight or a house."""
        if number < 100 or self.chance(0.1):
            return self.cardinal(number)
        return self.pairs(number) if number < 10_000 and self.chance(0.75) else self.digits(str(number))

    def digits(self, *groups: str) -> str:
        """Reads out an identifier that is written in `groups`: five five five, oh one ninety."""
        zero = self.word("digit 0")
        return " ".join(self._group(group, zero) for group in groups)

    def ordinal(self, number: int) -> str:
        return self._inflect(self.cardinal(number), "th")

    def year(self, year: int) -> str:
        in_full = {200: 0.95, 201: 0.3, 202: 0.12}.get(year // 10, 0)  # By decade.
        return self.cardinal(year) if self.chance(in_full) else self.pairs(year)

    def decade(self, year: int) -> str:
        """Says 1990 as "nineteen nineties", and 90 as "nineties"."""
        return self._inflect(self.pairs(year) if year >= 100 else self.cardinal(year), "s")

    def date(self, year: int | None, month: int, day: int | None, *, day_first: bool = False) -> str:
        words = self.word(f"month {month}")
        if day:
            is_ordinal = self.chance(0.85)
            number = self.ordinal(day) if is_ordinal else self.cardinal(day)
            if day_first:
                has_of = is_ordinal and self.chance(0.4 if self.accent == "indian" else 0.9)
                words = f"{number} of {words}" if has_of else f"{number} {words}"
            else:
                has_the = is_ordinal and self.chance(0.6 if self.accent == "british" else 0.08)
                words = f"{words} the {number}" if has_the else f"{words} {number}"
        return f"{words} {self.year(year)}" if year else words

    def time(self, hour: int, minute: int, meridiem: str = "") -> str:
        """Says a clock time: five thirty, quarter past five, ten to six. `meridiem` is am, pm or nothing."""
        ending = f" {self.word(meridiem)}" if meridiem else ""
        on_the_dial = 1 <= hour <= 12
        if minute == 0 and not on_the_dial:
            return f"{self.cardinal(hour)} {self.word(100)}"
        if minute == 0:
            has_oclock = self.chance(0.05 if meridiem else 0.4)
            return self.cardinal(hour) + " o'clock" * has_oclock + ending
        rate = 0.05 if meridiem else 0.55 if self.accent == "british" else 0.25
        # "Ten to twelve a m" would leave it unclear which side of noon is meant.
        if on_the_dial and minute % 5 == 0 and not (meridiem and hour == 11) and self.chance(rate):
            return self._by_the_hour(hour, minute) + ending
        return f"{self.cardinal(hour)} {self._two_digits(minute)}{ending}"

    def money(self, amount: Decimal, code: str, *, after_article: bool = False) -> str:
        """Says an amount with its currency. After an article it is singular: a ten dollar bill."""
        whole, cents = divmod(amount * 100, 100)
        unit = self.word(f"{code} 1" if after_article or amount == 1 or (cents and whole == 1) else code)
        if not cents or cents % 1 or self.chance(0.05):
            is_paired = _suits_pairs(amount) and self.chance(0.3 if self.accent == "indian" else 0.08)
            number = (
                self.pairs(int(amount)) if is_paired else self.number(amount, after_article=after_article)
            )
            leads = code == "INR" and not after_article and self.chance(0.1)
            return f"{unit} {number}" if leads else f"{number} {unit}"
        small = self.cardinal(int(cents))
        if not whole:
            return f"{small} {self.word(f'{code} cents')}"
        large = f"{self.number(whole, after_article=after_article)} {unit}"
        if cents >= 10 and self.chance(0.75 if self.accent == "british" else 0.15):
            return f"{large} {small}"
        return f"{large}{' and' * self.chance(0.7)} {small} {self.word(f'{code} cents')}"

    def price(self, amount: Decimal, *, after_article: bool = False) -> str:
        """Says an amount without its currency: fifty four ninety nine, for 54.99."""
        whole, cents = divmod(amount * 100, 100)
        if 0 < whole < 100 and cents and not cents % 1 and self.chance(0.85):
            return f"{self.cardinal(int(whole))} {self._two_digits(int(cents))}"
        if _suits_pairs(amount) and self.chance(0.5):
            return self.pairs(int(amount))
        return self.number(amount, after_article=after_article)

    def compound(self, value: MeasureValue | Duration | Phone | Code | Address) -> str:
        """Says five hundred grams; two hours and ten minutes; a b one two; ravi at example dot com."""
        if isinstance(value, MeasureValue):
            return f"{self.number(Decimal(in_digits(value.amount)))} {self.word(f'unit {value.symbol}')}"
        if isinstance(value, Duration):
            return " and ".join(
                f"{self.number(Decimal(in_digits(amount)))} {field[:-1] if amount == 1 else field}"
                for field, amount in value.amounts
            )
        parts = re.findall("www|[a-z]+|[0-9]+|.", str(value))
        return " ".join(map(self._part, parts))

    def _part(self, part: str) -> str:
        if part.isdigit():
            return self.digits(part)
        return (
            " ".join(part) if part == "www" else part.lower() if part.isalpha() else self.word(f"sign {part}")
        )

    def hesitate(self, words: str) -> str:
        """Now and then puts a filler inside `words`, or says the word before a scale twice."""
        parts = words.split()
        if len(parts) > 1 and self.chance(0.025):
            if parts[1] in self._scale_words() and self.chance(0.3):
                return f"{parts[0]} {words}"
            places = [i for i in range(1, len(parts)) if parts[i] != "m" and parts[i - 1] != "a"]
            if places:
                parts.insert(self._rng.choice(places), self.word("filler"))
        return " ".join(parts)

    def _scale_words(self) -> list[str]:
        return [_words()[str(scale), self.accent][0] for scale in self._scales]

    def _in_scale(self, number: int, scale: int) -> str:
        count, rest = divmod(number, scale)
        words = f"{self.cardinal(count)} {self.word(scale)}"
        if rest < 100 and rest and self.chance(_AND_RATES[self.accent]):
            words += " and"
        return f"{words} {self.cardinal(rest)}" if rest else words

    def _amount(self, value: Decimal) -> str:
        scale = next((scale for scale in self._scales if 1000 < scale <= value), 0)
        if scale and value % (scale // 1000) == 0 and self.chance(0.95 if _is_round(value, scale) else 0.5):
            return f"{self._decimal(value / scale)} {self.word(scale)}"
        if value % 1:
            return self._decimal(value)
        number = int(value)
        if number == 500_000 and self.chance(0.3):
            return f"half a {self.word(10**6)}"
        if 1000 < number < 10**6 and number % 1000 == 0 and self.chance(0.06):
            return f"{self.cardinal(number // 1000)} k"
        if 1100 <= number < 10_000 and number % 1000 >= 100 and self.chance(0.15 if number % 100 else 0.55):
            return self._in_scale(number, 100)
        if 100 < number < 1000 and number % 100 >= 10 and self.chance(0.1):
            return self.pairs(number)
        return self.cardinal(number)

    def _decimal(self, value: Decimal) -> str:
        whole, _, decimals = f"{value:f}".partition(".")
        if not decimals:
            return self.cardinal(int(whole))
        if value > 1 and value % 1 == _HALF and self.chance(0.3):
            return f"{self.cardinal(int(whole))} and a half"
        if len(decimals) == 2 and decimals[0] != "0" and self.chance(0.12):
            tail = self.cardinal(int(decimals))
        else:
            zero = self.word("digit 0")
            tail = " ".join(zero if digit == "0" else self.word(digit) for digit in decimals)
        if value < 1:
            return f"{self.word('whole 0')} point {tail}" if self.chance(0.6) else f"point {tail}"
        return f"{self.cardinal(int(whole))} point {tail}"

    def _two_digits(self, number: int) -> str:
        return self.cardinal(number) if number >= 10 else f"oh {self.word(number)}"

    def _group(self, digits: str, zero: str) -> str:
        if len(digits) in (3, 4) and digits[0] != "0" and self.chance(0.8 if digits.endswith("00") else 0.2):
            return self.pairs(int(digits))
        words = []
        for digit, run in itertools.groupby(digits):
            word, count = zero if digit == "0" else self.word(digit), len(list(run))
            if count in (2, 3) and self.chance(0.1 if self.accent == "american" else 0.7):
                words += [self.word("twice" if count == 2 else "thrice"), word]
            else:
                words += [word] * count
        return " ".join(words)

    def _by_the_hour(self, hour: int, minute: int) -> str:
        if minute == 30:
            is_short = self.accent == "british" and self.chance(0.3)
            return f"half {'' if is_short else 'past '}{self.cardinal(hour)}"
        minutes = min(minute, 60 - minute)
        if minutes == 15 and self.chance(0.9):
            count = "a quarter" if self.chance(0.35) else "quarter"
        else:
            count = self.cardinal(minutes) + " minutes" * self.chance(0.2)
        if minute < 30:
            return f"{count} {self.word('past')} {self.cardinal(hour)}"
        return f"{count} {self.word('before')} {self.cardinal(hour % 12 + 1)}"

    def _inflect(self, words: str, ending: str) -> str:
        head, space, last = words.rpartition(" ")
        return head + space + self.word(f"{last} {ending}")


def _is_round(value: Decimal, scale: int) -> bool:
    """Whether people count `value` in `scale`: 2.5 million, but hardly 2.5 hundred."""
    return value % (scale // 100 if scale > 1000 else scale) == 0


def _suits_pairs(amount: Decimal) -> bool:
    return 100 < amount < 2000 and amount % 1 == 0 and amount % 100 >= 10
