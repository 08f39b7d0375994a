"""What every recognizer does, and the one that needs no network."""

import functools
from collections.abc import Iterable, Sequence
from typing import Protocol

from itn_jax.itn.gaps import with_gaps
from itn_jax.itn.scanner import Scanner
from itn_jax.languages import language
from itn_jax.languages.entries import Entry
from itn_jax.semiotics.grammar import Grammar, Offered
from itn_jax.semiotics.habits import Locale
from itn_jax.semiotics.matches import Match
from itn_jax.semiotics.units import Morph
from itn_jax.text.words import Passage


class Recognizer(Protocol):
    def recognize(self, passages: Sequence[Passage]) -> list[list[Match]]:
        """Returns each passage's entities, in order and without overlap."""


class LexiconRecognizer:
    """Looks words up, has the grammar offer their readings, and chooses by the weights of cues.tsv.

    Every other recognizer is built around one. `additions` are the user's entries, which `scanner` has too.
    """

    def __init__(
        self, scanner: Scanner, locale: Locale | None = None, additions: tuple[Entry, ...] = ()
    ) -> None:
        self.scanner, self.language, self.additions = scanner, scanner.language, additions
        self.conventions = self.language.conventions(locale)
        self._grammar = Grammar(self.conventions)

    @classmethod
    def of(cls, lang: str, entries: Iterable[Entry], *, inflect: bool = True) -> "LexiconRecognizer":
        return cls(Scanner(language.load(lang), entries, inflect=inflect))

    def recognize(self, passages: Sequence[Passage]) -> list[list[Match]]:
        return [self.read(passage.text) for passage in passages]

    def read(self, text: str) -> list[Match]:
        morphs = self.scanner.scan_for_entities(text)
        return self.compose(text, morphs) if morphs else []

    def scan(self, text: str) -> list[Morph]:
        return self.scanner.scan(text)

    def offer(self, text: str, morphs: Sequence[Morph]) -> list[Offered]:
        return list(self._grammar.offer(with_gaps(text, morphs)))

    def compose(self, text: str, morphs: Sequence[Morph]) -> list[Match]:
        runs = self.offer(text, morphs)
        return without_overlap(run.place(match) for run in runs for match in run.lattice.by_hand)

    @functools.cached_property
    def users_scanner(self) -> Scanner | None:
        """Knows the user's additions, and no other word."""
        return Scanner(self.language, self.additions) if self.additions else None


def without_overlap(matches: Iterable[Match]) -> list[Match]:
    """An entity takes in the words fused to it. Where those are an entity too, it keeps them."""
    kept: list[Match] = []
    for match in matches:
        if match.start < match.end and (not kept or kept[-1].end <= match.start):
            kept.append(match)
    return kept


def sure_matches(text: str, matches: Sequence[Match], least: float) -> Sequence[Match]:
    """Leaves out the less confident. Those that share a word stay spoken together: ஏழெட்டு (7 or 8)."""
    if not least:
        return matches
    fused: list[list[Match]] = []
    for match in matches:
        if not fused or any(map(str.isspace, text[fused[-1][-1].end - 1 : match.start + 1])):
            fused.append([])
        fused[-1].append(match)
    return [
        match
        for group in fused
        if all(member.confidence is None or member.confidence >= least for member in group)
        for match in group
    ]


def lexicon_recognizer(
    lang: str, additions: tuple[Entry, ...] = (), locale: Locale | None = None
) -> LexiconRecognizer:
    """Returns the recognizer of the built-in lexicon and a user's additions, which is built once."""
    return _build(lang, additions, locale)


@functools.lru_cache(maxsize=16)
def _build(lang: str, additions: tuple[Entry, ...], locale: Locale | None) -> LexiconRecognizer:
    return LexiconRecognizer(_scanner(lang, additions), locale, additions)


@functools.lru_cache(maxsize=8)
def _scanner(lang: str, additions: tuple[Entry, ...]) -> Scanner:
    loaded = language.load(lang)
    return Scanner(loaded, [*loaded.entries(), *additions])
