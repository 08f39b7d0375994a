"""What every recognizer does, and the one that needs no network."""

import functools
from collections.abc import Iterable, Sequence
from typing import Protocol

from itn_jax.itn.scanner import WORD, scan, with_gaps
from itn_jax.languages.entries import Entry, builtin_entries
from itn_jax.languages.homographs import Homographs
from itn_jax.languages.lexicon import Lexicon
from itn_jax.semiotics.entities import Match
from itn_jax.semiotics.grammar import compose
from itn_jax.semiotics.units import CATEGORIES, Morph

# Many lines hold nothing but these, of which no entity can be made.
_NEVER_ENOUGH = frozenset(
    (unit,)
    for unit, category in CATEGORIES.items()
    if category in ("cue", "joiner", "measure", "suffix", "modifier")
) | {("a",)}


class Recognizer(Protocol):
    def recognize(self, lines: Sequence[str]) -> list[list[Match]]:
        """Returns each line's entities, in order and without overlap."""


class LexiconRecognizer:
    """Looks words up, composes their units, and drops the homographs that their neighbours give away."""

    def __init__(self, lang: str, entries: Iterable[Entry], *, inflect: bool = True) -> None:
        self.lexicon = Lexicon(entries, inflect=inflect)
        self.homographs = Homographs(lang, self.lexicon)

    def recognize(self, lines: Sequence[str]) -> list[list[Match]]:
        return [self.compose(text, self.scan(text)) for text in lines]

    def scan(self, text: str) -> list[Morph]:
        return list(scan(text, self.lexicon, self.homographs))

    def compose(self, text: str, morphs: list[Morph]) -> list[Match]:
        if all(morph.units in _NEVER_ENOUGH for morph in morphs):
            return []
        matches = compose(with_gaps(text, morphs), len(text))
        doubtful = _simple_word_starts(morphs)
        return [m for m in matches if m.start not in doubtful or not self._is_homograph(text, m)]

    def _is_homograph(self, text: str, match: Match) -> bool:
        word = WORD.match(text, match.start)
        if word is None or match.end > word.end() or match.kind in ("MONEY", "DATETIME"):
            return False
        return self.homographs.rejects(text, match.start, word.end(), alone=True)


def lexicon_recognizer(lang: str, additions: tuple[Entry, ...] = ()) -> LexiconRecognizer:
    """Returns the recognizer of the built-in lexicon and a user's additions, which is built once."""
    return _build(lang, additions)


@functools.lru_cache(maxsize=8)
def _build(lang: str, additions: tuple[Entry, ...]) -> LexiconRecognizer:
    return LexiconRecognizer(lang, [*builtin_entries(lang), *additions])


def _simple_word_starts(morphs: list[Morph]) -> set[int]:
    """Returns where words start, but for compound numerals: nobody takes ஆறாயிரம் (6,000) for a river."""
    starts, start = set(), 0
    for morph in morphs:
        if not morph.fused:
            starts.add(start := morph.start)
        elif CATEGORIES[morph.units[0]] == "number":
            starts.discard(start)
    return starts
