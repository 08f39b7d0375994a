"""English as an editor writes it: no expression half in words and half in digits.

twenty four seven → 24/7    seven out of ten → 7 out of 10    ten fifteen minutes → 10-15 minutes
type two → type 2           sixty seven year old → 67-year-old    five or six dollars → $5 or $6
"""

import itertools
from collections.abc import Iterator, Sequence

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.compounds import layouts, names, ranges, sizes
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.roles import Role
from itn_jax.semiotics.compounds.symbols import Symbol, symbols_of
from itn_jax.text.spans import Piece, Span

_ANNOUNCED_WITHIN = 4  # Items before it.
_FULL_SIGHT = 20  # 20/20.
_UPPER_PRESSURES, _LOWER_PRESSURES = range(85, 221), range(45, 131)  # Of blood.
_WIDEST_RANGE = 2  # How many times its first end the second may be.


def in_house_style(line: ItemLine, spans: Sequence[Span], small: int) -> list[Span]:
    """Restyles the entities of a line. A count below `small` would stay a word."""
    pairs = {line.items[symbol.start].start: symbol for symbol in symbols_of(line) if len(symbol.groups) > 1}
    styled = [_labelled(line, part) for span in spans for part in _parted(line, span, pairs)]
    for n, (first, second) in enumerate(itertools.pairwise(styled)):
        if not (first.pieces and second.pieces):
            continue
        if sizes.counts_size(line, first, second):
            styled[n] = sizes.as_count(first, second)
        elif with_sign := ranges.as_money(line, styled[n], second):
            styled[n] = with_sign
        else:
            styled[n : n + 2] = _as_one_expression(line, styled[n], second, small)
    for restyle in sizes.with_article, sizes.with_hyphen, _as_age, names.named, layouts.laid_out:
        styled = [restyle(line, span) for span in styled]
    return styled


def _as_one_expression(line: ItemLine, first: Span, second: Span, small: int) -> tuple[Span, Span]:
    low, high = _count(first), _count(second)
    sign = None if low is None or high is None else _sign_between(line, first, second, low, high)
    is_in_digits = _is_in_digits(first, small) or _is_in_digits(second, small)
    if sign in ("/", ":") or (sign == "-" and _is_score(line, first)) or (sign is not None and is_in_digits):
        joint = (Piece(first.end, second.start, sign),) if sign else ()
        return _in_digits(first)._replace(joints=joint), _in_digits(second)
    return first, second


def _count(span: Span) -> float | None:
    """Returns the number that an entity starts with, if it is a NUMBER or is made of one."""
    first = (span.parts or (span,))[0]
    is_counted = first is span or span.kind in ("MEASURE", "DURATION")
    return float(first.value.amount) if is_counted and isinstance(first.value, Number) else None


def _is_in_digits(span: Span, small: int) -> bool:
    return span.pieces[0].style != "count" or (_count(span) or 0) >= small


def _in_digits(span: Span) -> Span:
    first, *rest = span.pieces
    return span._replace(pieces=(first._replace(style="amount"), *rest)) if first.style == "count" else span


def _sign_between(line: ItemLine, first: Span, second: Span, low: float, high: float) -> str | None:
    """Returns what joins two numbers into one expression: a sign, "" if their words do, or None."""
    start, stop = line.stop(first.end), line.at(second.start)
    if first.pieces[-1].ordinal or second.pieces[0].ordinal:
        return None
    if first.kind != "NUMBER":  # Five foot ten.
        return "" if first.kind == "MEASURE" and stop == start and line.has(start - 1, "larger") else None
    if stop == start + 1:
        if line.sign(start) == "/" or _is_pressure(line, first, start, low, high):
            return "/"
        return "" if line.has(start, "ratio") else None
    if stop != start:
        return None
    if _is_verse(line, first, line.stop(second.end)):
        return ":"
    if low == _FULL_SIGHT and (line.has(stop + 1, "sight") or _is_announced(line, first, "sight")):
        return "/"
    if saying := line.glossary.term(f"{low:g}:{high:g}").roles.get("saying"):
        return saying
    is_range = low < high <= _WIDEST_RANGE * low and (second.kind != "NUMBER" or line.items[stop].is_word)
    return "-" if is_range or _is_score(line, first) else None


def _is_pressure(line: ItemLine, first: Span, word: int, upper: float, lower: float) -> bool:
    is_usual = upper in _UPPER_PRESSURES and lower in _LOWER_PRESSURES and not line.is_counted(word + 2)
    is_over = line.meaning(word, "ratio") == "over" and upper > lower
    return is_over and (is_usual or _is_announced(line, first, "pressure"))


def _is_verse(line: ItemLine, chapter: Span, stop: int) -> bool:
    return line.has(line.at(chapter.start) - 1, "book") and not line.is_counted(stop)


def _is_score(line: ItemLine, span: Span) -> bool:
    return _is_announced(line, span, "score")


def _is_announced(line: ItemLine, span: Span, role: Role) -> bool:
    start = line.at(span.start)
    return any(line.has(i, role) for i in range(start - _ANNOUNCED_WITHIN, start))


def _parted(line: ItemLine, span: Span, pairs: dict[int, Symbol]) -> Iterator[Span]:
    """Parts a score, a verse or a saying that the first pass took for one number: twenty one seventeen."""
    symbol = pairs.get(span.start)
    is_pair = symbol and len(symbol.groups) == 2 and symbol.stop == line.stop(span.end)
    if not (symbol and is_pair and isinstance(span.value, Number | Date | Time) and span.pieces):
        yield span
        return
    low, high = symbol.groups
    is_saying = "saying" in line.glossary.term(f"{low}:{high}").roles
    is_score = _is_score(line, span) and len(low) == 2 and not isinstance(span.value, Date)
    cut = symbol.start + (1 if int(low) <= 20 or int(low) % 10 == 0 else 2)
    is_verse = _is_verse(line, span, symbol.stop) and not isinstance(span.value, Date)
    if not (is_saying or is_score or is_verse) or line.is_counted(symbol.stop) or cut >= symbol.stop:
        yield span
        return
    for digits, (start, end) in (low, line.extent(symbol.start, cut)), (high, line.extent(cut, symbol.stop)):
        yield Span(start, end, Number(int(digits)), (Piece(start, end, digits, "count"),), span.confidence)


def _labelled(line: ItemLine, span: Span) -> Span:
    """Writes "type two" in digits, but not "type two letters" or "the number one reason"."""
    start, stop = line.at(span.start), line.stop(span.end)
    if span.kind != "NUMBER" or not span.pieces or span.pieces[0].ordinal:
        return span
    is_label = line.has(start - 1, "label") or (
        line.has(start - 1, "number") and line.has(start - 2, "label")
    )
    is_part = line.has_unit(stop, "of") and str(span.value) == "1"
    return _in_digits(span) if is_label and not (is_part or line.is_counted(stop)) else span


def _as_age(line: ItemLine, span: Span) -> Span:
    noun = line.stop(span.end)
    is_period = any(morph.category.name == "period" for morph in line.morphs_on(noun))
    if span.kind != "NUMBER" or not (is_period and line.meaning(noun + 1, "age") == "adjective"):
        return span
    gaps = (span.end, line.items[noun].start), (line.items[noun].end, line.items[noun + 1].start)
    return span._replace(joints=tuple(Piece(*gap, "-") for gap in gaps if line.text[slice(*gap)] == " "))
