"""Symbols: what is spelled out. A letter ("b as in boy"), digits ("double four", "twenty two") or a sign."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from itn_jax.semiotics.chart import Chart
from itn_jax.semiotics.classes.digits import Digits, spoken_groups
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.compounds.line import Item, ItemLine
from itn_jax.semiotics.compounds.triggers import trigger_of
from itn_jax.text.cache import Cache
from itn_jax.text.spans import Piece
from itn_jax.text.units import BELOW_HUNDRED, REPEATS, SCALES, TENS, Morph

_DIGIT_UNITS = frozenset((*BELOW_HUNDRED, "0", "oh", "1C", "1K", "lakh", *REPEATS))
_JOINING_UNITS = frozenset(("a", "and", "filler"))  # These say digits only as a part of a number.
_MOST_DOUBTFUL = 6  # Letters of two parses. Later ones keep their first.
_LONGEST_AMOUNT = 8  # Digits. Nobody writes a larger amount without commas.
_LONGEST_PARTED = 24  # Symbols. A longer run is offered only whole, which keeps the time linear.
_LETTERS_AND_DIGITS = re.compile(r"(?=.*[0-9])(?=.*[A-Za-z])(?![0-9]+s$)[A-Za-z0-9]{2,24}")
_SPELLED_WORD = re.compile(r"[A-Z]{2,5}|[b-df-hj-np-tv-xz]{2,5}|[a-z]{2}")  # TN; hdfc; ab.
_SYMBOL_ROLES = frozenset(("letter", "case", "sign", "prefix", "radio"))
_IS_PLAIN_WORD = Cache(lambda text: text.isascii() and text.isalpha() and not _SPELLED_WORD.fullmatch(text))


class Symbol(NamedTuple):
    """`start` and `stop` count items."""

    kind: Literal["letter", "digits", "word", "sign"]  # A word is letters that the input has joined: TN, B12.
    spellings: Sequence[str]  # The likeliest first. The பி of Tamil is both B and P.
    start: int
    stop: int
    suffix: str = ""
    may_be_word: bool = False  # "a", "I", "oh".
    groups: Sequence[str] = ()  # Of digits that were spoken: 4 and 18 for "four eighteen".
    is_spelled: bool = False  # Digits that were said as an identifier is.
    is_amount: bool = False  # Digits that were said with "thousand" or "lakh".
    case: str = ""  # "upper" or "lower", where that was said.
    is_radio: bool = False  # A letter that was said as "tango".

    @property
    def text(self) -> str:
        return self.spellings[0]


def symbols_of(line: ItemLine) -> list[Symbol]:
    """Returns the symbols of a line, in order. They are read once."""
    if line.symbols is None:
        line.symbols = list(_without_plain_words(line, _read_symbols(line)))
    return line.symbols


def _read_symbols(line: ItemLine) -> list[Symbol]:
    numerals = {line.at(m.start) for m in line.morphs if m.category.name in ("number", "numeric", "trigger")}
    numerals.update(line.at(span.start) for span in line.spans)
    symbols: list[Symbol] = []
    for i, item in enumerate(line.items[: line.end]):
        if i not in numerals and _is_ordinary(item):
            continue
        if item.text.isdigit():
            numerals.add(i)
        if symbols and i < symbols[-1].stop:
            continue
        symbol = (
            _letter(line, i)
            or (_digits(line, i) if i in numerals else None)
            or _sign(line, i)
            or _word(line, i)
        )
        if symbol:
            symbols.append(_after_tens(symbols.pop(), symbol) if _ends_tens(symbols, symbol) else symbol)
    return symbols


def _without_plain_words(line: ItemLine, symbols: list[Symbol]) -> Iterator[Symbol]:
    """ "Hotel" and "Mike" are letters only beside their like, or in what is announced as a code."""
    if not any(symbol.is_radio for symbol in symbols):
        yield from symbols
        return
    for run in runs_of(line, symbols):
        for _, group in itertools.groupby(run, lambda symbol: symbol.kind == "sign"):
            chain = list(group)
            radio = sum(symbol.is_radio for symbol in chain)
            named = trigger_of(line, chain[0].start, chain[-1].stop)
            is_code = named.is_linked and (named.role == "secret" or named.says_number)
            is_spelled = (radio > 1 and len(chain) > 2) or (is_code and chain[0].is_radio and len(chain) > 1)
            yield from (symbol for symbol in chain if is_spelled or not symbol.is_radio)


def _is_ordinary(item: Item) -> bool:
    """A quick look, which most words pass: whether an item that is no numeral is surely no symbol."""
    if item.roles:
        return item.is_word and _SYMBOL_ROLES.isdisjoint(item.roles) and item.text.isalpha()
    return _IS_PLAIN_WORD[item.text]


def _ends_tens(symbols: Sequence[Symbol], symbol: Symbol) -> bool:
    """Whether the first pass parted "ninety" from the "two" after it. In a code those are 92, never 902."""
    last = symbols[-1] if symbols and symbols[-1].stop == symbol.start else None
    is_tens = last and last.groups and last.groups[-1] in TENS and not last.suffix
    return bool(is_tens and symbol.groups and symbol.groups[0] in set("123456789"))


def _after_tens(tens: Symbol, ones: Symbol) -> Symbol:
    groups = [*tens.groups[:-1], tens.groups[-1][0] + ones.groups[0], *ones.groups[1:]]
    return tens._replace(spellings=["".join(groups)], stop=ones.stop, suffix=ones.suffix, groups=groups)


def runs_of(line: ItemLine, symbols: Sequence[Symbol]) -> Iterator[list[Symbol]]:
    """Yields the symbols that stand together, but for fillers, commas and brackets. A suffix ends a run."""
    run: list[Symbol] = []
    for symbol in symbols:
        if run and (run[-1].suffix or not _runs_on(line, run[-1], symbol)):
            yield run
            run = []
        run.append(symbol)
    if run:
        yield run


class Stretch(NamedTuple):
    """Some symbols of a run, and those that it leaves to either side."""

    symbols: Sequence[Symbol]
    before: Symbol | None
    after: Symbol | None

    @property
    def start(self) -> int:
        return self.symbols[0].start

    @property
    def stop(self) -> int:
        return self.symbols[-1].stop

    @property
    def is_spelled(self) -> bool:
        """Whether its digits were said as those of an identifier are."""
        groups = [len(symbol.groups) for symbol in self.symbols if symbol.groups]
        return any(symbol.is_spelled for symbol in self.symbols) or (len(groups) > 1 and sum(groups) > 2)

    @property
    def starts_with_list(self) -> bool:
        """Whether it starts with several plain numbers, which never go down or include thousands."""
        numbers = list(itertools.takewhile(lambda symbol: symbol.kind == "digits", self.symbols))
        if len(numbers) < 2 or any(number.is_spelled for number in numbers):
            return False
        values = [(len(number.text), number.text) for number in numbers]
        return values == sorted(values) or any(number.is_amount for number in numbers)

    def spellings(self) -> list[str]:
        """Returns each way to write it, the likeliest first."""
        doubtful = [symbol for symbol in self.symbols if len(symbol.spellings) > 1][:_MOST_DOUBTFUL]
        ways = (symbol.spellings if symbol in doubtful else [symbol.text] for symbol in self.symbols)
        return list(map("".join, itertools.product(*ways)))

    def in_spoken_case(self, text: str) -> str:
        """Once a speaker has named a case, the letters that have none are small: capital a b seven is Ab7."""
        said = [symbol.case for symbol in self.symbols for _ in symbol.text]
        if not any(said):
            return text
        first = 0 if "upper" in said else said.index("lower")
        cased = enumerate(zip(text, said, strict=False))
        return "".join(char if case == "upper" or n < first else char.lower() for n, (char, case) in cased)

    def commas(self, line: ItemLine) -> int:
        return sum(line.items[i].text == "," and not line.span_on(i) for i in range(self.start, self.stop))

    def cuts_digits(self, line: ItemLine) -> int:
        """Returns at how many of its ends it leaves digits that follow on from its own."""
        pairs = (self.before, self.symbols[0]), (self.symbols[-1], self.after)
        return sum(
            bool(a and b and a.kind == b.kind == "digits" and line.items[a.stop].text != ",")
            for a, b in pairs
        )


def stretches_of(line: ItemLine, run: Sequence[Symbol]) -> Iterator[Stretch]:
    """Yields the parts of a run that cut no first-pass entity."""
    ends = range(len(run) + 1) if len(run) <= _LONGEST_PARTED else (0, len(run))
    for first, stop in itertools.combinations(ends, 2):
        if line.is_whole(run[first].start, run[stop - 1].stop):
            yield Stretch(run[first:stop], run[first - 1] if first else None, next(iter(run[stop:]), None))


def written_as(line: ItemLine, stretch: Stretch, written: str) -> tuple[Piece, ...]:
    """Returns the piece that writes a stretch anew, or none if the input has it written: TN 59; web3."""
    start, end = line.extent(stretch.start, stretch.stop)
    said, suffix = line.text[start:end], stretch.symbols[-1].suffix
    is_apart = sum(symbol.kind == "letter" for symbol in stretch.symbols) > 1 and " " in said
    is_written = said.isascii() and not is_apart and re.sub(r"\W", "", said) == re.sub(r"\W", "", written)
    is_name = " " not in said and sum(map(str.isdigit, said)) in range(1, 4) and any(map(str.isalpha, said))
    return () if is_written or (is_name and said.isascii()) else (Piece(start, end, written, suffix=suffix),)


def _runs_on(line: ItemLine, first: Symbol, second: Symbol) -> bool:
    marks = ",()" if first.kind != "letter" != second.kind else ","  # (212) 555-0123, but section 10(b).
    return all(line.items[i].text in marks or line.is_filler(i) for i in range(first.stop, second.start))


def _letter(line: ItemLine, i: int) -> Symbol | None:
    if line.has(i, "radio"):
        return Symbol("letter", [line.items[i].text[0].upper()], i, i + 1, is_radio=True)
    if "letter" not in line.items[i].roles and "letter" not in line.items[i + 1].roles:
        return None
    repeats = next((REPEATS.get(morph.units[0], 1) for morph in line.morphs_on(i)), 1)
    at = i + 1 if repeats > 1 else line.skip(i, "case")
    item = line.items[at]
    if "letter" not in item.roles or _is_numeral(line, at):
        return None
    letters = [letter * repeats for letter in item.roles["letter"].split()]
    example, case = line.items[at + 2], line.meaning(i, "case")
    is_shown = example.text[:1].upper() in item.roles["letter"] or not example.text.isascii()
    is_digit = any(morph.category.name in ("number", "numeric") for morph in line.morphs_on(at + 2))
    is_example = len(example.text) > 2 and not (is_digit or line.has(at + 2, "small"))
    if line.has(at + 1, "as-in") and is_shown and is_example:
        return Symbol("letter", letters, i, at + 3, case=case)
    is_thousand = line.has_unit(at, "k") and line.span_on(at)
    may_be_word = bool(is_thousand) or (line.has(at, "plain") and at == i) or not item.suffix.isascii()
    return Symbol("letter", letters, i, at + 1, item.suffix, may_be_word, case=case)


def _is_numeral(line: ItemLine, i: int) -> bool:
    """Whether a letter is the "o" of "one o five", or the "a" of "a hundred"."""
    morphs = line.morphs_on(i)
    if line.items[i].suffix and any(morph.category.is_enough for morph in morphs):  # ஒன்னு (1) has no O.
        return True
    return any(morph.units in (("oh",), ("a",)) for morph in morphs) and bool(line.span_on(i))


def _digits(line: ItemLine, i: int) -> Symbol | None:
    """Reads the numerals from item `i` to the end of their entity, or one that is in no entity."""
    item, span = line.items[i], line.span_on(i)
    is_repeat = any(morph.units[0] in REPEATS for morph in line.morphs_on(i))
    stop = line.stop(span.end) if span else i + 1 + is_repeat
    suffix = span.pieces[-1].suffix if span and span.pieces else ""
    if span and isinstance(span.value, Digits) and line.at(span.start) == i:
        digits = span.value.digits  # An "o" at either end may be the letter after all.
        spellings = [digits]
        if digits.startswith("0") and line.has(i, "letter"):
            spellings.append(f"O{digits[1:]}")
        if digits.endswith("0") and line.has(stop - 1, "letter"):
            spellings.append(f"{digits[:-1]}O")
        return Symbol("digits", spellings, i, stop, suffix, is_spelled=True)
    if item.text.isdecimal() and item.text.isascii():
        is_spelled = Digits.parse(item.text) is not None or len(item.text) > _LONGEST_AMOUNT
        is_part = span and any(line.touches(at) for at in (i, i + 1) if line.at(span.start) < at < stop)
        # The 000 of 5,000 is no symbol by itself.
        return None if is_part else Symbol("digits", [item.text], i, i + 1, is_spelled=is_spelled)
    morphs: list[Morph] = []
    for at in range(i, stop):
        if not _says_digits(line.morphs_on(at), in_entity=span is not None):
            break
        morphs += line.morphs_on(at)
    if groups := spoken_groups(Chart(morphs, line.conventions)) if morphs else []:
        suffix = "".join(morph.text for morph in morphs if morph.category.name == "suffix")
        is_amount = any(unit in SCALES for morph in morphs for unit in morph.units)
        end = line.stop(morphs[-1].end)
        return Symbol(
            "digits", ["".join(groups)], i, end, suffix, not (span or is_repeat), groups, is_amount=is_amount
        )
    if span and isinstance(span.value, Number) and not line.morphs_in(span.start, span.end):
        return Symbol("digits", [str(span.value)], i, stop, suffix)  # A word that only a network knows.
    return None


def _says_digits(morphs: Sequence[Morph], *, in_entity: bool) -> bool:
    units = {unit for morph in morphs if morph.category.name != "suffix" for unit in morph.units}
    is_ordinal = any(morph.units == ("th",) for morph in morphs)
    return bool(units) and not is_ordinal and units - _DIGIT_UNITS <= (_JOINING_UNITS if in_entity else set())


def _sign(line: ItemLine, i: int) -> Symbol | None:
    sign = line.sign(i)
    return Symbol("sign", [sign], i, i + 1) if sign not in ",()" else None


def _word(line: ItemLine, i: int) -> Symbol | None:
    item = line.items[i]
    if not item.text.isascii():
        letters = [] if item.roles else line.glossary.letters(item.text)
        ways = itertools.islice(itertools.product(*map(str.split, letters)), 2**_MOST_DOUBTFUL)
        spellings = list(map("".join, ways))
        is_acronym = any(line.glossary.term(text).roles.keys() == {"acronym"} for text in spellings)
        return Symbol("word", spellings, i, i + 1) if letters and not is_acronym else None
    is_spelled = "prefix" in item.roles or (not item.roles and _SPELLED_WORD.fullmatch(item.text))
    if not (is_spelled or _LETTERS_AND_DIGITS.fullmatch(item.text)):
        return None
    is_known = any(morph.units != ("figure",) for morph in line.morphs_on(i))  # 5th, 10kg, rs.
    return None if is_known and "prefix" not in item.roles else Symbol("word", [item.text.upper()], i, i + 1)
