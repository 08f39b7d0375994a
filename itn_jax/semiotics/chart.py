"""The chart: a run with its numerals, each parsed once for all the rules that ask for it."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from itn_jax.semiotics import numerals
from itn_jax.semiotics.habits import Conventions
from itn_jax.semiotics.numerals import Numeral
from itn_jax.semiotics.parses import Offer
from itn_jax.semiotics.run import MARGIN, Run
from itn_jax.text.units import DIGITS, SCALES, CategoryName, Morph

_LONGEST_LOOSE = 40  # A string of more single digits than this is parted only at its ends.


class Pair(NamedTuple):
    """Two numerals that may be the halves of one: nineteen eighty four, three oh five, five forty."""

    first: Numeral
    second: Numeral

    @property
    def joined(self) -> Numeral:
        value = self.first.value * 100 + self.second.value
        return Numeral(value, self.second.stop, self.first.features + self.second.features)

    @property
    def is_rough(self) -> bool:
        """Whether they could be a rough range: fifteen twenty, twenty twenty five, thirteen fourteen."""
        first, second = self.first.value, self.second.value
        return first < second <= 2 * first and (second % 5 == 0 or second == first + 1)


class Chart(Run):
    """`joints` are the places between two units that a numeral joins with no feature against it.

    No parse starts or ends at a `sealed` place: a joint that nothing could part, or one in `long_digits`.
    """

    def __init__(self, morphs: Iterable[Morph], conventions: Conventions) -> None:
        super().__init__(morphs, conventions)
        self.has_doubts = any(morph.doubted for morph in self.morphs)
        self._cardinals: dict[int, list[Numeral]] = {}
        self._pairs: dict[int, list[Pair]] = {}
        self.joints: set[int] = set()
        self.long_digits = dict(self._long_digits()) if self.end > _LONGEST_LOOSE else {}
        self.sealed = {i for start, stop in self.long_digits.items() for i in range(start + 1, stop)}
        for i in range(MARGIN, self.end):
            if (
                self.categories[i] in ("number", "numeric")
                and i not in self.sealed
                and not self.shares_morph(i)
            ):
                self._parse(i)

    def cardinals(self, i: int) -> Sequence[Numeral]:
        """Returns the numerals that start at `i`, the longest first."""
        return self._cardinals.get(i, ())

    def pairs(self, i: int) -> Sequence[Pair]:
        """Returns the numbers in two halves that start at `i`, in a language that says numbers so."""
        return self._pairs.get(i, ())

    def below_hundred(self, i: int) -> Sequence[Numeral]:
        return numerals.below_hundred(self, i)

    def second_halves(self, i: int) -> list[Numeral]:
        """Reads the last two digits of "nineteen eighty four", "nineteen oh five" or "five forty"."""
        if self.has(i, "0", "oh") and (ones := numerals.digit(self, i + 1)):
            return [Numeral(ones, i + 2)]
        return [half for half in self.below_hundred(i) if half.value >= 10 and not self.has(half.stop, "1C")]

    def _parse(self, i: int) -> None:
        found = sorted(numerals.cardinals(self, i), key=lambda numeral: -numeral.stop)
        if i not in self.joints:
            joints = range(i + 1, next((numeral.stop for numeral in found if not numeral.features), i))
            self.joints.update(joints)
            self.sealed.update(filter(self._is_firm, joints))
        self._cardinals[i] = [numeral for numeral in found if numeral.stop not in self.sealed]
        if self.categories[i + 1] in ("number", "numeric") and self._may_pair(i):
            firsts = (first for first in self.below_hundred(i) if self._may_pair(first.stop))
            self._pairs[i] = [
                Pair(first, second) for first in firsts for second in self.second_halves(first.stop)
            ]

    def _is_firm(self, i: int) -> bool:
        """Whether joint `i` is inside a word, follows a promise of more, or precedes a bare scale word."""
        is_scale = self.has(i, "1C") or self.units[i] in SCALES
        needs_count = is_scale and self.habits(i).articles and not self.has(i - 1, "a")
        return self.morphs[i].fused or self.morphs[i - 1].bound or needs_count

    def _long_digits(self) -> Iterator[tuple[int, int]]:
        """Yields the span of each very long string of digits, less the two that a neighbour may take."""
        start = 0
        for is_digit, group in itertools.groupby(map(DIGITS.__contains__, self.units)):
            stop = start + len(list(group))
            if is_digit and stop - start > _LONGEST_LOOSE:
                yield start + 1, stop - 1
            start = stop

    def _may_pair(self, i: int) -> bool:
        return self.habits(i).pairs and not self.has(i, "written")


class Rule(NamedTuple):
    """`read` yields every well-formed parse that starts at a unit, which is of a category in `starts`."""

    read: Callable[[Chart, int], Iterable[Offer]]
    starts: tuple[CategoryName, ...]
    needs: tuple[CategoryName, ...] = ()  # It is tried only in a run that has a later unit of one of these.
