"""Units: the meanings that finders find in words, and that the grammar composes into values.

They follow Singhal et al., section 2.1. "thirty one thousand eight hundred rupees", in any language, is

    30 1 1K 8 1C INR

A *morph* is a stretch of a word with a meaning: one unit or a few (எட்நூத்தி, "eight hundred and", is 8 1C).
Units fall into *categories*. Both are `Literal` types, so mypy refuses a rule that misspells one.
"""

from typing import Literal, NamedTuple, cast, get_args

# fmt: off
# "a" is one only where an article can count: a hundred. "written" is a number in digits in the input.
_Number = Literal[
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18",
    "19", "20", "30", "40", "50", "60", "70", "80", "90", "1C", "1K", "lakh", "million", "crore", "billion",
    "kharab", "trillion", "quadrillion", "quintillion", "sextillion", "1/4", "1/2", "3/4", "a", "written",
]
# "oh" is a spoken zero, "k" a thousand, and "parts" what makes "thirds" of three.
# The last three are fractions that come before their number.
_Numeric = Literal[
    "oh", "point", "minus", "first", "decade", "parts", "double", "triple", "k",
    "quarter-more", "half-more", "quarter-less",
]
# USD and INR are "dollars" and "rupees", which a locale may claim. The two with a country's name it cannot.
_Currency = Literal[
    "INR", "USD", "EUR", "GBP", "JPY", "CNY", "KRW", "AUD", "CAD", "SGD", "MYR", "LKR", "AED", "SAR", "CHF",
    "us-dollar", "indian-rupee", "paisa", "cent", "penny",
]
_Clock = Literal["o'clock", "am", "pm"]
_Gregorian = Literal[
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
    "november", "december",
]
# The last is a month of any other calendar. Stored lexicons and models know it by this name.
_Month = Literal[_Gregorian, "tamil-month"]
_Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_Daypart = Literal["morning", "noon", "afternoon", "evening", "night", "midnight"]
_Day = Literal["day-before-yesterday", "yesterday", "today", "tomorrow", "day-after-tomorrow"]
_Period = Literal["day", "week", "month", "year", "weekend"]
_Modifier = Literal["this", "next", "last", "every"]
_Edge = Literal["start", "middle", "end"]
# The nouns of a date, where a language says them: "the 5th date", "Monday weekday", "month each".
# The last two are days that lie either way from today, as the tense says.
_Calendar = Literal["date", "weekday", "each", "one-day-off", "two-days-off"]
# What is counted. "duration" turns the word for o'clock into hours; "measure" is any other counted noun.
# "per-hundred" is a word for percent that stays a word unless MEASURE is asked for.
_Measure = Literal[
    "measure", "percent", "duration", "seconds", "minute", "hours", "days", "weeks", "months", "years",
    "mg", "g", "kg", "tonne", "oz", "ml", "litre", "cm", "metre", "km", "inch", "ft", "mile", "acre",
    "degree", "volt", "watt", "per-hundred", "lb", "mm", "sqft", "km/h", "mph", "celsius", "fahrenheit",
    "kW", "kWh", "Hz", "GHz", "KB", "MB", "GB", "TB", "Mbps", "fortnight",
]
_Suffix = Literal["th", "+dative", "+locative", "+genitive", "+link", "+about", "+until", "+suffix"]
# "figure" is digits that are no plain number (B12), "garbled" a word that ends like a numeral and is none,
# "vague" is several or few, and "code", "price" and "era" announce an identifier, an amount and a year.
# "letter" is the Q of Q3, and "filler" is uh. Between digits "not" may be a zero, as in Indian English.
_Trigger = Literal[
    "letter", "figure", "garbled", "vague", "code", "price", "era", "filler", "not", "street", "altitude",
]
_Joiner = Literal[
    "and", "or", "of", "the", "in", "at", "about", "after", "from", "to", "till", "between", "past",
    "before",
]
# Between morphs the grammar sees these: other words, a comma, and any other punctuation or a line's end.
_Gap = Literal["…", ",", "."]

Unit = Literal[
    _Number, _Numeric, _Currency, _Clock, _Month, _Weekday, _Daypart, _Day, _Period, _Modifier, _Edge,
    _Calendar, _Measure, _Suffix, _Trigger, _Joiner, _Gap,
]
CategoryName = Literal[
    "number", "numeric", "currency", "clock", "month", "weekday", "daypart", "day", "period", "modifier",
    "edge", "calendar", "measure", "suffix", "trigger", "joiner", "gap",
]
# fmt: on
WORDS: Unit = "…"
COMMA: Unit = ","
STOP: Unit = "."
UNJUDGED: tuple[Unit, ...] = ("garbled",)  # In training data, the units of a word whose label is not known.


class Category(NamedTuple):
    name: CategoryName
    units: tuple[Unit, ...]
    is_enough: bool = False  # A line needs one such unit to hold an entity.
    is_context: bool = False  # It only helps to read its neighbours.
    is_counted: bool = False  # A number before it says how many.
    inflects: bool = True  # Its words take suffixes.


