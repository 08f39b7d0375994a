"""The default model's words: the lexicon reads those that it knows, and the tagger proposes among the rest.

The lexicon is never wrong about the value of a word that it knows, and knows no misheard word. The tagger
reads those from their letters and their neighbours. It is shown only the unknown words: the words that are
neither known nor ordinary. It looks at each by itself, once, and at the *candidates* among them, in which it
sees a trace of an entity, in a window of a few words. An unknown word beside a number is always a candidate.
"""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.itn.finder import LexiconFinder
from itn_jax.itn.tagger.calibration import Evidence
from itn_jax.itn.tagger.decoding import decode
from itn_jax.itn.tagger.scoring import LetterScorer
from itn_jax.itn.tagger.words import (
    Morphs,
    group_words,
    is_context,
    overlay,
    touches,
    uncovered,
    users_words,
    whole_words,
)
from itn_jax.languages.lexicon import MAX_WORD_LENGTH
from itn_jax.networks import model_folder
from itn_jax.networks.model_folder import StoredModel
from itn_jax.text.cache import Cache
from itn_jax.text.doc import Doc
from itn_jax.text.tokeniser import FORM, clean, split_letters
from itn_jax.text.units import ENOUGH, WORDS, Morph

# The words that the training text has outside entities. Beside a numeral the network takes many a short one
# for a misheard digit, and would make 4,000 of நான் ஆயிரம் ("I, a thousand").
ORDINARY = "ordinary.txt"
_TO_PROPOSE = 0.5
_TO_GARBLE = 0.3  # Above this, a numeral that is not believed still keeps its neighbours spoken.
_TO_GARBLE_IF_BOUND = 0.1  # So does one above this, if it has a joining ending and so promises more.
_SHORTEST_LATIN = 6  # Letters. "line" and "even" are words, and no misheard nine or seven.
_CONTEXT_WORDS = 2  # On each side of a candidate.
_TRACE = 0.01  # The chance, for some letter of a word by itself, of being in an entity.


@functools.cache
def ordinary_words(tagger: str) -> frozenset[str]:
    """Returns those of a language's tagger, if it has one."""
    return _ordinary(model_folder.load(tagger)) if tagger else frozenset()


def _ordinary(stored: StoredModel) -> frozenset[str]:
    return frozenset(stored.files.get(ORDINARY, b"").decode().split())


class Proposal(NamedTuple):
    word: Morphs
    evidence: Evidence


class _Line(NamedTuple):
    text: str
    known: list[Morphs]
    firm: list[Morphs]  # What no proposal may replace.
    windows: list[tuple[int, int]]


