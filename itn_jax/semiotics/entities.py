"""Entities, as a recognizer finds them (`Match`) and as a user gets them (`Entity`)."""

import dataclasses
from typing import Any, Literal, NamedTuple

Kind = Literal["NUMBER", "MONEY", "DATETIME", "TEMPORAL"]
KINDS: tuple[Kind, ...] = ("NUMBER", "MONEY", "DATETIME", "TEMPORAL")


class Piece(NamedTuple):
    """A part of an entity that becomes digits. The rest of the entity (மே, மணிக்கு) is copied.

    ஒன்றரை லட்சம் ரூபாய்க்கு (for 1.5 lakh rupees) is one piece: the figure 1.5, the scale லட்சம்,
    the currency INR and the suffix க்கு.
    """

    start: int
    end: int
    figure: str
    # A count may stay a word when it is small; counts and amounts are grouped; a literal is as it stands.
    style: Literal["count", "amount", "literal"] = "literal"
    suffix: str = ""
    scale: str = ""
    currency: str = ""
    ordinal: Literal["", "english", "native"] = ""  # Set when the suffix does not already say so.
    indian: bool = False  # Spoken in lakhs or crores.


class Match(NamedTuple):
    """What a recognizer found: never text, so that it cannot drop or invent a word."""

    start: int
    end: int
    kind: Kind
    value: str
    pieces: tuple[Piece, ...] = ()
    confidence: float | None = None


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Entity:
    """A number, amount, date, time or temporal expression of a line.

    Offsets count code points: `start` and `end` in the input, `written_start` and `written_end` in the
    written line. Entities that together name one moment share a `group`, and its `resolved` form.
    Those from a network have a `confidence`, and those from timed input have times in seconds.
    """

    start: int
    end: int
    spoken: str
    kind: Kind
    value: str
    written: str
    written_start: int
    written_end: int
    group: int | None = None
    resolved: str | None = None
    confidence: float | None = None
    start_time: float | None = None
    end_time: float | None = None

    def to_dict(self) -> dict[str, Any]:
        """Returns the entity as `--output jsonl` writes it: `kind` is "class", and None is left out."""
        values = ((name, getattr(self, name)) for name in self.__slots__)
        return {"class" if name == "kind" else name: value for name, value in values if value is not None}


def date_parts(value: str) -> tuple[int, int, int]:
    """Returns the year, month and day of a DATETIME value, with 0 for each that it lacks: --05-30."""
    year, month, day, *_ = [*value.replace("--", "-", 1).split("-"), "", ""]
    return int(year or 0), int(month or 0), int(day or 0)
