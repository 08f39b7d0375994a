"""The reverse of ITN: says a value in formal, colloquial or code-mixed Tamil."""

import functools
import random
import re
from typing import Literal

from itn_jax.files import split_cell
from itn_jax.languages.ta import morphology
from itn_jax.languages.tables import read_table
from itn_jax.semiotics.amounts import in_digits
from itn_jax.semiotics.classes import parse_value
from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.money import MoneyValue
from itn_jax.semiotics.classes.temporal import Temporal
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.compounds import Address, Code, Duration, MeasureValue, Phone, parse_compound
from itn_jax.text.entities import Kind
from itn_jax.text.units import FRACTIONS, MONTHS, PERIODS

# "english" is English in Tamil script. "mixed" changes language between the parts of a number.
Register = Literal["formal", "colloquial", "english", "latin", "mixed"]
REGISTERS: tuple[Register, ...] = ("formal", "colloquial", "english", "latin", "mixed")
_ENGLISH = ("english", "latin")
_SCALES = (("crore", 10**7), ("lakh", 10**5), ("1K", 1000))
_FRACTION_OF = {decimals: unit for unit, decimals in FRACTIONS.items()}


@functools.cache
def _words() -> dict[tuple[str, str], list[str]]:
    rows = read_table("ta/spoken.tsv", 5)
    return {
        (units, register): split_cell(cell)
        for units, *cells in rows
        for register, cell in zip(REGISTERS[:4], cells, strict=True)
    }


