"""A card's expiry: a month and a year, which sound like a time. "Oh nine twenty seven" is 09/27."""

import re
from collections.abc import Iterator

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.compounds.code import is_other_entity
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.symbols import Stretch, written_as
from itn_jax.semiotics.parses import Parse

_MONTH_AND_YEAR = re.compile(r"(0?[1-9]|1[0-2])/?(20)?([2-4][0-9])")
_LEADS_WITHIN = 6  # Items: "expiry month and year are".


def read_expiry(line: ItemLine, stretch: Stretch) -> Iterator[Parse]:
    if any(line.has(i, "expiry") for i in range(stretch.start - _LEADS_WITHIN, stretch.start)):
        is_hour = line.has_unit(stretch.start - 1, "at")  # The offer expires at twelve thirty.
        if not is_hour and (found := as_expiry(line, stretch)):
            yield found


def as_expiry(line: ItemLine, stretch: Stretch) -> Parse | None:
    said = "".join("0" if symbol.text == "O" else symbol.text for symbol in stretch.symbols)
    start, end = line.extent(stretch.start, stretch.stop)
    parts = _MONTH_AND_YEAR.fullmatch(said)
    spans = line.spans_in(start, end)
    if (
        not parts
        or stretch.cuts_digits(line)
        or line.is_counted(stretch.stop)
        or any(map(is_other_entity, spans))
    ):
        return None
    if stretch.symbols[0].is_amount or line.has_unit(stretch.start + 1, "1C"):  # One hundred and twenty five.
        return None
    month, century, year = parts.groups(default="")
    pieces = written_as(line, stretch, f"{month:0>2}/{century}{year}")
    return line.parse(start, end, Date(2000 + int(year), int(month)), pieces, ("expiry",))
