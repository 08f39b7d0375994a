"""The one renderer: writes the pieces of each entity as digits, and copies all other text."""

import datetime
import re
from collections.abc import Sequence
from typing import NamedTuple

from itn_jax.languages import language
from itn_jax.languages.spelling import Spelling
from itn_jax.semiotics.classes.money import SIGNS
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.groups import number_groups
from itn_jax.semiotics.habits import Locale
from itn_jax.semiotics.matches import Match, Piece, Value
from itn_jax.semiotics.resolving import resolve
from itn_jax.text.entities import Entity
from itn_jax.text.results import Edit, Result
from itn_jax.text.words import Passage

_WESTERN_COMMAS = re.compile(r"(?<=\d)(?=(?:\d{3})+$)")
_INDIAN_COMMAS = re.compile(r"(?<=\d)(?=(?:\d\d)*\d{3}$)")


class Style(NamedTuple):
    min_number: int  # A plain count or ordinal below it stays a word.
    locale: Locale
    spelling: Spelling

    @classmethod
    def of(cls, lang: str, min_number: int | None = None, locale: Locale | None = None) -> "Style":
        """Returns a language's own style, but for what is given."""
        own = language.load(lang)
        return cls(own.min_number if min_number is None else min_number, locale or own.locale, own.spelling)


def render(
    passage: Passage, matches: Sequence[Match], style: Style, now: datetime.datetime | None = None
) -> Result:
    text = passage.text
    if not matches:
        return Result(text, text)
    parts: list[str] = []
    edits, spans = [], []
    position = shift = 0
    for match in matches:
        written_start = match.start + shift
        is_small = isinstance(match.value, Number) and match.value.amount < style.min_number
        for piece in match.pieces:
            if piece.start < position or (piece.style == "count" and is_small):
                continue
            figure = _write_piece(piece, style)
            parts += text[position : piece.start], figure
            edits.append(Edit(piece.start, piece.end, piece.start + shift, piece.start + shift + len(figure)))
            position, shift = piece.end, edits[-1].written_end - piece.end
        spans.append((written_start, match.end + shift))
    written = "".join(parts) + text[position:]

    groups = number_groups(text, matches)
    resolved = _resolve_groups(matches, groups, now) if now else {}
    entities = []
    for index, (match, (start, end)) in enumerate(zip(matches, spans, strict=True)):
        words = passage.words and passage.words_in(match.start, match.end)
        entity = Entity(
            start=match.start,
            end=match.end,
            spoken=text[match.start : match.end],
            kind=match.kind,
            value=str(match.value),
            written=written[start:end],
            written_start=start,
            written_end=end,
            group=groups.get(index),
            resolved=resolved.get(groups.get(index)),
            confidence=None if match.confidence is None else round(match.confidence, 3),
            start_time=words[0].start if words else None,
            end_time=words[-1].end if words else None,
            alternatives=match.alternatives,
        )
        entities.append(entity)
    return Result(text, written, tuple(entities), tuple(edits))


def _resolve_groups(
    matches: Sequence[Match], groups: dict[int, int], now: datetime.datetime
) -> dict[int | None, str | None]:
    values: dict[int, list[Value]] = {}
    for index, group in groups.items():
        values.setdefault(group, []).append(matches[index].value)
    return {group: resolve(members, now) for group, members in values.items()}


def _write_piece(piece: Piece, style: Style) -> str:
    is_literal = piece.style == "literal" or "/" in piece.figure
    written = piece.figure if is_literal else _write_amount(piece, style.locale)
    spelling = style.spelling
    if piece.scale:
        *others, last = piece.scale.split()
        return " ".join((written, *others, spelling.attach(last, piece.suffix)))
    # A word that was fused to the number comes in morphs: மணிய் and இல் are மணியில் (at … o'clock).
    suffix = spelling.to_letters(spelling.to_sounds(piece.suffix)) if " " in piece.suffix else piece.suffix
    return written + piece.ordinal + suffix


def _write_amount(piece: Piece, locale: Locale) -> str:
    whole, point, decimals = piece.figure.removeprefix("-").partition(".")
    if piece.currency and point and not piece.scale:
        decimals = decimals.ljust(2, "0")
    is_indian = locale.indian_grouping or piece.indian or piece.currency == "INR"
    grouped = (_INDIAN_COMMAS if is_indian else _WESTERN_COMMAS).sub(",", whole) if len(whole) > 3 else whole
    return "-" * piece.figure.startswith("-") + _sign(piece.currency, locale) + grouped + point + decimals


def _sign(currency: str, locale: Locale) -> str:
    """A plain $ is the locale's own dollar."""
    if currency == locale.dollar:
        return "$"
    return "US$" if currency == "USD" else SIGNS.get(currency, "")
