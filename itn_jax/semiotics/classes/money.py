"""MONEY: an amount with a currency word before or after it."""

import dataclasses
import random
from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar, Self

from itn_jax.semiotics.amounts import Amount, in_digits, read_amounts, rough_amounts
from itn_jax.semiotics.chart import Chart, Rule
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.parses import Features, Offer, features
from itn_jax.text.entities import Kind
from itn_jax.text.units import COINS, COMMA, DIGITS, FRACTIONS, STOP, Unit

SIGNS = {
    "INR": "₹", "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "CNY": "CN¥", "KRW": "₩", "AUD": "A$",
    "CAD": "C$", "SGD": "S$", "MYR": "RM", "LKR": "LKR ", "AED": "AED ", "SAR": "SAR ", "CHF": "CHF ",
}  # fmt: skip


@dataclasses.dataclass(frozen=True, slots=True)
class MoneyValue:
    amount: int | Fraction
    currency: str  # Its ISO 4217 code.
    kind: ClassVar[Kind] = "MONEY"

    def __str__(self) -> str:
        return f"{in_digits(self.amount)} {self.currency}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        figure, _, currency = text.partition(" ")
        number = Number.parse(figure)
        return cls(number.amount, currency) if number and currency in SIGNS else None

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        coins = Fraction(rng.choices((0, 50, 25, 75), (94, 4, 1, 1))[0], 100)
        currency = rng.choices(("INR", "USD", "EUR", "GBP"), (90, 7, 2, 1))[0]
        return cls(Number.sample_amount(rng).amount + coins, currency)


