"""Finds the secrets of a call, and the stretches of text that they make."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.redaction import dates, mail, names, numbers, passwords, spellings, streets
from itn_jax.redaction.call import Call, Known
from itn_jax.redaction.chains import chains
from itn_jax.redaction.speech import Speech
from itn_jax.redaction.terms import Term
from itn_jax.text.units import MONTHS

_MONTHS = {(month,) for month in MONTHS}
_LOOK_AHEAD = 4  # Terms after which a number or an address that nothing has joined is taken as ended.


class Secret(NamedTuple):
    """Some characters to mask, and what to call them: "NAME" is written [NAME]."""

    start: int
    end: int
    kind: str


def find_secrets(terms: list[Term], call: Call) -> Known:
    """Sets the `secret` of `terms`, which follow those that `call` has. Returns all that is then known."""
    known = call.known.copy()
    speech = Speech([*map(dataclasses.replace, call.recent), *terms])
    for term in terms:
        if term.secret:  # The user's own function found it.
            known.add_word(term, term.secret)
    mail.mask_mailboxes(speech, known)
    dates.mask_dates(speech, known)
    streets.mask_streets(speech, known)
    # What comes again may also have come before it was known, so each of these runs twice.
    for _ in range(2):
        passwords.mask_passwords(speech, known)
        passwords.mask_known_phrases(speech, known)
        dates.mask_dates(speech, known)
        numbers.mask_numbers(speech, known)
        numbers.mask_letter_codes(speech)
        spellings.mask_spellings(speech, known)
        names.mask_known_words(speech, known)
        names.mask_names(speech, known)
    return known


def secrets_of(terms: Sequence[Term]) -> Iterator[Secret]:
    """Yields the masks of one turn. One takes in the marks between words of its kind."""
    found: Secret | None = None
    for place, term in enumerate(terms):
        if term.is_word and not term.secret:
            yield from [found] if found else ()
            found = None
        elif term.is_word and term.secret and found and found.kind == term.secret:
            found = found._replace(end=term.end)
        elif term.secret and (term.is_word or not found):
            yield from [found] if found else ()
            opens = place and terms[place - 1].text in ("+", "(") and not term.gap and term.figure
            found = Secret(
                terms[place - 1].start if opens and _is_closed(terms, place) else term.start,
                term.end,
                term.secret,
            )
        elif term.secret and found and not term.gap and term.text not in ",.?":  # The ! of a password.
            found = found._replace(end=term.end)
    yield from [found] if found else ()


def _is_closed(terms: Sequence[Term], place: int) -> bool:
    """Whether the sign before a number is its own: +91 98…, (415) 555…"""
    closing = terms[place + 1 : place + 3]
    return terms[place - 1].text == "+" or (
        len(closing) == 2 and closing[0].text == ")" and bool(closing[1].secret)
    )


def unfinished(terms: list[Term], call: Call) -> Term | None:
    """Returns the first term of digits or an address that the next words may yet make a secret."""
    speech, first = Speech(terms), len(terms)
    for chain in chains(speech):
        after = terms[chain.stop :]
        if len(after) <= 2 * _LOOK_AHEAD and all(
            t.has("pause", "filler", "like-digit") or not t.is_word for t in after
        ):
            first = chain.first
    for i in range(max(len(terms) - _LOOK_AHEAD, 0), len(terms)):
        if not terms[i].secret and mail.sign_of(speech, i) in ("@", ".", "_"):
            first = min(first, mail.name_start(speech, i + (mail.sign_of(speech, i) != "@")))
    first = min(first, len(terms) - _open_answer([*call.recent, *terms], len(terms)))
    return terms[first] if first < len(terms) else None


def _open_answer(terms: list[Term], most: int) -> int:
    """Returns how many of the last terms may start a date or a spelling that was asked for."""
    speech, first = Speech(terms), len(terms)
    while len(terms) - first < most and not (term := speech[first - 1]).secret:
        is_example = speech[first - 2].has("as-in") or term.has("as-in")
        if not (term.units or is_example or term.has("letter", "date-part", "filler") or not term.is_word):
            break
        first -= 1
    while first < len(terms) and not (
        speech[first].is_numeral or speech[first].has("letter") or speech[first].units in _MONTHS
    ):
        first += 1
    lead = speech.lead(first, "birth", "expiry", "postcode", "account", "number", "name-asked", "password")
    return len(terms) - first if first < len(terms) and lead and lead.turns <= 1 else 0
