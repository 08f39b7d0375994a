"""People's names. Each run of words that could be one is weighed by name_features.tsv."""

import functools
from pathlib import Path

from itn_jax.redaction.call import Known
from itn_jax.redaction.speech import SENTENCE_ENDS, Speech
from itn_jax.redaction.terms import Term
from itn_jax.semiotics.lattice import read_weights
from itn_jax.semiotics.parses import Features, features
from itn_jax.text.units import MONTHS

_MOST_WORDS, _MOST_TERMS = 4, 12
# A name is known again if one of these holds. A guess that is wrong would be wrong each time.
_SURE = frozenset(
    (
        "after_title",
        "after_named",
        "after_relation",
        "answers",
        "full_name",
        "spelled_after",
        "before_address",
        "introduced",
    )
)
_OR_WORD = ("given-or-word", "surname-or-word")
_EVERYDAY = ("common", "ordinary")


@functools.cache
def weights() -> dict[str, float]:
    return read_weights(Path(__file__).with_name("name_features.tsv"))


def mask_names(speech: Speech, known: Known) -> None:
    for i, term in enumerate(speech.terms):
        if term.secret or not _could_name(term):
            continue
        is_led_to = speech[_word_before(speech, i)].has("title", "named")
        if term.word_class == "common" and not (is_led_to or term.has_capital):
            continue
        stop = _name_end(speech, i)
        found = _features(speech, i, stop, known)
        if sum(map(weights().__getitem__, found)) <= 0:
            continue
        speech.mask(_with_title(speech, i), stop, "NAME")
        is_sure = not _SURE.isdisjoint(found)
        for word in filter(_could_name, speech.terms[i:stop]):
            if word.word_class not in _EVERYDAY and (is_sure or _class_of(word) in ("given", "surname")):
                known.add_word(word, "NAME")


def mask_known_words(speech: Speech, known: Known) -> None:
    """Masks the unusual words of a password or a street where they come again. A name is weighed anew."""
    for term in speech.terms:
        is_unusual = term.is_mixed or (_could_name(term) and term.word_class not in (*_EVERYDAY, *_OR_WORD))
        if is_unusual and not term.secret and (kind := known.word(term.keys)) != "NAME":
            term.secret = kind


def _could_name(term: Term) -> bool:
    if not term.is_word or term.is_mixed or term.is_numeral or term.secret not in ("", "NAME"):
        return False
    if term.word_class in ("given", *_OR_WORD) or (term.has("given") and not term.has("link")):
        return True
    is_small = term.has(
        "no-name", "small", "determiner", "link", "pause", "filler", "pronoun", "acronym", "letter"
    )
    is_lead = term.has(
        "name-asked", "named", "title", "greeting", "relation", "name-before", "pin", "account"
    ) or (term.has("record", "other") and not term.is_latin)
    return not (
        is_small or is_lead or term.has("birth", "mail", "street", "postcode") or term.units or term.sense
    )


def _class_of(term: Term) -> str:
    if term.has("given"):
        return "given"
    return "unknown_native" if term.word_class == "unknown" and not term.is_latin else term.word_class


def _word_before(speech: Speech, i: int) -> int:
    """Returns the place of the word before in the sentence, past initials and fillers, or -1."""
    for place in range(i - 1, i - _MOST_TERMS, -1):
        term = speech[place]
        is_abbreviated = speech[place - 1].has("title", "letter")
        if term.turn != speech[i].turn or (term.text in SENTENCE_ENDS and not is_abbreviated):
            break
        if term.is_word and not (term.has("filler") or _is_initial(speech, place)):
            return place
    return -1


def _is_initial(speech: Speech, i: int) -> bool:
    term = speech[i]
    return term.has("letter") and not term.secret and (not term.has("plain") or speech[i + 1].text == ".")


