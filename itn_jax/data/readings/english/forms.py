"""Finds the forms with digits in written English, and says each with the parse that its writing gives.

"from $20,000 to $30,000" may become "from {twenty|N 20000} to {thirty thousand dollars|M 30000 USD}", in the
marks of contrasts.py.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from itn_jax.data.readings.english.words import (
    CURRENCIES,
    MONTHS,
    NUMBERS,
    any_of,
    is_counted,
    listed,
    word_after,
    word_before,
)
from itn_jax.languages.en.verbalizer import Verbalizer

_MONTH = "(?P<month>" + "|".join(sorted({*MONTHS, *map(str.title, MONTHS)} - {"may"})) + ")"
_DAY = r"(?P<day>[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
_YEAR = r"(?:1\d|20)\d\d"
_MERIDIEM = r" ?(?P<meridiem>[apAP])(?:\.[mM]\.?| ?[mM])"
_HOUR = r"(?:1[0-2]|0?[1-9])"
_SCALE = "|".join([*(word for word, value in NUMBERS.items() if value >= 100), "lakhs", "crores"])
_CURRENCY = any_of(*CURRENCIES.values())
_JOINER = r"(?P<joiner> ?[-–] ?| to | and | or |, |~)"  # A ~ joins a rough range, and is not said.
# A form ends where no letter, digit or sign goes on: 1.2.3, 24/7 and 5G are no forms.
_END = r"(?![\w%°]|[.,:/–-]\d|/|'s)"
_DATE_END = rf"(?:,? (?P<year>{_YEAR})\b|{_END})"
_START = re.compile(rf"(?<![\w$£€₹/])(?<!\d[.,:])(?:[$£€₹\d]|Rs\b|{_MONTH}|[A-Za-z]+-?\d)")
_STREET = re.compile(rf"(?: [A-Z\d][\w.]*){{0,3}} (?=[A-Z])(?i:{any_of('street')})\b")
_CLOCK_AHEAD = rf"(?= {any_of('daypart')}\b|(?!,){_JOINER}{_HOUR}(?::\d\d| ?[apAP]\.?[mM]\b| o'clock))"
_MONEY_AHEAD = re.compile(rf" (?i:{any_of('money', *CURRENCIES.values())})\b")
_OF_MONTH = re.compile(rf" of (?:the|{any_of('modifier')}) month")
_UNSAID = re.compile(r"[\d$£€₹%&@#/=+°{}|\[\]<>_*\\]")
_TENS = "|".join(word for word, value in NUMBERS.items() if 20 <= value < 100)
_ANY_MONTH = (
    "(?:" + "|".join(sorted({name for month in MONTHS for name in (month, month[:3], month[:4])})) + ")"
)
_DATE_SO_FAR = rf"{_ANY_MONTH}\.?(?: the)?(?: \w+(?:st|nd|rd|th),?)?(?: of)?"
_PART_BEFORE = re.compile(
    rf"\b(?:{_DATE_SO_FAR}|past|quarter to|point|{_TENS}|{_SCALE}) '?$",
    re.I,
)
_PART_AFTER = re.compile(rf" +(?:of +)?{_ANY_MONTH}\b(?! (?:be|have|not)\b)", re.IGNORECASE)
_NEAR = 32  # Characters.
_LIKELY_YEARS = range(1700, 2051)
# Dollars are at home everywhere, so the other accents lend their currency to some amounts.
_HOME_CURRENCIES = {"american": "USD", "british": "GBP", "indian": "INR"}


def _amount_pattern(end: str) -> str:
    return (
        rf"(?:(?P<sign{end}>[$£€₹]|Rs)\.? ??)?"
        rf"(?P<digits{end}>(?:[1-9]\d{{0,2}}(?:,\d{{3}}){{1,4}}|[1-9]\d{{0,8}}|0)(?:\.\d{{1,4}})?)"
        rf"(?P<half{end}> and a half)?(?:[ -](?P<scale{end}>{_SCALE})\b|(?P<k{end}>[kK]))?"
        rf"(?:(?P<percent{end}> ?%)|[ -](?P<unit{end}>{_CURRENCY}|cents)(?!\w))?"
    )


class Form(NamedTuple):
    kind: str  # Such as "price" or "range". Sentences are drawn evenly by it.
    match: re.Match[str]
    speak: Callable[[re.Match[str], Verbalizer], str]

    def say(self, voice: Verbalizer) -> str:
        """Returns one way to say it, marked."""
        return self.speak(self.match, voice)


def find_forms(text: str) -> list[Form]:
    """Returns the forms of a written sentence, in order. Digits that fit no form are passed over."""
    forms: list[Form] = []
    position = 0
    while start := _START.search(text, position):
        position = start.end()
        for kind, pattern, speak in _FORMS:
            if (match := pattern.match(text, start.start())) and (found := _kind(kind, match)):
                forms.append(Form(found, match, speak))
                position = match.end()
                break
    return forms


def is_sayable(text: str, forms: list[Form]) -> bool:
    """Whether `forms` leave nothing in `text` but words and punctuation."""
    if any(_goes_on_in_words(form.match) for form in forms if form.kind != "name"):
        return False
    edges = [0, *(edge for form in forms for edge in form.match.span()), len(text)]
    return not any(_UNSAID.search(text, *gap) for gap in zip(edges[::2], edges[1::2], strict=True))


def _goes_on_in_words(match: re.Match[str]) -> bool:
    """Whether words beside a form are more of its entity, which its label would then cut: Jan 2012."""
    text, start = match.string, match.start()
    return bool(
        _PART_BEFORE.search(text, max(start - _NEAR, 0), start) or _PART_AFTER.match(text, match.end())
    )


def _kind(kind: str, match: re.Match[str]) -> str | None:
    """Returns a finer kind for what a pattern has matched, or None if the context speaks against it."""
    if kind == "time" and not (match["meridiem"] or match["oclock"] or _before(match) in listed("time")):
        return None  # John 3:16.
    if kind == "range" and not _is_range(match):
        return None
    if kind != "number":
        return kind
    if _currency(match, ""):
        return "price" if _value(match, "") < 10_000 else "money"
    if match["percent"] or "." in match["digits"]:
        return "decimal"
    if match[0].isdigit() and _is_label(match):
        return "label"
    return "year" if re.fullmatch(_YEAR, match[0]) else "number"


def _before(match: re.Match[str]) -> str:
    return word_before(match.string, match.start()).lower()


def _after(match: re.Match[str]) -> str:
    return word_after(match.string, match.end())


def _mark(voice: Verbalizer, words: str, *parses: str) -> str:
    return f"{{{voice.hesitate(words)}|{';'.join(parses)}}}"


def _plain(value: Decimal) -> str:
    return f"{value.normalize():f}"


def _scale(match: re.Match[str], end: str) -> int:
    return 1000 if match[f"k{end}"] else NUMBERS.get((match[f"scale{end}"] or "").removesuffix("s"), 1)


def _value(match: re.Match[str], end: str) -> Decimal:
    value = Decimal(match[f"digits{end}"].replace(",", "")) + (Decimal("0.5") if match[f"half{end}"] else 0)
    scale = _scale(match, end)
    return value if scale == 1 else Decimal(_plain(value * scale))


def _currency(match: re.Match[str], end: str) -> str | None:
    word = match[f"sign{end}"] or match[f"unit{end}"] or ""
    return "USD" if word == "cents" else CURRENCIES.get(word.lower())


def _is_label(match: re.Match[str]) -> bool:
    return _before(match) in listed("label") or bool(_STREET.match(match.string, match.end()))


def _shares_scale(match: re.Match[str]) -> bool:
    """Whether the first end of a range leaves its scale to the second: 2 to 3 million."""
    low, scale = _value(match, ""), _scale(match, "2")
    return _scale(match, "") == 1 < scale and low * scale < _value(match, "2") and not match["percent"]


def _is_range(match: re.Match[str]) -> bool:
    is_list = match["joiner"] == ", " or (match["joiner"] == " and " and _before(match) != "between")
    if is_list and not _shares_scale(match):
        return False
    has_year = any(re.fullmatch(_YEAR, match[f"digits{end}"]) for end in ("", "2"))
    return not has_year and "cents" not in (match["unit"], match["unit2"])


def _say_phone(match: re.Match[str], voice: Verbalizer) -> str:
    groups = re.findall(r"\d+", match[0])
    return _mark(voice, voice.digits(*groups), f"N {''.join(groups)}")


def _say_date(match: re.Match[str], voice: Verbalizer) -> str:
    fields = match.groupdict()
    year, day = (int(fields[name]) if fields.get(name) else None for name in ("year", "day"))
    month = MONTHS[match["month"].lower()]
    day_first = match[0][0].isdigit()
    words = voice.date(year, month, day, day_first=day_first)
    if fields.get("of"):
        words = words.replace(" ", " of ", 1)
    article = "the " * (day_first and " of " in words and _before(match) != "the")
    return article + _mark(voice, words, f"D {year or '-'}-{month:02}" + (f"-{day:02}" if day else ""))


def _say_time(match: re.Match[str], voice: Verbalizer) -> str:
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    meridiem = f"{match['meridiem'].lower()}m" if match["meridiem"] else ""
    if match["oclock"]:
        return _mark(voice, f"{voice.cardinal(hour)} o'clock", f"D {hour}:00")
    if hour == 0 or (hour > 12 and (meridiem or voice.chance(0.5))):
        hour = hour % 12 or 12
    if _before(match) in listed("time") and voice.chance(0.55):
        meridiem = ""
    return _mark(voice, voice.time(hour, minute, meridiem), f"D {hour}:{minute:02} {meridiem}".strip())


def _say_hour(match: re.Match[str], voice: Verbalizer) -> str:
    hour = int(match["hour"])
    return _mark(voice, voice.cardinal(hour), f"D {hour}:00") + " to " * bool(match["dash"])


def _say_years(match: re.Match[str], voice: Verbalizer) -> str:
    first, last = int(match["first"]), int(match["last"])
    words = voice.year(last) if last >= 100 else f"oh {voice.cardinal(last)}" if last < 10 else None
    ending = _mark(voice, words or voice.cardinal(last), f"D {last}" if last >= 100 else "?")
    return f"{_mark(voice, voice.year(first), f'D {first}')}{' to' * voice.chance(0.7)} {ending}"


def _say_decade(match: re.Match[str], voice: Verbalizer) -> str:
    year = int(match["year"])
    return _mark(voice, voice.decade(year), f"D {year}" if year >= 100 else "?")


def _say_ordinal(match: re.Match[str], voice: Verbalizer) -> str:
    number = int(match["digits"])
    parses = [f"N {number}"]
    if number <= 31 and _after(match) in {"", *listed("link")}:
        before = match.string[: match.start()].lower().split()[-2:]
        is_triggered = before[-1:] == ["the"] and before[0] in listed("day") | listed("weekday")
        is_day = is_triggered or _OF_MONTH.match(match.string, match.end())
        parses = [f"D ---{number:02}", *([] if is_day else parses)]
    return _mark(voice, voice.ordinal(number), *parses)


def _say_range(match: re.Match[str], voice: Verbalizer) -> str:
    low, high = _value(match, ""), _value(match, "2")
    if _shares_scale(match):
        low = Decimal(_plain(low * _scale(match, "2")))
    joiner = match["joiner"].strip()
    code = _currency(match, "") or _currency(match, "2")
    first, second = voice.range(low, high)
    if joiner in (",", "~"):
        joiner = ""
    elif not joiner.isalpha():
        is_score = high <= low and not code
        is_rough = low < high <= 2 * low
        joiner = "" if voice.chance(0.7 if is_score else 0.3 if is_rough else 0) else "to"
        second = voice.word("score 0") if is_score and not high else second
    parse = f"N {_plain(high)}" if high or second == "zero" else "?"
    if code and voice.chance(0.75):
        code = _local(code, voice)
        second, parse = f"{second} {voice.word(code)}", f"M {_plain(high)} {code}"
    if _MONEY_AHEAD.match(match.string, match.end()):
        parse = "?"
    percent = f" {voice.word('percent')}" if match["percent"] or match["percent2"] else ""
    parts = [_mark(voice, first, f"N {_plain(low)}"), joiner, _mark(voice, second, parse)]
    if max(low, high) <= 12 and match[0].replace(match["joiner"], "").isdigit() and not _after(match):
        parts[::2] = f"{{{first}|?}}", f"{{{second}|?}}"  # Open 9 to 5.
    return " ".join(filter(None, parts)) + percent


def _local(code: str, voice: Verbalizer) -> str:
    return _HOME_CURRENCIES[voice.accent] if code == "USD" and voice.chance(0.8) else code


def _say_money(match: re.Match[str], voice: Verbalizer, code: str) -> str:
    value = _value(match, "")
    after_article = _before(match) in ("a", "an")
    if match["unit"] == "cents":
        return _mark(voice, f"{voice.number(value)} cents", f"M {_plain(value / 100)} {code}")
    if match["sign"] and value >= 1 and voice.chance(0.55 if value < 100 and value % 1 else 0.25):
        return _mark(voice, voice.price(value, after_article=after_article), f"N {_plain(value)}")
    code = _local(code, voice)
    return _mark(voice, voice.money(value, code, after_article=after_article), f"M {_plain(value)} {code}")


def _say_number(match: re.Match[str], voice: Verbalizer) -> str:
    value = _value(match, "")
    before, after = _before(match), _after(match)
    if _MONEY_AHEAD.match(match.string, match.end()) or (after in listed("weight") and match["scale"]):
        return _mark(voice, voice.number(value), "?")
    if code := _currency(match, ""):
        return _say_money(match, voice, code)
    parses = [f"N {_plain(value)}"]
    if match[0].isdigit():
        number = int(value)
        if _is_label(match):
            return _mark(voice, voice.label(number), *parses)
        if re.fullmatch(_YEAR, match[0]) and (year := _year_parses(number, before, after)):
            return _mark(voice, voice.year(number), *year)
        if number >= 10_000 and number % 100 and not is_counted(after):
            return _mark(voice, voice.digits(match[0]), *parses)
        if 100 < number < 10_000 and not is_counted(after) and voice.chance(0.4):
            return _mark(voice, voice.label(number), *parses)
        if 1 <= number <= 12 and before in ("at", "until", "till", "by") and not is_counted(after):
            parses.append(f"D {number}:00")
    words = voice.number(value, after_article=before in ("a", "an", "the"))
    return _mark(voice, words, *parses) + (f" {voice.word('percent')}" if match["percent"] else "")


def _year_parses(number: int, before: str, after: str) -> list[str]:
    """Returns the parses of four digits that may be a year, or none if they are a count."""
    is_triggered = before in listed("year")
    if number % 100 == 0 or number not in _LIKELY_YEARS:
        if is_counted(after):
            return []
        is_triggered = before in ("in", "since", "year")
    elif not is_counted(after):
        is_triggered = True
    return [f"D {number}"] if is_triggered else [f"D {number}", f"N {number}"]


def _say_identifier(match: re.Match[str], voice: Verbalizer) -> str:
    return _mark(voice, voice.digits(match[0]), f"N {match[0]}")


def _say_name(match: re.Match[str], voice: Verbalizer) -> str:
    return f"{{{match['letters']} {voice.cardinal(int(match['digits']))}|?}}"


# At each place the first pattern that fits is taken.
_FORMS = [
    (kind, re.compile(pattern), speak)
    for kind, pattern, speak in (
        ("identifier", rf"(?:\d{{1,3}}[ -])?\d{{3}}-\d{{3}}-\d{{4}}{_END}", _say_phone),
        ("date", rf"{_MONTH} (?:the )?{_DAY}{_DATE_END}", _say_date),
        ("date", rf"{_DAY} (?:of )?{_MONTH}{_DATE_END}", _say_date),
        ("year", rf"{_MONTH}(?:,|(?P<of> of))? (?P<year>{_YEAR}){_END}", _say_date),
        (
            "time",
            r"(?P<hour>[01]?\d|2[0-3])(?=:\d|(?:\.\d\d)? ?[apAP]\.? ?[mM]\b| o'clock)"
            rf"(?:[:.](?P<minute>[0-5]\d))?(?:{_MERIDIEM}|(?P<oclock> o'clock))?{_END}",
            _say_time,
        ),
        ("hour", rf"(?P<hour>{_HOUR}){_CLOCK_AHEAD}(?P<dash> ?[-–] ?)?", _say_hour),
        ("year", rf"(?P<first>{_YEAR}) ?[-–] ?(?P<last>{_YEAR}|\d\d){_END}", _say_years),
        ("year", rf"(?P<year>(?:1\d|20)\d0|[2-9]0)'?s{_END}", _say_decade),
        ("ordinal", rf"(?P<digits>[1-9]\d{{0,2}})(?:st|nd|rd|th){_END}", _say_ordinal),
        ("range", f"{_amount_pattern('')}{_JOINER}(?>{_amount_pattern('2')}){_END}", _say_range),
        ("identifier", rf"0\d{{2,11}}{_END}", _say_identifier),
        ("number", f"(?>{_amount_pattern('')}){_END}", _say_number),
        ("name", rf"(?P<letters>[A-Z][A-Za-z]*)-?(?P<digits>[1-9]\d?){_END}", _say_name),
    )
]
