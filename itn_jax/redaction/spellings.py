"""Names that are spelled out: "B-R-A-N-D-T", "k for kilo, a for alpha"."""

from itn_jax.languages import language
from itn_jax.languages.terms import glossary
from itn_jax.redaction.call import Known
from itn_jax.redaction.speech import Speech
from itn_jax.redaction.vocabulary import sound

_FEWEST, _SURE = 3, 6  # Letters: near a name, and anywhere.
_LONGEST = 100  # Terms.


def example_length(speech: Speech, i: int) -> int:
    """Returns how many terms after the letter `i` only show it: the 3 of "b as in boy"."""
    size = 3 if (speech[i + 1].key, speech[i + 2].key) == ("as", "in") else 2 * speech[i + 1].has("as-in")
    shown = speech[i + size]
    is_shown = shown.key.startswith(speech[i].key) or not shown.is_latin
    if not (size and speech[i].has("letter") and is_shown) or shown.is_numeral:
        return 0
    return size if len(shown.key) > 2 else (size + 1) * shown.has("letter-word")  # X for x ray.


def mask_spellings(speech: Speech, known: Known) -> None:
    i = 0
    while i < len(speech.terms):
        letters, stop = _spelled(speech, i)
        if letters and _is_name(speech, i, stop, letters, known):
            speech.mask(i, stop, "NAME")
            known.words |= dict.fromkeys((letters, sound(letters)) if len(letters) > _FEWEST else (), "NAME")
        i = max(stop, i + 1)


def _spelled(speech: Speech, first: int) -> tuple[str, int]:
    """Returns the letters that are said from term `first` on, and where they end."""
    letters, stop, i = "", first, first
    while (term := speech[i]).turn == speech[first].turn and not term.secret and i - first < _LONGEST:
        if term.has("letter"):
            letters += term.roles["letter"][0].lower()
            i += example_length(speech, i)
            stop = i + 1
        elif term.has("letter-word") and (speech.next_to(i).has("letter-word") or stop == i > first):
            letters, stop = letters + term.key[0], i + 1
        elif term.units == ("double",) and speech.next_to(i).has("letter"):
            letters += speech[i + 1].roles["letter"][0].lower()
        elif not letters or not (term.text in ",.'" or term.has("filler", "name-part")):
            break
        i += 1
    return letters, stop


def _is_name(speech: Speech, first: int, stop: int, letters: str, known: Known) -> bool:
    is_lead = all(term.has("pin", "account", "birth", "mail", "record") for term in speech.terms[first:stop])
    is_stutter = set(letters) <= set("aio")
    if is_lead or is_stutter or "acronym" in glossary(language.load("en")).term(letters).roles:
        return False
    beside = speech.next_to(first, -1), speech.next_to(stop - 1)
    if any(term.is_numeral and not term.is_ordinal for term in beside):  # It is a part of a code.
        return False
    name, lead = speech.last_secret(first, "NAME"), speech.lead(first, "name-asked", "named")
    is_near = (name is not None and name.turns <= 2) or (lead is not None and lead.turns <= 1)
    is_shown = any(example_length(speech, at) for at in range(first, stop))
    if len(letters) < _FEWEST:
        return is_near and is_shown
    is_said = any(sound(letters) == term.sound for term in speech.terms[max(first - _SURE, 0) : stop + _SURE])
    return is_near or is_shown or is_said or len(letters) >= _SURE or letters in known.words
