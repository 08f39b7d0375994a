"""CODE: spelled letters, letters with digits, or digits that are a secret or name a record."""

import dataclasses
import itertools
import random
import re
import string
from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from itn_jax.semiotics.classes.date import Date
from itn_jax.semiotics.classes.digits import Digits
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.classes.time import Time
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.roles import VERBS
from itn_jax.semiotics.compounds.symbols import Stretch, Symbol, written_as
from itn_jax.semiotics.compounds.triggers import Trigger, trigger_of
from itn_jax.semiotics.parses import Features, Parse, features
from itn_jax.text.entities import MOST_ALTERNATIVES, Alternative, Kind
from itn_jax.text.spans import Span

FEWEST_DIGITS = 4  # Of a code with no letters.
_LONGEST_PRICE = 5  # Digits. Prices are read out too: two nine nine nine.
_SHORT_ANSWER = 3  # Other words in a turn.
_SHORTEST_PLURAL = 2  # Letters before the s.
_ALTERNATIONS = 3  # Changes between letters and digits that only a code has.
_INNER_SIGNS = "-/&"
_SAID_WITH_A_VOWEL = "AEFHILMNORSX"  # The article before these is "an", so an "a" there is a letter.
_PERIODS = re.compile("(?=.{3})(A|FY)*[0-9QH]+[AI]?")  # FY21 Q3; Q2, Q3; Q4, a.
_YEARS = re.compile("((19|20)[0-9]{2}){2,}")
_PAN = re.compile("[A-Z]{5}[0-9]{4}[A-Z]")
_IFSC = re.compile("[A-Z]{4}0[A-Z0-9]{2}[0-9]{4}")
_PLATE = re.compile("([A-Z]{2})[0-9]{1,2}[A-Z]{1,3}[0-9]{4}")
_AADHAAR_DIGITS, _CARD_DIGITS = 12, range(15, 20)
_ONLY_DIGITS = ("aadhaar", "card", "otp", "ssn", "sort-code")


@dataclasses.dataclass(frozen=True, slots=True)
class Code:
    text: str
    subtype: str = dataclasses.field(default="", compare=False)
    kind: ClassVar[Kind] = "CODE"

    def __str__(self) -> str:
        return self.text

    @classmethod
    def parse(cls, text: str) -> Self | None:
        return cls(text) if re.fullmatch(r"[A-Z0-9]+(?:[-/&.][A-Z0-9]+)*", text) else None

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        shape = rng.choice(("AAA", "AAAA", "AA999999", "AAAAA9999A", "AA99AA9999", "AAAA0999999", "AA9999"))
        choices = {"A": string.ascii_uppercase.replace("O", ""), "9": string.digits, "0": "0"}
        return cls("".join(rng.choice(choices[place]) for place in shape))


def read_code(line: ItemLine, stretch: Stretch) -> Iterator[Parse]:
    symbols = stretch.symbols
    signs = [symbol.text for symbol in symbols if symbol.kind == "sign"]
    is_joined = all(a.kind != "sign" or b.kind != "sign" for a, b in itertools.pairwise(symbols))
    if "sign" in (symbols[0].kind, symbols[-1].kind) or not is_joined or set(signs) - set(_INNER_SIGNS):
        return
    is_digits = all(symbol.kind in ("digits", "sign") for symbol in symbols)
    if found := _digits_alone(line, stretch) if is_digits else _with_letters(line, stretch):
        code, evidence = found
        start, end = line.extent(stretch.start, stretch.stop)
        doubts = ("across_comma",) * stretch.commas(line) + ("cuts_digits",) * stretch.cuts_digits(line)
        doubts += ("cuts_letters",) * sum(1 for _ in _letters_beside(line, stretch) if not is_digits)
        doubts += ("cuts_code",) * sum(_goes_on(line, other, code, evidence) for other in stretch[1:])
        doubts += features(ends_in_amount=symbols[-1].is_amount and any(s.is_spelled for s in symbols[:-1]))
        radio = {line.items[symbol.start].start for symbol in symbols if symbol.is_radio}  # November four.
        others = (span for span in line.spans_in(start, end) if span.start not in radio)
        doubts += ("takes_other_entity",) * sum(map(is_other_entity, others))
        written = code.text[:-1] + "s" if "plural" in evidence else stretch.in_spoken_case(code.text)
        parse = line.parse(start, end, code, written_as(line, stretch, written), ("code", *evidence, *doubts))
        yield parse._replace(span=parse.span and _with_other_spellings(line, parse.span, stretch, evidence))


