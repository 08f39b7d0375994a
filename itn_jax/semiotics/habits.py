"""What the grammar asks about a language and a locale. A language's folder gives the answers."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from itn_jax.text.units import COINS


@dataclasses.dataclass(frozen=True, eq=False)
class Habits:
    """How a language says and writes numbers. In code-mixed speech each word keeps those of its own."""

    pairs: bool = False  # "nineteen ten" and "three forty" are one number each.
    joining_forms: bool = False  # A numeral changes its form when more of the number follows.
    fused_hundreds: bool = False  # 300 is one word, so "three" and "hundred" may be two numbers.
    whole_numerals: bool = False  # Each number below 100 is one word, so "twenty" and "five" are two numbers.
    and_parts_numbers: bool = False  # "a hundred and fifty" is two numbers.
    leading_fractions: bool = False  # "half more, three" is 3½.
    bare_days: bool = False  # "for eighteen" is on the 18th.
    articles: bool = False  # "a" is seldom one: a dollar amount, half an hour.
    prepositions: bool = False  # "five in the morning"; "end of the month".
    bare_fractions: bool = False  # "two half" is 2½, with no word between.
    bare_coins: bool = False  # "a dollar fifty".
    currency_first: bool = False  # "dollars twenty". Rupees may come first in any language.
    clock_word_first: bool = False  # "o'clock five".
    calendar_nouns: bool = False  # "May month", "1947 year".
    verb_last: bool = False  # A verb ends its clause.
    house_style: bool = False  # With the further classes, 24/7 and 10-15. See compounds/house_style.py.
    comma_before_year: bool = False  # may 30, 2024.
    kept_scales: Sequence[str] = ("lakh", "million", "crore", "billion")  # Written as words: 1.5 million.
    lone_coins: Sequence[str] = tuple(COINS)  # Money even with no larger unit before them.
    singular_currencies: Sequence[str] = ()  # Spellings that, after a number, describe the noun that follows.
    ordinal_endings: Mapping[str, str] = dataclasses.field(default_factory=dict)  # By last digits.

    def ordinal_ending(self, figure: str, spoken_ending: str = "") -> str:
        """A language that lists none keeps the last letter that was spoken: Hindi's तीसरी (third) is 3री."""
        endings = self.ordinal_endings
        return endings.get(figure[-2:]) or endings.get(figure[-1:]) or endings.get("other", spoken_ending)


class Locale(NamedTuple):
    indian_grouping: bool = False  # 1,20,000. Rupees, lakhs and crores are grouped so everywhere.
    month_first: bool = False  # In a date that is all in numbers.
    dollar: str = "USD"  # What plain "dollars" and "rupees" are.
    rupee: str = "INR"
    region: str = "US"  # Whose telephone numbers are tried first.

    def reads_month_first(self, first: int, second: int) -> bool:
        """Whether the first of a date's two numbers is its month. A number over 12 can only be the day."""
        return second > 12 or (self.month_first and first <= 12)


class Conventions(NamedTuple):
    """All that the grammar knows of the language of a line."""

    native: Habits
    english: Habits
    locale: Locale
