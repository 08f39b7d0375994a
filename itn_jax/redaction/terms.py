"""Terms: the words and marks of a turn, each with all that the rules of redaction ask about it."""

import dataclasses
import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, TypeVar, cast, get_args

from itn_jax.languages.language import Language
from itn_jax.languages.terms import glossary
from itn_jax.redaction.phrases import GlossaryRole, Role, phrases
from itn_jax.redaction.vocabulary import WordClass, vocabulary
from itn_jax.semiotics.classes.number import Number
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span
from itn_jax.text.tokeniser import FORM_OR_MARK, clean
from itn_jax.text.units import BELOW_HUNDRED, DIGITS, REPEATS, SCALES, Morph, Unit

T = TypeVar("T", Morph, Span, tuple[int, int, str])
MAILBOX = re.compile(r"[A-Za-z0-9_][\w.+%'-]{0,64}@[A-Za-z0-9](?:[A-Za-z0-9.-]{0,250}[A-Za-z0-9])?", re.ASCII)
_NUMERAL_UNITS = frozenset((*BELOW_HUNDRED, "0", "1C", "1K", "lakh", *REPEATS))
_FROM_GLOSSARY = get_args(GlossaryRole)
_LATIN_BEFORE_SUFFIX = re.compile(r"[a-z0-9]+(?=[\u0900-\u0dff])")  # OTPயை (the OTP); 4729க்கு (to 4729).
_FIGURE = re.compile(r"\d+(?=(?:st|nd|rd|th)?$)")
_QUANTITY = re.compile(r"\W*(?:[$£€₹¥]|rs\.?)\d|.*\d%|\W*\d{1,2}:\d\d(?!\d)|\W*\d{4}-\d\d-\d\d(?!\d)")
_AMOUNT = re.compile(r"\W*(?:\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?|\d{1,2}\.\d+|\d+\.\d\d?)(?:[^\w.-]|\.$|$)")
_AFTER_LATIN = "\u0250"
_SIX_DIGITS = re.compile(r"[0-9]{4}(?!00)[0-9]{2}")  # And not round.
_LARGE = {unit for unit, scale in SCALES.items() if scale > SCALES["1K"]}
_SINGLE = {(unit,) for unit in (*DIGITS, *REPEATS)}
_SPELLED_DIGITS = 4  # So many single digits are no amount, whatever word follows them.

# A "quantity" is surely no secret: $25, 3 kg, 5 pm. An "amount" is one only where it is asked for: 2,500.
Sense = Literal["", "amount", "quantity", "date"]


@dataclasses.dataclass(slots=True, eq=False)
class Term:
    text: str = ""
    key: str = ""  # In lower case, and without a suffix in another script.
    start: int = 0
    end: int = 0
    gap: str = " "  # What stands before it: a space, a hyphen or nothing.
    turn: int = -1
    roles: dict[Role, str] = dataclasses.field(default_factory=dict)
    word_class: WordClass = "common"
    sound: str = ""
    keys: Sequence[str] = ()  # By which it is known again.
    units: tuple[Unit, ...] = ()  # Of its stems.
    figure: str = ""  # Its digits, if it is written in them or only a network knows it.
    sense: Sense = ""
    is_ordinal: bool = False
    is_counted: bool = False
    in_mailbox: bool = False  # By the rules of the ADDRESS class.
    has_capital: bool = False  # Where no sentence starts.
    secret: str = ""  # The kind that it is masked as.

    def has(self, *roles: Role) -> bool:
        return not self.roles.keys().isdisjoint(roles)

    @property
    def is_word(self) -> bool:
        return self.text[:1].isalnum()

    @property
    def is_latin(self) -> bool:
        return self.key[:1] < _AFTER_LATIN

    @property
    def is_numeral(self) -> bool:
        return bool(self.figure) or (bool(self.units) and _NUMERAL_UNITS.issuperset(self.units))

    @property
    def is_decade(self) -> bool:
        return self.key.endswith("0s") and self.key[0].isdigit()

    @property
    def is_mixed(self) -> bool:
        """Whether it has both letters and digits: BS7."""
        return not self.figure and self.key.isascii() and any(map(str.isdigit, self.key))


def read_terms(doc: Doc, language: Language, morphs: Sequence[Morph], turn: int) -> list[Term]:
    """The doc's spans are its entities, the compounds among them."""
    terms, known, term_of = list(_split(doc, turn)), vocabulary(language), glossary(language).term
    is_cased = not (doc.text.isupper() or doc.text.istitle()) or len(doc.spoken) < 4
    for term, last in zip(terms, [Term("."), *terms], strict=False):
        if term.is_word:
            term.word_class, term.keys = known.word_class(term.key), known.keys(term.key)
            term.sound = known.sounds(term.key)[0]
            roles, suffix = term_of(term.key)
            term.roles = {
                cast(Role, r): roles[r]
                for r in roles
                if r in _FROM_GLOSSARY and not (suffix and r == "letter")
            }
            term.has_capital = is_cased and term.text[0].isupper() and last.text not in '.?!:"“'
            if figure := _FIGURE.match(term.key):
                term.figure = "".join(str(unicodedata.digit(digit)) for digit in figure[0])
                term.is_ordinal = figure[0] != term.key
    for places, phrase in phrases(language).find([term.key for term in terms]):
        for place in places:
            terms[place].roles[phrase.role] = phrase.meaning
    for morph, covered in _covered(terms, morphs):
        _note_morph(morph, covered)
    spelled = _spelled_out(terms)
    for span, covered in _covered(terms, doc.spans):
        _note_entity(span, covered, spelled)
    for (_, _, word), covered in _covered(terms, [(at, at + len(word), word) for at, word in doc.words]):
        _note_written(word.lower(), covered)
    return terms


