"""Secret numbers: which chains are cards, accounts, PINs and phones."""

import itertools
from collections.abc import Sequence

from itn_jax.redaction.call import FEWEST_DIGITS, Known
from itn_jax.redaction.chains import (
    IDENTIFIER,
    LONG,
    NEAR,
    SURE,
    YEAR,
    Chain,
    chains,
    digit_groups,
    is_joint,
    is_letter,
    is_pronoun,
)
from itn_jax.redaction.speech import Lead, Speech
from itn_jax.redaction.terms import Term
from itn_jax.semiotics.compounds.phone import is_phone_number

_LONGEST_PHONE = 13  # Digits.


def mask_numbers(speech: Speech, known: Known) -> None:
    for chain in chains(speech):
        if kind := _kind(speech, chain, known):
            has_plus = kind == "PHONE" and _is_plus(speech.next_to(chain.first, -1))
            for place in [chain.first - 1] * has_plus + chain.places:
                speech[place].secret = kind
            known.add_number(chain.digits, kind)


def mask_letter_codes(speech: Speech) -> None:
    """Masks the letters that start a code whose digits are still to come: the AFZPN of a PAN."""
    for (are_letters, _), group in itertools.groupby(
        speech.places(), lambda i: (is_letter(speech[i]), speech[i].turn)
    ):
        places = list(group)
        first, stop = places[0], places[-1] + 1
        size = sum(
            1 if term.has("letter", "letter-word") else len(term.key) for term in speech.terms[first:stop]
        )
        if are_letters and size >= IDENTIFIER and speech.is_answer(first) and speech.ends_clause(stop):
            lead = speech.lead(first, "name-asked", "account", "pin", "number")
            if lead and lead.role != "name-asked" and lead.turns <= 1:
                speech.mask(first, stop, "CODE")


def mask_all_digits(terms: Sequence[Term]) -> None:
    """Masks every run of three digits or more, whatever it is."""
    for _, group in itertools.groupby(terms, _in_run):
        run = list(group)
        while run and not (run[0].is_word and _in_run(run[0])):
            run.pop(0)
        while run and not (run[-1].is_numeral or run[-1].is_mixed):
            run.pop()
        if len("".join(digit_groups(run))) >= FEWEST_DIGITS:
            for term in run:
                term.secret = term.secret or "CODE"


def _in_run(term: Term) -> bool:
    return term.is_numeral or term.is_mixed or term.has("digit") or is_joint(term)


def _kind(speech: Speech, chain: Chain, known: Known) -> str:
    """Returns what a chain is masked as, or "" if it stays."""
    lead = _lead(speech, chain)
    if len(chain.digits) + chain.letters < FEWEST_DIGITS:
        return _of_few_digits(speech, chain, lead)
    if (
        _is_year(speech, chain, lead)
        or _is_quantity(speech, chain, lead)
        or _is_ordinary(speech, chain, lead)
    ):
        return ""
    if _is_led_to(speech, chain, lead) or _has_shape(chain, lead):
        return known.number(chain.digits) or _name(speech, chain, lead)
    if lead and lead.role == "other" and (lead.is_linked or not chain.is_read_out):
        return ""
    may_recur = len(chain.digits) > FEWEST_DIGITS or chain.is_read_out or speech.is_answer(chain.first)
    if may_recur and (kind := known.number(chain.digits)):
        return kind
    return _continued(speech, chain) or _unled(speech, chain, lead)


def _of_few_digits(speech: Speech, chain: Chain, lead: Lead | None) -> str:
    """One or two digits are secret as some of a PIN's, or as the end of a number, in a turn of their own."""
    if lead and lead.role == "pin" and lead.is_linked and len(chain.groups) > 1:
        return "CODE"
    return _continued(speech, chain) if speech.ends_clause(chain.stop) and _is_alone(speech, chain) else ""


def _is_year(speech: Speech, chain: Chain, lead: Lead | None) -> bool:
    """What sounds like a year is one, unless it is plainly given as the secret."""
    is_dated = speech[chain.first - 1].key in ("in", "since", "by") and not speech[chain.first - 1].has("pin")
    if lead is None or is_dated or not chain.is_years:
        return chain.is_years
    is_answer = speech.is_answer(chain.first) and speech.ends_clause(chain.stop)
    is_stated = lead.is_linked or (lead.turns == 0 and speech[chain.first - 1].key in ("is", "it's"))
    return not (is_answer or (is_stated and lead.role in ("pin", "password", "account")))


