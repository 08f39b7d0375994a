"""Sizes: amounts that describe the noun after them, as their singular unit shows.

What stands before one counts the noun, and is no part of the size:

    a hundred dollar bill → a $100 bill        twelve twenty foot poles → twelve 20-foot poles
"""

from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.roles import VERBS
from itn_jax.text.spans import Piece, Span


def counts_size(line: ItemLine, count: Span, size: Span) -> bool:
    """Before a singular noun the two are a range instead: a ten fifteen minute drive."""
    last = count.pieces[-1]
    is_count = isinstance(count.value, Number) and last.style == "count" and not last.ordinal
    if not (is_count and line.text[count.end : size.start] == " " and _is_size(line, size)):
        return False
    noun = _unit(line, size) + 1
    return any(line.items[i].text.endswith("s") and not line.has(i, "small") for i in (noun, noun + 1))


def as_count(count: Span, size: Span) -> Span:
    """Leaves `count` in words, so that no digits meet. Its joint lets no mark come between the two."""
    return count._replace(pieces=(), joints=(Piece(count.end, size.start, " "),))


def with_article(line: ItemLine, span: Span) -> Span:
    """Keeps the "a" that the amount took in."""
    start = line.at(span.start)
    if not (span.pieces and line.has_unit(start, "a") and _is_size(line, span)):
        return span
    first, *rest = span.pieces
    return span._replace(pieces=(first._replace(start=line.items[start + 1].start), *rest))


def with_hyphen(line: ItemLine, span: Span) -> Span:
    """Joins a size to a unit that stays a word: a 30-day trial, a five-minute walk."""
    number = (span.parts or (span,))[0]
    if not (isinstance(number.value, Number) and number.value.amount != 1 and len(span.pieces) == 1):
        return span
    unit, piece = _unit(line, span), span.pieces[0]
    gap = piece.end, line.items[unit].start
    is_plain = line.text[slice(*gap)] == " " and not (piece.ordinal or piece.scale or span.joints)
    start = line.at(span.start)
    ends_range = line.span_on(start - 1) and line.has_unit(start - 2, "a")  # A ten fifteen minute drive.
    if ends_range or (line.has(unit, "larger") and line.span_on(unit + 1)):  # Five foot ten.
        return span
    if not (is_plain and _is_size(line, span)) or line.has(
        unit + 1, "age", "later", "clause", "plain", *VERBS
    ):
        return span
    hyphen = Piece(*gap, "-")
    return span._replace(joints=(hyphen,)) if span.kind == "NUMBER" else span._replace(pieces=(piece, hyphen))


def _unit(line: ItemLine, span: Span) -> int:
    """Returns the item of an amount's unit, which a plain number does not take in."""
    return line.stop(span.end) - (span.kind != "NUMBER")


def _is_size(line: ItemLine, span: Span) -> bool:
    unit = _unit(line, span)
    is_before_noun = line.items[unit + 1].is_word and not line.has(unit + 1, "small", "determiner", "earlier")
    return line.has(unit, "singular") and is_before_noun
