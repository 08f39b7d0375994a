"""Secrets outside the speech: in a file's other fields, titles, names and notes."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from itn_jax.languages import language
from itn_jax.redaction.call import FEWEST_DIGITS, Known
from itn_jax.redaction.dates import date_key
from itn_jax.redaction.finder import Secret
from itn_jax.redaction.phrases import phrases
from itn_jax.redaction.terms import MAILBOX
from itn_jax.redaction.vocabulary import vocabulary
from itn_jax.semiotics.compounds.phone import is_phone_number
from itn_jax.text import write
from itn_jax.text.doc import Rewrite

_LONG, _NATIONAL = 7, 10  # Digits: too many to be equal by chance; a phone number without its country.
_START, _END = r"(?<![^\W_])(?<!\d[.:-])", r"(?![^\W_]|[.:-]\d)"
_SHAPES = {
    "PHONE": re.compile(
        rf"(?:{_START}\(?\d{{3}}(?:\) ?|[.-])\d{{3}}[.-]\d{{4}}|\+\d(?:[ ()-]{{0,2}}\d){{9,13}}){_END}"
    ),
    "CODE": re.compile(
        rf"{_START}(?:\d{{3}}-\d\d-\d{{4}}|[2-6]\d{{3}}([ -])\d{{4}}\1\d{{4}}(?:\1\d{{4}})?){_END}"
    ),
}
_CARD = re.compile(rf"{_START}[3-6]\d{{14,15}}{_END}")
_DATE = re.compile(r"(?<!\d)(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4})(?!\d)")
_LETTERS = re.compile(r"[A-Za-z]{3,}|[\u0900-\u0dff]{3,}")
_NAME_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")  # callerID, caller_id, "Caller ID"
_PATH = re.compile(r"[/\\].*\.\w{2,4}$")
_DIGITS_ONLY = re.compile(r"[\d ()+.-]+")


class Meaning(NamedTuple):
    """What the name of a field says of its value."""

    kind: str = ""
    is_measure: bool = False
    is_encoded: bool = False


@functools.lru_cache(maxsize=1024)
def meaning(name: str) -> Meaning:
    words = [word.lower() for word in _NAME_WORDS.findall(name[:100])]
    found = [(places, phrase) for places, phrase in phrases(language.load("en")).find(words)]
    last = [phrase for places, phrase in found if places.stop == len(words)]
    return Meaning(
        next((phrase.meaning for phrase in last if phrase.role == "field"), ""),
        any(phrase.role == "measure" for _, phrase in found),
        any(phrase.role == "encoded" for phrase in last),
    )


class Fields:
    """Masks in other text what a call's speech gave away, and what is a secret by its shape or its field.

    Args:
      in_prose: finds the secrets of a sentence.
    """

    def __init__(
        self, known: Known, kinds: frozenset[str], in_prose: Callable[[str, Known], Sequence[Secret]]
    ) -> None:
        self._known, self._kinds, self._in_prose = known, kinds, in_prose

    def with_all_of(self, others: Iterable["Fields"]) -> "Fields":
        known = self._known.copy()
        for other in others:
            known.numbers |= other._known.numbers
            known.words |= other._known.words
            known.dates |= other._known.dates
        return Fields(known, self._kinds, self._in_prose)

    @property
    def known(self) -> Known:
        return self._known

    def hide(self, name: str, value: object) -> object:
        """Returns a field's string or number with its secrets masked. Without any it is `value` itself."""
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            return value
        text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
        kind = self._whole(meaning(name), text.strip(), is_string=isinstance(value, str))
        if kind in self._kinds:
            return f"[{kind}]"
        if not isinstance(value, str):
            return value
        is_prose = " " in text.strip() and _LETTERS.search(text) and not _PATH.search(text)
        return self.in_markup(self.in_prose(text) if is_prose else text)

    def in_prose(self, text: str) -> str:
        return _masked(text, self._in_prose(text, self._known))

    def in_words(self, words: Sequence[str]) -> list[str]:
        """Masks a sentence that is a list of words, or of letters."""
        joiner = "" if any(word != word.strip() for word in words) else " "
        ends = list(itertools.accumulate(len(word) + len(joiner) for word in words))
        secrets = list(reversed(self._in_prose(joiner.join(words), self._known)))
        hidden = []
        for word, end in zip(words, ends, strict=True):
            start = end - len(word) - len(joiner)
            while secrets and secrets[-1].end <= start:
                secrets.pop()
            is_secret = secrets and secrets[-1].start < start + len(word)
            hidden.append(f"[{secrets[-1].kind}]" if is_secret else self.in_markup(word))
        return hidden

    def in_markup(self, text: str) -> str:
        """Masks only what cannot be a time, a count or a tag, so it is safe on any part of a file."""
        if "@" in text and "ADDRESS" in self._kinds:
            text = MAILBOX.sub("[ADDRESS]", text)
        for kind, pattern in (*self._long_numbers, *_SHAPES.items()):
            text = pattern.sub(f"[{kind}]", text) if kind in self._kinds else text
        if "CODE" in self._kinds:
            text = _CARD.sub(lambda card: "[CODE]" if _passes_luhn(card[0]) else card[0], text)
        if self._known.dates and "BIRTH" in self._kinds:
            text = _DATE.sub(self._date, text)
        return _LETTERS.sub(self._word, text) if self._known.words else text

    def _whole(self, field: Meaning, text: str, *, is_string: bool) -> str:
        """Returns the kind of a value that is all one secret, or ""."""
        digits = re.sub(r"\D", "", text)
        if field.kind:
            has_content = len(digits) > 2 if field.kind in ("PHONE", "BIRTH") else any(map(str.isalnum, text))
            return field.kind if has_content else ""
        if not _DIGITS_ONLY.fullmatch(text) or text.count(".") == 1:
            return ""
        known = self._known.numbers
        if len(digits) >= _LONG and (kind := known.get(digits) or known.get(digits[-_NATIONAL:])):
            return kind
        if field.is_measure:
            return ""
        if is_string and is_phone_number(digits):
            return "PHONE"
        return known.get(digits, "") if is_string or len(digits) > FEWEST_DIGITS else ""

    @functools.cached_property
    def _long_numbers(self) -> list[tuple[str, re.Pattern[str]]]:
        by_kind: dict[str, list[str]] = {}
        for digits, kind in self._known.numbers.items():
            if len(digits) >= _LONG:
                own = digits[-_NATIONAL:] if kind == "PHONE" else digits
                by_kind.setdefault(kind, []).append("[ .()-]{0,2}".join(own))
        prefix = r"(?<![\d.])(?:\+\d{1,3}[ -]?|\d{1,3})?"
        return [(kind, re.compile(rf"{prefix}(?:{'|'.join(own)})(?!\d)")) for kind, own in by_kind.items()]

    def _date(self, found: re.Match[str]) -> str:
        numbers = date_key(int(part) for part in re.findall(r"\d+", found[0]))
        return "[BIRTH]" if numbers in self._known.dates else found[0]

    def _word(self, found: re.Match[str]) -> str:
        word = found[0].lower()
        known = vocabulary(language.detect(word))
        is_unusual = known.word_class(word) in ("given", "surname", "proper", "place", "unknown")
        kind = self._known.word(known.keys(word)) if is_unusual else ""
        return f"[{kind}]" if kind in self._kinds else found[0]


def _masked(text: str, secrets: Iterable[Secret]) -> str:
    return write.Written(text, (Rewrite(start, end, f"[{kind}]") for start, end, kind in secrets)).text


def _passes_luhn(digits: str) -> bool:
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0
