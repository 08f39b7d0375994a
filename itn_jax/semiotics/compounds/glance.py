"""A quick look, which most lines fail: whether a line that has no numeral could still hold a compound."""

import itertools
from collections.abc import Callable, Sequence

from itn_jax.semiotics.compounds.roles import Glossary
from itn_jax.text.cache import Cache
from itn_jax.text.tokeniser import FORM

_SURE = 2  # What a word says by itself. A letter that is mostly a word says half as much: the "a" of "a i".


class Glance:
    """`is_measure` tells a word of a measure that needs no numeral: "for an hour"."""

    def __init__(self, glossary: Glossary, is_measure: Callable[[str], bool]) -> None:
        self._glossary, self._is_measure, self._weights = glossary, is_measure, Cache(self._weight)

    def may_hold_compound(self, words: Sequence[str]) -> bool:
        weights = [0, *map(self._weights.__getitem__, words)]
        return any(weights) and max(map(sum, itertools.pairwise(weights))) >= _SURE

    def _weight(self, word: str) -> int:
        forms = FORM.findall(word)
        if len(forms) > 1 or any(sign in word for sign in "@/&") or any(map(str.isdigit, word)):
            return _SURE
        return max(map(self._weight_of_form, forms), default=0)

    def _weight_of_form(self, form: str) -> int:
        roles = self._glossary.term(form).roles
        if "letter" in roles:
            return 1 if "plain" in roles else _SURE
        if roles.get("sign") == "." or "handle" in roles or "." in form:
            return _SURE
        return _SURE * bool(self._is_measure(form) or self._glossary.letters(form))
