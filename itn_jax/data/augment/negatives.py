"""Hard negatives: everyday words that a tagger has not met, and might take for misheard numerals.

Transcripts that may be trained on are few and bookish. So stems from the corpus get the endings of talk
(ஆயிடுச்சு, "it became", gives ஆயிரும், "it will become"), and English words get the language's letters
(வெய்ட், "wait").
"""

import random
import re
from collections.abc import Iterable, Iterator, Mapping

from itn_jax.data.augment.resemblance import Resemblance
from itn_jax.files import split_cell
from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages.language import Language

_ENGLISH_WORD = re.compile("[a-z]{3,10}")
# The commonest stems of each paradigm, English words, and words as the corpus has them.
_STEMS, _ENGLISH, _AS_WRITTEN = 250, 7000, 25_000
_LONGEST_WORD = 24


class Negatives:
    """`own` and `english` count the words of a corpus. `close` words begin like an entity's."""

    def __init__(
        self,
        own: Mapping[str, int],
        english: Mapping[str, int],
        finder: LexiconFinder,
        resemblance: Resemblance,
    ) -> None:
        rng, language = random.Random(0), finder.language
        native = _commonest(own, word_pattern(language, _LONGEST_WORD))
        loans = [word for word in _commonest(english, _ENGLISH_WORD)[:_ENGLISH] if not finder.scan(word)]
        # The corpus may hold a misspelled numeral. Words that are made from other words cannot be one.
        written = (word for word in native[:_AS_WRITTEN] if not resemblance.is_strong(word))
        words = dict.fromkeys([*written, *inflected(language, native), *_borrowed(language, loans, rng)])
        self.words = [word for word in words if not finder.scan(word)]
        self._all = frozenset(self.words)
        self.close = [word for word in self.words if resemblance.is_close(word)]

    def __contains__(self, word: str) -> bool:
        return word in self._all

    def draw(self, rng: random.Random) -> str:
        return rng.choice(self.close if self.close and rng.random() < 0.25 else self.words or [""])


def word_pattern(language: Language, longest: int) -> re.Pattern[str]:
    letter = language.letters.pattern if language.letters else r"[^\W\d]"
    return re.compile(f"{letter}{{2,{longest}}}")


def inflected(language: Language, words: list[str]) -> Iterator[str]:
    """Yields the spoken forms of the first stems that `words` show, by paradigms.tsv."""
    for _, shown_by, endings in language.table("paradigms.tsv", 3):
        pattern = re.compile(f"(..+?)(?:{'|'.join(split_cell(shown_by))})")
        stems = dict.fromkeys(found[1] for word in words if (found := pattern.fullmatch(word)))
        yield from (stem + ending for stem in list(stems)[:_STEMS] for ending in split_cell(endings))


class Transliterator:
    """Writes English words in a language's letters, by its transliteration.tsv."""

    def __init__(self, language: Language) -> None:
        rows, self._spelling = language.table("transliteration.tsv", 2), language.spelling
        self._pattern = re.compile("|".join(f"(?P<row{n}>{row[0]})" for n, row in enumerate(rows)))
        self._ways = {f"row{n}": split_cell(row[1]) for n, row in enumerate(rows)}

    def __call__(self, word: str, rng: random.Random) -> str:
        ways = (rng.choice(self._ways[str(part.lastgroup)]) for part in self._pattern.finditer(word))
        return self._spelling.to_letters("".join(self._spelling.to_sounds(way.strip("_")) for way in ways))


def _borrowed(language: Language, words: Iterable[str], rng: random.Random) -> Iterator[str]:
    if not language.table("transliteration.tsv", 2):
        return
    transliterate = Transliterator(language)
    endings = [suffix.spelling for suffix in language.suffixes() if suffix.slot in ("case", "clitic")]
    for word in words:
        yield from (transliterate(word, rng) for _ in range(3))
        yield language.spelling.attach(transliterate(word, rng), rng.choice(endings or [""]))


def _commonest(counts: Mapping[str, int], shape: re.Pattern[str]) -> list[str]:
    return sorted(filter(shape.fullmatch, counts), key=lambda word: -counts[word])
