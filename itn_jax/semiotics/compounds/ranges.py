"""Ranges of money, written so that neither end can be misread.

two to three million dollars → $2 million to $3 million        five or ten cents → $0.05 or $0.10
"""

from fractions import Fraction

from itn_jax.semiotics.amounts import in_digits
from itn_jax.semiotics.classes.money import MoneyValue
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.text.spans import Span

_WIDEST = 10  # How many times the one end may be the other.


def as_money(line: ItemLine, first: Span, second: Span) -> Span | None:
    """Returns `first` in the manner of `second`, if they are the ends of a range of money."""
    if not (isinstance(first.value, Number) and isinstance(second.value, MoneyValue)):
        return None
    piece, other = first.pieces[0], second.pieces[0]
    start, end = first.value.amount, second.value.amount
    if end < 1 <= start:  # Both were said in cents.
        start = Fraction(start, 100)
    low, high = sorted((start, end)) if line.has_unit(line.at(first.start) - 1, "from") else (start, end)
    if not (_are_ends(line, first, second) and low < high <= _WIDEST * low):
        return None
    if not piece.scale:
        scale = end / Fraction(other.figure)
        has_scale = start >= scale
        figure = in_digits(start / scale if has_scale else start)
        piece = piece._replace(figure=figure, scale=other.scale if has_scale else "")
    return first._replace(pieces=(piece._replace(style="amount", currency=other.currency),))


def _are_ends(line: ItemLine, first: Span, second: Span) -> bool:
    before, word, piece = line.at(first.start) - 1, line.stop(first.end), first.pieces[0]
    is_between = line.has_unit(word, "and") and line.has_unit(before, "between")
    is_joined = line.has_unit(word, "to") or line.has_unit(word, "or") or is_between
    is_plain = piece.figure.replace(".", "").isdigit() and not (piece.suffix or piece.ordinal)
    is_label = line.has(before, "label", "number")
    return is_joined and word + 1 == line.at(second.start) and is_plain and not is_label
