"""PHONE: a number to be dialled. The `phonenumbers` library knows each country's lengths and groups."""

import dataclasses
import random
import re
from collections.abc import Iterator
from typing import ClassVar, Self

from itn_jax.semiotics.compounds.code import is_other_entity
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.symbols import Stretch, written_as
from itn_jax.semiotics.compounds.triggers import trigger_of
from itn_jax.semiotics.parses import Parse, features
from itn_jax.text.entities import Kind
from itn_jax.text.spans import Piece

_OTHER_REGIONS = ("IN", "US", "GB", "LK")  # Tried after the locale's own.
_MOST_GROUPS = 3  # As a phone number is mostly said.
_BRITISH_MOBILE = re.compile("07[0-9]{9}")
_SHORT, _LOCAL, _WHOLE = range(3, 6), range(7, 16), range(10, 16)  # Digits.


@dataclasses.dataclass(frozen=True, slots=True)
class Phone:
    digits: str  # After a +, if that was said.
    kind: ClassVar[Kind] = "PHONE"

    def __str__(self) -> str:
        return self.digits

    @classmethod
    def parse(cls, text: str) -> Self | None:
        return cls(text) if re.fullmatch(r"\+?[0-9]{3,15}", text) else None

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        return cls(rng.choice(("", "", "", "+91")) + str(rng.randrange(7 * 10**9, 10**10)))


def read_phone(line: ItemLine, stretch: Stretch) -> Iterator[Parse]:
    first, *rest = stretch.symbols
    has_plus = first.text == "+"
    if not (has_plus or first.kind == "digits") or any(s.kind != "digits" and s.text != "-" for s in rest):
        return
    number = "".join(symbol.text for symbol in stretch.symbols if symbol.text != "-")
    size = len(number) - has_plus
    if (size not in _SHORT and size not in _LOCAL) or stretch.symbols[-1].kind != "digits":
        return
    named = trigger_of(line, stretch.start, stretch.stop)
    is_amount = any(symbol.is_amount for symbol in stretch.symbols) and not stretch.is_spelled
    regions = dict.fromkeys((line.conventions.locale.region, *_OTHER_REGIONS))
    if size in _SHORT:
        is_dialled = stretch.symbols[-1].suffix or line.has(stretch.stop, "number")  # 108க்கு; 108 நம்பருக்கு.
        is_next = named.is_linked or (is_dialled and line.has(line.skip(stretch.stop, "number"), "phone"))
        if has_plus or named.role != "phone" or not is_next or not any(_is_short(number, r) for r in regions):
            return
        region = None
    elif is_amount:
        return
    else:
        region = next((region for region in regions if _is_valid(number, region)), None)
        # An Indian mobile is seldom said with its zero, and a British one always is.
        if _BRITISH_MOBILE.fullmatch(number) and line.conventions.locale.region not in ("IN", "LK"):
            region = "GB"
    start, end = line.extent(stretch.start, stretch.stop)
    start -= line.text.endswith("(", 0, start) and ")" in line.text[start:end]
    evidence = features(
        phone=True,
        phone_valid=region and size in _WHOLE,
        phone_of_ten_digits=not region and size == _WHOLE.start and stretch.is_spelled,
        phone_with_plus=has_plus and size in _WHOLE,
        phone_announced=named.role == "phone" and (named.is_linked or stretch.is_spelled or size in _SHORT),
        phone_after_number=named.role == "number" and (region or size == _LOCAL.start) and stretch.is_spelled,
        starts_with_list=not named.is_linked and stretch.starts_with_list,
        before_count=line.is_counted(stretch.stop) and not stretch.symbols[-1].is_spelled,
    )
    evidence += ("cuts_digits",) * stretch.cuts_digits(line)
    evidence += features(phone_cuts_pairs=_cuts_pairs(stretch) and named.role != "phone")
    evidence += ("takes_other_entity",) * sum(map(is_other_entity, line.spans_in(start, end)))
    grouped = number if size in _SHORT else _grouped(number, region or line.conventions.locale.region)
    pieces: tuple[Piece, ...] = written_as(line, stretch, grouped)
    yield line.parse(start, end, Phone(number), pieces, evidence)


def _cuts_pairs(stretch: Stretch) -> bool:
    """Whether it is many numbers, with another of two digits or more beside it, as a card's may be."""
    beside = (symbol for symbol in (stretch.before, stretch.after) if symbol and symbol.kind == "digits")
    return len(stretch.symbols) > _MOST_GROUPS and any(len(symbol.text) > 1 for symbol in beside)


def as_printed(number: str, home: str) -> str:
    region = next((region for region in (home, *_OTHER_REGIONS) if _is_valid(number, region)), home)
    return number if len(number) in _SHORT else _grouped(number, region)


def is_phone_number(digits: str) -> bool:
    return len(digits) in _WHOLE and any(_is_valid(digits, region) for region in _OTHER_REGIONS)


def _is_valid(number: str, region: str) -> bool:
    import phonenumbers

    try:
        return phonenumbers.is_valid_number(phonenumbers.parse(number, region))
    except phonenumbers.NumberParseException:
        return False


def _is_short(number: str, region: str) -> bool:
    import phonenumbers

    parsed = phonenumbers.PhoneNumber(phonenumbers.country_code_for_region(region), int(number))
    return number[0] != "0" and phonenumbers.is_valid_short_number_for_region(parsed, region)


def _grouped(number: str, region: str) -> str:
    """This formatter, unlike the library's others, never adds a trunk prefix that was not said."""
    import phonenumbers

    formatter = phonenumbers.AsYouTypeFormatter(region)
    return [formatter.input_digit(digit) for digit in number][-1]
