"""Chains: the digits and letters that may be one number, in words, digits or both.

Only marks, and words such as "and then" or "yeah", stand between its groups, which may be in different turns.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.redaction.call import FEWEST_DIGITS
from itn_jax.redaction.speech import Speech
from itn_jax.redaction.spellings import example_length
from itn_jax.redaction.terms import Term
from itn_jax.text.units import REPEATS, SCALES, TENS

SURE, LONG, IDENTIFIER = 9, 7, 4  # Digits: secret as they are; if read out; if something leads to them.
NEAR = 10  # Terms.
YEAR = re.compile(r"(?:19|20)\d\d")
_YEARS = re.compile(rf"[1-4]?(?:{YEAR.pattern})+(?:[12]\d)?")
_LONGEST_GAP = 8  # Terms between two groups.
_LONGEST_STEP = 15  # From one number of a list to the next.
_SEPARATORS = frozenset(",.-/()–—…?!;")
_ZEROS = ("oh", "o")
_CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]{2,5}")


class Chain(NamedTuple):
    places: list[int]
    groups: list[str]  # Its digits, as they were said: "4", "18".
    letters: int
    is_parted: bool  # By a word, or by the end of a turn.

    @property
    def digits(self) -> str:
        return "".join(self.groups)

    @property
    def first(self) -> int:
        return self.places[0]

    @property
    def stop(self) -> int:
        return self.places[-1] + 1

    @property
    def is_read_out(self) -> bool:
        """Whether it was said as an identifier is, and no amount or year."""
        digits, groups = self.digits, self.groups
        if YEAR.fullmatch(digits) and len(groups) < 4 and not self.letters:
            return False
        is_long = len(digits) > IDENTIFIER and not digits.endswith("00")
        is_in_pairs = len(digits) >= IDENTIFIER and len(groups) + self.letters > 1 and not self.is_parted
        return len(groups) > 2 or digits[0] == "0" or is_long or is_in_pairs

    @property
    def is_years(self) -> bool:
        """Whether it is years, perhaps after a quarter: "twenty twenty, twenty one", "q1 2020"."""
        is_in_digits = sum(len(group) == 1 for group in self.groups) > 2
        return bool(_YEARS.fullmatch(self.digits)) and not is_in_digits and self.letters < 2

    @property
    def is_list(self) -> bool:
        """Whether it counts up or down, or is years: eight ten twelve fourteen."""
        if len(self.groups) < 2 or self.letters or any(group[0] == "0" for group in self.groups):
            return False
        values = [int(group[:SURE]) for group in self.groups]
        is_sorted = values in (sorted(set(values)), sorted(set(values), reverse=True))
        # By chance, one CVV in six has its digits in order, and one OTP in three its pairs.
        # So single digits are a list only in even steps, and pairs only in short ones.
        steps = {abs(second - first) for first, second in itertools.pairwise(values)}
        is_counting = (
            max(steps) <= _LONGEST_STEP if max(values) > 9 else len(steps) == 1 and len(values) < SURE
        )
        is_small = len(values) > 2 and max(values) < 100 and is_counting
        is_round = all(value % 10 == 0 for value in values)
        return (is_sorted and (is_small or is_round)) or self.is_years


def digit_groups(terms: Sequence[Term]) -> list[str]:
    """Returns the digits that some terms say: "double four seven sixty five" is 4, 4, 7 and 65."""
    groups: list[str] = []
    repeats, room = 1, 0  # The last group is a round number, to which anything below `room` adds.
    for term in terms:
        said = term.roles.get("digit") or term.roles.get("like-digit")
        written = term.figure or ("" if term.is_numeral else said or re.sub(r"\D", "", term.key))
        if written:
            groups += [written] * repeats
            repeats, room = 1, 0
        if written or not term.is_numeral:
            continue
        for unit in term.units:
            if unit in REPEATS:
                repeats = REPEATS[unit]
            elif not unit.isdigit():
                room = SCALES.get(unit, 100)
                last = int(groups.pop()[-SURE:]) if groups else 1
                groups.append(str(last - last % room + last % room * room if last > room else last * room))
            elif 0 < int(unit) < room and repeats == 1:
                groups[-1], room = str(int(groups[-1]) + int(unit)), 10 * (unit in TENS)
            else:
                groups += [unit] * repeats
                repeats, room = 1, 10 * (unit in TENS)
    return groups


def is_digits(term: Term) -> bool:
    if (
        term.secret
        or term.sense in ("quantity", "date")
        or term.is_ordinal
        or term.is_decade
        or "@" in term.key
    ):
        return False
    if term.has("pause", "pin", "account", "name-next"):  # One second; the last four.
        return False
    return term.is_numeral or term.has("digit") or (term.is_mixed and not term.is_counted)


def is_letter(term: Term) -> bool:
    """Whether it may be letters of a code: "k", "tango", "XJH"."""
    if term.secret or term.has("pin", "account", "mail", "record", "birth", "acronym") or term.sense:
        return False
    is_capitals = term.text.isupper() and term.key.isascii() and len(term.key) < 6
    is_spelled = (is_capitals or _CONSONANTS.fullmatch(term.key)) and not term.has("small", "link", "filler")
    return term.has("letter", "letter-word") or bool(is_spelled and term.is_word)


def is_dash_or_slash(term: Term) -> bool:
    """Whether it is a word for one."""
    return term.roles.get("sign") in ("/", "-")


def chains(speech: Speech) -> Iterator[Chain]:
    i = 0
    while i < len(speech.terms):
        if not is_digits(speech[i]):
            i += 1
            continue
        places = [*_letters_before(speech, i), i]
        while more := _next_group(speech, places):
            places += more
        places = _trimmed(speech, places)
        terms = [speech[place] for place in places]
        letters = sum(not (term.is_numeral or term.has("digit", "like-digit", "sign")) for term in terms)
        is_parted = any(_is_parted(speech, *pair) for pair in itertools.pairwise(places))
        if groups := digit_groups(terms):
            yield Chain(places, groups, letters, is_parted)
        i = places[-1] + 1


def _trimmed(speech: Speech, places: list[int]) -> list[int]:
    """Cuts off what only stands near: "the one | ending 6133", "822217. Okay, | two coffees"."""
    while not is_digits(speech[places[-1]]) and not _may_end(speech, places[-1]):
        places.pop()
    breaks = [n for n in range(1, len(places)) if _is_parted(speech, places[n - 1], places[n])]
    if breaks and any(term.has("pin") for term in speech.terms[places[breaks[0] - 1] : places[breaks[0]]]):
        return places[: breaks[0]]
    if breaks[:1] == [1] and speech[places[0]].units == ("1",) and is_pronoun(speech, places[0]):
        return places[:1]
    if len(breaks) == 1 and not speech.ends_clause(places[-1] + 1):
        last = "".join(digit_groups([speech[place] for place in places[breaks[-1] :]]))
        is_count = len(last) < FEWEST_DIGITS and len(places) - breaks[-1] == 1
        return places[: breaks[-1]] if is_count else places
    return places


def _is_parted(speech: Speech, first: int, second: int) -> bool:
    between = speech.terms[first + 1 : second]
    return speech[first].turn != speech[second].turn or any(
        t.is_word and not t.has("filler") for t in between
    )


def _letters_before(speech: Speech, i: int) -> list[int]:
    """Returns the letters that start a code. Where a word asks for one, even "a" and "MA" may."""
    lead = speech.lead(i, "account", "record", "number", "pin", "password")
    is_asked, first, place = lead is not None and lead.turns <= 1, i, i
    while i - place < 2 * NEAR and (term := speech.next_to(place, -1)).turn >= 0:
        place -= 1
        is_zero = term.key in _ZEROS or (term.units == ("a",) and "1C" in speech[first].units)
        is_attached = speech[place + 1].gap == "-" or speech[place + 1].text == "/"
        is_capitals = (
            term.text.isupper() and len(term.key) < 5 and not term.has("pin", "account", "record", "number")
        )
        is_among_letters = is_letter(speech[first]) or is_letter(speech.next_to(place, -1))
        is_free = is_letter(term) and (not term.has("plain") or is_among_letters)
        is_doubtful = is_capitals or (is_letter(term) and term.key not in ("a", "i"))
        if shown := next((size for size in (2, 3) if example_length(speech, place - size) == size), 0):
            first = place = place - shown
        elif is_zero or is_free or (is_doubtful and (is_asked or is_attached) and term.text != "I"):
            first = place
        elif not (
            is_asked
            and (term.text in "/," or term.key == "then" or is_dash_or_slash(term) or term.has("filler"))
        ):
            break
    return [place for place in range(first, i) if speech[place].is_word and speech[place].key != "then"]


def _next_group(speech: Speech, places: list[int]) -> list[int]:
    """Returns the places of what goes on from those of a chain."""
    last = places[-1]
    if speech[last + 1].key == "and" and "1C" in speech[last].units and is_digits(speech.next_to(last + 1)):
        return [last + 1, last + 2]
    if shown := example_length(speech, last):
        return list(range(last + 1, last + 1 + shown))
    near = speech.next_to(last)
    is_last_letter = near.has("letter") and near.text.isupper() and near.text != "I"
    if is_letter(near) or is_last_letter or _is_misheard_digit(speech, last + 1):
        return [last + 1]
    if near.key == "then" and is_letter(speech[last + 2]) and speech.next_to(last + 2).turn < 0:
        return [last + 2]
    for i in range(last + 1, last + 2 + _LONGEST_GAP):
        term = speech[i]
        is_zero = term.key in _ZEROS and _is_zero(speech, places, i)
        if (
            is_digits(term)
            or is_zero
            or (is_letter(term) and not term.has("plain") and is_digits(speech[i + 1]))
        ):
            is_apart = i > last + 1 or term.turn != speech[last].turn or term.figure
            is_amount = "amount" in (term.sense, speech[last].sense)
            is_inside = term.sense == speech[last].sense and not term.gap
            return [] if is_apart and is_amount and not is_inside else [i]
        if not _is_separator(term):
            break
    return []


def _is_zero(speech: Speech, places: list[int], i: int) -> bool:
    """Whether an "oh" is a digit: one follows it, or it is set apart as the chain's other groups are."""
    following = (term for term in speech.terms[i + 1 : i + _LONGEST_GAP] if not _is_separator(term))
    after = next(following, Term())
    pairs = itertools.pairwise([*places[-_LONGEST_GAP:], i])
    *earlier, own = ([term.key for term in speech.terms[first + 1 : stop]] for first, stop in pairs)
    is_apart = speech[i].turn != speech[places[-1]].turn
    return is_digits(after) or after.key in _ZEROS or ((bool(own) or is_apart) and own in earlier)


