"""Written Tamil with its digits spoken, labelled by what was written.

    ரூ.500 அனுப்பு (send ₹500)   becomes   {ஐநூறு ரூபா|M 500 INR} அனுப்பு

Each kind of written expression has a pattern, and a method of `_Speaker` that says it in the marks of
`contrasts.py`. A sentence is dropped if any digit is left over, as those of footnotes and citations are.
"""

import functools
import random
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path

from itn_jax.data.corpora import corpus_files, read_parallel, read_sentences
from itn_jax.data.overlap import HeldOut
from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.data.readings.tamil.words import (
    LETTER,
    WORD,
    has_role,
    ignore_unjudged,
    pattern,
    roles,
    split_sentences,
)
from itn_jax.evaluation.labelled import Sentence
from itn_jax.languages.language import load
from itn_jax.languages.spoken_words import Register
from itn_jax.languages.verbalizer import Verbalizer
from itn_jax.text.units import MONTHS

_REGISTERS: tuple[Register, ...] = ("formal", "formal", "colloquial", "colloquial", "colloquial", "english")
_SHARE_WITH_MARKS = 0.2  # Most recognisers write none.
_MOST_WORDS = 40
_SCALES = ("1000", "100000", "10000000", "1000000", "1000000000")
_GLOSS = re.compile(r" ?\[[^\]]*\]")
_UNSPEAKABLE = re.compile(r"[{}|<>$₹£€]|[\u0be6-\u0bf2¼-¾]")
_MARKS = re.compile(rf"(?:(?!{LETTER}).)+")

_AMOUNT = r"(?:[1-9][0-9]?(?:,[0-9]{2,3}){0,2},[0-9]{3}|[1-9][0-9]{2}(?:,[0-9]{3}){1,2}|[1-9][0-9]{0,8}|0)"
_AMOUNT += r"(?:\.[0-9]?[1-9])?"
_YEAR = "(?:1[0-9]{3}|20[0-9]{2})"
_DAY = "(?:[12][0-9]|3[01]|[1-9])"


def spoken_text(data_dir: Path, rng: random.Random) -> Iterator[Sentence]:
    """Yields, shuffled, the sentences with digits of `ta/written`, `ta/running` and `ta/parallel`, spoken."""
    held_out = HeldOut.from_corpus(data_dir, "ta")
    written = list(dict.fromkeys(_sentences_with_digits(data_dir)))
    rng.shuffle(written)
    for text in written:
        sentence = speak(text, rng.choice(_REGISTERS), rng, keep_marks=rng.random() < _SHARE_WITH_MARKS)
        if sentence and sentence.text not in held_out:
            yield sentence


def speak(written: str, register: Register, rng: random.Random, *, keep_marks: bool) -> Sentence | None:
    """Returns `written` as it might be said, or None if its writing does not tell how to say every digit."""
    text = _tidy(written)
    if _UNSPEAKABLE.search(text) or len(text.split()) > _MOST_WORDS:
        return None
    speaker = _Speaker(register, rng, text)
    plain, said, done = [], [], 0
    for word in WORD.finditer(text):
        if word.start() >= done and (found := speaker.say(word.start())):
            plain.append(text[done : word.start()])
            said.append(found[0])
            done = found[1]
    plain.append(text[done:])
    if not said or any(character.isdigit() for piece in plain for character in piece):
        return None
    if not keep_marks:
        plain = [_MARKS.sub(" ", piece) for piece in plain]
    marked = "".join(ignore_unjudged(piece) + words for piece, words in zip(plain, [*said, ""], strict=True))
    return parse_marked(" ".join(marked.split()))


def _sentences_with_digits(data_dir: Path) -> Iterator[str]:
    paths = corpus_files(data_dir, "ta/written") + corpus_files(data_dir, "ta/running")
    sources = [read_sentences(path) for path in paths]
    for path in corpus_files(data_dir, "ta/parallel", "tsv"):
        sources.append(row[1] for row in read_parallel(path))
    digit = re.compile("[0-9]")
    for source in sources:
        for line in filter(digit.search, source):
            yield from filter(digit.search, split_sentences(line))


def _tidy(written: str) -> str:
    """Drops glosses in brackets, spells out %, and joins suffixes in full: "5-ம்" (5th) becomes "5ஆம்"."""
    text = " ".join(_GLOSS.sub("", written).lower().split())
    text = re.sub(" ?%", f" {roles()['percent'][0]} ", text).replace("  ", " ")
    text = re.sub(f"([0-9]\\S*?)(?={pattern('date')})", r"\1 ", text)
    for role in ("ordinal", "locative", "suffix"):
        for full in roles()[role]:
            forms = "|".join([full, *roles().get(full, [])])
            text = re.sub(rf"(?<=[0-9]) ?-? ?(?:{forms})(?!{LETTER})", full, text)
    return text


