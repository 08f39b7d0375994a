"""Hindi's कल is yesterday or tomorrow, and परसों two days off either way. The verb of the clause tells which.

A language's tenses.tsv has the patterns. The one that matches first after the word decides or, if none does,
the last one before it. A line that shows no tense has no entity there.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from itn_jax.text.tokeniser import SENTENCE_ENDS, clean, forms_and_marks
from itn_jax.text.units import DAYS_BY_TENSE, Morph

_REACH = 160  # Characters.
_SENTENCE_END = re.compile(rf"(?<=[^\s.]{{3}})[{SENTENCE_ENDS}](?:\s|$)|।")  # Not that of "a.m."


class Tenses:
    """A row is "past", "future" or "weak", and a pattern for one word or more.

    A weak one stands for the future where no other matches: "कल छुट्टी है" (is a holiday) is about tomorrow.
    """

    def __init__(self, rows: Iterable[Sequence[str]]) -> None:
        self._patterns = [(tense, re.compile(rf"(?<!\S)(?:{clean(words)})(?!\S)")) for tense, words in rows]

    def resolve(self, text: str, morphs: Sequence[Morph]) -> list[Morph]:
        resolved = []
        for morph in morphs:
            if days := DAYS_BY_TENSE.get(morph.units[0]):
                tense = self._tense(text, morph)
                morph = morph._replace(units=(days[tense != "past"],) if tense else ("…",))
            resolved.append(morph)
        return resolved

    def _tense(self, text: str, morph: Morph) -> str | None:
        after = _SENTENCE_END.split(text[morph.end : morph.end + _REACH])[0]
        before = _SENTENCE_END.split(text[max(morph.start - _REACH, 0) : morph.start])[-1]
        following = list(self._shown(after))
        shown = following or list(self._shown(before))[::-1]
        return next(itertools.chain((tense for tense in shown if tense != "weak"), shown), None)

    def _shown(self, text: str) -> Iterator[str]:
        """Yields the tenses of `text` in order. Of two that start at one word, the longer counts."""
        words = " ".join(forms_and_marks(clean(text)))
        found = (
            (m.start(), -m.end(), tense) for tense, pattern in self._patterns for m in pattern.finditer(words)
        )
        end = 0
        for start, stop, tense in sorted(found):
            if start >= end:
                end = -stop
                yield tense
