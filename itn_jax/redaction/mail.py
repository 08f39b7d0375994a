"""E-mail and UPI addresses, written or spoken. They may be made of any words."""

from itn_jax.redaction.call import Known
from itn_jax.redaction.chains import is_letter
from itn_jax.redaction.speech import Speech
from itn_jax.redaction.spellings import example_length
from itn_jax.redaction.terms import MAILBOX, Term

_LONGEST = 24  # Terms on either side of the "at".
_MOST_WORDS = 3  # That stand together with no sign between: mara quill at gmail.
_SHORTEST_NAME = 4  # Letters of a word that is known again by itself.


def sign_of(speech: Speech, i: int) -> str:
    """Returns the sign that term `i` names or, inside a word, is."""
    term = speech[i]
    if term.is_word:
        return "" if term.roles.get("plain") == "sign" else term.roles.get("sign", "")
    return term.text if not term.gap and not speech[i + 1].gap and term.text in "._+@" else ""


def _is_joint(speech: Speech, i: int) -> bool:
    return sign_of(speech, i) in (".", "_", "-", "+")


def _may_name(term: Term) -> bool:
    is_small = term.has("small", "determiner", "link", "mail", "number", "pause", "street", "no-name")
    return term.is_word and (term.has("letter") or term.is_numeral or not (is_small or term.has("sign")))


def _host_end(speech: Speech, at: int, *, is_asked: bool) -> int:
    """Returns where the host after the "at" ends, or 0 if none follows."""
    i = at + 1
    while speech[i].has("at-rate"):
        i += 1
    start, stop, words = i, 0, 0
    while i - at < _LONGEST and (term := speech[i]).turn >= 0:
        if sign_of(speech, i - 1) == "." and term.has("domain"):
            stop, words = i + 1, _MOST_WORDS
        elif _is_joint(speech, i) or term.has("filler"):
            words = 0
        elif words >= _MOST_WORDS or not term.is_word or (term.turn != speech[i - 1].turn and words):
            break
        elif term.has("provider", "handle"):
            stop, words = i + 1, 0 if speech[i + 1].has("provider") else _MOST_WORDS
        elif _may_name(term) or (i == start and not term.has("determiner")):
            words += not term.has("letter")
            is_last = is_asked and not stop and speech.ends_clause(i + 1) and not term.is_numeral
            stop = i + 1 if is_last and _may_name(term) and not _is_joint(speech, i + 1) else stop
        else:
            break
        i += 1
    return stop


def name_start(speech: Speech, stop: int) -> int:
    """Returns where the name before an "at" starts. It may be in the turn before, and followed by "okay"."""
    i = stop - 1
    while speech.is_answer(stop) and stop - i < _LONGEST and i >= 0 and not _may_name(speech[i]):
        i -= 1
    first, words = stop, 0
    while stop - i < _LONGEST and (term := speech[i]).turn >= 0:
        is_joined = _is_joint(speech, i + 1) or _is_joint(speech, i) or speech[i + 1].gap == "-"
        if first < stop and term.turn != speech[first].turn and not is_joined:
            break
        if is_joined and term.is_word:
            first, words = i, int(not _is_joint(speech, i))
        elif term.has("letter", "letter-word") or term.is_numeral:
            first = i
        elif _may_name(term) and (not words or (words < _MOST_WORDS and term.word_class != "common")):
            first, words = i, words + 1
        elif not (term.has("filler") or is_joined):
            break
        i -= 1
    return first


def mask_mailboxes(speech: Speech, known: Known) -> None:
    for i, term in enumerate(speech.terms):
        if term.in_mailbox or MAILBOX.fullmatch(term.text):
            term.secret = term.secret or "ADDRESS"
        if sign_of(speech, i) == "@" and not term.has("plain"):
            _mask_spoken(speech, i)
        elif term.has("provider") and sign_of(speech, i + 1) == "." and not term.secret:
            _mask_words(speech, i, _host_end(speech, i - 1, is_asked=False))
    for i in speech.places():
        if speech[i].has("mail") and not speech[i + 1].has("mail"):
            _mask_answer(speech, i)
    for term in speech.terms:
        is_personal = term.word_class in ("unknown", "surname", "given") and len(term.key) >= _SHORTEST_NAME
        if term.secret == "ADDRESS" and is_personal and not term.has("provider", "handle", "domain"):
            known.add_word(term, "NAME")


def _mask_spoken(speech: Speech, at: int) -> None:
    lead = speech.lead(at, "mail")
    is_joined = any(_is_joint(speech, at - back) for back in (2, 3, 4))
    is_asked = bool(lead and lead.turns <= 2 and (is_joined or speech[at + 1].has("at-rate")))
    stop = _host_end(speech, at, is_asked=is_asked)
    first = name_start(speech, at)
    has_provider = any(term.has("provider", "handle") for term in speech.terms[at:stop])
    is_named = first < at and (
        is_joined or speech[at - 1].word_class != "common" or speech[at - 1].is_numeral
    )
    if stop and (lead or has_provider or is_named or speech.is_answer(first) or speech[at].secret):
        _mask_words(speech, first, stop)


def _mask_words(speech: Speech, first: int, stop: int) -> None:
    """A turn of the listener's "okay" stays."""
    for i in range(first, stop):
        is_aside = speech[i].has("link") and not speech.next_to(i).is_word and speech.next_to(i, -1).turn < 0
        if speech[i].is_word and not is_aside:
            speech[i].secret = "ADDRESS"


def _mask_answer(speech: Speech, lead: int) -> None:
    """Masks the start of an address whose "at" has not come: "my e-mail is mara dot quill"."""
    for i in range(lead + 1, lead + _LONGEST):
        if speech[i].secret == "ADDRESS" or speech[i].turn > speech[lead].turn + 2:
            return
        if speech[i].is_word and _is_joint(speech, i) and speech[i].turn >= 0 and sign_of(speech, i) != "+":
            first = name_start(speech, i + 1)
            if first < i and (speech.is_answer(first) or speech[first - 1].has("link")):
                _mask_words(speech, first, string_end(speech, i))
            return


def string_end(speech: Speech, first: int) -> int:
    """Returns where some words, letters, digits and signs end that are said as one string."""
    i, stop, words = first, first + 1, 0
    while i - first < _LONGEST and (term := speech[i]).turn == speech[first].turn:
        is_sign = (
            term.has("sign-word")
            or sign_of(speech, i) == "@"
            or _is_joint(speech, i)
            or (not term.gap and term.text not in ",.?")
        )
        if term.is_numeral or term.is_mixed or is_sign or (is_letter(term) and not term.has("plain")):
            i += example_length(speech, i)
            stop, words = i + 1, 0 if is_sign else words
        elif _may_name(term) and words < _MOST_WORDS:
            words += 1
            stop = i + 1 if stop == i and (words == 1 or term.word_class != "common") else stop
        elif term.text == ",":
            words = 0
        elif not term.has("filler"):
            break
        i += 1
    return stop