def _is_quantity(speech: Speech, chain: Chain, lead: Lead | None) -> bool:
    if speech.next_to(chain.stop - 1).is_counted and not chain.is_read_out:
        return True
    after = speech.next_to(chain.stop - 1, 1 + (speech[chain.stop].text == ","))
    if after.key in ("million", "billion") and len(chain.digits) <= FEWEST_DIGITS:
        return True
    numerals = [speech[place] for place in chain.places if speech[place].is_numeral]
    is_amount = speech[chain.first].is_numeral and all(term.sense == "amount" for term in numerals)
    return is_amount and not _is_asked_for(speech, chain, lead)


def _is_ordinary(speech: Speech, chain: Chain, lead: Lead | None) -> bool:
    """Whether it is a time ("at ten fifteen"), a name (COVID-19), or counting that nothing asked for."""
    is_time = (
        speech[chain.first - 1].key == "at" and len(chain.groups) == 2 and len(chain.digits) <= IDENTIFIER
    )
    is_spelled = len(chain.places) > IDENTIFIER and chain.letters > 0  # A booking's code may have two digits.
    is_name = len(chain.digits) < FEWEST_DIGITS and not (lead and (lead.is_linked or is_spelled))
    is_far = lead is not None and lead.turns == 0 and chain.first - lead.place > NEAR
    return is_time or is_name or (chain.is_list and is_far)


def _lead(speech: Speech, chain: Chain) -> Lead | None:
    """Returns the nearest word that says what a number is. "Number" does so only if no other word does."""
    lead = speech.lead(
        chain.first, "other", "postcode", "pin", "password", "account", "phone", "record", "number"
    )
    is_long = chain.is_read_out and len(chain.digits) + chain.letters > IDENTIFIER + 1
    if lead and lead.role == "other" and lead.turns and is_long:  # No amount that was asked for is said so.
        return None
    if lead and lead.role in ("record", "number"):
        noun = speech.lead(lead.place + 1, "other", "account", "phone", "pin", "record")
        says_number = lead.role == "number" or speech[lead.place + 1].has("number")
        if noun and says_number and lead.place - noun.place < 4:
            return lead._replace(role="account" if noun.role == "record" else noun.role)
    return lead


def _is_asked_for(speech: Speech, chain: Chain, lead: Lead | None) -> bool:
    """Whether even what sounds like an amount is the secret: "the PIN is two thousand"."""
    if lead is None or lead.role in ("other", "record") or (lead.role == "number" and not lead.turns):
        return False
    last = speech.last_secret(chain.first, "CODE", "PHONE")
    is_answer = speech.is_answer(chain.first) and (last is None or last.place < lead.place)
    return lead.is_linked or (is_answer and lead.turns <= 1)


def _is_led_to(speech: Speech, chain: Chain, lead: Lead | None) -> bool:
    size = len(chain.digits) + chain.letters
    after = [speech.next_to(chain.stop - 1, step) for step in (1, 2, 3)]
    is_quoted = after[0].gap == "-" and any(
        term.has("pin") for term in after
    )  # 7741-ங்கிற code: the code 7741.
    if is_quoted or any(term.has("pin-after") for term in after):
        return True
    if speech.is_answer(chain.first) and size >= IDENTIFIER:  # "4826 is my PIN."
        named = next((term for term in after if not term.has("link") or term.has("pin")), Term())
        if named.has("pin", "account", "phone"):
            return True
    if lead is None or lead.role == "other":
        return False
    is_answer = speech.is_answer(chain.first) and (lead.turns <= 2 or chain.is_read_out)
    is_near = lead.turns == 0 and chain.first - lead.place <= NEAR
    if lead.role in ("pin", "password", "postcode"):
        is_plain = speech.ends_clause(chain.stop) and (speech[chain.first - 1].has("link") or is_near)
        return lead.is_linked or is_answer or chain.is_read_out or (is_plain and lead.turns <= 1)
    if lead.role in ("account", "phone"):
        is_long = (
            size >= IDENTIFIER
            or len(chain.groups) >= FEWEST_DIGITS
            or speech[chain.stop].turn != speech[chain.first].turn
        )
        return is_long and (lead.is_linked or is_answer or (chain.is_read_out and not chain.is_list))
    if lead.role == "number" and lead.turns == 1 and is_answer and speech.ends_clause(chain.stop):
        return size >= IDENTIFIER
    is_direct = lead.is_linked and not YEAR.fullmatch(chain.digits) and not chain.digits.endswith("00")
    is_identifier = chain.is_read_out and not chain.is_list and (lead.is_linked or is_answer or is_near)
    return size >= IDENTIFIER and (is_direct or is_identifier)


