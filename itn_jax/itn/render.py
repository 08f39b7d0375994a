"""The one renderer: writes the pieces of each entity as digits, and copies all other text."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from itn_jax.languages import language
from itn_jax.languages.language import Language
from itn_jax.languages.terms import glossary
from itn_jax.semiotics.classes.money import SIGNS
from itn_jax.semiotics.compounds.code import Code
from itn_jax.semiotics.groups import Clauses, find_groups, names_moment
from itn_jax.semiotics.habits import Locale
from itn_jax.semiotics.matches import Match, Piece
from itn_jax.semiotics.resolving import Reference, resolve
from itn_jax.text.entities import Entity
from itn_jax.text.results import Edit, Result
from itn_jax.text.words import Passage

_WESTERN_COMMAS = re.compile(r"(?<=\d)(?=(?:\d{3})+$)")
_INDIAN_COMMAS = re.compile(r"(?<=\d)(?=(?:\d\d)*\d{3}$)")


class Style(NamedTuple):
    min_number: int  # A plain count or ordinal below it stays a word.
    locale: Locale
    language: Language

    @classmethod
    def of(cls, lang: str, min_number: int | None = None, locale: Locale | None = None) -> "Style":
        """Returns a language's own style, but for what is given."""
        own = language.load(lang)
        return cls(own.min_number if min_number is None else min_number, locale or own.locale, own)


def render(
    passage: Passage,
    matches: Sequence[Match],
    style: Style,
    reference: Reference | None = None,
    unreported: Sequence[Match] = (),
) -> Result:
    """`unreported` entities only help to resolve the others: the offset of "a week from tomorrow"."""
    text = passage.text
    if not matches:
        return Result(text, text)
    parts: list[str] = []
    edits, spans = [], []
    position = shift = 0
    for match in matches:
        written_start = match.start + shift
        written_end = match.end + shift
        for piece in (*match.pieces, *match.joints):
            if piece.start < position or _stays_word(piece, style):
                continue
            figure = _write_piece(piece, style)
            parts += text[position : piece.start], figure
            edits.append(Edit(piece.start, piece.end, piece.start + shift, piece.start + shift + len(figure)))
            position, shift = piece.end, edits[-1].written_end - piece.end
            written_end = written_end if piece in match.joints else match.end + shift
        spans.append((written_start, written_end))
    written = "".join(parts) + text[position:]

    moments = _moments(text, matches, unreported, style.language, reference)
    entities = []
    for match, (start, end) in zip(matches, spans, strict=True):
        group, resolved = moments.get((match.start, match.kind), (None, None))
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
            group=group,
            resolved=resolved,
            confidence=None if match.confidence is None else round(match.confidence, 3),
            start_time=words[0].start if words else None,
            end_time=words[-1].end if words else None,
            alternatives=match.alternatives,
            subtype=(match.value.subtype or None) if isinstance(match.value, Code) else None,
        )
        entities.append(entity)
    return Result(text, written, tuple(entities), tuple(edits))


def _moments(
    text: str,
    matches: Sequence[Match],
    unreported: Sequence[Match],
    own: Language,
    reference: Reference | None,
) -> dict[tuple[int, str], tuple[int, str | None]]:
    """Returns the number and the resolved form of each entity's group, by the entity's start and class."""
    timed = sorted((m for m in (*matches, *unreported) if names_moment(m.value)), key=lambda m: m.start)
    if not timed:
        return {}
    reported = {(match.start, match.kind) for match in matches}
    groups = find_groups(text, timed, Clauses(glossary(own), own.habits.verb_last)) if timed[1:] else [timed]
    groups = [group for group in groups if any((m.start, m.kind) in reported for m in group)]
    moments: dict[tuple[int, str], tuple[int, str | None]] = {}
    for number, group in enumerate(groups):
        resolved = resolve([match.value for match in group], reference) if reference else None
        moments |= {(match.start, match.kind): (number, resolved) for match in group}
    return moments


def _stays_word(piece: Piece, style: Style) -> bool:
    return piece.style == "count" and Fraction(piece.figure) < style.min_number


def _write_piece(piece: Piece, style: Style) -> str:
    is_literal = piece.style == "literal" or "/" in piece.figure
    written = piece.figure if is_literal else _write_amount(piece, style.locale)
    spelling = style.language.spelling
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
