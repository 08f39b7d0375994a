"""Unknown words that resemble an entity's, and those of them that the lexicon cannot judge.

The lexicon is the tagger's teacher. If each word that it does not know were labelled as no entity, the tagger
would learn to miss just what the lexicon misses.
"""

import collections
import functools
import itertools
from collections.abc import Iterable, Iterator

from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages.lexicon import Lexicon
from itn_jax.text.tokeniser import FORM
from itn_jax.text.units import ENOUGH

# In sounds: the shortest stem, one too long to resemble by chance, and the longest ending after one.
_SHORTEST, _TELLING, _ENDING = 4, 7, 5
_COMMON = 5  # A word that is said this often, and seldom beside a number, is a word of its own.
_BESIDE_NUMBERS = 0.25


class Resemblance:
    """Finds the words that begin with the stem of an entity's word, give or take a sound."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._spelling = lexicon.spelling
        self._stems: dict[str, int] = {}
        for units, shapes in lexicon.shapes.items():
            if units[0] in ENOUGH:
                for shape in shapes:
                    if len(shape) >= _SHORTEST:
                        for key in _shortened(shape):
                            self._stems[key] = max(len(shape), self._stems.get(key, 0))
        self._length = functools.cache(self._longest)

    def is_close(self, word: str) -> bool:
        return self._length(word) > 0

    def is_strong(self, word: str) -> bool:
        return self._length(word) >= _TELLING

    def _longest(self, word: str) -> int:
        key = self._spelling.fold(self._spelling.to_sounds(word))
        starts = (key[:end] for end in range(max(len(key) - _ENDING, _SHORTEST), len(key) + 1))
        return max((self._stems.get(part, 0) for start in starts for part in _shortened(start)), default=0)


def unjudged_words(texts: Iterable[str], finder: LexiconFinder, resemblance: Resemblance) -> set[str]:
    """Returns the unknown words of `texts` that may well be an entity's, by their sound and their company."""
    lexicon = finder.scanner.lexicon

    @functools.cache
    def kinds(word: str) -> tuple[bool, bool]:
        """Whether a word is a number, and whether it is one or is counted."""
        categories = [morph.category for morph in lexicon.analyse(word).morphs[:1] if morph.units != ("a",)]
        is_number = any(category.name == "number" for category in categories)
        return is_number, is_number or any(
            c.is_counted or c.name in ("clock", "calendar") for c in categories
        )

    counts, in_company = collections.Counter[str](), collections.Counter[str]()
    for text in texts:
        words = ["", *FORM.findall(text), ""]
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            counts[word] += 1
            in_company[word] += kinds(before)[0] or kinds(after)[1]

    def is_unjudged(word: str) -> bool:
        if morphs := lexicon.analyse(word).morphs:
            return morphs[0].units == ("garbled",)
        if in_company[word] >= _BESIDE_NUMBERS * counts[word] and resemblance.is_close(word):
            return True
        return counts[word] < _COMMON and resemblance.is_strong(word)

    return set(filter(is_unjudged, counts))


def _shortened(key: str) -> Iterator[str]:
    """Yields `key`, and `key` less each sound. Words that are one edit apart share one of these."""
    return itertools.chain([key], (key[:at] + key[at + 1 :] for at in range(len(key))))
