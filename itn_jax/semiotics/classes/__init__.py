"""The classes of entity. Each file has a type of value, the rules that read it, and a way to draw one."""

from itn_jax.semiotics.chart import Rule
from itn_jax.semiotics.classes import date, digits, money, number, temporal, time
from itn_jax.text.spans import Value

RULES: tuple[Rule, ...] = date.RULES + time.RULES + digits.RULES + money.RULES + number.RULES + temporal.RULES
_TYPES = digits.Digits, number.Number, money.MoneyValue, time.Time, date.Date, temporal.Temporal, temporal.Now


def parse_value(kind: str, text: str) -> Value | None:
    """Reads a value in its canonical form, such as MONEY "500 INR". Returns None if it is malformed."""
    return next((value for type_ in _TYPES if type_.kind == kind and (value := type_.parse(text))), None)