def _split(doc: Doc, turn: int) -> Iterator[Term]:
    end = 0
    for offset, form in zip(*doc.forms, strict=True):
        for at, text in _around_mailboxes(form) if "@" in form else [(0, form)]:
            key, start = clean(text).replace("’", "'"), offset + at
            stem = _LATIN_BEFORE_SUFFIX.match(key)
            gap = doc.text[end:start] if end else " "
            end = start + len(text)
            yield Term(text, stem[0] if stem else key, start, end, gap if gap in ("", "-") else " ", turn)


def _around_mailboxes(form: str) -> Iterator[tuple[int, str]]:
    """The tokeniser leaves whatever touches an address on it: <ann@example.com>, pin:4826."""
    position = 0
    for mailbox in *MAILBOX.finditer(form), None:
        outside = form[position : mailbox.start() if mailbox else None].replace("@", "&")
        for found in FORM_OR_MARK.finditer(outside):
            yield position + found.start(), form[position + found.start() : position + found.end()]
        if mailbox:
            yield mailbox.start(), mailbox[0]
            position = mailbox.end()


def _covered(terms: list[Term], stretches: Sequence[T]) -> Iterator[tuple[T, list[Term]]]:
    """Yields each of some stretches of the text, which are in order, with the terms that it touches."""
    first = 0
    for stretch in stretches:
        start, end = stretch[1:3] if isinstance(stretch, Morph) else stretch[:2]
        while first < len(terms) and terms[first].end <= start:
            first += 1
        stop = first
        while stop < len(terms) and terms[stop].start < end:
            stop += 1
        yield stretch, terms[first:stop]


def _note_morph(morph: Morph, terms: list[Term]) -> None:
    for term in terms:
        term.is_ordinal |= "th" in morph.units or "first" in morph.units
        term.is_counted |= morph.category.is_counted and len(term.key) > 1 and not term.units
        if morph.category.name != "suffix" and not term.figure:
            own = ("1" if unit == "first" else unit for unit in morph.units if unit != "th")
            term.units += tuple(own)


def _spelled_out(terms: list[Term]) -> set[Term]:
    """Returns the digits of every long string of them, of which an entity may have taken only the last."""
    runs = (
        list(run) for is_single, run in itertools.groupby(terms, lambda t: t.units in _SINGLE) if is_single
    )
    return {term for run in runs if len(run) >= _SPELLED_DIGITS for term in run}


def _note_entity(span: Span, terms: list[Term], spelled: set[Term]) -> None:
    numerals = [term for term in terms if term.is_numeral]
    if isinstance(span.value, Number) and len(terms) == 1 and not terms[0].units and not numerals:
        terms[0].figure = "".join(filter(str.isdigit, str(span.value)))
    singles = [term for term in numerals if term.units in _SINGLE]
    taken = len(spelled.intersection(singles))  # Digits of a long string. A month takes even one as its day.
    is_spelled = len(singles) >= _SPELLED_DIGITS or taken > (0 if span.kind == "DATETIME" else 1)
    # The unit of "five g" may be a letter of a code, and the "a m" of "four a m" too.
    words = [term for term in terms if term.is_word and not term.is_numeral and len(term.key) > 1]
    words = [term for term in words if not term.has("like-digit", "filler") and term.units != ("and",)]
    sense: Sense = ""
    large = [place for place, term in enumerate(terms) if not _LARGE.isdisjoint(term.units)]
    if large and span.kind in ("NUMBER", "CODE") and _SIX_DIGITS.fullmatch(str(span.value)):
        sense = "amount" if span.kind == "NUMBER" else ""  # An OTP may be said as eight lakh and so on.
    elif large:
        sense = "quantity"
        if is_spelled:  # A code ran into an amount: six one double three, ten lakh.
            terms = terms[max(large[0] - 1, 0) :]
    elif span.kind in ("MONEY", "MEASURE", "DURATION") and words and not is_spelled:
        sense = "quantity"
    elif span.kind == "DATETIME" and not is_spelled and (words or any(term.is_ordinal for term in terms)):
        sense = "date"
    elif span.kind == "NUMBER" and any("1K" in term.units or "point" in term.units for term in terms):
        sense = "amount"
    for term in terms:
        term.sense, term.in_mailbox = sense, span.kind == "ADDRESS" and "@" in str(span.value)


def _note_written(word: str, terms: list[Term]) -> None:
    if any(term.figure for term in terms) and not word.isdigit():
        sense: Sense = "quantity" if _QUANTITY.match(word) else "amount" if _AMOUNT.match(word) else ""
        for term in terms:
            if term.sense != "quantity" and sense:
                term.sense = "date" if sense == "quantity" and word.count("-") == 2 else sense
