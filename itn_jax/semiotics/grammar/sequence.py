"""A line as the grammar reads it: a flat list of units, with what each stands on."""

from collections.abc import Iterable
from typing import NamedTuple

from itn_jax.semiotics.entities import Kind, Match, Piece
from itn_jax.semiotics.units import CATEGORIES, STOP, Morph

# Rules look a few units ahead and behind without checking for the ends of the list.
MARGIN = 6
_QUANTIFIED = frozenset(("measure", "period", "currency"))


class Reading(NamedTuple):
    """The outcome of a rule: the index after its last unit, and its entity or None to leave them spoken."""

    stop: int
    match: Match | None


class Sequence:
    """`units[i]` belongs to `morphs[i]`; a morph of several units appears once for each."""

    def __init__(self, morphs: Iterable[Morph], length: int) -> None:
        self.units = [STOP] * MARGIN
        self.morphs = [Morph((STOP,), 0, 0)] * MARGIN
        for morph in morphs:
            self.units += morph.units
            self.morphs += [morph] * len(morph.units)
        self.units += [STOP] * MARGIN
        self.morphs += [Morph((STOP,), length, length)] * MARGIN
        self.categories = [CATEGORIES[unit] for unit in self.units]

    def skip(self, i: int, *units: str) -> int:
        """Steps over unit `i` if it is one of `units`."""
        return i + (self.units[i] in units)

    def before(self, i: int) -> int:
        """Returns the index of the last unit of the stem before `i`, passing over its suffix."""
        return i - 2 if self.categories[i - 1] == "suffix" else i - 1

    def shares_morph(self, i: int) -> bool:
        return self.morphs[i] is self.morphs[i - 1]

    def counts(self, i: int) -> bool:
        """Whether unit `i` is a thing that the number before it would count."""
        return self.categories[i] in _QUANTIFIED or self.units[i] == "o'clock"

    def piece(self, start: int, stop: int, figure: str) -> Piece:
        """Returns the piece that writes units `start:stop` as `figure`, and the rest of their last word."""
        end, suffix = self.morphs[stop - 1].end, ""
        english_ordinal = self.units[stop] == "th" and self.shares_morph(stop)
        i = stop
        while self.shares_morph(i) and self.categories[i] != "gap":
            i += 1
        while (morph := self.morphs[i]).fused:
            if self.categories[i] == "number":  # ஏழெட்டு (seven or eight) must not become 78.
                suffix += " "
                break
            suffix += morph.text if self.categories[i] == "suffix" else f" {morph.text}"
            end = morph.end
            i += len(morph.units)
        piece = Piece(self.morphs[start].start, end, figure, suffix=suffix)
        if english_ordinal:
            return piece._replace(ordinal="english" if self.morphs[stop].english else "native")
        return piece

    def reading(self, start: int, stop: int, kind: Kind, value: str, *pieces: Piece) -> Reading:
        """Makes units `start:stop` and the suffix on their last word an entity."""
        while self.categories[stop] == "suffix" and (self.morphs[stop].fused or self.shares_morph(stop)):
            stop += 1
        end = max(self.morphs[stop - 1].end, pieces[-1].end if pieces else 0)
        confidences = [m.confidence for m in self.morphs[start:stop] if m.confidence is not None]
        confidence = min(confidences) if confidences else None
        return Reading(stop, Match(self.morphs[start].start, end, kind, value, pieces, confidence))
