"""Tells a word that is an entity from the same spelling that is not, by its neighbours.

ta/homographs.tsv explains the rules. Of the rows that fit a word, the one with the longest spelling decides.
"""

import functools
import re
from typing import NamedTuple

from itn_jax.languages.lexicon import Lexicon
from itn_jax.languages.ta.script import INVISIBLE, MARKS, clean
from itn_jax.languages.tables import read_table, split_cell
from itn_jax.semiotics.units import CATEGORIES

_TOKEN = re.compile(rf"[\w{MARKS}{INVISIBLE}'’]+|[^\s-]")
_CONTEXT_CHARACTERS = 120
_FAR_WORDS = 4


class _Cues(NamedTuple):
    adjacent: re.Pattern[str]
    far: re.Pattern[str]
    kinds: frozenset[str]


class _Rule(NamedTuple):
    verdict: str  # never, only or unless
    before: tuple[str, ...]
    after: tuple[str, ...]


class Homographs:
    def __init__(self, lang: str, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._rules: dict[tuple[bool, str], _Rule] = {}
        for name in {"en": ("en",), "ta": ("en", "ta")}[lang]:
            for spellings, verdict, before, after in read_table(f"{name}/homographs.tsv", 4):
                rule = _Rule(verdict.split()[-1], tuple(split_cell(before)), tuple(split_cell(after)))
                for spelling in split_cell(spellings):
                    self._rules[verdict.startswith("always"), clean(spelling)] = rule
        self._rule = functools.lru_cache(1 << 14)(self._find_rule)

    def is_doubtful(self, word: str) -> bool:
        """Whether any rule speaks of `word`."""
        return bool(self._rule(word, True) or self._rule(word, False))

    def rejects(self, text: str, start: int, end: int, *, alone: bool) -> bool:
        """Whether the word `text[start:end]` is no unit or, if `alone`, no entity by itself."""
        rule = self._rule(text[start:end], not alone)
        if rule is None or rule.verdict == "never":
            return rule is not None
        before = _TOKEN.findall(clean(text[max(0, start - _CONTEXT_CHARACTERS) : start]))[::-1]
        after = _TOKEN.findall(clean(text[end : end + _CONTEXT_CHARACTERS]))
        if alone and not before and not any(word[0].isalpha() for word in after):
            return False  # All that was said is the answer to a question.
        has_cue = self._has_cue(_compile(rule.before), before) or self._has_cue(_compile(rule.after), after)
        return has_cue == (rule.verdict == "unless")

    def _find_rule(self, word: str, always: bool) -> _Rule | None:
        word = clean(word)
        spellings = (word, *(f"{word[:length]}*" for length in range(len(word), 0, -1)))
        return next((self._rules[always, s] for s in spellings if (always, s) in self._rules), None)

    def _has_cue(self, cues: _Cues, words: list[str]) -> bool:
        """`words` run outwards from the word in doubt."""
        if not words or not words[0][0].isalnum():
            return "stop" in cues.kinds
        if cues.adjacent.fullmatch(words[0]) or any(map(cues.far.fullmatch, words[:_FAR_WORDS])):
            return True
        morphs = self._lexicon.analyse(words[0]).morphs
        units = {unit for morph in morphs for unit in morph.units}
        kinds = units | {CATEGORIES[unit] for unit in units}
        if "figure" in units:
            kinds.add("number")
        if morphs and morphs[0].english and not kinds.isdisjoint(("number", "numeric", "currency", "clock")):
            kinds.add("english")
        return not cues.kinds.isdisjoint(kinds)


@functools.cache
def _compile(cues: tuple[str, ...]) -> _Cues:
    def pattern(words: list[str]) -> re.Pattern[str]:
        return re.compile("|".join(re.escape(clean(word)).replace(r"\*", ".*") for word in words))

    return _Cues(
        pattern([cue for cue in cues if cue[0] not in "<~"]),
        pattern([cue[1:] for cue in cues if cue[0] == "~"]),
        frozenset(cue.strip("<>") for cue in cues if cue[0] == "<"),
    )
