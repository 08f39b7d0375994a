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
from typing import NamedTuple, cast

from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

from itn_jax.itn.recognizer import lexicon_recognizer
from itn_jax.languages.ta.script import VOWELS, clean, to_sounds
from itn_jax.semiotics import units
from itn_jax.semiotics.entities import Entity, Kind, Match, Piece


def _any(*choices: str) -> str:
    return f"(?:{'|'.join(choices)})"


_AMOUNT = r"-?[0-9]+(?:\.[0-9]+)?"
_MONTH, _DAY = "(?:0[1-9]|1[0-2])", "(?:0[1-9]|[12][0-9]|3[01])"
_PERIOD = _any(*units.PERIODS, "weekend", *units.WEEKDAYS, *units.MONTHS, *units.DAYPARTS)
_VALUES = {
    "NUMBER": _AMOUNT,
    "MONEY": f"{_AMOUNT} {_any(*units.CURRENCIES)}",
    "DATETIME": _any(
        "(?:1?[0-9]|2[0-4]):[0-5][0-9](?: [ap]m)?",
        f"[1-9][0-9]{{2,3}}(?:-{_MONTH}(?:-{_DAY})?)?",
        f"--(?:{_MONTH})?-{_DAY}",
    ),
    "TEMPORAL": _any(
        *(day.replace("-", " ") for day in units.DAYS),
        f"(?:{_any(*units.EDGES)} of )?(?:{_any(*units.MODIFIERS)} )?{_PERIOD}",
    ),
}
_WRITTEN_AMOUNT = re.compile(r"(-?)([^0-9]*)([0-9]+/[1-9][0-9]*|[0-9]+(?:,[0-9]+)*(?:\.[0-9]+)?)([^0-9]*)")
# What writing adds: 35th, 5 PM, and the ending that முதல் தேதி (the first) gains.
_ADDED = re.compile(f"^(?:st|nd|rd|th|s|am|pm|{to_sounds('ஆம்')})?[{VOWELS}]?")


class Block(NamedTuple):
    start: int
    end: int
    annotation: str
    confidence: float | None = None


def annotation_of(entity: Entity) -> str:
    """The value comes before the written form, so that a decoder writes the digits knowing it."""
    stays = entity.written.casefold() == entity.spoken.casefold()
    return "|".join((entity.kind, entity.value, entity.written)[: 2 if stays else 3])


def read_block(text: str, block: Block) -> Match | None:
    kind, value, written = [*block.annotation.split("|", 2), "", ""][:3]
    if kind not in _VALUES or not re.fullmatch(_VALUES[kind], value) or block.start >= block.end:
        return None
    match = Match(block.start, block.end, cast(Kind, kind), value, (), block.confidence)
    if not written or kind == "TEMPORAL":
        return None if written else match
    pieces = (_date_pieces if kind == "DATETIME" else _amount_pieces)(text, match, written)
    return match._replace(pieces=pieces) if pieces else None


def _amount_pieces(text: str, match: Match, written: str) -> tuple[Piece, ...]:
    parts = _WRITTEN_AMOUNT.fullmatch(written)
    amount, _, currency = match.value.partition(" ")
    if not parts or parts[2] != units.CURRENCIES.get(currency, ""):
        return ()
    spoken, figure, rest = text[match.start : match.end], parts[1] + parts[3].replace(",", ""), parts[4]
    scale = math.prod(units.SCALES.get(unit, 1) for unit in _units(rest))
    if "/" in figure:
        above, below = map(int, figure.split("/"))
        agrees = math.isclose(above / below, float(amount), abs_tol=0.005)
    else:
        agrees = Decimal(figure) * scale == Decimal(amount) if currency or scale > 1 else figure == amount
    if not agrees or (scale == 1 and not _was_spoken(rest, spoken)):
        return ()
    is_digit_string = "," not in parts[3] and re.match("0[0-9]|[0-9]{4}", parts[3])
    piece = Piece(
        match.start,
        match.end,
        figure,
        "amount" if currency else "literal" if is_digit_string else "count",
        currency=currency,
        indian=not {"lakh", "crore"}.isdisjoint(_units(spoken)),
    )
    return (piece._replace(scale=rest.strip()) if scale > 1 else piece._replace(suffix=rest),)


def _date_pieces(text: str, match: Match, written: str) -> tuple[Piece, ...]:
    figures = [int(figure) for figure in re.findall("[0-9]+", written)]
    fields = [int(field) for field in re.findall("[0-9]+", match.value)]
    # What may go unwritten: a month that stays a word, and the minutes of a whole hour.
    month = re.match("(?:-|[0-9]+)-([0-9]{2})", match.value)
    optional = [int(month[1])] if month else [0] if ":00" in match.value else []
    if sorted(fields) not in (sorted(figures), sorted(figures + optional)):
        return ()
    if ":" in written and not match.value.startswith(tuple(re.findall("[0-9]+:[0-9]+", written))):
        return ()
    if any(f" {half}" in written.lower() and half not in match.value for half in ("am", "pm")):
        return ()
    words = list(re.compile(r"\S+").finditer(text, match.start, match.end))
    spoken = [clean(word[0]) for word in words]
    # A network may misspell a word that it only had to copy.
    mended = [_nearest(word, spoken) for word in written.split()]
    for attempt in mended, written.split():
        pieces = list(_replacements(words, spoken, attempt))
        if all(pieces):
            return tuple(filter(None, pieces))
    return ()


def _replacements(
    words: list[re.Match[str]], spoken: list[str], written: list[str]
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
            holds = old and new[:1].isdigit() and _was_spoken(re.sub("[0-9:,]", " ", new), said)
            yield Piece(old[0].start(), old[-1].end(), new) if holds else None


def _nearest(word: str, spoken: list[str]) -> str:
    # A longer word may have a numeral fused to it.
    alike = [other for other in spoken if abs(len(other) - len(word)) <= 1]
    found = process.extractOne(clean(word), alike, scorer=fuzz.ratio, score_cutoff=60)
    return found[0] if found and not word.startswith((*string.digits, "AM", "PM")) else word


def _was_spoken(written: str, spoken: str) -> bool:
    """Whether each word of `written` is in `spoken`, but for a slip and for its first vowel."""
    heard = to_sounds(spoken)
    words = (_ADDED.sub("", to_sounds(word)) for word in written.split())
    return all(not word or fuzz.partial_ratio(word, heard) >= 75 for word in words)


def _units(text: str) -> list[str]:
    return [unit for morph in lexicon_recognizer("ta").scan(text) for unit in morph.units]