@functools.cache
def _patterns() -> dict[str, re.Pattern[str]]:
    suffix = f"(?P<suffix>{pattern('ordinal', 'locative', 'suffix')})?"
    th, of_year = pattern("ordinal"), f"(?:{pattern('ordinal')} {pattern('year')})"
    month = f"(?P<month>{pattern(*MONTHS)})(?: {pattern('month')})?"
    year = f"(?P<year>{_YEAR})"
    last_year = f"{year}(?:{of_year}|{pattern('ordinal', 'locative', 'suffix')})?"
    day = f"(?P<day>{_DAY})(?:{th}? {pattern('date', 'day')}|{pattern('ordinal', 'locative', 'suffix')})?"
    amount = f"(?P<amount>{_AMOUNT})(?: (?P<scale>{pattern(*_SCALES)}))?"
    patterns = {
        "year_month_day": f"{year}{of_year}?,? {month}(?: {day})?",
        "month_day_year": f"{month},? {day}(?:,? {last_year})?",
        "day_month_year": f"{day} {month}(?:,? {last_year})?",
        "month_year": f"{month},? {last_year}",
        "day": f"(?P<day>{_DAY}){th} {pattern('date')}",
        "year": f"{year}{of_year}",
        "numeric_date": f"(?P<day>{_DAY})[-./](?P<month>1[0-2]|[1-9])[-./]{year}{suffix}",
        "time": f"(?P<hour>1[0-2]|[1-9])(?:[:.](?P<minute>[0-5][0-9]))? {pattern('clock')}{suffix}"
        f"(?! {pattern('duration')})",
        "money_after": f"{amount} (?P<currency>{pattern('INR', 'USD')}){suffix}",
        "money_before": rf"(?P<currency>{pattern('INR')})\.? ?{amount}{suffix}",
        "identifier": "(?P<digits>[0-9]{6,12})",
        "range": rf"(?P<low>[1-9][0-9]{{0,3}}) ?[-\u2013] ?(?P<high>[1-9][0-9]{{0,3}})(?= {LETTER})",
        "number": f"{amount}{suffix}",
    }
    # Each stands between spaces or plain marks: not in a citation's brackets, nor in a longer number.
    return {name: re.compile(rf"(?<!\S){body}(?= |$|[,.?!;](?: |$))") for name, body in patterns.items()}


