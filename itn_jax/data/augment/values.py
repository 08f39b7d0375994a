"""Draws valid values, as often as telephone talk has them, and says them."""

import random
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from itn_jax.languages.language import Language
from itn_jax.languages.spoken_words import REGISTERS, registers_of
from itn_jax.languages.verbalizer import Verbalizer
from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.digits import Digits
from itn_jax.semiotics.classes.money import MoneyValue
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.classes.temporal import Temporal
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.compounds import Address, Code, Duration, MeasureValue, Phone
from itn_jax.text.spans import Value
from itn_jax.text.units import DAYPARTS

_REGISTER_WEIGHTS = dict(
    zip(REGISTERS, (25, 40, 15, 12, 8), strict=True)
)  # Calls are less formal than a pool.


class Spoken(NamedTuple):
    text: str
    value: str


def say_slot(language: Language, slot: str, suffix: str, rng: random.Random) -> Spoken:
    """Returns a new entity for one of `SLOTS`, in a register drawn at random."""
    registers = registers_of(language)
    verbalizer = Verbalizer(
        language, rng.choices(registers, [_REGISTER_WEIGHTS[r] for r in registers])[0], rng
    )
    value = draw_value(slot, rng)
    if slot == "ORDINAL":
        text = verbalizer.ordinal(int(str(value)))
    elif slot == "DIGITS":
        text = verbalizer.digits(str(value))
    elif slot == "YEAR":
        text = verbalizer.number(str(value))
    else:
        text = verbalizer.say(value.kind, str(value))
    return Spoken(verbalizer.inflect(text, suffix), str(value))


def draw_value(slot: str, rng: random.Random) -> Value:
    return SLOTS[slot](rng)


def _count(rng: random.Random) -> Number:
    return Number(rng.randint(2, rng.choice((10, 20, 99))))


def _bare_scale(rng: random.Random) -> Number | MoneyValue:
    """Draws an amount that starts with a bare hundred or thousand, which a word before it might multiply."""
    scale = rng.choice((100, 1000, 1000))
    amount = scale + rng.choice((0, rng.randrange(10))) * scale // 10
    return MoneyValue(amount, "INR") if rng.random() < 0.5 else Number(amount)


def _decimal(rng: random.Random) -> Number:
    hundredths = rng.choice((50, 50, 25, 75, 10 * rng.randint(1, 9), rng.randint(1, 99)))
    return Number(rng.randint(1, rng.choice((10, 100))) + Fraction(hundredths, 100))


SLOTS: dict[str, Callable[[random.Random], Value]] = {
    "COUNT": _count,
    "NUMBER": Number.sample,
    "AMOUNT": Number.sample_amount,
    "SCALE": _bare_scale,
    "DECIMAL": _decimal,
    "ORDINAL": _count,
    "DIGITS": Digits.sample,
    "MONEY": MoneyValue.sample,
    "TIME": Time.sample,
    "DATE": Date.sample,
    "YEAR": lambda rng: Date(rng.randint(1901, 2035)),
    "DAY": Temporal.sample_day,
    "PART": lambda rng: Temporal(rng.choice(DAYPARTS)),
    "WHEN": Temporal.sample,
    "MEASURE": MeasureValue.sample,
    "DURATION": Duration.sample,
    "PHONE": Phone.sample,
    "CODE": Code.sample,
    "OTP": lambda rng: Code("".join(rng.choices("0123456789", k=rng.choice((4, 6))))),
    "ADDRESS": Address.sample,
}