def _features(speech: Speech, first: int, stop: int, known: Known) -> Features:
    words = [term for term in speech.terms[first:stop] if _could_name(term)]
    head, before, after = words[0], speech[_word_before(speech, first)], speech.next_to(stop - 1)
    is_pair = len(words) > 1 and all(term.word_class not in _EVERYDAY for term in words)
    has_given = _class_of(head) == "given" or (is_pair and head.word_class == "given-or-word")
    is_full = len(words) > 1 and (has_given or _class_of(words[-1]) in ("given", "surname"))
    is_answer, is_last = speech.is_answer(_with_title(speech, first)), speech.ends_clause(stop)
    question, name = speech.lead(first, "name-asked"), speech.last_secret(first, "NAME")
    is_answered = bool(question and name and name.place > question.place and not name.is_linked)
    is_asked = bool(question and question.turns <= 2 and not is_answered)
    is_plain = head.word_class in _EVERYDAY and not (head.has_capital or speech[first + 1].gap == "-")
    is_led_to = before.has("title", "named", "relation") or after.has("name-before")
    is_personal = _class_of(head) not in ("place", "proper")
    is_known = known.word(head.keys) == "NAME"
    own = [head] if is_plain else words
    return (
        max(map(_class_of, own), key=weights().__getitem__),
        *features(
            full_name=is_full and not is_plain and not _is_used_as_word(speech, first, first + 1),
            two_unusual=is_pair and not is_full,
            name_ending=head.has("name-ending") and _class_of(head) == "unknown_native",
            capital=any(term.has_capital for term in own),
            all_capitals=head.text[:2].isupper() and head.is_latin and not before.text.isupper(),
            after_title=before.has("title"),
            after_named=before.has("named") and (head.is_latin or not is_plain),
            answers=is_asked and is_answer and (is_last or is_pair or not is_plain),
            after_relation=before.has("relation"),
            after_greeting=before.has("greeting"),
            after_preposition=before.has("name-next"),
            before_address=after.has("name-before"),
            introduced=is_answer and before.has("name-next", "greeting") and after.has("origin"),
            set_off=is_last and (is_answer or is_known or speech[first - 1].text == ","),
            with_other_name=_is_joined_to_name(speech, first, stop),
            near_name=is_asked or (name and name.turns <= 1),
            spelled_after=any(_spells(speech, at, head) for at in range(stop, stop + _MOST_WORDS)),
            known=is_known and head.word_class not in _OR_WORD,
            known_word=is_known and head.word_class in _OR_WORD,
            after_article=before.has("determiner") or (before.key == "a" and not is_full),
            used_as_word=len(words) == 1 and _is_used_as_word(speech, first, stop),
            opens_call=head.turn == 0 and is_answer and not is_personal and not is_led_to,
            in_company=any(term.has("company") for term in (after, *words[1:]))
            and not before.has("title", "named"),
        ),
    )


def _is_used_as_word(speech: Speech, first: int, stop: int) -> bool:
    term, before, after = speech[first], speech.next_to(first, -1), speech.next_to(stop - 1)
    if term.word_class not in _OR_WORD or before.has("title", "named") or after.word_class == "surname":
        return False
    if term.sense or (term.units and term.units[0] in MONTHS):
        return bool(term.sense) or not before.has("relation", "greeting")
    if term.word_class == "surname-or-word" and before.word_class == "given":
        return False
    is_verb = (before.has("subject") and not before.has("name-next")) or after.has("pronoun")
    may_be_verb = after.word_class == "common" and after.is_word and not after.has("auxiliary")
    is_verb = is_verb or (may_be_verb and term.key == "will")
    return not term.has_capital and (is_verb or before.has("determiner")) and not before.has("greeting")


def _is_joined_to_name(speech: Speech, first: int, stop: int) -> bool:
    before, after = speech.next_to(first, -2), speech.next_to(stop - 1, 2)
    return (speech[first - 1].has("name-and") and before.secret == "NAME") or (
        speech[stop].has("name-and") and (after.secret == "NAME" or after.word_class == "given")
    )


def _spells(speech: Speech, i: int, name: Term) -> bool:
    return speech[i].key == name.key[0] and speech[i + 1].has("letter", "as-in") and speech[i].has("letter")


def _with_title(speech: Speech, i: int) -> int:
    """Takes in initials, and the title before them: "Mrs J. Marsh" tells more than its surname."""
    before = _word_before(speech, i)
    start = before + 1 if before >= 0 else max(i - _MOST_WORDS, 0)
    initials = [at for at in range(start, i) if _is_initial(speech, at) and speech[at].turn == speech[i].turn]
    if not initials:
        while speech.next_to(i, -1).has("name-part") or (speech[i].gap == "-" and speech[i - 1].is_latin):
            i -= 1
        return i
    return before if speech[before].has("title") or speech[before].key == "miss" else initials[0]


def _name_end(speech: Speech, first: int) -> int:
    stop, words = first + 1, 1
    for i in range(first + 1, first + _MOST_TERMS):
        term, last = speech[i], speech[i - 1]
        has_suffix = last.has("no-name") and not last.is_latin
        if term.turn != speech[first].turn or words >= _MOST_WORDS or has_suffix:
            break
        if _goes_on(speech, i, words):
            stop, words = i + 1, words + 1
        elif _is_initial(speech, i) and not speech[i + 1].has("letter", "as-in"):
            stop = i + 1
        elif not (term.has("filler", "name-part", "initial") or (term.text == "." and last.has("letter"))):
            break
    return stop


def _goes_on(speech: Speech, i: int, words: int) -> bool:
    """Whether term `i` is a further word of a name that has `words` so far."""
    term, after = speech[i], speech.next_to(i)
    if not _could_name(term):
        return term.gap == "-" and term.is_word and term.is_latin and not term.is_numeral
    is_last = speech.ends_clause(i + 1) or after.has("name-before")
    if term.word_class in _OR_WORD:
        return not _is_used_as_word(speech, i, i + 1)
    if not term.is_latin:
        return _class_of(term) != "ordinary" and (
            _class_of(term) != "unknown_native" or term.has("name-ending")
        )
    if term.word_class in _EVERYDAY and not (term.has_capital or term.gap == "-"):
        is_inflected = term.key.endswith(("ed", "ing", "ly"))
        return term.word_class == "ordinary" and words == 1 and is_last and not is_inflected
    return True
