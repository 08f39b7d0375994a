"""Numbers that are a part of a name: Henry VIII, I-95, COVID-19, 7 Mill Lane, the class of '09."""

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.digits import Digits
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.roles import VERBS
from itn_jax.text.spans import Piece, Span

_ROMAN = {50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}
_HIGHEST_ROMAN, _HIGHEST_MONARCH = 89, 23
_STREET_WITHIN = 3  # Words of its name.


def named(line: ItemLine, span: Span) -> Span:
    """Returns a whole number as the name that it is in has it."""
    is_whole = isinstance(span.value, Number | Digits | Date) and str(span.value).isdigit()
    if not (is_whole and len(span.pieces) == 1) or span.pieces[0].scale or span.pieces[0].suffix:
        return span
    start, stop, number = line.at(span.start), line.stop(span.end), int(str(span.value))
    if span.pieces[0].ordinal:
        return _regnal(line, span, number) if _is_monarch(line, start, stop) else span
    if line.is_counted(stop):
        return span
    if line.has(start - 1, "roman") and 0 < number <= _HIGHEST_ROMAN:
        return span._replace(pieces=(Piece(span.start, span.end, _in_roman(number)),))
    if str(number) == line.meaning(start - 1, "numbered"):
        return _joined(line, span, line.items[start - 1].text)
    if _is_interstate(line, start, stop, number):
        return _joined(line, span, "I")
    if _is_house(line, start, stop):
        return span._replace(pieces=(span.pieces[0]._replace(style="literal"),))
    return _short_year(line, span, number) if number < 100 else span


def _in_roman(number: int) -> str:
    size = next((size for size in _ROMAN if size <= number), 0)
    return _ROMAN[size] + _in_roman(number - size) if size else ""


def _is_monarch(line: ItemLine, start: int, stop: int) -> bool:
    """Tells "Henry the eighth had" from "I gave Henry the eighth copy"."""
    if not line.has_unit(start - 1, "the") or line.is_counted(stop) or line.has(start - 2, "small", "title"):
        return False
    has_title = line.has(start - 3, "title") and not line.has(start - 4, "determiner")
    is_closed = not line.items[stop].is_word or line.has(stop, "small", "clause", "determiner", *VERBS)
    return has_title or (line.has(start - 2, "monarch") and is_closed)


def _regnal(line: ItemLine, span: Span, number: int) -> Span:
    if not 0 < number <= _HIGHEST_MONARCH:
        return span
    start = line.items[line.at(span.start) - 1].start
    return span._replace(start=start, pieces=(Piece(start, span.end, _in_roman(number)),))


def _joined(line: ItemLine, span: Span, word: str) -> Span:
    """Puts a hyphen between the number and the word before it, which is written as `word`."""
    before = line.items[line.at(span.start) - 1]
    if line.text[before.end : span.start] != " ":
        return span
    is_same = word == before.text
    hyphen = Piece(before.end if is_same else before.start, span.start, "-" if is_same else f"{word}-")
    return span._replace(pieces=(hyphen, span.pieces[0]._replace(style="literal")))


def _is_interstate(line: ItemLine, start: int, stop: int, number: int) -> bool:
    is_road = line.meaning(start - 2, "highway") == "before" or line.meaning(stop, "highway") == "after"
    return line.items[start - 1].text in ("i", "I") and is_road and 2 < number < 1000


def _is_house(line: ItemLine, start: int, stop: int) -> bool:
    """Whether a street's name follows. In "a four lane road" and "two hard drives" none does."""
    if line.has(start - 1, "determiner") or line.has_unit(start - 1, "a"):
        return False
    for i in range(stop, stop + _STREET_WITHIN):
        if not line.items[i].is_word or line.has(i, "small", "determiner", "more", "street", *VERBS):
            return False
        if line.has(i + 1, "street"):
            return line.meaning(i + 1, "street") != "weak" or line.has_unit(start - 1, "at")
    return False


def _short_year(line: ItemLine, span: Span, number: int) -> Span:
    start, stop = line.at(span.start), line.stop(span.end)
    has_zero = line.has_unit(start, "oh") or line.has_unit(start, "0")
    first = start - (number < 10 and not has_zero and line.has_unit(start - 1, "oh"))
    has_two_digits = number >= 10 or has_zero or first < start
    is_closed = not line.items[stop].is_word or line.has(
        stop, "small", "clause", "determiner", "plain", *VERBS
    )
    is_part = line.has_unit(stop, "of") or line.span_on(stop) is not None
    is_odds = any(morph.category.name == "number" for morph in line.morphs_on(first - 2))  # One in eighty.
    is_in = line.has_unit(first - 1, "in") and not is_odds
    is_named = line.has(first - 2, "short-year") and (
        line.has_unit(first - 1, "of") or (is_in and number > 45)
    )
    is_year = is_named or (is_in and (number > 60 or number < 10) and number % 10 > 0)
    if not (has_two_digits and is_closed and is_year) or is_part:
        return span
    begin = line.items[first].start
    return span._replace(start=begin, pieces=(Piece(begin, span.end, f"'{number:02}"),))
