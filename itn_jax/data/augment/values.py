"""Draws valid values, as often as telephone talk has them, and says them."""

import calendar
import random
from typing import NamedTuple

from itn_jax.languages.ta.verbalizer import REGISTERS, Verbalizer
from itn_jax.semiotics.entities import Kind
from itn_jax.semiotics.units import DAYPARTS, DAYS, EDGES, MODIFIERS, MONTHS, WEEKDAYS

SLOTS = (
    "COUNT",
    "NUMBER",
    "AMOUNT",
    "SCALE",
    "DECIMAL",
    "ORDINAL",
    "DIGITS",
    "MONEY",
    "TIME",
    "DATE",
    "YEAR",
    "DAY",
    "PART",
    "WHEN",
)
_REGISTER_WEIGHTS = (25, 40, 15, 12, 8)  # The pool is nearly all formal; calls are not.


class Spoken(NamedTuple):
    text: str
    value: str


def say_slot(slot: str, suffix: str, rng: random.Random) -> Spoken:
    """Returns a new entity for one of `SLOTS`, in a register drawn at random."""
    verbalizer = Verbalizer(rng.choices(REGISTERS, _REGISTER_WEIGHTS)[0], rng)
    kind, value = draw_value(slot, rng)
    if slot == "ORDINAL":
        text = verbalizer.ordinal(int(value))
    elif slot == "DIGITS":
        text = verbalizer.digits(value)
    elif slot == "YEAR":
        text = verbalizer.number(value)
    else:
        text = verbalizer.say(kind, value)
    return Spoken(verbalizer.inflect(text, suffix), value)


def draw_value(slot: str, rng: random.Random) -> tuple[Kind, str]:
    match slot:
        case "COUNT" | "ORDINAL":
            return "NUMBER", str(rng.randint(2, rng.choice((10, 20, 99))))
        case "NUMBER":
            return "NUMBER", str(rng.randint(2, 10 ** rng.choice((2, 2, 3, 3, 4, 5, 7))))
        case "AMOUNT":
            return "NUMBER", str(_amount(rng))
        case "SCALE":  # It starts with a bare hundred or thousand, which a word before it might multiply.
            scale = rng.choice((100, 1000, 1000))
            amount = str(scale + rng.choice((0, rng.randrange(10))) * scale // 10)
            return ("MONEY", f"{amount} INR") if rng.random() < 0.5 else ("NUMBER", amount)
        case "DECIMAL":
            decimals = rng.choice(
                ("5", "5", "25", "75", str(rng.randint(1, 9)), f"{rng.randint(0, 9)}{rng.randint(1, 9)}")
            )
            return "NUMBER", f"{rng.randint(1, rng.choice((10, 100)))}.{decimals}"
        case "DIGITS":
            return "NUMBER", "".join(rng.choices("0123456789", k=rng.choice((3, 4, 4, 6, 10))))
        case "MONEY":
            coins = rng.choices(("", ".5", ".25", ".75"), (94, 4, 1, 1))[0]
            return (
                "MONEY",
                f"{_amount(rng)}{coins} {rng.choices(('INR', 'USD', 'EUR', 'GBP'), (90, 7, 2, 1))[0]}",
            )
        case "TIME":
            minute = rng.choice((0, 0, 0, 30, 30, 15, 45, rng.randrange(10, 60, 5)))
            return (
                "DATETIME",
                f"{rng.randint(1, 12)}:{minute:02}{rng.choices(('', ' am', ' pm'), (8, 1, 1))[0]}",
            )
        case "DATE":
            year, month = rng.randint(1940, 2035), rng.randint(1, 12)
            day = rng.randint(1, calendar.monthrange(year, month)[1])
            return "DATETIME", rng.choice(
                (f"---{day:02}", f"--{month:02}-{day:02}", f"{year}-{month:02}-{day:02}")
            )
        case "YEAR":
            return "DATETIME", str(rng.randint(1901, 2035))
    return "TEMPORAL", _gloss(slot, rng)


def _amount(rng: random.Random) -> int:
    """Amounts are mostly round: 2,500 more often than 2,537."""
    digits = rng.choice((2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8))
    said = min(digits, rng.choice((1, 2, 2, 3, digits)))
    return rng.randrange(10 ** (said - 1), 10**said) * 10 ** (digits - said)


def _gloss(slot: str, rng: random.Random) -> str:
    if slot == "PART":
        return rng.choice(DAYPARTS)
    day = rng.choice((*DAYS, "today", "tomorrow", "yesterday")).replace("-", " ")
    weekday = f"{rng.choice(('', '', *MODIFIERS))} {rng.choice(WEEKDAYS)}".strip()
    if slot == "DAY":
        return rng.choice((day, weekday))
    period = f"{rng.choice(MODIFIERS)} {rng.choice(('week', 'month', 'month', 'year', 'weekend'))}"
    edge = (
        f"{rng.choice(EDGES)} of {rng.choice(('', 'this ', 'next ', 'last '))}{rng.choice(('month', 'year'))}"
    )
    return rng.choice((day, weekday, period, period, edge, rng.choice(MONTHS), "every day"))
