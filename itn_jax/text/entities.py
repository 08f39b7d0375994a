"""Entities as a user gets them."""

import dataclasses
from typing import Any, Literal, NamedTuple, get_args

from itn_jax.text import values

_FirstKind = Literal["NUMBER", "MONEY", "DATETIME", "TEMPORAL"]
Kind = Literal[_FirstKind, "MEASURE", "DURATION", "PHONE", "CODE", "ADDRESS"]
KINDS: tuple[Kind, ...] = get_args(_FirstKind)  # Those that finders find, and that are on by default.
ALL_KINDS: tuple[Kind, ...] = get_args(Kind)
SECRET_KINDS = ("PHONE", "ADDRESS", "CODE", "NAME", "STREET", "BIRTH")  # What redaction masks.
DOUBTFUL = 0.9  # An entity with less confidence has its alternatives, and the review page marks it.
MOST_ALTERNATIVES = 3


class Alternative(NamedTuple):
    """Another way to read the words of an entity, or some of them."""

    kind: Kind
    value: str
    confidence: float


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Entity:
    """A number, an amount, a date or any other thing of a line that has a class and a value.

    Offsets count code points: `start` and `end` in the input, `written_start` and `written_end` in the
    written line. Entities that together name one moment share a `group`, and its `resolved` form.
    Those from a network have a `confidence` and, if it is low, `alternatives`. Those from timed input
    have times in seconds. A CODE may have a `subtype`, such as "pan" or "otp".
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
    alternatives: tuple[Alternative, ...] = ()
    subtype: str | None = None

    @property
    def parsed(self) -> values.Parsed:
        """The value as a Python object: a `Decimal`, a `date`, a `timedelta` and so on."""
        return values.parse(self.kind, self.value)

    def shifted(self, by: int) -> "Entity":
        """Returns it with its written offsets moved, for a text that starts elsewhere."""
        return dataclasses.replace(
            self, written_start=self.written_start + by, written_end=self.written_end + by
        )

    def to_dict(self) -> dict[str, Any]:
        """Returns the entity as `--output jsonl` writes it: `kind` is "class", and None is left out."""
        record = {"class" if name == "kind" else name: getattr(self, name) for name in self.__slots__}
        record["alternatives"] = [
            {"class": kind, "value": value, "confidence": confidence}
            for kind, value, confidence in self.alternatives
        ] or None
        return {name: value for name, value in record.items() if value is not None}

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> "Entity":
        fields = {"kind" if name == "class" else name: value for name, value in record.items()}
        others = fields.pop("alternatives", ())
        return cls(
            **fields, alternatives=tuple(Alternative(a["class"], a["value"], a["confidence"]) for a in others)
        )
