"""Units: the meanings that recognizers find in words, and that the grammar composes into values.

They follow Singhal et al., section 2.1. முப்பத்தோராயிரத்தி எட்நூத்தி முப்பத்தஞ்சிருவா (₹31,835) is

    30 a 1K 8 1C 30 5 INR

A *morph* is a stretch of a word with a meaning: one unit or a few (எட்நூத்தி is 8 1C). Besides the units
that make up entities there are *suffixes*, and *cues*, which only tell how to read their neighbours.
"""

from typing import NamedTuple

DIGITS = {str(n): n for n in range(10)}
TENS = {str(n): n for n in range(20, 100, 10)}
BELOW_HUNDRED = {str(n): n for n in range(1, 20)} | TENS
SCALES = {
    "1K": 10**3,
    "lakh": 10**5,
    "million": 10**6,
    "crore": 10**7,
    "billion": 10**9,
    "trillion": 10**12,
    "quadrillion": 10**15,
    "quintillion": 10**18,
    "sextillion": 10**21,
}
FRACTIONS = {"1/4": "25", "1/2": "5", "3/4": "75"}  # Each with its decimals.
REPEATS = {"double": 2, "triple": 3}
CURRENCIES = {
    "INR": "₹", "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "CNY": "CN¥", "KRW": "₩", "AUD": "A$",
    "CAD": "C$", "SGD": "S$", "MYR": "RM", "LKR": "LKR ", "AED": "AED ", "SAR": "SAR ", "CHF": "CHF ",
}  # fmt: skip
# A hundredth of each of these currencies. Spoken alone, it belongs to the first.
COINS = {"paisa": ("INR",), "cent": ("USD", "EUR", "AUD", "CAD", "SGD", "LKR"), "penny": ("GBP",)}
MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAYPARTS = ("morning", "noon", "afternoon", "evening", "night", "midnight")
DAYS = {"day-before-yesterday": -2, "yesterday": -1, "today": 0, "tomorrow": 1, "day-after-tomorrow": 2}
PERIODS = ("day", "week", "month", "year")
MODIFIERS = ("this", "next", "last", "every")
EDGES = ("start", "middle", "end")
SUFFIXES = ("th", "+dative", "+locative", "+genitive", "+link", "+suffix")

# Between morphs the grammar sees these: other words, a comma, and any other punctuation or a line's end.
WORDS, COMMA, STOP = "…", ",", "."

_MEMBERS = {
    # "a" is one only where an article can count: a hundred, ஒரு ரூபாய் (one rupee). "oh" is a spoken zero.
    "number": ("0", *BELOW_HUNDRED, "1C", *SCALES, *FRACTIONS, "a"),
    "numeric": ("oh", "point", "minus", "first", "decade", "parts", *REPEATS),
    "currency": (*CURRENCIES, *COINS),
    "clock": ("o'clock", "am", "pm"),
    "month": (*MONTHS, "tamil-month"),
    "weekday": WEEKDAYS,
    "daypart": DAYPARTS,
    "day": tuple(DAYS),
    "period": (*PERIODS, "weekend"),
    "modifier": MODIFIERS,
    "edge": EDGES,
    # The nouns of a date: தேதி (date), கிழமை (weekday), and தோறும் (each), which follows its period.
    "calendar": ("date", "weekday", "each"),
    # What is counted. "duration" is the நேரம் that turns மணி (o'clock) into hours.
    "measure": ("measure", "percent", "minute", "duration"),
    "suffix": SUFFIXES,
    # "figure" is digits in the input, "garbled" a word that ends like a numeral and is none, "vague" is
    # several or few, and "code", "price" and "era" announce a digit string, an amount and a year.
    # "letter" is the Q of Q3.
    "cue": ("letter", "figure", "garbled", "vague", "code", "price", "era"),
    "joiner": ("and", "or", "of", "the", "in", "at", "about", "from", "to", "past"),
    "gap": (WORDS, COMMA, STOP),
}
CATEGORIES = {unit: category for category, units in _MEMBERS.items() for unit in units}


class Morph(NamedTuple):
    """A stretch of a word and its units. Where two share a letter, the first holds it."""

    units: tuple[str, ...]
    start: int
    end: int
    text: str = ""  # As written on its own: the ில் of ஐந்தில் (in five) is இல்.
    english: bool = False  # In either script. English reads "nineteen ten" as one number.
    bound: bool = False  # A form that promises more: முப்பத்தி, "thirty-".
    fused: bool = False  # In the same word as the morph before.
    confidence: float | None = None


def number_units(number: int) -> tuple[str, ...]:
    """Returns units that read as `number`: 2,500 is 2 1K 5 1C."""
    for unit, scale in (("crore", 10**7), ("lakh", 10**5), ("1K", 1000), ("1C", 100)):
        if number >= scale:
            count, rest = divmod(number, scale)
            return (*number_units(count), unit, *(number_units(rest) if rest else ()))
    if number > 20 and number % 10:
        return str(number - number % 10), str(number % 10)
    return (str(number),)
