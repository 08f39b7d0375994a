"""Marks the number words and temporal words of written English, as contrasts.py marks sentences.

A writer's "two" may be a count, a time or part of a name, so many are ignored spans. Others are settled by
the writing: "two weeks" is a count, "the first is" has no date, "may" in lower case is no month, and
"no one" is no number.
"""

import functools
import re

from itn_jax.files import split_cell
from itn_jax.languages.tables import read_table


@functools.cache
def listed(name: str) -> frozenset[str]:
    """Returns the words of a list in written.tsv."""
    rows = read_table("en/written.tsv", 2)
    return frozenset(word for key, cell in rows if key == name for word in split_cell(cell))


def any_of(*names: str) -> str:
    """Returns a pattern for any word of these lists."""
    return _either({word for name in names for word in listed(name)})


def _either(words: set[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) + ")"


_SPOKEN = dict(read_table("en/spoken.tsv", 2))
NUMBERS = {word: int(key) for key, word in _SPOKEN.items() if key.isdigit()}
MONTHS = {word: int(key.split()[1]) for key, word in _SPOKEN.items() if key.startswith("month ")}
CURRENCIES = {word: code for code in ("USD", "GBP", "EUR", "INR") for word in listed(code)}
_ORDINALS = {
    word: NUMBERS[key[:-3]] for key, word in _SPOKEN.items() if key[:-3] in NUMBERS and key[-3:] == " th"
}
_INFLECTED = {word for key, word in _SPOKEN.items() if key.endswith((" th", " s"))}
_NUMERAL = _either({*NUMBERS, *_INFLECTED, *listed("number")})
_NUMBER = (
    rf"(?:(?:a|{any_of('beside')}(?: of)?(?: an?| past| to)?)[ -])*{_NUMERAL}\b"
    rf"(?:[ -](?:and (?:a )?)?(?:{_NUMERAL}|{any_of('beside', 'money', 'weight', *CURRENCIES.values())})\b)*"
    rf"|(?:half|quarter)(?: of)?(?: an?)? {any_of('counted')}|an? {any_of(*CURRENCIES.values())}"
)
_NAMED = (
    rf"(?:{any_of('weekday', 'near', 'named')}s?|{_either({*MONTHS} - {'may', 'march'})}|(?-i:May|March))"
)
_EDGE = rf"{any_of('edge')}[ -](?:of )?(?:the )?"
_TEMPORAL = (
    rf"(?:{_EDGE})?(?:{any_of('modifier')} )+(?:{any_of('period')}|{_NAMED})"
    rf"|{_EDGE}(?:{any_of('period')}|{_NAMED})|{any_of('period')}[ -]end|(?:day (?:after|before) )?{_NAMED}"
)
_PHRASE = re.compile(
    rf"\b(?:(?P<idiom>{any_of('idiom')})(?![ -](?:{_NUMERAL}|{any_of('counted')})\b)"
    rf"|(?P<number>{_NUMBER})|{_TEMPORAL})\b(?:'s\b)?",
    re.IGNORECASE,
)
_PLAIN_TEMPORAL = re.compile(
    rf"{any_of('near')}|(?:(?:this|next|last|every) )?{any_of('weekday')}"
    r"|(?:this|next|last|every) (?:week|weekend|month|year|morning|afternoon|evening|night)"
)
_CALENDAR = re.compile(rf"\b(?:{_NAMED}|month)\b", re.IGNORECASE)
_WORD_BEFORE = re.compile(r"([\w']+)\.? \Z")
_WORD_AFTER = re.compile(r"[ -]([\w']+)")
_LONGEST_WORD = 20


def word_before(text: str, start: int) -> str:
    """Returns the word before a place, or nothing if a mark other than a full stop parts them."""
    match = _WORD_BEFORE.search(text, max(0, start - _LONGEST_WORD), start)
    return match[1] if match else ""


def word_after(text: str, end: int) -> str:
    match = _WORD_AFTER.match(text, end)
    return match[1] if match else ""


def is_counted(word: str) -> bool:
    is_plural = word.endswith("s") and word.isalpha() and word.islower() and word not in listed("uncounted")
    return is_plural or word in listed("counted")


def mark_words(text: str, start: int, end: int) -> str:
    """Returns `text[start:end]`, which has no digits, with its number words and temporal words marked."""
    parts = []
    for match in _PHRASE.finditer(text, start, end):
        parse = _parse(match)
        parts += [text[start : match.start()], f"{{{match[0]}|{parse}}}" if parse else match[0]]
        start = match.end()
    return "".join([*parts, text[start:end]])


def _parse(match: re.Match[str]) -> str:
    """Returns a phrase's class and value, "?" if the writing does not tell, or nothing for no entity."""
    before, after = word_before(match.string, match.start()), word_after(match.string, match.end())
    phrase = match[0].lower()
    if match["idiom"]:
        return ""
    if match["number"]:
        if phrase == "second" and match.string[: match.start()].rstrip(" -")[-1:].isdigit():
            return ""  # A 30-second clip.
        value = _small_number(phrase)
        is_count = is_counted(after) and phrase != "one" and not (before and match[0].istitle())
        if value and (is_count or (after.isdigit() and len(after) < 4)):
            return f"N {value}"
        return _neither_time_nor_day(match, before.lower(), after.lower())
    if after.istitle() and after != "I":  # Monday Night Football.
        return "?"
    if phrase in MONTHS:
        return f"T {phrase}" if before.lower() in listed("month") else "?"
    is_title = bool(before) and match[0].istitle() and phrase in listed("near")  # USA Today.
    is_plain = _PLAIN_TEMPORAL.fullmatch(phrase) and before.lower() not in ("the", "of") and not is_title
    return f"T {phrase}" if is_plain else "?"


def _neither_time_nor_day(match: re.Match[str], before: str, after: str) -> str:
    """Returns an optional NUMBER for a word that no neighbour could make an hour or a day, and else "?"."""
    phrase, text = match[0].lower().removeprefix("a "), match.string
    if phrase in NUMBERS and before not in listed("time") and after not in listed("clock"):
        return f"N {NUMBERS[phrase]}?"
    lead = word_before(text, match.start() - len("the ")).lower() if before == "the" else before
    if phrase in _ORDINALS and lead not in listed("day") and not _CALENDAR.search(text):
        return f"N {_ORDINALS[phrase]}?"
    return "?"


def _small_number(phrase: str) -> int | None:
    """Returns the value of a number under a hundred that is spelt as one word, such as twenty-five."""
    match [NUMBERS.get(word, 100) for word in phrase.split("-")]:
        case [number] if number < 100:
            return number
        case [tens, ones] if 20 <= tens < 100 and ones < 10:
            return tens + ones
    return None