class _Speaker:
    """Says the written expressions of one sentence. A method returns None where it is in doubt."""

    def __init__(self, register: Register, rng: random.Random, text: str) -> None:
        self._voice = Verbalizer(load("ta"), register, rng)
        # Only Tamil numerals take Tamil's ordinal suffixes.
        self._tamil_voice = Verbalizer(load("ta"), "formal" if register == "formal" else "colloquial", rng)
        self._rng = rng
        self._text = text
        self._methods: dict[str, Callable[[re.Match[str]], str | None]] = {
            "numeric_date": self._numeric_date,
            "time": self._time,
            "money_after": self._money,
            "money_before": self._money,
            "identifier": self._identifier,
            "range": self._range,
            "number": self._number,
        }

    def say(self, start: int) -> tuple[str, int] | None:
        """Returns the marked words for the expression that begins at `start`, and where it ends."""
        for name, expression in _patterns().items():
            match = expression.match(self._text, start)
            if match and not self._runs_on(match) and (said := self._methods.get(name, self._date)(match)):
                return said, match.end()
        return None

    def _neighbours(self, match: re.Match[str]) -> tuple[str, str]:
        """Returns the words just before and after, or "" where there is a mark or nothing."""
        before = re.search(f"({LETTER}+) $", self._text[: match.start()])
        after = re.match(f" ({LETTER}+)", self._text[match.end() :])
        return before[1] if before else "", after[1] if after else ""

    def _runs_on(self, match: re.Match[str]) -> bool:
        """Tells whether a numeral in words may belong to the same number, as in "2 ஆயிரத்து 500" (2,500)."""
        return any(has_role(word, "numeral") for word in self._neighbours(match))

    def _inflected(self, value: str, suffix: str | None) -> str:
        voice = self._tamil_voice if suffix else self._voice
        return voice.say("NUMBER", value, suffix or "")

    def _date(self, match: re.Match[str]) -> str:
        parts = match.groupdict()
        month = next((i for i, name in enumerate(MONTHS, 1) if parts.get("month") in roles()[name]), 0)
        value = parts.get("year") or "-"
        value += f"-{month:02}" if month else "-" if parts.get("day") else ""
        value += f"-{int(parts['day']):02}" if parts.get("day") else ""
        words = re.sub(f"([0-9]+)({LETTER}*)", lambda n: self._inflected(n[1], n[2]), match[0])
        return f"{{{words.replace(',', '')}|D {value}}}"

    def _numeric_date(self, match: re.Match[str]) -> str:
        day, month = (self._voice.number(match[part]) for part in ("day", "month"))
        year = self._voice.say("NUMBER", match["year"], match["suffix"] or "")
        return f"{{{day} {month} {year}|D {match['year']}-{int(match['month']):02}-{int(match['day']):02}}}"

    def _time(self, match: re.Match[str]) -> str:
        value = f"{match['hour']}:{match['minute'] or '00'}"
        return f"{{{self._voice.say('DATETIME', value, match['suffix'] or '')}|D {value}}}"

    def _money(self, match: re.Match[str]) -> str:
        currency = "INR" if has_role(match["currency"], "INR") else "USD"
        value = f"{_value(match)} {currency}"
        if match["scale"] or (match.re is _patterns()["money_before"] and self._rng.random() < 0.3):
            parts = [self._amount(match), roles()[currency][0]]
            in_order = parts[::-1] if match.re is _patterns()["money_before"] else parts
            words = self._voice.inflect(" ".join(in_order), match["suffix"] or "")
        else:
            words = self._voice.say("MONEY", value, match["suffix"] or "")
        return f"{{{words}|M {value}}}"

    def _identifier(self, match: re.Match[str]) -> str | None:
        digits = match["digits"]
        if not any(has_role(word, "identifier") for word in WORD.findall(self._text)):
            return None
        size = self._rng.choice((1, 1, 2, 3))
        groups = [digits[start : start + size] for start in range(0, len(digits), size)]
        # 20 and then 5, or 400 and then 12, would be heard as one number.
        if size == 1 or any(group.endswith("0") for group in groups[:-1]):
            return f"{{{self._voice.digits(digits)}|N {digits}}}"
        return f"{{{' '.join(map(self._voice.number, groups))}|N {digits}}}"

    def _range(self, match: re.Match[str]) -> str | None:
        low, high = match["low"], match["high"]
        if int(low) >= int(high) or has_role(self._neighbours(match)[1], "classing", *MONTHS):
            return None
        link = self._rng.choice(["", *roles()["to"]]) if len(low) == len(high) else roles()["to"][0]
        ends = [f"{{{self._voice.number(end)}|{_number_or_year(end)}}}" for end in (low, high)]
        return f"{ends[0]} {link} {ends[1]}"

    def _number(self, match: re.Match[str]) -> str | None:
        before, after = self._neighbours(match)
        suffix = match["suffix"]
        is_hours = re.match(f" {pattern('clock')} ?{pattern('duration')}", self._text[match.end() :])
        if (not after and not suffix) or (has_role(after, "classing") and not is_hours):
            return None  # A list's or a page's number; or a time, a date or money in an unknown form.
        if has_role(before, "tamil-month", "month", "classing", *MONTHS) or self._starts_a_range(match):
            return None
        if match[0] == "1" and not has_role(after, "to"):
            return roles()["one"][0]
        if match["scale"]:
            return f"{{{self._voice.inflect(self._amount(match), suffix or '')}|N {_value(match)}}}"
        words, parses = self._inflected(_value(match), suffix), _number_or_year(match["amount"])
        if parses.startswith("D") and suffix in roles()["locative"]:
            parses = f"D {match['amount']}"
        elif self._is_dated(match):
            is_year = re.fullmatch("[1-9][0-9]{2,3}", match["amount"])
            parses = f"D {match['amount']};N {_value(match)}" if is_year else "?"
        return f"{{{words}|{parses}}}"

    def _starts_a_range(self, match: re.Match[str]) -> bool:
        """Tells whether the number may borrow a later one's scale or class, as in "2 முதல் 3 லட்சம்"."""
        borrowed = pattern("numeral", "classing", *MONTHS)
        return bool(re.match(rf" \S+ [0-9]\S* {borrowed}(?!{LETTER})", self._text[match.end() :]))

    def _is_dated(self, match: re.Match[str]) -> bool:
        """Tells whether a number of up to four digits may be an early year: கி.பி. 615 (A.D. 615)."""
        has_era = re.search(pattern("era"), self._text.replace(" ", ""))
        is_of_year = match["suffix"] and has_role(self._neighbours(match)[1], "year")
        return len(match["amount"]) <= len("2000") and bool(has_era or is_of_year)

    def _amount(self, match: re.Match[str]) -> str:
        """Says an amount, keeping its scale word."""
        if not match["scale"]:
            return self._voice.number(_value(match))
        count = match["amount"].replace(",", "")
        return f"{roles()['one'][0] if count == '1' else self._voice.number(count)} {match['scale']}"


def _value(match: re.Match[str]) -> str:
    scale = next((int(size) for size in _SCALES if match["scale"] in roles()[size]), 1)
    return f"{(Decimal(match['amount'].replace(',', '')) * scale).normalize():f}"


def _number_or_year(digits: str) -> str:
    number = f"N {digits.replace(',', '')}"
    return f"D {digits};{number}" if re.fullmatch(_YEAR, digits) else number
