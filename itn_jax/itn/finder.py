"""What every finder does, and the one that needs no network."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from itn_jax.itn.false_starts import with_false_starts
from itn_jax.itn.gaps import with_gaps
from itn_jax.itn.leading_fractions import with_leading_fractions
from itn_jax.itn.scanner import Scanner
from itn_jax.itn.tense import Tenses
from itn_jax.languages import language
from itn_jax.languages.entries import Entry
from itn_jax.semiotics.grammar import Grammar, Offered
from itn_jax.semiotics.habits import Locale
from itn_jax.text.doc import Doc, touched
from itn_jax.text.spans import Span
from itn_jax.text.units import Morph


class Finder(Protocol):
    def recognize(self, docs: Sequence[Doc]) -> list[list[Span]]:
        """Returns each doc's entities, in order and without overlap."""


class LexiconFinder:
    """Looks words up, has the grammar offer their parses, and chooses by the weights of features.tsv.

    Every other finder is built around one. `additions` are the user's entries, which `scanner` has too.
    """

    def __init__(
        self, scanner: Scanner, locale: Locale | None = None, additions: tuple[Entry, ...] = ()
    ) -> None:
        self.scanner, self.language, self.additions = scanner, scanner.language, additions
        self.conventions = self.language.conventions(locale)
        self._grammar = Grammar(self.conventions)
        tenses = self.language.table("tenses.tsv", 2)
        self._tenses = Tenses(tenses) if tenses else None

    @classmethod
    def of(cls, lang: str, entries: Iterable[Entry], *, inflect: bool = True) -> "LexiconFinder":
        return cls(Scanner(language.load(lang), entries, inflect=inflect))

    def recognize(self, docs: Sequence[Doc]) -> list[list[Span]]:
        scanned = ((doc, self.near_entities(doc)) for doc in docs)
        return [self.compose(doc.text, unreplaced(doc, morphs)) if morphs else [] for doc, morphs in scanned]

    def read(self, text: str) -> list[Span]:
        return self.recognize([Doc(text)])[0]

    def scan(self, text: str) -> list[Morph]:
        return self.scanner.scan(Doc(text))

    def morphs(self, doc: Doc) -> Sequence[Morph]:
        """Returns all the morphs of a doc, which is scanned for them only once."""
        if doc.morphs is None:
            doc.morphs = self.scanner.scan(doc)
        return doc.morphs

    def near_entities(self, doc: Doc) -> Sequence[Morph]:
        """Returns at least the morphs that the grammar can use."""
        if doc.morphs is None:
            return self.scanner.scan_for_entities(doc)
        return doc.morphs if self.scanner.may_hold_entity(doc) else ()

    def offer(self, text: str, morphs: Sequence[Morph]) -> list[Offered]:
        morphs = with_false_starts(text, morphs)
        if self.language.habits.leading_fractions:
            morphs = with_leading_fractions(text, morphs)
        if self._tenses:
            morphs = self._tenses.resolve(text, morphs)
        return list(self._grammar.offer(with_gaps(text, morphs)))

    def compose(self, text: str, morphs: Sequence[Morph]) -> list[Span]:
        runs = self.offer(text, morphs)
        return without_overlap(run.place(span) for run in runs for span in run.lattice.by_hand)

    @functools.cached_property
    def users_scanner(self) -> Scanner | None:
        """Knows the user's additions, and no other word."""
        return Scanner(self.language, self.additions) if self.additions else None


Rules = Callable[[str], LexiconFinder]  # Gives a language's lexicon.


@dataclasses.dataclass
class Lexicons:
    """The `Rules` of the built-in lexicons, with a user's additions and locale."""

    additions: tuple[Entry, ...] = ()
    locale: Locale | None = None
    # Asked for each doc, which hashing the additions anew would slow.
    _built: dict[str, LexiconFinder] = dataclasses.field(default_factory=dict, init=False, repr=False)

    def __call__(self, lang: str) -> LexiconFinder:
        if lang not in self._built:
            self._built[lang] = lexicon_finder(lang, self.additions, self.locale)
        return self._built[lang]

    def __reduce__(self) -> tuple[object, ...]:
        return Lexicons, (self.additions, self.locale)


def unreplaced(doc: Doc, morphs: Sequence[Morph]) -> Sequence[Morph]:
    """Leaves out the words that the user rewrites, so that "seven eleven" joins no amount after it."""
    if not doc.replacements:
        return morphs
    return [morph for morph in morphs if not touched(doc.replacements, morph.start, morph.end)]


def without_overlap(spans: Iterable[Span]) -> list[Span]:
    """An entity takes in the words fused to it. Where those are an entity too, it keeps them."""
    kept: list[Span] = []
    for span in spans:
        if span.start < span.end and (not kept or kept[-1].end <= span.start):
            kept.append(span)
    return kept


def sure_spans(text: str, spans: Sequence[Span], least: float) -> Sequence[Span]:
    """Leaves out the less confident. Those that share a word stay spoken together: ஏழெட்டு (7 or 8)."""
    if not least:
        return spans
    fused: list[list[Span]] = []
    for span in spans:
        if not fused or any(map(str.isspace, text[fused[-1][-1].end - 1 : span.start + 1])):
            fused.append([])
        fused[-1].append(span)
    return [
        span
        for group in fused
        if all(member.masked or member.confidence is None or member.confidence >= least for member in group)
        for span in group
    ]


def lexicon_finder(
    lang: str, additions: tuple[Entry, ...] = (), locale: Locale | None = None
) -> LexiconFinder:
    """Returns the finder of the built-in lexicon and a user's additions, which is built once."""
    return _build(lang, additions, locale)


@functools.lru_cache(maxsize=16)
def _build(lang: str, additions: tuple[Entry, ...], locale: Locale | None) -> LexiconFinder:
    return LexiconFinder(_scanner(lang, additions), locale, additions)


@functools.lru_cache(maxsize=8)
def _scanner(lang: str, additions: tuple[Entry, ...]) -> Scanner:
    loaded = language.load(lang)
    return Scanner(loaded, [*loaded.entries(), *additions])
