"""The reverse of ITN: says a value in formal, colloquial or code-mixed speech.

A language's words and habits drive it. English has a verbalizer of its own.
"""

import random
import re

from itn_jax.errors import InputError
from itn_jax.languages.language import Language
from itn_jax.languages.spoken_words import Register, spoken_words
from itn_jax.semiotics.amounts import in_digits
from itn_jax.semiotics.classes import parse_value
from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.money import MoneyValue
from itn_jax.semiotics.classes.temporal import Temporal
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.compounds import Address, Code, Duration, MeasureValue, Phone, parse_compound
from itn_jax.text.entities import Kind
from itn_jax.text.units import FRACTIONS, LEADING_FRACTIONS, MONTHS, number_units

_ENGLISH = ("english", "latin")
_SCALES = (("crore", 10**7), ("lakh", 10**5), ("1K", 1000))
_FRACTION_OF = {decimals: unit for unit, decimals in FRACTIONS.items()}


class NoWordError(InputError):
    """The language's lexicon has no word for `meant`."""

    def __init__(self, language: Language, meant: str) -> None:
        super().__init__(f"{language.folder}: its lexicon has no word for {meant!r}")
        self.meant = meant


class Verbalizer:
    """Says values in one register. `rng` picks among spellings, and whether neighbours fuse.

    >>> Verbalizer(load("ta"), "colloquial", random.Random(0)).say("MONEY", "35 INR", "க்கு")   # for ₹35
    'முப்பத்தஞ்சு ரூபாய்க்கு'
    """

    def __init__(self, language: Language, register: Register, rng: random.Random) -> None:
        self._language, self._register, self._rng = language, register, rng
        self._habits, self._spelling, self._words = language.habits, language.spelling, spoken_words(language)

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
        is_apart = last.isascii() and not suffix.isascii()
        return head + space + (f"{last} {suffix}" if is_apart else self._spelling.attach(last, suffix))

    def number(self, value: str) -> str:
        if value.startswith("-"):
            return f"{self._word('minus')} {self.number(value[1:])}"
        whole, _, decimals = value.partition(".")
        if len(whole) > 1 and whole.startswith("0"):
            return self.digits(whole)
        if not decimals:
            return self._cardinal(int(whole), self._register)
        if self._has_fraction(decimals, self._register) and 0 < int(whole) < 100:
            return self._with_fraction(int(whole), decimals)
        digits = " ".join(self._word(digit) for digit in decimals)
        return f"{self._cardinal(int(whole), self._register)} {self._word('point')} {digits}"

    def ordinal(self, number: int) -> str:
        register = self._native()
        if (f"{number} th", register) in self._words:
            return self._word(f"{number} th", register)
        return self.inflect(self._cardinal(number, register), self._word("th", register))

    def digits(self, digits: str) -> str:
        """Reads digits out, some runs as "double" or "triple"."""
        words: list[str] = []
        for run in re.finditer(r"(\d)\1{0,2}", digits):
            repeat = {2: "double", 3: "triple"}.get(len(run[0]))
            word = self._word(run[1])
            if repeat and self._choices(repeat, self._register) and self._rng.random() < 0.5:
                words += self._word(repeat), word
            else:
                words += [word] * len(run[0])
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
        if choices := self._choices(units, register or self._register):
            return self._rng.choice(choices)
        raise NoWordError(self._language, units)

    def _choices(self, units: str, register: str) -> list[str]:
        """Talk borrows a word that it lacks from English, and English in turn from talk."""
        found = (self._words.get((units, other)) for other in (register, "colloquial", "english"))
        return next(filter(None, found), [])

    def _form(self, name: str, **parts: str) -> str:
        """Fills a form such as "@month @day+ஆம் @date", in which a suffix follows its plus sign."""
        words = []
        for word in self._word(f"form {name}", self._native()).split():
            part, _, suffix = word.removeprefix("@").partition("+")
            words.append(
                self.inflect(parts.get(part) or self._word(part), suffix) if word[0] == "@" else word
            )
        return " ".join(words)

    def _cardinal(self, number: int, register: str, *, counting: bool = False) -> str:
        """Says a whole number. `counting` is for the place before a noun, where one is ஒரு and not ஒன்று."""
        if number == 0:
            return self._word("0", register)
        if register not in _ENGLISH and (short := self._in_short(number, register)):
            return short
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

    def _in_short(self, number: int, register: str) -> str:
        """Says 1,25,000 as "a quarter more, lakh", and 1,967 as "nineteen hundred sixty-seven", if it may."""
        scale, size = next(((unit, size) for unit, size in (*_SCALES, ("1C", 100)) if number > size), ("", 1))
        whole, rest = divmod(number, size)
        decimals = {1: "25", 2: "5", 3: "75"}.get(4 * rest // size) if 4 * rest % size == 0 else None
        if self._habits.leading_fractions and decimals and whole < 100 and self._rng.random() < 0.6:
            return f"{self._with_fraction(whole, decimals)} {self._word(scale, register)}"
        if not self._habits.fused_hundreds and 1100 <= number < 2000 and self._rng.random() < 0.6:
            return self._hundreds(number, register, counting=False)
        return ""

    def _scaled(self, count: int, scale: str, register: str) -> str:
        word = self._word(scale, register)
        if register in _ENGLISH or scale != "1K" or not self._habits.joining_forms:
            return f"{self._cardinal(count, register, counting=True)} {word}"
        if count == 1:
            return word
        # A listed form may be an old one, beside which the regular one is said too.
        if (listed := self._listed(count, "1K", register)) and self._rng.random() < 0.5:
            return listed
        return self._join(self._hundreds(count, register, counting=True), word, 0.8)

    def _listed(self, number: int, scale: str, register: str) -> str:
        """Returns the one word for a number, or for so many of a scale word, if there is one."""
        units = " ".join((*number_units(number), scale)).strip()
        return self._word(units, register) if (units, register) in self._words else ""

    def _hundreds(self, number: int, register: str, counting: bool) -> str:
        hundreds, rest = divmod(number, 100)
        tail = self._below_hundred(rest, register, counting) if rest else ""
        if not hundreds:
            return tail
        if register in _ENGLISH or not self._habits.fused_hundreds:
            count = self._below_hundred(hundreds, register, counting=False)
            return f"{count} {self._word('1C', register)} {tail}".strip()
        head = self._word(f"{hundreds} 1C" if hundreds > 1 else "1C", register)
        return self._join(self._bind(head), tail, 0.3) if tail else head

    def _below_hundred(self, number: int, register: str, counting: bool) -> str:
        tens, ones = (0, number) if number < 20 else (number - number % 10, number % 10)
        if tens and ones and register not in _ENGLISH and self._habits.whole_numerals:
            return self._word(f"{tens} {ones}", register)
        words = [self._word("a" if n == 1 and counting else str(n), register) for n in (tens, ones) if n]
        if len(words) == 1 or register in _ENGLISH:
            return " ".join(words)
        return self._join(self._bind(words[0]), words[1], 0.5)

    def _bind(self, phrase: str) -> str:
        """Puts the last word into the form that promises more: ஆயிரம் becomes ஆயிரத்து."""
        if not self._habits.joining_forms:
            return phrase
        head, space, last = phrase.rpartition(" ")
        forms = self._spelling.bound_forms(last) or [self._linked(last)]
        # The rules list the formal ending first and the most colloquial last.
        is_formal = self._register == "formal" and self._rng.random() < 0.7
        return head + space + forms[0 if is_formal else -1]

    def _linked(self, phrase: str) -> str:
        return self.inflect(phrase, "".join(self._words.get(("+link", "formal"), [])))

    def _join(self, left: str, right: str, fusing: float) -> str:
        fuses = self._habits.joining_forms and self._rng.random() < fusing
        head, _, rest = right.partition(" ")
        return f"{self._spelling.fuse(left, head)} {rest}".strip() if fuses else f"{left} {right}"

    def _has_fraction(self, decimals: str | None, register: str) -> bool:
        has_words = self._habits.bare_fractions or self._habits.leading_fractions
        return has_words and decimals in _FRACTION_OF and register not in _ENGLISH

    def _with_fraction(self, whole: int, decimals: str) -> str:
        register, unit = self._native(), _FRACTION_OF[decimals]
        if (f"{whole} and {unit}", register) in self._words:  # डेढ़ (1½)
            return self._word(f"{whole} and {unit}", register)
        if self._habits.leading_fractions:
            lead, step = next((lead, step) for lead, (step, own) in LEADING_FRACTIONS.items() if own == unit)
            number = self._cardinal(whole - step, register) if whole - step > 1 else ""
            return f"{self._word(lead, register)} {number}".strip()
        number, fraction = self._cardinal(whole, register), self._word(unit, "formal")
        return (
            self._spelling.fuse(number, fraction) if unit == "1/2" else f"{self._linked(number)} {fraction}"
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
        day, year = (
            self._cardinal(number, self._native()) if number else "" for number in (date.day, date.year)
        )
        if not date.month:
            return self._form("day", day=day) if day else self._form("year", year=year)
        month = self._word(MONTHS[date.month - 1])
        return f"{self._form('day and month', day=day, month=month) if day else month} {year}".strip()

    def _time(self, time: Time) -> str:
        hour, minute, meridiem = time.hour, time.minute, time.meridiem
        register = self._native() if self._register == "mixed" else self._register
        decimals = {15: "25", 30: "5", 45: "75"}.get(minute)
        if decimals and self._has_fraction(decimals, register) and self._rng.random() < 0.7:
            spoken = self._with_fraction(hour, decimals)
        elif minute and not meridiem and ("o'clock past", register) in self._words:
            words = (
                self._cardinal(hour, register),
                self._word("o'clock past"),
                self._cardinal(minute, register),
            )
            return f"{' '.join(words)} {self._word('minute', register)}"
        else:
            spoken = self._cardinal(hour, register, counting=not minute and not meridiem)
            if minute:
                spoken += f" {self._word('0')}" * (minute < 10) + f" {self._cardinal(minute, register)}"
        return f"""{spoken} {self._word(meridiem or "o'clock")}"""

    def _temporal(self, value: Temporal) -> str:
        if (str(value), "formal") in self._words:
            return self._word(str(value))
        edge = value.edge
        register = self._native() if edge and self._register != "latin" else self._register
        # Tamil's மாதம் (month) loses its ம் before a noun: மாத இறுதி (the end of the month).
        before_edge = f"{value.name} before an edge"
        name = before_edge if edge and (before_edge, register) in self._words else value.name
        period = " ".join(self._word(unit, register) for unit in (value.modifier, name) if unit)
        if edge and register == "latin":
            return f"{edge} of {period}"
        return self._form("edge", period=period, edge=self._word(edge, register)) if edge else period