def _with_other_spellings(line: ItemLine, span: Span, stretch: Stretch, evidence: Features) -> Span:
    """Tamil script leaves open whether a letter is B or P. Where no known name decides, each is as likely."""
    is_open = any(len(symbol.spellings) > 1 for symbol in stretch.symbols if symbol.kind != "digits")
    if not is_open or "known" in evidence:
        return span
    spellings = [text for text in stretch.spellings() if "shaped" not in evidence or _shape(line, text)]
    chance = 1 / len(spellings)
    others = (Alternative("CODE", text, round(chance, 3)) for text in spellings if text != str(span.value))
    return span._replace(confidence=chance, alternatives=tuple(itertools.islice(others, MOST_ALTERNATIVES)))


def _goes_on(line: ItemLine, other: Symbol | None, code: Code, evidence: Features) -> bool:
    """Whether a symbol beside a code is more of it: a dash, or digits beside its letters and digits."""
    if other is None or "known" in evidence or other.may_be_word:
        return False
    span, is_mixed = line.span_on(other.start), not (code.text.isalpha() or code.text.isdigit())
    is_free = not (line.is_counted(other.stop) or (span and is_other_entity(span)))
    return other.text in "-/" or (other.kind == "digits" and is_mixed and is_free)


def is_other_entity(span: Span) -> bool:
    """Whether a first-pass entity is more than digits that may be a part of something."""
    match span.value:
        case Number() | Digits():
            return any(piece.scale or piece.suffix.startswith("%") for piece in span.pieces)
        case Time():
            return bool(span.value.meridiem)
        case Date():
            return bool(span.value.month) and len(span.pieces) < len(("day", "month", "year"))
    return True


def _digits_alone(line: ItemLine, stretch: Stretch) -> tuple[Code, Features] | None:
    text = stretch.spellings()[0]
    if sum(map(str.isdigit, text)) < FEWEST_DIGITS or "&" in text:
        return None
    named = trigger_of(line, stretch.start, stretch.stop)
    is_read_out = any(symbol.is_spelled for symbol in stretch.symbols)
    is_answer = line.end - (stretch.stop - stretch.start) <= _SHORT_ANSWER
    is_no_amount = len(text) > _LONGEST_PRICE or is_answer or (named.says_number and named.is_linked)
    names_code = named.role in ("secret", "record")
    is_round = text.endswith("00") and not stretch.is_spelled
    is_plain = stretch.is_spelled or (not is_round and (named.role == "secret" or named.says_number))
    subtype = _subtype(text, named) or (_checked(text) if not (names_code and named.is_linked) else "")
    evidence = features(
        digits_announced=names_code and named.is_linked and is_plain,
        digits_near_trigger=names_code and not named.is_linked and stretch.is_spelled,
        digits_read_out=not names_code and named.role != "label" and is_read_out and is_no_amount,
        digits_count_up=not names_code and text in "12345678910",
        digits_are_years=named.role != "secret" and not named.is_linked and _YEARS.fullmatch(text),
        starts_with_list=not named.is_linked and stretch.starts_with_list,
        digits_checked=subtype and not names_code,
        before_count=line.is_counted(stretch.stop) and not stretch.symbols[-1].is_spelled,
    )
    return Code(text, subtype), evidence


