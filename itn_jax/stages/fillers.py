"""Drops uh and um, and never a unit, a yes or a no. Each language's fillers.tsv says which are which."""

import dataclasses
import functools
import itertools
from collections.abc import Iterator, Sequence

from itn_jax.itn.finder import Rules
from itn_jax.languages import language
from itn_jax.stages.deleting import Deletion, delete
from itn_jax.text.doc import Doc
from itn_jax.text.tokeniser import SENTENCE_ENDS, clean

_MARKS = f",…{SENTENCE_ENDS}"
_DASHES = ("-", "--", "\u2013", "\u2014")
_PHRASE_WORDS = 3  # At most.


@dataclasses.dataclass(frozen=True)
class DropFillers:
    rules: Rules

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            delete(doc, list(fillers_of(doc, self.rules)))


def fillers_of(doc: Doc, rules: Rules) -> Iterator[Deletion]:
    """Yields the words that are fillers: by their spelling, or by the user's lexicon."""
    keys = [clean(word.rstrip(_MARKS)) for word in doc.spoken]
    is_a = functools.partial(_is_a, doc.lang)
    own = rules(doc.lang).users_scanner
    listed = {morph.text for morph in own.scan(doc) if morph.units == ("filler",)} if own else ()
    found = [index for index, key in enumerate(keys) if is_a("filler", key) or key in listed]
    if len(found) == len(keys) and any(is_a("answer", key) for key in keys):
        return
    for index in found:
        word, before = doc.spoken[index], doc.spoken[index - 1] if index else ""
        is_unit = is_a("unit", keys[index]) and before[-1:].isdigit()
        is_acronym = word.isupper() and not doc.text.isupper() and len(keys[index]) == 2  # In the ER.
        is_set_off = word.endswith(",") and (not before or before[-1] in _MARKS)
        is_doubtful = is_a("set-off", keys[index]) and not is_set_off
        is_name = word.istitle() and _is_a(doc.lang, "title", clean(before).rstrip("."))  # Mr. Um.
        if not (is_unit or is_acronym or is_name or is_doubtful or _is_in_phrase(doc, keys, index)):
            is_between_dashes = before in _DASHES and doc.spoken[index + 1 : index + 2] == [before]
            yield Deletion(index, index + 1 + is_between_dashes, is_filler=True)


def _is_a(lang: str, role: str, text: str) -> bool:
    return bool(language.load(lang).listed("fillers.tsv", role).fullmatch(text))


def _is_in_phrase(doc: Doc, keys: Sequence[str], index: int) -> bool:
    """Whether the word is a part of "uh huh" or the like. A turn has ^ before it and $ after it."""
    for first, stop in itertools.product(range(_PHRASE_WORDS), range(1, _PHRASE_WORDS + 1)):
        places = range(index - first, index + stop)
        words = ["^" if at < 0 else "$" if at >= len(keys) else keys[at] for at in places]
        is_unbroken = not any(doc.spoken[at][-1] in _MARKS for at in places[:-1] if 0 <= at < len(keys) - 1)
        if is_unbroken and _is_a(doc.lang, "phrase", " ".join(words)):
            return True
    return False
