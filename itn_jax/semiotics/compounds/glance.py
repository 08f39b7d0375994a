"""Quick looks, which most lines fail: whether the rules of compounds need to read a line at all."""

import bisect
import itertools
from collections.abc import Callable, Sequence

from itn_jax.semiotics.compounds.roles import Glossary, Role
from itn_jax.text.cache import Cache
from itn_jax.text.doc import Doc
from itn_jax.text.tokeniser import FORM

_LEADING: frozenset[Role] = frozenset(("expiry", "secret", "phone", "number"))
_LEADS_WITHIN = 6  # Words.
_SURE = 2  # What a word says by itself. A letter that is mostly a word says half as much: the "a" of "a i".


class Glance:
    """`is_measure` tells a word of a measure that needs no numeral: "for an hour"."""

    def __init__(self, glossary: Glossary, is_measure: Callable[[str], bool]) -> None:
        self._glossary, self._is_measure, self._weights = glossary, is_measure, Cache(self._weight)

    def may_hold_compound(self, words: Sequence[str]) -> bool:
        """It is asked of a line that has no numeral."""
        weights = [0, *map(self._weights.__getitem__, words)]
        return any(weights) and max(map(sum, itertools.pairwise(weights))) >= _SURE

    def may_hold_code(self, doc: Doc) -> bool:
        """Whether the first pass may have misread a part of a code, a phone number or an address."""
        starts, forms = doc.forms
        places = [(bisect.bisect_left(starts, s.start), bisect.bisect_left(starts, s.end)) for s in doc.spans]
        numbers = [place for place, span in zip(places, doc.spans, strict=True) if span.pieces]
        beside = (
            form for start, stop in numbers for form in (*forms[start - 1 : start], *forms[stop : stop + 1])
        )
        leading = (form for start, _ in numbers for form in forms[max(start - _LEADS_WITHIN, 0) : start])
        return any(map(self._spells, beside)) or any(self._has(form, _LEADING) for form in leading)

    def _has(self, form: str, roles: frozenset[Role]) -> bool:
        return not roles.isdisjoint(self._glossary.term(form).roles)

    def _spells(self, form: str) -> bool:
        roles = self._glossary.term(form).roles
        is_spelled = "letter" in roles or "radio" in roles or roles.get("sign", "&") not in "&@"
        return is_spelled and "plain" not in roles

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