def _with_letters(line: ItemLine, stretch: Stretch) -> tuple[Code, Features] | None:
    symbols, spellings = stretch.symbols, stretch.spellings()
    has_digits = any(map(str.isdigit, spellings[0]))
    has_words = any(symbol.kind == "word" and symbol.text.isalpha() for symbol in symbols)
    if len(spellings[0]) < 2 or (has_words and not has_digits):
        return None
    roles = {text: line.glossary.term(text).roles for text in spellings}
    known = max(
        (t for t in spellings if "acronym" in roles[t]), key=lambda t: "number" in roles[t], default=""
    )
    shapes = [(text, shape) for text in spellings if (shape := _shape(line, text))]
    # Most PANs are a person's, and so have P and not B for their fourth letter.
    shaped = max(shapes, key=lambda found: found[1] == "pan" and found[0][3] == "P", default=None)
    text = shaped[0] if shaped else known or spellings[0]
    turns = sum(a.kind != b.kind for a, b in itertools.pairwise(symbols))
    has_large = any(
        symbol.kind == "digits" and len(symbol.text) > 1 and not symbol.is_spelled for symbol in symbols
    )
    is_plural = not known and text.endswith("S") and "acronym" in line.glossary.term(text[:-1]).roles
    if "&" in text and not known:
        return None
    named = trigger_of(line, stretch.start, stretch.stop) if has_digits else Trigger()
    is_announced = named.is_linked and named.role in ("secret", "record", "label", "number")
    kinds = [symbol.kind for symbol in symbols]
    is_name = is_announced and kinds.count("digits") == 1  # Coach S seven, seat forty.
    is_before_noun = line.is_counted(stretch.stop) or line.has_unit(stretch.stop, "night")
    takes_letter = is_announced and named.subtype != "unlettered"
    evidence = features(
        known=known and not any(_letters_beside(line, stretch)),
        plural=is_plural and len(text) > _SHORTEST_PLURAL,
        shaped=shaped,
        alternates=turns >= _ALTERNATIONS and not (has_large or _is_all_words(line, symbols)),
        all_words=has_digits and _is_all_words(line, symbols),
        starts_with_year=kinds[0] == "digits" and _is_year(line, symbols[0]) and not is_announced,
        announced=is_announced,
        with_digits=has_digits and not has_words,
        with_spelled_digits=any(symbol.is_spelled for symbol in symbols),
        after_count=len(kinds) > 2 and kinds[0] == "digits" and set(kinds[1:]) == {"letter"},
        in_one_word=any(symbol.kind == "word" and not symbol.text.isalpha() for symbol in symbols),
        with_amount=any(symbol.is_amount for symbol in symbols),
        before_count=symbols[-1].kind == "digits" and line.is_counted(stretch.stop) and not is_name,
        article_with_digits=_has_article(line, stretch) and (not takes_letter or is_before_noun),
        article_and_letter=len(text) == 2 and text[0] == "A" and _is_before_lettered(line, stretch),
        pronoun_after_digits=_ends_in_pronoun(line, stretch),
        extends_quarter=not is_announced and _extends_quarter(line, stretch, text),
        starts_with_list=not is_announced and stretch.starts_with_list,
        after_trigger=has_digits and _starts_with_trigger(line, symbols),
    )
    letters = tuple(_letter_feature(line, stretch, n) for n, s in enumerate(symbols) if _is_weighed(s))
    return Code(text, shaped[1] if shaped else _subtype(text, named)), evidence + letters


def _is_all_words(line: ItemLine, symbols: Sequence[Symbol]) -> bool:
    """Whether it has nothing but the likes of "oh", "i" and "a"."""
    return all(symbol.may_be_word or line.has_unit(symbol.start, "oh") for symbol in symbols)


def _is_year(line: ItemLine, symbol: Symbol) -> bool:
    span = line.span_on(symbol.start)
    return span is not None and isinstance(span.value, Date) and span.value.year >= 1900


def _has_article(line: ItemLine, stretch: Stretch) -> bool:
    """Whether its one letter is the "a" of "a sixty four year old" or of "one seventy nine a night"."""
    letter, *others = [symbol for symbol in stretch.symbols if symbol.kind != "digits"]
    is_before_number = letter is stretch.symbols[0] and any(len(s.text) > 2 for s in stretch.symbols[1:2])
    if (others and not is_before_number) or line.items[letter.start].text.lower() != "a":
        return False
    if letter is stretch.symbols[0]:
        return not line.has(letter.start - 1, "determiner")
    return letter is stretch.symbols[-1] and line.items[letter.stop].is_word


def _is_before_lettered(line: ItemLine, stretch: Stretch) -> bool:
    return line.has(stretch.stop, "lettered") and not line.has(stretch.start - 1, "determiner")