class Proposer:
    def __init__(self, stored: StoredModel, rules: LexiconFinder) -> None:
        self._scorer, self._rules = LetterScorer(stored), rules
        self._ordinary = _ordinary(stored)
        self._unknown = Cache(self._find_unknown)
        self._is_candidate = Cache[bool]()

    def scan(self, docs: Sequence[Doc]) -> list[list[Morph]]:
        """Returns the morphs that the grammar can use. The tagger's have a confidence, or are `garbled`.

        A doc that keeps all its morphs gets these in the place of the lexicon's.
        """
        found = list(itertools.starmap(self._merge, self._propose(docs)))
        for doc, morphs in zip(docs, found, strict=True):
            doc.morphs = doc.morphs if doc.morphs is None else morphs or doc.morphs
        return found

    def proposals(self, docs: Sequence[Doc]) -> list[list[Proposal]]:
        """Returns all that the network makes of each doc's unknown words, believed or not."""
        return [proposals for _, proposals in self._propose(docs)]

    def _propose(self, docs: Sequence[Doc]) -> Iterator[tuple[_Line, list[Proposal]]]:
        lines = self._lines(docs)
        for doc, line, words in zip(docs, lines, self._read(lines), strict=True):
            if not words:
                yield line, []
                continue
            # A proposal may join known words that promised no entity, so these few lines are scanned whole.
            known = group_words(self._rules.morphs(doc))
            whole = line._replace(known=known, firm=self._firm(line.text, known))
            yield whole, list(self._weigh(whole, uncovered(whole.firm, words)))

    def _lines(self, docs: Sequence[Doc]) -> list[_Line]:
        unknown = [{form for word in doc.spoken for form in self._unknown[word]} for doc in docs]
        is_candidate = self._is_candidate.of_all(itertools.chain.from_iterable(unknown), self._are_candidates)
        return [
            self._prepare(doc, own, set(filter(is_candidate.get, own)))
            for doc, own in zip(docs, unknown, strict=True)
        ]

    def _find_unknown(self, word: str) -> tuple[str, ...]:
        if word in self._ordinary:  # Most are, as they stand.
            return ()
        return tuple([form for form in FORM.findall(word) if not self._is_ordinary(form)])

    def _are_candidates(self, forms: list[str]) -> list[bool]:
        chances = self._scorer.chances_of_any([split_letters(form[:MAX_WORD_LENGTH]) for form in forms])
        return [
            len(form) > MAX_WORD_LENGTH or p > _TRACE for form, p in zip(forms, chances.tolist(), strict=True)
        ]

    def _prepare(self, doc: Doc, unknown: set[str], candidates: set[str]) -> _Line:
        text, morphs = doc.text, self._rules.near_entities(doc)
        if not (candidates or morphs):
            return _Line(text, [], [], [])
        known = group_words(morphs)
        numbers = [word for word in known if word[0].category.name == "number"]
        firm = self._firm(text, known)
        forms = list(FORM.finditer(text)) if candidates or (unknown and numbers) else []
        windows: list[tuple[int, int]] = []
        for index, form in enumerate(forms):
            if form[0] not in unknown or touches(firm, *form.span()):
                continue
            beside = forms[max(index - 1, 0) : index + 2]
            if form[0] not in candidates and not touches(numbers, beside[0].start(), beside[-1].end()):
                continue
            around = forms[max(index - _CONTEXT_WORDS, 0) : index + _CONTEXT_WORDS + 1]
            start = around[0].start()
            if windows and start < windows[-1][1]:
                start = windows.pop()[0]
            windows.append((start, around[-1].end()))
        return _Line(text, known, firm, windows)

    def _firm(self, text: str, known: list[Morphs]) -> list[Morphs]:
        return overlay(users_words(text, self._rules.users_scanner), list(filter(_is_firm, known)))

    def _is_ordinary(self, form: str) -> bool:
        word = clean(form)
        is_short_english = word.isascii() and len(word) < _SHORTEST_LATIN
        return is_short_english or word in self._ordinary or any(map(str.isdigit, word))

    def _read(self, lines: list[_Line]) -> Iterator[list[Morphs]]:
        """Yields the words that the network reads in each line's windows."""
        windows = [split_letters(line.text[start:end]) for line in lines for start, end in line.windows]
        scored = zip(windows, self._scorer.score(windows), strict=True)
        for line in lines:
            morphs: list[Morph] = []
            for (start, _), (letters, scores) in zip(line.windows, scored, strict=False):
                read = decode(letters, scores, self._scorer.labels, self._rules.language.spelling)
                morphs += (m._replace(start=start + m.start, end=start + m.end) for m in read)
            yield uncovered(line.firm, whole_words(line.text, morphs))

    def _weigh(self, line: _Line, words: list[Morphs]) -> Iterator[Proposal]:
        text, scanner = line.text, self._rules.scanner
        company = list(filter(_is_company, line.known))
        for word in words:
            start, end = word[0].start, word[-1].end
            stems = [morph for morph in word if morph.confidence and morph.category.name != "suffix"]
            if not stems or any(map(self._is_ordinary, FORM.findall(text[start:end]))):
                continue
            if scanner.homographs.rejects(text, start, end, alone=False):
                continue
            evidence = Evidence(
                probability=min(morph.confidence or 0 for morph in stems),
                misspellings=max(scanner.lexicon.distance(morph.text, morph.units) for morph in stems),
                letters=len(split_letters(text[start:end])),
                beside_known=any(touches(company, *span) for span in ((start - 2, start), (end, end + 2))),
            )
            yield Proposal(word, evidence)

    def _merge(self, line: _Line, proposals: list[Proposal]) -> list[Morph]:
        if not (proposals or line.firm):
            return list(itertools.chain.from_iterable(line.known))
        believed, doubts = [], []
        for word, evidence in proposals:
            start, end, chance = word[0].start, word[-1].end, evidence.chance
            if chance >= _TO_PROPOSE:
                rated = tuple(morph._replace(confidence=chance) for morph in word)
                believed.append(list(self._rules.scanner.with_doubt(line.text, start, end, rated)))
            elif any(morph.category.name == "number" for morph in word):
                if chance >= (_TO_GARBLE_IF_BOUND if word[-1].bound else _TO_GARBLE):
                    believed.append([Morph(("garbled",), start, end)])
                else:
                    doubts.append((start, end, chance))
        words = overlay(overlay(line.firm, believed), line.known)
        return [morph for word in words for morph in _in_doubt(word, doubts)]


def _in_doubt(word: Morphs, doubts: list[tuple[int, int, float]]) -> Morphs:
    """A numeral is the less sure for a neighbour that may be more of it."""
    beside = [
        chance for start, end, chance in doubts if start - 1 == word[-1].end or end + 1 == word[0].start
    ]
    if not beside or word[0].category.name != "number":
        return word
    return [morph._replace(confidence=(morph.confidence or 1) * (1 - max(beside))) for morph in word]


def _is_firm(word: Morphs) -> bool:
    """Whether the lexicon knows it as more than a trigger word, and to its end if it is a numeral."""
    if word[-1].units == (WORDS,):
        return word[0].category.name != "number"
    return not is_context(word) or word[0].category.name == "period"


def _is_company(word: Morphs) -> bool:
    """Whether a word makes an entity beside it likelier. The article stands before any noun."""
    return word[0].units[0] in ENOUGH or word[0].category.is_counted
