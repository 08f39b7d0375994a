"""The one renderer: writes the pieces of each entity as digits, and copies all other text."""

import dataclasses
import datetime
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from itn_jax.itn import review
from itn_jax.languages.ta.morphology import attach
from itn_jax.languages.ta.script import to_letters, to_sounds
from itn_jax.semiotics.entities import Entity, Match, Piece
from itn_jax.semiotics.groups import number_groups
from itn_jax.semiotics.markup import write_markup
from itn_jax.semiotics.resolving import resolve
from itn_jax.semiotics.units import CURRENCIES

_TAMIL_ORDINAL = "ஆம்"  # முதல் தேதி (the first) is 1ஆம் தேதி.
_WESTERN_COMMAS = re.compile(r"(?<=\d)(?=(?:\d{3})+$)")
_INDIAN_COMMAS = re.compile(r"(?<=\d)(?=(?:\d\d)*\d{3}$)")


class Style(NamedTuple):
    min_number: int  # A plain count or ordinal below it stays a word.
    indian: bool  # Group as 1,20,000. Rupees, lakhs and crores always are.


TAMIL_STYLE = Style(min_number=0, indian=True)
ENGLISH_STYLE = Style(min_number=10, indian=False)


class Edit(NamedTuple):
    """A stretch of the input, and the stretch of the written line that took its place."""

    start: int
    end: int
    written_start: int
    written_end: int


@dataclasses.dataclass(frozen=True, slots=True)
class Result:
    """A normalized line: `text` as it came, `written` as it reads, and its `entities` in order.

    Outside its `edits`, `written` has the characters of `text`, one for one; only their case may differ.
    """

    text: str
    written: str
    entities: tuple[Entity, ...] = ()
    edits: tuple[Edit, ...] = dataclasses.field(default=(), repr=False)

    @property
    def markup(self) -> str:
        """The line as `{spoken} [written]#` and `{spoken}# [value]` blocks among the other text."""
        return write_markup(self.written, self.entities)

    def to_dict(self) -> dict[str, Any]:
        """Returns the object that `--output jsonl` writes."""
        return {"text": self.text, "written": self.written, "entities": [e.to_dict() for e in self.entities]}

    def _repr_html_(self) -> str:
        marked = review.marked_text(self.written, review.entity_marks(self.entities))
        return f'{review.style()}<div class="itn">{marked}</div>'


def render(text: str, matches: Sequence[Match], style: Style, now: datetime.datetime | None = None) -> Result:
    if not matches:
        return Result(text, text)
    groups = number_groups(text, matches)
    resolved = _resolve_groups(matches, groups, now) if now else {}
    parts: list[str] = []
    edits, spans = [], []
    position = shift = 0
    for match in matches:
        written_start = match.start + shift
        for piece in match.pieces:
            # The value of a count is whole, or a common fraction below one.
            if piece.start < position or (piece.style == "count" and float(match.value) < style.min_number):
                continue
            figure = _write_piece(piece, style)
            parts += text[position : piece.start], figure
            edits.append(Edit(piece.start, piece.end, piece.start + shift, piece.start + shift + len(figure)))
            position, shift = piece.end, edits[-1].written_end - piece.end
        spans.append((written_start, match.end + shift))
    written = "".join(parts) + text[position:]
    entities = tuple(
        Entity(
            start=match.start,
            end=match.end,
            spoken=text[match.start : match.end],
            kind=match.kind,
            value=match.value,
            written=written[start:end],
            written_start=start,
            written_end=end,
            group=groups.get(index),
            resolved=resolved.get(groups.get(index)),
            confidence=None if match.confidence is None else round(match.confidence, 3),
        )
        for index, (match, (start, end)) in enumerate(zip(matches, spans, strict=True))
    )
    return Result(text, written, entities, tuple(edits))


def with_case(result: Result, cased: str) -> Result:
    """Returns `result` in the letter case of `cased`, but for what the renderer wrote: 5 PM, 35th."""
    letters = list(cased)
    for edit in result.edits:
        figure = result.written[edit.written_start : edit.written_end].split(" ")[0]
        letters[edit.written_start : edit.written_start + len(figure)] = figure
    written = "".join(letters)
    entities = (
        dataclasses.replace(e, written=written[e.written_start : e.written_end]) for e in result.entities
    )
    return Result(result.text, written, tuple(entities), result.edits)


def _resolve_groups(
    matches: Sequence[Match], groups: dict[int, int], now: datetime.datetime
) -> dict[int | None, str | None]:
    values: dict[int, list[str]] = {}
    for index, group in groups.items():
        values.setdefault(group, []).append(matches[index].value)
    return {group: resolve(members, now) for group, members in values.items()}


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