class Verbalizer:
    """Says values in one register. `rng` picks among spellings, and whether neighbours fuse.

    >>> Verbalizer("colloquial", random.Random(0)).say("MONEY", "35 INR", "க்கு")   # for ₹35
    'முப்பத்தஞ்சு ரூபாய்க்கு'
    """

    def __init__(self, register: Register, rng: random.Random) -> None:
        self._register = register
        self._rng = rng

    def say(self, kind: Kind, value: str, suffix: str = "") -> str:
        """Says the value of an entity. `suffix` is as it is written after digits: க்கு, இல்."""
        match parse_value(kind, value) or parse_compound(kind, value):
            case MoneyValue() as money:
                phrase = self._money(money)
            case Time() as time:
                phrase = self._time(time)
            case Date() as date:
                phrase = self._date(date)
            case Temporal() as expression:
                phrase = self._temporal(expression)
            case MeasureValue() as measure:
                phrase = self._counted(in_digits(measure.amount), measure.symbol)
            case Duration() as duration:
                phrase = " ".join(self._counted(in_digits(n), field) for field, n in duration.amounts)
            case Phone() | Code():
                phrase = self._spelled(value)
            case Address():
                parts = re.findall("[a-z]+|[0-9]+|.", value)
                phrase = " ".join(
                    p if p.isalpha() and p != "www" else self._spelled(p.upper()) for p in parts
                )
            case _:
                phrase = self.number(value)
        return self.inflect(phrase, suffix)

    def inflect(self, phrase: str, suffix: str) -> str:
        head, space, last = phrase.rpartition(" ")
        return (
            head
            + space
            + (f"{last} {suffix}" if last.isascii() and suffix else morphology.attach(last, suffix))
        )

    def number(self, value: str) -> str:
        if value.startswith("-"):
            return f"{self._word('minus')} {self.number(value[1:])}"
        whole, _, decimals = value.partition(".")
        if len(whole) > 1 and whole.startswith("0"):
            return self.digits(whole)
        if not decimals:
            return self._cardinal(int(whole), self._register)
        if decimals in _FRACTION_OF and 0 < int(whole) < 100 and self._register not in _ENGLISH:
            return self._with_fraction(int(whole), decimals)
        digits = " ".join(self._word(digit) for digit in decimals)
        return f"{self._cardinal(int(whole), self._register)} {self._word('point')} {digits}"

    def ordinal(self, number: int) -> str:
        return self.inflect(self._cardinal(number, self._native()), self._word("th", self._native()))

    def digits(self, digits: str) -> str:
        """Reads digits out, some runs as "double" or "triple"."""
        words = []
        for run in re.finditer(r"(\d)\1{0,2}", digits):
            repeat = {2: "double", 3: "triple"}.get(len(run[0]))
            word = self._word(run[1])
            words += (
                [self._word(repeat), word] if repeat and self._rng.random() < 0.5 else [word] * len(run[0])
            )
        return " ".join(words)

    def _counted(self, amount: str, unit: str) -> str:
        number = self._word("a") if amount == "1" else self.number(amount)
        return f"{number} {self._word(unit)}"

    def _spelled(self, text: str) -> str:
        parts = re.findall("[0-9]+|.", text)
        return " ".join(self.digits(part) if part.isdigit() else self._word(f"sign {part}") for part in parts)

    def _native(self) -> Register:
        return "formal" if self._register == "formal" else "colloquial"

    def _word(self, units: str, register: str | None = None) -> str:
        register = register or self._register
        return self._rng.choice(_words()[units, "colloquial" if register == "mixed" else register])

    def _cardinal(self, number: int, register: str, *, counting: bool = False) -> str:
        """Says a whole number. `counting` is for the place before a noun, where one is ஒரு and not ஒன்று."""
        if number == 0:
            return self._word("0", register)
        phrase, was_native = "", False
        for scale, size in (*_SCALES, ("", 1)):
            count, number = divmod(number, size)
            if not count:
                continue
            voice = self._rng.choice(("colloquial", *_ENGLISH)) if register == "mixed" else register
            part = self._scaled(count, scale, voice) if scale else self._hundreds(count, voice, counting)
            if phrase and was_native:
                phrase = self._bind(phrase)
            phrase, was_native = f"{phrase} {part}".strip(), voice not in _ENGLISH
        return phrase

    def _scaled(self, count: int, scale: str, register: str) -> str:
        word = self._word(scale, register)
        if register in _ENGLISH or scale != "1K":
            return f"{self._cardinal(count, register, counting=True)} {word}"
        if count == 1:
            return word
        if (f"{count} 1K", register) in _words():
            return self._word(f"{count} 1K", register)
        return self._join(self._hundreds(count, register, counting=True), word, 0.8)

    def _hundreds(self, number: int, register: str, counting: bool) -> str:
        hundreds, rest = divmod(number, 100)
        tail = self._below_hundred(rest, register, counting) if rest else ""
        if not hundreds:
            return tail
        if register in _ENGLISH:
            return f"{self._word(str(hundreds), register)} {self._word('1C', register)} {tail}".strip()
        head = self._word(f"{hundreds} 1C" if hundreds > 1 else "1C", register)
        return self._join(self._bind(head), tail, 0.3) if tail else head

    def _below_hundred(self, number: int, register: str, counting: bool) -> str:
        tens, ones = (0, number) if number < 20 else (number - number % 10, number % 10)
        words = [self._word("a" if n == 1 and counting else str(n), register) for n in (tens, ones) if n]
        if len(words) == 1 or register in _ENGLISH:
            return " ".join(words)
        return self._join(self._bind(words[0]), words[1], 0.5)

    def _bind(self, phrase: str) -> str:
        """Puts the last word into the form that promises more: ஆயிரம் becomes ஆயிரத்து."""
        head, space, last = phrase.rpartition(" ")
        forms = morphology.bound_forms(last) or [morphology.attach(last, "ஏ")]
        # The rules list the formal ending first and the most colloquial last.
        return (
            head
            + space
            + (forms[0] if self._register == "formal" and self._rng.random() < 0.7 else forms[-1])
        )

    def _join(self, left: str, right: str, fusing: float) -> str:
        return morphology.fuse(left, right) if self._rng.random() < fusing else f"{left} {right}"

    def _with_fraction(self, whole: int, decimals: str) -> str:
        number, fraction = self._cardinal(whole, self._native()), self._word(_FRACTION_OF[decimals], "formal")
        return (
            morphology.fuse(number, fraction)
            if decimals == "5"
            else f"{self.inflect(number, 'ஏ')} {fraction}"
        )

    def _money(self, money: MoneyValue) -> str:
        amount, currency = in_digits(money.amount), money.currency
        whole, _, decimals = amount.partition(".")
        if not whole.isdigit() or (decimals and (currency != "INR" or len(decimals) > 2 or whole == "0")):
            return f"{self.number(amount)} {self._word(currency)}"
        spoken = f"{self._cardinal(int(whole), self._register, counting=True)} {self._word(currency)}"
        if decimals:
            coins = self._cardinal(int(decimals.ljust(2, "0")), self._register)
            spoken += f" {coins} {self._word('paisa')}"
        return spoken

    def _date(self, date: Date) -> str:
        year, month, day = date.year, date.month, date.day
        register = self._native()
        words = [self._word(MONTHS[month - 1])] if month else []
        if day:
            words += self.inflect(self._cardinal(day, register), "ஆம்"), self._word("date")
        if year and month:
            words.append(self._cardinal(year, register))
        elif year:
            words += self.inflect(self._cardinal(year, register), "ஆம்"), self._word("year", register)
        return " ".join(words)

    def _time(self, time: Time) -> str:
        hour, minute, meridiem = time.hour, time.minute, time.meridiem
        register = self._native() if self._register == "mixed" else self._register
        decimals = {15: "25", 30: "5", 45: "75"}.get(minute)
        if decimals and register not in _ENGLISH and self._rng.random() < 0.7:
            spoken = self._with_fraction(hour, decimals)
        else:
            spoken = self._cardinal(hour, register, counting=not minute and not meridiem)
            if minute:
                spoken += f" {self._word('0')}" * (minute < 10) + f" {self._cardinal(minute, register)}"
        return f"""{spoken} {self._word(meridiem or "o'clock")}"""

    def _temporal(self, value: Temporal) -> str:
        if (str(value), "formal") in _words():
            return self._word(str(value))
        edge = value.edge
        register = self._native() if edge and self._register != "latin" else self._register
        words = [self._word(unit, register) for unit in (value.modifier, value.name) if unit]
        if edge and register == "latin":
            return " ".join((edge, "of", *words))
        if edge:  # மாதம் loses its ம் before a noun: மாத இறுதி (the end of the month).
            words[-1] = words[-1].removesuffix("ம்") if value.name in PERIODS else words[-1]
            words.append(self._word(edge, register))
        return " ".join(words)
