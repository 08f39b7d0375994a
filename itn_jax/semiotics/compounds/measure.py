"""MEASURE: an amount of a physical unit, or a percentage."""

import dataclasses
import random
from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar, Self

from itn_jax.semiotics.amounts import in_digits
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.quantities import Quantity, read_quantities
from itn_jax.semiotics.parses import Parse
from itn_jax.text.entities import Kind
from itn_jax.text.spans import Piece
from itn_jax.text.units import Unit

# fmt: off
# Pounds that the first pass did not take for money are a weight.
SYMBOLS: dict[Unit, str] = {
    "percent": "%", "per-hundred": "%", "mg": "mg", "g": "g", "kg": "kg", "tonne": "t", "lb": "lb",
    "GBP": "lb", "oz": "oz", "ml": "ml", "litre": "l", "mm": "mm", "cm": "cm", "metre": "m", "km": "km",
    "inch": "in", "ft": "ft", "mile": "mi", "acre": "acre", "sqft": "sqft", "km/h": "km/h", "mph": "mph",
    "degree": "°", "celsius": "°C", "fahrenheit": "°F", "watt": "W", "kW": "kW", "kWh": "kWh", "volt": "V",
    "Hz": "Hz", "GHz": "GHz", "KB": "KB", "MB": "MB", "GB": "GB", "TB": "TB", "Mbps": "Mbps",
}
# An editor leaves these in words, as their symbols read badly in a sentence: 18 inches, 2 litres.
_STAY_WORDS = frozenset(("t", "lb", "oz", "l", "m", "in", "ft", "mi", "acre", "sqft", "W", "V", "°"))
# fmt: on


@dataclasses.dataclass(frozen=True, slots=True)
class MeasureValue:
    amount: int | Fraction
    symbol: str
    kind: ClassVar[Kind] = "MEASURE"

    def __str__(self) -> str:
        return f"{in_digits(self.amount)} {self.symbol}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        figure, _, symbol = text.partition(" ")
        number = Number.parse(figure)
        return cls(number.amount, symbol) if number and symbol in SYMBOLS.values() else None

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        amount = rng.choice((rng.randint(2, 30), rng.randrange(25, 1000, 25)))
        return cls(amount, rng.choice(("%", "%", "kg", "kg", "g", "mg", "ml", "l", "km", "m", "ft", "acre")))


def read_measures(line: ItemLine) -> Iterator[Parse]:
    for quantity in read_quantities(line, SYMBOLS):
        is_after_span = line.has(line.at(quantity.start) - 1, "span")
        # "a mile and a half" measures; "a degree in law" and "two dollars a pound" do not.
        is_bare = quantity.amount == 1 and not quantity.number and quantity.noun.english
        if not is_bare or (is_after_span and quantity.unit not in ("degree", "GBP", "tonne", "GB")):
            value = MeasureValue(quantity.amount, SYMBOLS[quantity.unit])
            letters = ("unit_in_letters",) * line.text.count(" ", quantity.noun.start, quantity.noun.end)
            pieces = _pieces(quantity, value)
            yield line.parse(quantity.start, quantity.end, value, pieces, ("measure", *letters))


def _pieces(quantity: Quantity, value: MeasureValue) -> tuple[Piece, ...]:
    number, noun, symbol = quantity.number, quantity.noun, value.symbol
    if number is None:
        return ()
    is_apart = number.end < noun.start and isinstance(number.value, Number)
    is_symbol = symbol == "%" or (noun.text.isascii() and symbol not in _STAY_WORDS)
    if not (number.pieces and is_apart and is_symbol and str(number.value) == in_digits(value.amount)):
        return number.pieces
    suffix = quantity.suffix.text if quantity.suffix else ""
    start = number.end if symbol[0] in "%°" else noun.start
    figure = number.pieces[-1]._replace(style="amount")
    return figure, Piece(start, quantity.end, symbol, suffix=suffix)
