"""The one renderer: writes the pieces of each entity as digits, and copies all other text."""

import dataclasses
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from itn_jax.languages.ta.morphology import attach
from itn_jax.languages.ta.script import to_letters, to_sounds
from itn_jax.semiotics.entities import Entity, Match, Piece
from itn_jax.semiotics.groups import number_groups
from itn_jax.semiotics.markup import write_markup
from itn_jax.semiotics.units import CURRENCIES

_TAMIL_ORDINAL = "ஆம்"  # முதல் தேதி (the first) is 1ஆம் தேதி.
_WESTERN_COMMAS = re.compile(r"(?<=\d)(?=(?:\d{3})+$)")
_INDIAN_COMMAS = re.compile(r"(?<=\d)(?=(?:\d\d)*\d{3}$)")


class Style(NamedTuple):
    min_number: int  # A plain count or ordinal below it stays a word.
    indian: bool  # Group as 1,20,000. Rupees, lakhs and crores always are.


TAMIL_STYLE = Style(min_number=0, indian=True)
ENGLISH_STYLE = Style(min_number=10, indian=False)


@dataclasses.dataclass(frozen=True, slots=True)
class Result:
    """A normalized line: `text` as it came, `written` as it reads, and its `entities` in order."""

    text: str
    written: str
    entities: tuple[Entity, ...]

    @property
    def markup(self) -> str:
        """The line as `{spoken} [written]#` and `{spoken}# [value]` blocks among the other text."""
        return write_markup(self.text, self.entities)

    def to_dict(self) -> dict[str, Any]:
        """Returns the object that `--output jsonl` writes."""
        return {"text": self.text, "written": self.written, "entities": [e.to_dict() for e in self.entities]}


def render(text: str, matches: Sequence[Match], style: Style) -> Result:
    groups = number_groups(text, matches)
    parts, entities = [], []
    position = shift = 0
    for index, match in enumerate(matches):
        written = _write(text, match, style)
        entities.append(
            Entity(
                start=match.start,
                end=match.end,
                spoken=text[match.start : match.end],
                kind=match.kind,
                value=match.value,
                written=written,
                written_start=match.start + shift,
                written_end=match.start + shift + len(written),
                group=groups.get(index),
                confidence=match.confidence,
            )
        )
        parts += text[position : match.start], written
        position, shift = match.end, shift + len(written) - (match.end - match.start)
    return Result(text, "".join(parts) + text[position:], tuple(entities))


def _write(text: str, match: Match, style: Style) -> str:
    written, position = "", match.start
    for piece in match.pieces:
        # The value of a count is whole, or a common fraction below one.
        if piece.style != "count" or float(match.value) >= style.min_number:
            written += text[position : piece.start] + _write_piece(piece, style)
            position = max(position, piece.end)
    return written + text[position : match.end]


def _write_piece(piece: Piece, style: Style) -> str:
    if piece.style == "literal" or "/" in piece.figure:
        written = piece.figure
    else:
        written = _write_amount(piece, indian=style.indian or piece.indian or piece.currency == "INR")
    if piece.scale:
        *others, last = piece.scale.split()
        written = " ".join((written, *others, attach(last, piece.suffix)))
        return written + "th" * (piece.ordinal == "english")
    if piece.ordinal:
        written += _english_ordinal(piece.figure) if piece.ordinal == "english" else _TAMIL_ORDINAL
    # A word that was fused to the number comes in morphs: மணிய் and இல் are மணியில் (at … o'clock).
    return written + (to_letters(to_sounds(piece.suffix)) if " " in piece.suffix else piece.suffix)


def _write_amount(piece: Piece, *, indian: bool) -> str:
    whole, point, decimals = piece.figure.removeprefix("-").partition(".")
    if piece.currency and point and not piece.scale:
        decimals = decimals.ljust(2, "0")
    grouped = (_INDIAN_COMMAS if indian else _WESTERN_COMMAS).sub(",", whole)
    return (
        "-" * piece.figure.startswith("-") + CURRENCIES.get(piece.currency, "") + grouped + point + decimals
    )


def _english_ordinal(figure: str) -> str:
    return "th" if figure[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(figure[-1], "th")