def _has_shape(chain: Chain, lead: Lead | None) -> bool:
    size = len(chain.digits)
    if chain.is_list or (lead and lead.role == "other" and lead.is_linked and size <= SURE):
        return False
    is_single_digits = sum(len(group) == 1 for group in chain.groups) >= size - 4
    is_dialled = [len(group) for group in chain.groups] in (
        [3, 4],
        [4, 4],
        [4, 3],
    ) and not chain.digits.endswith("00")
    is_code = chain.letters > 0 and size >= IDENTIFIER and size + chain.letters >= SURE
    is_one_figure = len(chain.groups) == 1 and not chain.digits.endswith("000")
    return size >= SURE or is_code or (size >= LONG and (is_single_digits or is_dialled or is_one_figure))


def _continued(speech: Speech, chain: Chain) -> str:
    """Returns the kind of a secret close by, if this may be the rest of it, a false start or a correction."""
    following = (term.secret for term in speech.terms[chain.stop : chain.stop + NEAR // 2])
    if chain.is_read_out and (kind := next((kind for kind in following if kind in ("CODE", "PHONE")), "")):
        return kind
    last, other = (
        speech.last_secret(chain.first, "CODE", "PHONE", "STREET"),
        speech.lead(chain.first, "other"),
    )
    if last is None or last.turns > 2 or (other and other.place > last.place):
        return ""
    is_figures = len(chain.digits) >= FEWEST_DIGITS and speech.ends_clause(chain.stop)
    is_answer = speech.is_answer(chain.first) and (last.is_linked or is_figures)
    is_next = last.turns == 0 and chain.first - last.place <= NEAR and len(chain.digits) >= IDENTIFIER
    is_rest = (is_next and is_figures and not YEAR.fullmatch(chain.digits)) or is_answer
    is_like = chain.is_read_out and not chain.is_list
    if speech[last.place].secret == "STREET":  # Prices and times are said in pairs, as house numbers are.
        is_like = is_like and last.turns <= 1 and speech[chain.first - 1].key != "is"
        is_rest = is_answer and speech.ends_clause(chain.stop) and not YEAR.fullmatch(chain.digits)
    return speech[last.place].secret if is_rest or is_like else ""


def _is_alone(speech: Speech, chain: Chain) -> bool:
    is_last = speech.next_to(chain.stop - 1, 2).turn < 0
    return is_last and speech.is_answer(chain.first) and not is_pronoun(speech, chain.first)


def _unled(speech: Speech, chain: Chain, lead: Lead | None) -> str:
    """Digits that are read out one by one may answer a question that was not heard."""
    if chain.is_list or (lead and lead.role == "other" and chain.first - lead.place <= NEAR // 2):
        return ""
    is_bare = speech.is_answer(chain.first) and speech.ends_clause(chain.stop)
    single = sum(len(group) == 1 for group in chain.groups)
    is_long = len(chain.digits) > IDENTIFIER + 1 and chain.is_read_out and (is_bare or len(chain.groups) == 1)
    is_one_word = len(chain.places) == 1 and len(speech[chain.first].key) > LONG
    is_code = (is_bare or is_one_word) and chain.letters > 0 and len(chain.digits) >= IDENTIFIER
    return "CODE" if (single >= IDENTIFIER and not chain.is_parted) or is_long or is_code else ""


def _name(speech: Speech, chain: Chain, lead: Lead | None) -> str:
    role = lead.role if lead and (lead.is_linked or lead.turns <= 1) else None
    if role == "postcode" and len(chain.digits) > IDENTIFIER:
        return "STREET"
    is_pin = role in ("pin", "password") and len(chain.digits) < SURE
    if chain.letters or is_pin or role == "account" or len(chain.digits) > _LONGEST_PHONE:
        return "CODE"
    has_prefix = _is_plus(speech[chain.first - 1]) or chain.digits[0] == "0"
    is_dialled = role == "phone" or is_phone_number(chain.digits) or (has_prefix and len(chain.digits) > SURE)
    return "PHONE" if is_dialled else "CODE"


def _is_plus(term: Term) -> bool:
    return "+" in (term.key, term.roles.get("sign"))
