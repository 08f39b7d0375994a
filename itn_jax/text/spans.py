"""Entities inside the pipeline, where their values are typed."""

import dataclasses
from typing import Any, Literal, NamedTuple, Protocol

from itn_jax.text.entities import Alternative, Kind


class Value(Protocol):
    """What an entity means. Each file of classes/ has such a type, and `str` gives its canonical form."""

    @property
    def kind(self) -> Kind: ...


@dataclasses.dataclass(frozen=True, slots=True)
class Masked:
    """The value of a secret, which keeps nothing of it."""

    kind: Any  # A class, another of `SECRET_KINDS`, or one that the user named.
    subtype: str = ""

    def __str__(self) -> str:
        return f"[{self.kind}]"


class Piece(NamedTuple):
    """A part of an entity that becomes digits. The rest of the entity (மே "May", மணிக்கு "o'clock") is copied.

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
    ordinal: str = ""  # The ending to write, where the suffix does not already have one: the th of 35th.
    indian: bool = False  # Spoken in lakhs or crores.


class Span(NamedTuple):
    """An entity. It holds no text, so no model can drop or invent a word."""

    start: int
    end: int
    value: Value
    pieces: tuple[Piece, ...] = ()
    confidence: float | None = None
    alternatives: tuple[Alternative, ...] = ()
    parts: "tuple[Span, ...]" = ()  # Of a compound: the first-pass entities that it takes the place of.
    joints: tuple[Piece, ...] = ()  # What is written anew after it, and is no part of it: the - of 10-15.
    group: int | None = None  # Entities that name one moment share it, and its resolved form.
    resolved: str | None = None

    @property
    def kind(self) -> Kind:
        return self.value.kind

    @property
    def masked(self) -> bool:
        return isinstance(self.value, Masked)


class Placed(Protocol):
    """Anything that has a place in a text."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def overlap(first: Placed, second: Placed) -> int:
    """Returns how many characters the two share."""
    return max(min(first.end, second.end) - max(first.start, second.start), 0)
