"""From what a network wrote about a span to a `Match`, if it is in keeping with itself and with the span.

An annotation is `class|value|written`, such as `MONEY|500 INR|₹500க்கு` (for ₹500), or `class|value` for an
entity that stays as spoken. Only its figures and their suffixes reach the output: any other word of
`written` must be one that was spoken, and the renderer copies that from the input.
"""

import math
import re
import string
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages.language import Language
from itn_jax.semiotics.amounts import in_digits
from itn_jax.semiotics.classes import parse_value
from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.money import SIGNS, MoneyValue
from itn_jax.semiotics.classes.temporal import Temporal
from itn_jax.semiotics.classes.time import Time
from itn_jax.text.entities import Entity
from itn_jax.text.spans import Piece, Span, Value
from itn_jax.text.tokeniser import clean
from itn_jax.text.units import SCALES, Unit

_WRITTEN_AMOUNT = re.compile(r"(-?)([^0-9]*)([0-9]+/[1-9][0-9]*|[0-9]+(?:,[0-9]+)*(?:\.[0-9]+)?)([^0-9]*)")


class Block(NamedTuple):
    start: int
    end: int
    annotation: str
    confidence: float | None = None


def annotation_of(entity: Entity) -> str:
    """The value comes before the written form, so that a decoder writes the digits knowing it."""
    stays = entity.written.casefold() == entity.spoken.casefold()
    return "|".join((entity.kind, entity.value, entity.written)[: 2 if stays else 3])


def read_block(text: str, block: Block, rules: LexiconFinder) -> Span | None:
    kind, value_text, written = [*block.annotation.split("|", 2), "", ""][:3]
    value = parse_value(kind, value_text)
    if value is None or block.start >= block.end:
        return None
    span = Span(block.start, block.end, value, (), block.confidence)
    if not written or isinstance(value, Temporal):
        return None if written else span
    is_moment = isinstance(value, Date | Time)
    pieces = (_date_pieces if is_moment else _amount_pieces)(text, span, written, rules)
    return span._replace(pieces=pieces) if pieces else None


def _amount_pieces(text: str, span: Span, written: str, rules: LexiconFinder) -> tuple[Piece, ...]:
    parts = _WRITTEN_AMOUNT.fullmatch(written)
    currency = span.value.currency if isinstance(span.value, MoneyValue) else ""
    amount = in_digits(span.value.amount) if isinstance(span.value, MoneyValue) else str(span.value)
    if not parts or parts[2] != SIGNS.get(currency, ""):
        return ()
    spoken, figure, rest = text[span.start : span.end], parts[1] + parts[3].replace(",", ""), parts[4]
    scale = math.prod(SCALES.get(unit, 1) for unit in _units(rest, rules))
    if "/" in figure:
        above, below = map(int, figure.split("/"))
        agrees = math.isclose(above / below, float(amount), abs_tol=0.005)
    else:
        agrees = Decimal(figure) * scale == Decimal(amount) if currency or scale > 1 else figure == amount
    if not agrees or (scale == 1 and not _was_spoken(rest, spoken, rules.language)):
        return ()
    is_digit_string = "," not in parts[3] and re.match("0[0-9]|[0-9]{4}", parts[3])
    piece = Piece(
        span.start,
        span.end,
        figure,
        "amount" if currency else "literal" if is_digit_string else "count",
        currency=currency,
        indian=not {"lakh", "crore"}.isdisjoint(_units(spoken, rules)),
    )
    return (piece._replace(scale=rest.strip()) if scale > 1 else piece._replace(suffix=rest),)


def _date_pieces(text: str, span: Span, written: str, rules: LexiconFinder) -> tuple[Piece, ...]:
    if not _shows(written, span.value):
        return ()
    words = list(re.compile(r"\S+").finditer(text, span.start, span.end))
    spoken = [clean(word[0]) for word in words]
    # A network may misspell a word that it only had to copy.
    mended = [_nearest(word, spoken) for word in written.split()]
    for attempt in mended, written.split():
        pieces = list(_replacements(words, spoken, attempt, rules.language))
        if all(pieces):
            return tuple(filter(None, pieces))
    return ()


def _replacements(
    words: list[re.Match[str]], spoken: list[str], written: list[str], language: Language
) -> Iterator[Piece | None]:
    """Yields a piece for each run of words that differs, or None if anything but a figure took its place."""
    first = new_first = 0
    for same in LCSseq.editops(
        spoken, [w if w in ("AM", "PM") else clean(w) for w in written]
    ).as_matching_blocks():
        old, new = words[first : same.a], " ".join(written[new_first : same.b])
        first, new_first = same.a + same.size, same.b + same.size
        if old or new:
            said = " ".join(word[0] for word in old)
            holds = old and new[:1].isdigit() and _was_spoken(re.sub("[0-9:,]", " ", new), said, language)
            yield Piece(old[0].start(), old[-1].end(), new) if holds else None


def _nearest(word: str, spoken: list[str]) -> str:
    # A longer word may have a numeral fused to it.
    alike = [other for other in spoken if abs(len(other) - len(word)) <= 1]
    found = process.extractOne(clean(word), alike, scorer=fuzz.ratio, score_cutoff=60)
    return found[0] if found and not word.startswith((*string.digits, "AM", "PM")) else word


def _shows(written: str, value: Value) -> bool:
    """Whether the figures of `written` are those of a date or a time."""
    figures = sorted(int(figure) for figure in re.findall("[0-9]+", written))
    halves = {half for half in ("am", "pm") if f" {half}" in written.lower()}
    clocks = re.findall("[0-9]+:[0-9]+", written)
    if isinstance(value, Date):  # A month may stay a word.
        others = [part for part in (value.year, value.day) if part]
        return figures in (sorted(others), sorted([*others, value.month])) and not (halves or clocks)
    assert isinstance(value, Time)
    shown = [sorted((value.hour, value.minute)), *([] if value.minute else [[value.hour]])]
    is_same_clock = all(Time.parse(clock) == Time(value.hour, value.minute) for clock in clocks)
    return figures in shown and halves <= {value.meridiem} and is_same_clock


def _was_spoken(written: str, spoken: str, language: Language) -> bool:
    """Whether each word of `written` is in `spoken`, but for a typo, a first vowel and what writing adds."""
    spelling = language.spelling
    endings = {ending for member in language.members for ending in member.habits.ordinal_endings.values()}
    added = "|".join(map(spelling.to_sounds, (*sorted(endings), "s", "am", "pm")))  # 35th, 80s, 5 PM
    start = re.compile(f"^(?:{added})?(?:{'|'.join(spelling.vowels)})?")
    words = (start.sub("", spelling.to_sounds(word)) for word in written.split())
    return all(not word or fuzz.partial_ratio(word, spelling.to_sounds(spoken)) >= 75 for word in words)


def _units(text: str, rules: LexiconFinder) -> list[Unit]:
    return [unit for morph in rules.scan(text) for unit in morph.units]
