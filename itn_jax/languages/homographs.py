"""Tells a word that is an entity from the same spelling that is not, by its neighbours.

docs/languages.md explains homographs.tsv. Of the rows that fit a word, the longest spelling decides.
"""

import functools
import re
from typing import NamedTuple

from itn_jax.files import split_cell
from itn_jax.languages.entries import parse_units
from itn_jax.languages.language import Language
from itn_jax.languages.lexicon import Lexicon
from itn_jax.text.tokeniser import clean, forms_and_marks
from itn_jax.text.units import CATEGORIES, Unit

_CONTEXT_CHARACTERS = 120
_FAR_WORDS = 4


class _Neighbours(NamedTuple):
    adjacent: re.Pattern[str]
    far: re.Pattern[str]
    kinds: frozenset[str]


class _Rule(NamedTuple):
    verdict: str  # never, only or unless
    before: tuple[str, ...]
    after: tuple[str, ...]
    otherwise: tuple[Unit, ...]


class Homographs:
    def __init__(self, language: Language, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._rules: dict[tuple[bool, str], _Rule] = {}
        for _, (spellings, verdict, before, after, otherwise) in language.rows("homographs.tsv", 5):
            units = parse_units(otherwise) if otherwise else ()
            rule = _Rule(verdict.split()[-1], tuple(split_cell(before)), tuple(split_cell(after)), units)
            for spelling in split_cell(spellings):
                self._rules[verdict.startswith("always"), clean(spelling)] = rule
        self._starts: dict[str, list[str]] = {}  # Of the spellings that end in *, by first letter.
        for start in sorted({s[:-1] for _, s in self._rules if s.endswith("*")}, key=len, reverse=True):
            self._starts.setdefault(start[0], []).append(start)
        self._rule = functools.lru_cache(1 << 14)(self._find_rule)

    def is_doubtful(self, word: str) -> bool:
        """Whether any rule speaks of `word`."""
        return bool(self._rule(word, True) or self._rule(word, False))

    def rejects(self, text: str, start: int, end: int, *, alone: bool) -> bool:
        """Whether the word `text[start:end]` is no unit or, if `alone`, no entity by itself."""
        rule = self._rule(text[start:end], not alone)
        if rule is None or rule.verdict == "never":
            return rule is not None
        if rule == ("unless", (), (), ()):
            return False
        before = _nearest(text[max(0, start - _CONTEXT_CHARACTERS) : start], backwards=True)
        after = _nearest(text[end : end + _CONTEXT_CHARACTERS], backwards=False)
        if alone and not before and not any(word[0].isalpha() for word in after):
            return False  # All that was said is the answer to a question.
        sides = (rule.before, before), (rule.after, after)
        is_named = any(self._is_named(_compile(cells), words) for cells, words in sides)
        is_barred = any(self._is_named(_compile(cells, barring=True), words) for cells, words in sides)
        return (is_named and not is_barred) == (rule.verdict == "unless")

    def otherwise(self, word: str) -> tuple[Unit, ...]:
        """Returns what a word means where it is rejected: டு is "to" where it is not "two"."""
        rule = self._rule(word, True)
        return rule.otherwise if rule else ()

    def _find_rule(self, word: str, always: bool) -> _Rule | None:
        for spelling in clean(word), self._lexicon.analyse(word).repaired:
            if rule := self._rules.get((always, spelling)):
                return rule
            for start in self._starts.get(spelling[:1], ()):
                if spelling.startswith(start) and (rule := self._rules.get((always, f"{start}*"))):
                    return rule
        return None

    def _is_named(self, named: _Neighbours, words: list[str]) -> bool:
        """`words` run outwards from the word in doubt."""
        if not words or not words[0][0].isalnum():
            return "stop" in named.kinds
        if named.adjacent.fullmatch(words[0]) or any(map(named.far.fullmatch, words[:_FAR_WORDS])):
            return True
        morphs = self._lexicon.analyse(words[0]).morphs if named.kinds else ()
        units = {unit for morph in morphs for unit in morph.units}
        kinds: set[str] = {*units, *(CATEGORIES[unit].name for unit in units)}
        if "figure" in units:
            kinds.add("number")
        if morphs and morphs[-1].bound:
            kinds.add("bound")
        if morphs and morphs[0].english and not kinds.isdisjoint(("number", "numeric", "currency", "clock")):
            kinds.add("english")
        return not named.kinds.isdisjoint(kinds)


def _nearest(text: str, *, backwards: bool) -> list[str]:
    """Returns the forms and marks of the few words at one end of `text`, from that end on."""
    words = text.split()[-_FAR_WORDS:] if backwards else text.split()[:_FAR_WORDS]
    return forms_and_marks(clean(" ".join(words)))[:: -1 if backwards else 1]


@functools.cache
def _compile(cells: tuple[str, ...], *, barring: bool = False) -> _Neighbours:
    cells = tuple(cell.removeprefix("!") for cell in cells if cell.startswith("!") == barring)

    def pattern(words: list[str]) -> re.Pattern[str]:
        return re.compile("|".join(re.escape(clean(word)).replace(r"\*", ".*") for word in words))

    return _Neighbours(
        pattern([cell for cell in cells if cell[0] not in "<~"]),
        pattern([cell[1:] for cell in cells if cell[0] == "~"]),
        frozenset(cell.strip("<>") for cell in cells if cell[0] == "<"),
    )