def _ends_in_pronoun(line: ItemLine, stretch: Stretch) -> bool:
    """Whether its last letter follows digits, and is the "i" of "slide four i want"."""
    *others, last = stretch.symbols
    if not others or others[-1].kind != "digits" or line.items[last.start].text.lower() != "i":
        return False
    is_only_letter = all(symbol.kind == "digits" for symbol in others)
    verb = last.stop + line.is_filler(last.stop)
    return line.items[last.stop].is_word if is_only_letter else line.has(verb, *VERBS)


def _extends_quarter(line: ItemLine, stretch: Stretch, text: str) -> bool:
    """Whether it joins the first pass's quarter or half to a year, another quarter or a small word."""
    if not _PERIODS.fullmatch(text) or any(symbol.is_spelled for symbol in stretch.symbols):
        return False
    spans = line.spans_in(*line.extent(stretch.start, stretch.stop))
    morphs = (morph for span in spans for morph in line.morphs_in(span.start, span.end))
    return any(morph.units == ("letter",) for morph in morphs)


def _is_weighed(symbol: Symbol) -> bool:
    return symbol.kind == "letter" or symbol.may_be_word


def _letter_feature(line: ItemLine, stretch: Stretch, n: int) -> str:
    """Says whether a symbol is surely spelled, or may be a word: "a c e o", "the c e o i think"."""
    symbols, symbol = stretch.symbols, stretch.symbols[n]
    if not symbol.may_be_word:
        return "letter"
    if 0 < n < len(symbols) - 1:
        is_stutter = symbols[n - 1].text == symbol.text and symbols[n - 1].may_be_word
        return "letter_may_be_word" if is_stutter or symbol.kind == "digits" else "letter"
    if symbol.kind == "digits" and _is_single_in_a_code(stretch):
        return "letter_may_be_word"
    word = line.items[symbol.start].text.lower()
    if symbol.kind == "digits" or (word == "i" and n and line.has(symbol.stop, *VERBS)):
        return "letter_is_word"
    if word == "a" and not n and not line.has(symbol.start - 1, "determiner"):
        return "letter_may_be_word" if symbols[1].text[0] in _SAID_WITH_A_VOWEL else "letter_is_article"
    return "letter_may_be_word"


def _is_single_in_a_code(stretch: Stretch) -> bool:
    """Whether other digits stand among its letters, so that a "one" at its end is a digit too."""
    return sum(symbol.kind == "digits" for symbol in stretch.symbols) > 1 and stretch.symbols[0].text != "0"


def _letters_beside(line: ItemLine, stretch: Stretch) -> Iterator[Symbol]:
    """Yields the letters that go on from either end. There is no RAM in "r a m y a"."""
    others = (symbol for symbol in (stretch.before, stretch.after) if symbol and symbol.kind == "letter")
    return (other for other in others if not (other.may_be_word or line.span_on(other.start)))


def _starts_with_trigger(line: ItemLine, symbols: Sequence[Symbol]) -> bool:
    """Whether the first letters say what the rest is, and so are no part of it: o t p four seven two nine."""
    letters = list(itertools.takewhile(lambda symbol: symbol.kind == "letter", symbols))
    names = Stretch(letters, None, None).spellings()
    return any(line.glossary.term(name).roles.keys() & {"secret", "record", "number"} for name in names)


def _subtype(text: str, named: Trigger) -> str:
    fits = (
        text.isdigit() if named.subtype in _ONLY_DIGITS else named.subtype == "postal" or not text.isdigit()
    )
    return named.subtype if fits and named.role in ("secret", "record") else ""


def _shape(line: ItemLine, text: str) -> str:
    if _PAN.fullmatch(text):
        from stdnum.in_ import pan

        return "pan" if pan.is_valid(text) else ""
    if plate := _PLATE.fullmatch(text):
        return "plate" if line.glossary.term(plate[1]).roles.get("prefix") == "state" else ""
    return "ifsc" if _IFSC.fullmatch(text) else ""


def _checked(text: str) -> str:
    """Returns what the check digit of a number says that it is."""
    if len(text) != _AADHAAR_DIGITS and len(text) not in _CARD_DIGITS:
        return ""
    from stdnum import luhn
    from stdnum.in_ import aadhaar

    if len(text) == _AADHAAR_DIGITS:
        return "aadhaar" if aadhaar.is_valid(text) else ""
    return "card" if luhn.is_valid(text) else ""
