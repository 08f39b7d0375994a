"""NUMBER, for an identifier: digits that are read out singly, doubled, in pairs or in hundreds."""

import dataclasses
import itertools
import random
import re
from collections.abc import Iterator
from typing import ClassVar, NamedTuple, Self

from itn_jax.semiotics import numerals
from itn_jax.semiotics.amounts import continues_amount
from itn_jax.semiotics.chart import Chart, Rule
from itn_jax.semiotics.parses import Features, Offer, features
from itn_jax.semiotics.run import MARGIN
from itn_jax.text.entities import Kind
from itn_jax.text.units import COMMA, REPEATS, SCALES

# A string may leave this many units at the start of its numbers, and groups at their end, to its neighbours.
# To offer no others keeps the time linear in a run of thousands of digits.
_LOOSE_UNITS, _LOOSE_GROUPS = 12, 2
_PHONE_DIGITS, _FEWEST_SPELLED = 10, 3
_ONLY_IN_AMOUNTS = frozenset(unit for unit, size in SCALES.items() if size > SCALES["lakh"])
_HARMLESS_FEATURES = frozenset(("ones_after_free_form", "ones_in_other_language", "hundreds_apart"))


@dataclasses.dataclass(frozen=True, slots=True)
class Digits:
    digits: str
    kind: ClassVar[Kind] = "NUMBER"

    def __str__(self) -> str:
        return self.digits

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """Only a leading zero, or a length that no amount has, tells digits from a number."""
        return cls(text) if re.fullmatch(r"0[0-9]+|[0-9]{101,}", text) else None

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        return cls("".join(rng.choices("0123456789", k=rng.choice((3, 4, 4, 6, 10)))))


class _Group(NamedTuple):
    """The digits of one breath: "five", "double two", "seventy three", "four hundred twelve"."""

    digits: str
    stop: int
    is_spelled: bool = False
    is_large: bool = False


def read_written_digits(chart: Chart, i: int) -> Iterator[Offer]:
    if _has_leading_zero(chart, i):
        yield Offer(i + 1, Digits(chart.morphs[i].text), ("written_with_zero",))


def read_digits(chart: Chart, i: int) -> Iterator[Offer]:
    if not all(chart.is_a(at, "number", "numeric") for at in range(i - _LOOSE_UNITS, i)):
        yield from _strings(chart, i, list(_groups(chart, i)))


