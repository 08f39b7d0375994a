"""Dates of birth, and the months in which cards expire. Any other date stays."""

from collections.abc import Iterable, Iterator

from itn_jax.redaction.call import Known
from itn_jax.redaction.chains import digit_groups, is_letter
from itn_jax.redaction.speech import Speech
from itn_jax.redaction.terms import Term
from itn_jax.text.units import MONTHS

_NEAR = 8  # Terms.
_MOST_DIGITS = 8  # Of a date: 14 03 1985.
_FIRST_RECENT_YEAR = 2020  # A whole date of an earlier year, just after a name, is that person's birth.


def date_key(numbers: Iterable[int]) -> frozenset[int]:
    """Returns what a date is known by in any order, and whether or not its century is said apart."""
    return frozenset(number % 100 for number in numbers) - {0, 19, 20}


class _Date:
    """A run of numerals and months."""

    def __init__(self, speech: Speech, first: int, stop: int) -> None:
        self.first, self.stop, terms = first, stop, speech.terms[first:stop]
        self.months = [MONTHS.index(unit) + 1 for term in terms for unit in term.units if unit in MONTHS]
        self.groups = digit_groups([term for term in terms if term.is_numeral or term.key in ("oh", "o")])
        self.digits = "".join(self.groups)
        self.has_day = any(term.is_ordinal for term in terms)
        self.numbers = date_key((*self.months, *(int(group[-2:]) for group in self.groups)))

    @property
    def parts(self) -> int:
        return len(self.months) + max(len(self.groups), len(self.digits) // 2)

    @property
    def is_long_ago(self) -> bool:
        """Whether it is a whole date, of a year in which customers were born."""
        is_whole = self.parts > 2 and (bool(self.months) or len(self.groups) == 3) and len(self.digits) > 4
        return is_whole and 1900 < int(self.digits[-4:]) < _FIRST_RECENT_YEAR


def _is_part(term: Term) -> bool:
    is_month = any(unit in MONTHS for unit in term.units)
    is_free = not (term.secret or term.sense == "quantity" or term.has("pause", "pin"))
    return is_free and (term.is_numeral or is_month)


def _dates(speech: Speech) -> Iterator[_Date]:
    i = 0
    while i < len(speech.terms):
        if not _is_part(speech[i]):
            i += 1
            continue
        first, stop = i - (speech.next_to(i, -1).key in ("oh", "o")), i + 1
        while (i := i + 1) - stop < 4 and speech[i].turn == speech[first].turn and i - first < 4 * _NEAR:
            term = speech[i]
            if _is_part(term):
                stop = i + 1
            elif (
                term.text in (",", ".") and speech[i + 1].gap and _is_whole(_Date(speech, first, stop))
            ) or not (term.text in ",./'’" or term.has("date-part", "filler") or term.key in ("oh", "o")):
                break
        yield _Date(speech, first, stop)
        i = stop


def _is_whole(date: _Date) -> bool:
    return len(date.digits) + 2 * len(date.months) >= _MOST_DIGITS - 1


def mask_dates(speech: Speech, known: Known) -> None:
    for date in _dates(speech):
        is_code = not date.months and all(is_letter(speech.next_to(date.first, -n)) for n in (1, 2))
        if is_code or len(date.digits) > _MOST_DIGITS + 2:
            continue
        if _is_birth(speech, date):
            _mask_birth(speech, date)
            known.dates[date.numbers] = "BIRTH"
        elif _is_expiry(speech, date):
            speech.mask(date.first, date.stop, "CODE")
            known.add_number("" if date.months else date.digits, "CODE")
        elif _is_known(date, known):
            _mask_birth(speech, date)


def _is_known(date: _Date, known: Known) -> bool:
    is_dated = len(date.numbers) > 1 and (date.months or date.parts > 2)
    return bool(is_dated) and any(date.numbers <= numbers for numbers in known.dates)


def _mask_birth(speech: Speech, date: _Date) -> None:
    """With its "the", and the word for a date that follows a Tamil day."""
    has_noun = speech.next_to(date.stop - 1).has("date-part") and not speech[date.stop].is_latin
    speech.mask(date.first - (speech.next_to(date.first, -1).key == "the"), date.stop + has_noun, "BIRTH")


def _is_birth(speech: Speech, date: _Date) -> bool:
    lead, last = speech.lead(date.first, "birth"), speech.last_secret(date.first, "BIRTH")
    is_answer = speech.is_answer(date.first)
    if date.parts > 1 and any(speech.next_to(date.stop - 1, step).has("birth-after") for step in (1, 2, 3)):
        return True
    if lead is None or lead.turns > 2:
        name = speech.last_secret(date.first, "NAME")
        is_placed = (
            name is not None and name.turns == 0 and date.first - name.place <= _NEAR // 2
        ) or speech.is_answer(date.first)
        return is_placed and date.is_long_ago
    if last and last.place > lead.place:  # Its year may follow, a correction, or someone else's.
        is_more = last.is_linked and date.parts > 1 and speech[date.first - 1].key != "at"
        return last.turns <= 1 and (
            is_more or (date.parts > 2 and last.turns == 0 and bool(date.months)) or date.is_long_ago
        )
    after = speech.next_to(date.stop - 1)
    if after.is_counted and not (after.has("date-part") or _is_whole(date)):  # An age may follow a date.
        return False
    is_near = lead.turns == 0 and date.first - lead.place <= _NEAR
    is_dated = date.parts > 2 or (bool(date.months) and date.parts > 1)
    return (date.parts > 1 and (lead.is_linked or is_answer or is_near)) or (is_dated and lead.turns <= 1)


def _is_expiry(speech: Speech, date: _Date) -> bool:
    has_month = bool(date.months) or date.digits[:2] not in ("19", "20")
    is_month_and_year = (
        date.parts > 1 and bool(date.digits) and has_month and not date.has_day and len(date.digits) <= 6
    )
    lead, card = speech.lead(date.first, "expiry", "expires"), speech.last_secret(date.first, "CODE")
    if lead is None or not is_month_and_year:
        is_written = speech[date.first + 1].text == "/" and is_month_and_year
        return bool(card and card.is_linked and is_written)
    if card and card.place > lead.place and not card.is_linked:
        return False
    is_next = lead.turns == 0 and date.first - lead.place <= 3  # It runs out at the end of May.
    is_placed = lead.is_linked or is_next or (speech.is_answer(date.first) and lead.turns <= 2)
    if lead.role == "expiry":
        return is_placed or (lead.turns == 0 and date.first - lead.place <= _NEAR)
    is_day = bool(date.months) and len(date.digits) != 4 and not 20 < int(date.digits) < 40
    return is_placed and not is_day