_TABLE = (
    Category("number", get_args(_Number), is_enough=True),
    Category("numeric", get_args(_Numeric), is_enough=True),
    Category("currency", get_args(_Currency), is_enough=True, is_counted=True),
    Category("clock", get_args(_Clock), is_enough=True),
    Category("month", get_args(_Month), is_enough=True),
    Category("weekday", get_args(_Weekday), is_enough=True),
    Category("daypart", get_args(_Daypart), is_enough=True),
    Category("day", get_args(_Day), is_enough=True),
    Category("period", get_args(_Period), is_enough=True, is_counted=True),
    Category("modifier", get_args(_Modifier), inflects=False),
    Category("edge", get_args(_Edge)),
    Category("calendar", get_args(_Calendar), is_enough=True),
    Category("measure", get_args(_Measure), is_context=True, is_counted=True),
    Category("suffix", get_args(_Suffix), is_context=True),
    Category("trigger", get_args(_Trigger), is_context=True, inflects=False),
    Category("joiner", get_args(_Joiner), is_context=True, inflects=False),
    Category("gap", get_args(_Gap), is_context=True, inflects=False),
)
CATEGORIES: dict[Unit, Category] = {unit: category for category in _TABLE for unit in category.units}
# An article makes an entity only before a unit that is enough by itself.
ENOUGH = frozenset(unit for unit, category in CATEGORIES.items() if category.is_enough) - {"a"}

DIGITS = {str(n): n for n in range(10)}
TENS = {str(n): n for n in range(20, 100, 10)}
BELOW_HUNDRED = {str(n): n for n in range(1, 20)} | TENS
SCALES: dict[Unit, int] = {
    "1K": 10**3,
    "k": 10**3,
    "lakh": 10**5,
    "million": 10**6,
    "crore": 10**7,
    "billion": 10**9,
    "kharab": 10**11,
    "trillion": 10**12,
    "quadrillion": 10**15,
    "quintillion": 10**18,
    "sextillion": 10**21,
}
FRACTIONS: dict[Unit, str] = {"1/4": "25", "1/2": "5", "3/4": "75"}  # Each with its decimals.
# Each with what it adds to the whole number, and the fraction after that: a quarter less than 3 is 2¾.
LEADING_FRACTIONS: dict[Unit, tuple[int, Unit]] = {
    "quarter-more": (0, "1/4"),
    "half-more": (0, "1/2"),
    "quarter-less": (-1, "3/4"),
}
# Each is a hundredth of these currencies. Spoken alone, it belongs to the first.
COINS: dict[Unit, tuple[Unit, ...]] = {
    "paisa": ("INR",),
    "cent": ("USD", "EUR", "AUD", "CAD", "SGD", "LKR"),
    "penny": ("GBP",),
}
REPEATS: dict[Unit, int] = {"double": 2, "triple": 3}
MONTHS: tuple[Unit, ...] = get_args(_Gregorian)
WEEKDAYS: tuple[Unit, ...] = get_args(_Weekday)
DAYPARTS: tuple[Unit, ...] = get_args(_Daypart)
DAYS: dict[Unit, int] = dict(zip(get_args(_Day), range(-2, 3), strict=True))  # From today.
DAYS_BY_TENSE: dict[Unit, tuple[Unit, Unit]] = {
    "one-day-off": ("yesterday", "tomorrow"),
    "two-days-off": ("day-before-yesterday", "day-after-tomorrow"),
}
PERIODS: tuple[Unit, ...] = ("day", "week", "month", "year")
MODIFIERS: tuple[Unit, ...] = get_args(_Modifier)
EDGES: tuple[Unit, ...] = get_args(_Edge)


class Morph(NamedTuple):
    """A stretch of a word and its units. Where two share a letter, the first holds it."""

    units: tuple[Unit, ...]
    start: int
    end: int
    text: str = ""  # As written on its own: the ில் of ஐந்தில் (in five) is இல்.
    english: bool = False  # In any script. It keeps English habits in a line of another language.
    bound: bool = False  # A joining form, which promises more: முப்பத்தி, "thirty-".
    fused: bool = False  # In the same word as the morph before.
    doubted: bool = False  # Its neighbours say that, by itself, its word is no entity: "one of".
    confidence: float | None = None

    @property
    def category(self) -> Category:
        return CATEGORIES[self.units[0]]


def number_units(number: int) -> tuple[Unit, ...]:
    """Returns units that read as `number`: 2,500 is 2 1K 5 1C."""
    for unit, scale in (("crore", 10**7), ("lakh", 10**5), ("1K", 1000), ("1C", 100)):
        if number >= scale:
            count, rest = divmod(number, scale)
            return (*number_units(count), cast(Unit, unit), *(number_units(rest) if rest else ()))
    parts = (number - number % 10, number % 10) if number > 20 and number % 10 else (number,)
    return tuple(cast(Unit, str(part)) for part in parts)