def is_joint(term: Term) -> bool:
    return term.text in _SEPARATORS or term.has("filler") or term.key in _ZEROS


def _is_separator(term: Term) -> bool:
    return term.text in _SEPARATORS or term.has("pause", "filler")


def _is_misheard_digit(speech: Speech, i: int) -> bool:
    """Whether it is the "to" of "three to one zero". Between larger numbers that makes a range."""
    term, before, after = speech[i], speech.next_to(i, -1), speech.next_to(i)
    if term.secret or not term.has("like-digit") or before.turn < 0:
        return False
    beside = [group for one in (before, after) for group in digit_groups([one]) if not one.sense]
    is_among_digits = len(beside) > 1 and all(len(group) == 1 for group in beside)
    return term.key in _ZEROS or is_among_digits


def _may_end(speech: Speech, i: int) -> bool:
    """Whether a chain may end in what is no digit. "A", "I" and "to" mostly start the next words."""
    term = speech[i]
    if term.has("like-digit"):
        return term.key in _ZEROS
    return (
        not term.has("plain") or term.text == "A" or not speech.next_to(i).is_word or is_letter(speech[i - 1])
    )


def is_pronoun(speech: Speech, i: int) -> bool:
    """Whether it is the "one" of "that's the one" or "the lost one"."""
    return speech.next_to(i, -1).has("determiner") or speech.next_to(i, -2).has("determiner")
