"""A run: the units of the known words that stand together in a line, as the rules read them.

Rules never see beyond a run, and never see offsets: each morph's `start` and `end` are its number in the
run. So the parses of "twenty five dollars" are worked out once, wherever the words stand.
"""

from collections.abc import Iterable

from itn_jax.semiotics.habits import Conventions, Habits
from itn_jax.text.spans import Piece, Span, Value
from itn_jax.text.tokeniser import split_letters
from itn_jax.text.units import BELOW_HUNDRED, CATEGORIES, DIGITS, STOP, CategoryName, Morph, Unit

# Rules look a few units ahead and behind without checking for the ends of the list.
MARGIN = 6


class Run:
    """`units[i]` belongs to `morphs[i]`; a morph of several units appears once for each.

    A filler between two parts of what could be one number is left out, and noted in `after_filler`.
    A "not" between digits is given as "oh", and noted in `naughts`: three not five.
    """

    def __init__(self, morphs: Iterable[Morph], conventions: Conventions) -> None:
        self.conventions = conventions
        self.units: list[Unit] = [STOP] * MARGIN
        self.morphs = [Morph((STOP,), -1, -1)] * MARGIN
        self.after_filler: set[int] = set()
        for morph in morphs:
            if morph.units == ("filler",):
                self.after_filler.add(len(self.units))
                continue
            self.units += morph.units
            self.morphs += [morph] * len(morph.units)
        self.end = len(self.units)
        self.units += [STOP] * MARGIN
        self.morphs += [Morph((STOP,), -1, -1)] * MARGIN
        self.naughts = set(filter(self._is_naught, range(MARGIN, self.end))) if "not" in self.units else set()
        for i in self.naughts:
            self.units[i] = "oh"
        self.categories = [CATEGORIES[unit].name for unit in self.units]

    def has(self, i: int, *units: Unit) -> bool:
        return self.units[i] in units

    def is_a(self, i: int, *categories: CategoryName) -> bool:
        return self.categories[i] in categories

    def skip(self, i: int, *units: Unit) -> int:
        """Steps over unit `i` if it is one of `units`."""
        return i + (self.units[i] in units)

    def before(self, i: int) -> int:
        """Returns the index of the last unit of the stem before `i`, passing over its suffix."""
        return i - 2 if self.categories[i - 1] == "suffix" else i - 1

    def habits(self, i: int) -> Habits:
        return self.conventions.english if self.morphs[i].english else self.conventions.native

    def shares_morph(self, i: int) -> bool:
        """Whether units `i - 1` and `i` are of one morph."""
        return self.morphs[i] is self.morphs[i - 1] and self.categories[i] != "gap"

    def multiplies(self, i: int) -> bool:
        """Whether unit `i` is a "hundred" that cannot start a number of its own after the one before it."""
        is_apart = self.habits(i).fused_hundreds and not (self.shares_morph(i) or self.morphs[i].fused)
        return self.units[i] == "1C" and not is_apart

    def joins(self, i: int) -> bool:
        """Whether unit `i` is an "and" that may stand inside a number."""
        return self.units[i] == "and" and (self.shares_morph(i) or not self.habits(i).and_parts_numbers)

    def counts(self, i: int) -> bool:
        """Whether unit `i` is a thing that the number before it would count."""
        return CATEGORIES[self.units[i]].is_counted or self.units[i] == "o'clock"

    def counts_other(self, i: int) -> bool:
        """Whether unit `i` is counted, and is no currency."""
        return self.counts(i) and self.categories[i] != "currency"

    def piece(self, start: int, stop: int, figure: str) -> Piece:
        """Returns the piece that writes units `start:stop` as `figure`, and the rest of their last word."""
        end, suffix = self.morphs[stop - 1].end, ""
        i = stop
        while self.shares_morph(i):
            i += 1
        while (morph := self.morphs[i]).fused:
            if self.is_a(i, "number"):  # ஏழெட்டு (seven or eight) must not become 78.
                suffix += " "
                break
            suffix += morph.text if self.is_a(i, "suffix") else f" {morph.text}"
            end = morph.end
            i += len(morph.units)
        ordinal = ""
        if self.has(stop, "th") and self.shares_morph(stop):
            ordinal = self.habits(stop).ordinal_ending(
                figure, "".join(split_letters(self.morphs[stop].text)[-1:])
            )
        return Piece(self.morphs[start].start, end, figure, suffix=suffix, ordinal=ordinal)

    def with_suffix(self, stop: int) -> int:
        """Returns `stop`, moved past the suffix on the word that ends there."""
        while self.is_a(stop, "suffix") and (self.morphs[stop].fused or self.shares_morph(stop)):
            stop += 1
        return stop

    def span(self, start: int, stop: int, value: Value, pieces: tuple[Piece, ...]) -> Span:
        """Makes units `start:stop` an entity. One whose numbers are all in digits is not written anew."""
        end = max(self.morphs[stop - 1].end, pieces[-1].end if pieces else 0)
        if "written" in (units := self.units[start:stop]):
            numbers = {unit for unit in units if CATEGORIES[unit].name in ("number", "numeric")}
            pieces = () if numbers <= {"written", "k"} else pieces
        return Span(self.morphs[start].start, end, value, pieces)

    def _is_naught(self, i: int) -> bool:
        before, unit, after = self.units[i - 1 : i + 2]
        return unit == "not" and before in BELOW_HUNDRED and after in DIGITS