def read_money(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads "twenty dollars", "a dollar fifty", "half a dollar" and "fifty cents"."""
    for amount in (*read_amounts(chart, i), *_article_or_fraction(chart, i)):
        word = amount.stop
        if currency := _currency(chart, chart.units[word]):
            before_weight = chart.has(word, "GBP") and any(
                chart.has(other.stop, "oz") for other in chart.below_hundred(chart.skip(word + 1, "and"))
            )
            is_article = chart.has(word - 1, "a") and chart.habits(i).articles and word == i + 1
            homograph = features(currency_is_homograph=chart.morphs[word].doubted)
            doubts = homograph + features(pounds_before_ounces=before_weight, money_from_article=is_article)
            doubts += _before_noun(chart, i, word) if "pair" in amount.features else ()
            yield _offer(chart, i, word + 1, amount, currency, doubts)
            yield from _with_coins(
                chart, i, word + 1, amount._replace(features=amount.features + homograph), currency
            )
        elif chart.units[word] in COINS and not amount.scale and not -1 < amount.value < 1:
            value = Fraction(amount.value, 100)
            # In Tamil a சென்ட் with no dollar before it measures land.
            doubts = features(
                coin_with_other_meaning=chart.units[word] not in chart.habits(word).lone_coins,
                coin_takes_last_digit=all(unit in DIGITS for unit in chart.units[i - 2 : word]),
                money_from_article=chart.has(word - 1, "a") and chart.habits(i).articles,
            )
            currency = _currency(chart, COINS[chart.units[word]][0])
            yield _offer(
                chart, i, word + 1, amount._replace(value=value, figure=in_digits(value)), currency, doubts
            )


def read_rough_money(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads നൂറോളം രൂപ (a hundred or so rupees). The word for the currency stays, as the suffix must."""
    for piece, amount in rough_amounts(chart, i):
        if currency := _currency(chart, chart.units[amount.stop]):
            yield Offer(
                amount.stop + 1, MoneyValue(amount.value, currency), ("money", *amount.features), (piece,)
            )


def read_currency_first(chart: Chart, i: int) -> Iterator[Offer]:
    """Reads ரூபாய் ஐநூறு (rupees five hundred), "rupees five lakh" and "$20"."""
    currency = _currency(chart, chart.units[i])
    is_sign = not chart.morphs[i].text[:1].isalpha()
    if currency:
        for amount in read_amounts(chart, i + 1):
            stop = amount.stop
            if chart.has(stop, "th"):
                continue
            if chart.units[stop] == chart.units[i]:
                yield _offer(chart, i, stop + 1, amount, currency, ())
                continue
            # English says "rupees five lakh", but "in dollars twenty twenty was flat" is no amount.
            is_usual = is_sign or chart.habits(i).currency_first or chart.has(i, "INR")
            doubts = features(
                currency_first=not is_sign,
                currency_seldom_first=not is_usual,
                currency_first_before_count=chart.counts(stop) and not is_sign,
                currency_of_earlier_amount=chart.has(chart.before(i), "figure", "vague"),
            )
            yield _offer(chart, i, stop, amount, currency, doubts)
            yield from _with_coins(
                chart, i, stop, amount._replace(features=amount.features + doubts), currency
            )


def read_unclear_price(chart: Chart, i: int) -> Iterator[Offer]:
    """Leaves "nineteen ninety nine dollars" spoken: it may be $19.99 or $1,999."""
    for pair in chart.pairs(i):
        word = pair.second.stop
        is_price = _currency(chart, chart.units[word]) and not chart.has(word, "INR")
        if is_price and pair.first.value >= 10 and not pair.is_rough:
            yield Offer(word + 1, None, ("unclear_price",))


def read_lost_point(chart: Chart, i: int) -> Iterator[Offer]:
    """Leaves "zero nine six euros" spoken: it is likely €0.96, and surely not €6."""
    if not chart.has(i, "0") or chart.is_a(i - 1, "number", "numeric"):
        return
    if chart.units[i + 1] in DIGITS and chart.units[i + 2] in DIGITS and _currency(chart, chart.units[i + 3]):
        yield Offer(i + 4, None, ("lost_point",))


def _before_noun(chart: Chart, i: int, word: int) -> Features:
    """Tells "a two forty dollar ticket" from "two forty dollar tickets", where "dollar" describes a noun."""
    is_singular = chart.morphs[word].text.lower() in chart.habits(word).singular_currencies
    if not is_singular or chart.has(word + 1, STOP, COMMA):
        return ()
    return features(
        pair_after_article=chart.has(i - 1, "a"), pair_before_plural=not chart.has(i - 1, "a", "the", "this")
    )


def _currency(chart: Chart, unit: Unit) -> str:
    """Returns the code of a currency unit, or "" for any other unit."""
    locale = chart.conventions.locale
    codes: dict[Unit, str] = {
        "USD": locale.dollar,
        "INR": locale.rupee,
        "us-dollar": "USD",
        "indian-rupee": "INR",
    }
    return codes.get(unit, unit if unit in SIGNS else "")


def _article_or_fraction(chart: Chart, i: int) -> Iterator[Amount]:
    if chart.has(i, "a"):
        yield Amount(1, i + 1, (), "1")
    elif chart.units[i] in FRACTIONS:
        figure = f"0.{FRACTIONS[chart.units[i]]}"
        yield Amount(Fraction(figure), chart.skip(i + 1, "a"), (), figure)


def _with_coins(chart: Chart, start: int, i: int, amount: Amount, currency: str) -> Iterator[Offer]:
    """Adds the "and fifty cents" after an amount, or a bare "fifty"."""
    first = chart.skip(chart.skip(i, COMMA), "and")
    if amount.value.denominator == 1:
        for coins in chart.below_hundred(first):
            value = amount.value + Fraction(coins.value, 100) * (-1 if amount.value < 0 else 1)
            total = Amount(
                value, coins.stop, amount.features + coins.features, in_digits(value), indian=amount.indian
            )
            is_spoken = not (amount.scale or chart.has(first, "written"))
            may_be_bare = chart.habits(i - 1).bare_coins and chart.is_a(i - 1, "currency") and is_spoken
            if currency in COINS.get(chart.units[coins.stop], ()):
                evidence = features(with_coins=True, coins_after_and=chart.has(first - 1, "and"))
                yield _offer(chart, start, coins.stop + 1, total, currency, evidence)
            elif may_be_bare and coins.value >= 10 and first == i and not chart.counts(coins.stop):
                evidence = features(bare_coins=True, bare_coins_end_clause=chart.has(coins.stop, STOP))
                yield _offer(chart, start, coins.stop, total, currency, evidence)


def _offer(chart: Chart, start: int, stop: int, amount: Amount, currency: str, evidence: Features) -> Offer:
    piece = amount.piece(chart, start, stop)._replace(currency=currency)
    return Offer(stop, MoneyValue(amount.value, currency), ("money", *amount.features, *evidence), (piece,))


RULES = (
    Rule(read_money, ("number", "numeric"), needs=("currency",)),
    Rule(read_rough_money, ("number",), needs=("suffix",)),
    Rule(read_currency_first, ("currency",), needs=("number",)),
    Rule(read_unclear_price, ("number",), needs=("currency",)),
    Rule(read_lost_point, ("number",), needs=("currency",)),
)
