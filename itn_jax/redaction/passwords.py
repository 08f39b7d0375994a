"""Passwords and the answers to security questions, which may be any words."""

from itn_jax.redaction.call import Known
from itn_jax.redaction.mail import string_end
from itn_jax.redaction.speech import Speech
from itn_jax.redaction.terms import Term

_NEAR = 6  # Terms.
_LONGEST_ANSWER = 3  # Words.


def mask_passwords(speech: Speech, known: Known) -> None:
    for i, term in enumerate(speech.terms):
        may_start = speech[i - 1].has("link", "password") or not speech.next_to(i, -1).is_word
        is_between = term.has("link", "filler", "pause", "password", "pin", "number", "no-name", "determiner")
        if (
            may_start
            and term.is_word
            and not (term.secret or is_between)
            and (stop := _password_end(speech, i))
        ):
            speech.mask(i, stop, "CODE")
            terms = speech.terms[i:stop]
            known.phrases[tuple(term.key for term in terms)] = "CODE"
            for word in terms:
                if word.word_class == "unknown" and not word.is_numeral:
                    known.add_word(word, "CODE")


def _password_end(speech: Speech, first: int) -> int:
    """Returns the end of a password that starts at term `first`, or 0."""
    lead = speech.lead(first, "password")
    if lead is None or speech[lead.place].has("pin") or lead.turns > 1:
        return 0
    if any(term.secret == "CODE" for term in speech.terms[lead.place : first]):
        return 0
    if lead.turns and (stop := _short_answer_end(speech, first)):
        return stop
    stop = string_end(speech, first)
    is_placed = lead.is_linked or (speech.is_answer(first) if lead.turns else first - lead.place <= _NEAR)
    return stop if is_placed and (_is_odd(speech.terms[first:stop]) or _is_stated(speech, first, stop)) else 0


def _short_answer_end(speech: Speech, first: int) -> int:
    """Returns the end of a turn that is only a few words, not all of them common, or 0."""
    stop = first
    while (
        speech[stop].turn == speech[first].turn and speech[stop].is_word and stop - first <= _LONGEST_ANSWER
    ):
        stop += 1
    is_whole = speech.next_to(first, -1).turn < 0 and not speech.next_to(stop - 1, 2).is_word
    is_unusual = any(
        term.word_class != "common" and not term.has("no-name") for term in speech.terms[first:stop]
    )
    return stop if is_whole and is_unusual and stop - first <= _LONGEST_ANSWER else 0


def _is_odd(terms: list[Term]) -> bool:
    """Whether they have digits, signs or an unusual word, as no sentence about a password does."""
    if any(term.sense in ("quantity", "date") for term in terms) or terms[0].is_numeral:
        return False
    is_rare = terms[0].is_latin and terms[0].word_class not in ("common", "ordinary")
    return is_rare or any(term.is_numeral or term.is_mixed or term.has("sign-word") for term in terms)


def _is_stated(speech: Speech, first: int, stop: int) -> bool:
    """Whether it is "the password is marmalade", and not "the password is expired"."""
    term, is_last = speech[first], not speech.next_to(stop - 1).is_word
    is_noun = term.word_class != "common" and not term.key.endswith(("ed", "ing"))
    return speech[first - 1].key in ("is", "it's", "was", "to") and is_last and is_noun


def mask_known_phrases(speech: Speech, known: Known) -> None:
    """Masks a password of ordinary words, or a street, where it comes again whole."""
    by_first = {phrase[0]: phrase for phrase in known.phrases if len(phrase) > 1}
    for i, term in enumerate(speech.terms):
        phrase = by_first.get(term.key, ())
        if phrase and tuple(other.key for other in speech.terms[i : i + len(phrase)]) == phrase:
            speech.mask(i, i + len(phrase), known.phrases[phrase])
