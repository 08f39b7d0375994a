"""Writes the pieces of each entity as digits."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from itn_jax.languages import language
from itn_jax.languages.language import Language
from itn_jax.semiotics.classes.money import SIGNS
from itn_jax.semiotics.habits import Locale
from itn_jax.stages import Pipeline
from itn_jax.stages.resolving import Resolve
from itn_jax.text import write
from itn_jax.text.doc import Doc, Rewrite
from itn_jax.text.results import Result
from itn_jax.text.spans import Piece, Span

_WESTERN_COMMAS = re.compile(r"(?<=\d)(?=(?:\d{3})+$)")
_INDIAN_COMMAS = re.compile(r"(?<=\d)(?=(?:\d\d)*\d{3}$)")
_STEM = 4  # Letters of a scale word that no suffix changes.


class Style(NamedTuple):
    min_number: int  # A plain count or ordinal below it stays a word.
    locale: Locale
    language: Language

    @classmethod
    def of(cls, lang: str, min_number: int | None = None, locale: Locale | None = None) -> "Style":
        """Returns a language's own style, but for what is given."""
        own = language.load(lang)
        return cls(own.min_number if min_number is None else min_number, locale or own.locale, own)


@dataclasses.dataclass(frozen=True)
class WriteFigures:
    """Where an option is None, each language has its own."""

    min_number: int | None = None
    locale: Locale | None = None

    def __call__(self, docs: Sequence[Doc]) -> None:
        styles = {lang: Style.of(lang, self.min_number, self.locale) for lang in {doc.lang for doc in docs}}
        for doc in docs:
            if doc.spans:
                doc.rewrites = list(_rewrites(doc, styles[doc.lang]))


def result_of(text: str, spans: Sequence[Span], lang: str) -> Result:
    """Returns the result of a line whose entities are known, in its language's own style."""
    return write.result(Pipeline([Resolve(), WriteFigures()])([Doc(text, lang=lang, spans=spans)])[0])


def _rewrites(doc: Doc, style: Style) -> Iterator[Rewrite]:
    position = 0
    for span in doc.spans:
        for piece in (
            (Piece(span.start, span.end, str(span.value)),) if span.masked else (*span.pieces, *span.joints)
        ):
            if piece.start >= position and not _stays_word(piece, style):
                yield Rewrite(
                    piece.start, piece.end, _write_piece(piece, style), _words_before_scale(doc, piece)
                )
                position = piece.end


def _words_before_scale(doc: Doc, piece: Piece) -> int:
    if not piece.scale:
        return 0
    before, scale, _ = doc.text[piece.start : piece.end].rpartition(piece.scale.split()[0][:_STEM])
    return len(before.split()) if scale else 0


def _stays_word(piece: Piece, style: Style) -> bool:
    return piece.style == "count" and Fraction(piece.figure) < style.min_number


def _write_piece(piece: Piece, style: Style) -> str:
    is_literal = piece.style == "literal" or "/" in piece.figure
    written = piece.figure if is_literal else _write_amount(piece, style.locale)
    spelling = style.language.spelling
    if piece.scale:
        *others, last = piece.scale.split()
        return " ".join((written, *others, spelling.attach(last, piece.suffix)))
    return written + piece.ordinal + spelling.after_digits(piece.suffix)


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