def read_digits_across_commas(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "five five five, oh one two, nine". Such a string starts where its numbers do."""
    if chart.is_a(i - 1, "number", "numeric") or (
        chart.has(i - 1, COMMA) and chart.is_a(i - 2, "number", "numeric")
    ):
        return
    groups = list(_groups(chart, i))
    while (
        groups and chart.has(groups[-1].stop, COMMA) and (more := list(_groups(chart, groups[-1].stop + 1)))
    ):
        groups += more
    yield from (offer for offer in _strings(chart, i, groups) if COMMA in chart.units[i : offer.stop])


def spoken_groups(chart: Chart) -> list[str]:
    """Returns the digits of each breath of a chart that has nothing else, or none: 4 and 18."""
    groups = list(_groups(chart, MARGIN))
    return (
        [group.digits for group in groups]
        if groups and chart.with_suffix(groups[-1].stop) == chart.end
        else []
    )


def _strings(chart: Chart, i: int, groups: list[_Group]) -> Iterator[Offer]:
    for count in range(len(groups), max(len(groups) - _LOOSE_GROUPS, 1) - 1, -1):
        digits, stop = "".join(group.digits for group in groups[:count]), groups[count - 1].stop
        counts_on = len(digits) == 2 and int(digits[0]) + 1 == int(digits[1]) > 1  # "two three days"
        is_rough = counts_on and not chart.has(i - 1, "code")
        is_several = count > 1 or chart.units[i] in REPEATS
        if is_several and not is_rough and set(chart.units[i:stop]) - {"oh", COMMA}:
            evidence = _evidence(chart, i, groups[:count], digits)
            yield Offer(stop, Digits(digits), evidence, (chart.piece(i, stop, digits),))


def _groups(chart: Chart, i: int) -> Iterator[_Group]:
    while group := _group(chart, i):
        is_multiplied = chart.multiplies(group.stop) or chart.units[group.stop] in SCALES
        if is_multiplied or chart.has(group.stop, "th", "parts", "1/2"):
            return
        yield group
        i = group.stop


def _group(chart: Chart, i: int) -> _Group | None:
    if stop := chart.long_digits.get(i):
        return _Group("".join(chart.units[i:stop]), stop, is_spelled=True)
    repeats = REPEATS.get(chart.units[i], 1)
    at = i + (repeats > 1)
    whole = (
        n
        for n in chart.cardinals(i)
        if isinstance(n.value, int) and _HARMLESS_FEATURES.issuperset(n.features)
    )
    longest = next(whole, None)
    if (digit := numerals.digit(chart, at)) is not None and (longest is None or longest.stop == i + 1):
        return _Group(str(digit) * repeats, at + 1, is_spelled=True)
    if longest is None:
        return _Group(chart.morphs[i].text, i + 1) if _has_leading_zero(chart, i) else None
    if not _ONLY_IN_AMOUNTS.isdisjoint(chart.units[i : longest.stop]) or chart.has(longest.stop - 1, "lakh"):
        return None  # The zeros of a postal code's lakhs are not said: six lakh forty two is 600042.
    digits = str(longest.value)
    # A postal code, or a toll-free number's 800.
    opens_code = chart.has(longest.stop, "0") or numerals.starts_digits(chart, longest.stop)
    is_prefix = opens_code and chart.has(longest.stop - 1, "1C")
    return _Group(digits, longest.stop, is_prefix, len(digits) > 2 and not is_prefix)


def _has_leading_zero(chart: Chart, i: int) -> bool:
    return chart.has(i, "written") and Digits.parse(chart.morphs[i].text) is not None


def _takes_amount(groups: list[_Group]) -> bool:
    """Whether thousands or lakhs follow a whole identifier. They may end a phone number: 98400 5,000."""
    *others, last = groups
    spelled = sum(len(group.digits) for group in others if group.is_spelled)
    is_thousands = last.is_large and int(last.digits) >= SCALES["1K"]
    return is_thousands and spelled >= _FEWEST_SPELLED and spelled + len(last.digits) != _PHONE_DIGITS


def _takes_other_word(chart: Chart, i: int, stop: int) -> bool:
    """Whether English digits take in a native word that has another use: the दो of दे दो (give)."""
    first, *inner, last = chart.morphs[i:stop]
    is_other = (not first.english and first.doubted) or (not last.english and chart.counts(stop))
    return is_other and len(inner) >= _FEWEST_SPELLED and all(morph.english for morph in inner)


def _evidence(chart: Chart, i: int, groups: list[_Group], digits: str) -> Features:
    """A doubt counts once for each join, as the other parse costs one number for each group."""
    stop, values = groups[-1].stop, [float(group.digits) for group in groups]
    large = sum(group.is_large for group in groups)
    after_code = chart.has(chart.before(i), "code")
    # A telephone number is often read in pairs; counting only ever goes up.
    is_rising = all(low < high for low, high in itertools.pairwise(values))
    starts_with_year = any(1000 <= pair.joined.value < 2100 for pair in chart.pairs(i))
    is_long = len(digits) >= (_PHONE_DIGITS if starts_with_year else 8) and not large
    signs = features(
        digits_spelled=sum(len(group.digits) for group in groups if group.is_spelled) >= _FEWEST_SPELLED,
        digits_doubled=any(group.is_spelled and len(group.digits) > 1 for group in groups),
        digits_after_code=after_code,
        digits_from_zero=chart.has(i, "0"),
        digits_like_phone=not is_rising and (is_long or len(digits) == _PHONE_DIGITS),
    )
    is_counted = chart.counts(stop) or chart.has(stop, "point")
    doubts = features(
        digits_without_sign=not signs,
        digits_only_two=len(digits) == 2 and not (chart.has(i, "0") or chart.has(i - 1, "code")),
        digits_of_neighbours=not signs and len(values) == 2 and numerals.are_neighbours(*values),
        digits_before_count=is_counted and (is_rising or not all(group.is_spelled for group in groups)),
        digits_before_amount=continues_amount(chart, stop),
        digits_all_written=all(chart.has(at, "written") for at in range(i, stop)),
    )
    in_hundreds = () if after_code else ("digits_in_hundreds",) * large
    is_list = is_rising or not all(group.is_spelled for group in groups)
    commas = features(digits_across_comma=True, digits_like_list=is_list) * chart.units[i:stop].count(COMMA)
    aside = features(
        digits_take_one_minute=groups[-1].digits == "1" and chart.has(stop, "minute", "seconds"),
        digits_take_amount=_takes_amount(groups),
        digits_take_other_word=_takes_other_word(chart, i, stop),
    )
    return ("digits", *signs, *doubts * max(len(groups) - 1, 1), *in_hundreds, *commas, *aside)


RULES = (
    Rule(read_written_digits, ("number",)),
    Rule(read_digits, ("number", "numeric"), needs=("number", "numeric")),
    Rule(read_digits_across_commas, ("number", "numeric"), needs=("number",)),
)
