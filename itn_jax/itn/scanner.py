"""Finds the morphs of a line: looks up its words, and the phrases that they make."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from itn_jax.itn.figures import read_figure
from itn_jax.languages.entries import MAX_SPELLING_LENGTH, Entry
from itn_jax.languages.homographs import Homographs
from itn_jax.languages.language import Language
from itn_jax.languages.lexicon import UNKNOWN, Analysis, Lexicon
from itn_jax.text.cache import Cache
from itn_jax.text.doc import Doc
from itn_jax.text.tokeniser import FORM
from itn_jax.text.units import CATEGORIES, DIGITS, ENOUGH, SCALES, TENS, WORDS, Morph

_WITHIN_A_PHRASE = re.compile(r"[ \u00a0]{1,3}|\. ?|-")
_DOT_IN_A_SENTENCE = re.compile(r"\.(?:,| [a-z])")


class _Found(NamedTuple):
    """A form of a word that the lexicon knows, or that may begin a phrase."""

    start: int
    end: int
    analysis: Analysis
    is_doubtful: bool = False


class _Promise(NamedTuple):
    """A word promises an entity by itself, or else if the next word completes one of its `tails`."""

    is_sure: bool
    tails: tuple[str, ...] = ()


class Scanner:
    def __init__(self, language: Language, entries: Iterable[Entry], *, inflect: bool = True) -> None:
        self.language, self._is_english = language, language.members == (language,)
        self.lexicon = Lexicon(language, entries, inflect=inflect)
        self.homographs = Homographs(language, self.lexicon)
        self._found, self._promise = Cache(self._look_up), Cache(self._find_promise)
        self._is_unknown = Cache(self._means_nothing)

    def scan(self, doc: Doc, *, homographs: bool = True) -> list[Morph]:
        """Returns the morphs that the lexicon knows, less those that are homographs wherever they stand."""
        morphs: list[Morph] = []
        for offset, word in doc.words:
            if found := self._found[word]:
                self._read_word(doc.text, offset, found, morphs, homographs)
        return morphs

    def scan_for_entities(self, doc: Doc) -> list[Morph]:
        """Returns those morphs of `scan` that the grammar can use, and does not look at most other words.

        They are the ones that no unknown word parts from a promising one. Of "send it to me at five thirty
        if you can", those are "at five thirty".
        """
        morphs: list[Morph] = []
        promising = self._promising(doc.spoken)
        placed, at = doc.words if promising else [], 0
        for place in promising:
            first = place
            while first > at and not self._is_unknown[placed[first - 1][1]]:
                first -= 1
            at = max(at, first)
            while at < len(placed):
                offset, word = placed[at]
                is_in_phrase = morphs and offset < morphs[-1].end
                if at > place and self._is_unknown[word] and not is_in_phrase:
                    break
                self._read_word(doc.text, offset, self._found[word], morphs, homographs=True)
                at += 1
        return morphs

    def may_hold_entity(self, doc: Doc) -> bool:
        """A quick look, which most lines fail."""
        return bool(self._promising(doc.spoken))

    def with_doubt(self, text: str, start: int, end: int, morphs: tuple[Morph, ...]) -> tuple[Morph, ...]:
        """Marks a word that is no entity by itself. Nobody takes the compound ஆறாயிரம் (6,000) for a river."""
        units = [unit for morph in morphs for unit in morph.units]
        is_compound = any(CATEGORIES[unit].name in ("number", "calendar") for unit in units[1:])
        if is_compound or not self.homographs.rejects(text, start, end, alone=True):
            return morphs
        return morphs[0]._replace(doubted=True), *morphs[1:]

    def _in_context(self, text: str, start: int, end: int, morphs: tuple[Morph, ...]) -> tuple[Morph, ...]:
        if not self.homographs.rejects(text, start, end, alone=False):
            return self.with_doubt(text, start, end, morphs)
        units = self.homographs.otherwise(text[start:end])
        return (morphs[0]._replace(units=units),) if units else ()

    def _read_word(
        self, text: str, offset: int, found: tuple[_Found, ...], morphs: list[Morph], homographs: bool
    ) -> None:
        """Adds to `morphs` those of the word at `offset`, and of any phrase that it begins."""
        for first, stop, (known, tails, _, _), is_doubtful in found:
            start, end, position = offset + first, offset + stop, morphs[-1].end if morphs else 0
            if start < position:
                continue
            if tails and (joined := self._join_words(text, start, end, known, tails)):
                known, end = joined
                is_doubtful = self.homographs.is_doubtful(text[start:end])
            if known and is_doubtful and homographs:
                known = self._in_context(text, start, end, known)
            if known and morphs and morphs[-1].text == self.lexicon.spelling.slack_vowel:
                _take_in_slack_vowel(morphs, text[position:start], known)
            for morph in known:
                morphs.append(Morph(morph[0], start + morph[1], start + morph[2], *morph[3:]))

    def _promising(self, spoken: list[str]) -> list[int]:
        """Returns the places of the words that are enough for an entity, or may begin a phrase there."""
        may_complete, last = self.lexicon.may_complete, len(spoken) - 1
        return [
            index
            for index, promise in enumerate(map(self._promise.__getitem__, spoken))
            if promise
            and (promise.is_sure or (index < last and may_complete(promise.tails, spoken[index + 1])))
        ]

    def _find_promise(self, word: str) -> _Promise | None:
        if not any(map(self.lexicon.may_matter, FORM.findall(word))):
            return None
        promise = None
        for _, end, (morphs, tails, _, _), _ in self._found[word]:
            # The next form of "p.m." is in the same word.
            if (tails and end < len(word)) or any(ENOUGH.intersection(morph.units) for morph in morphs):
                return _Promise(is_sure=True)
            promise = _Promise(is_sure=False, tails=tails) if tails else None
        return promise

    def _means_nothing(self, word: str) -> bool:
        """A mark that stands apart is not such a word: a run goes on past a comma."""
        return not any(found.analysis.morphs for found in self._found[word]) and bool(FORM.search(word))

    def _look_up(self, word: str) -> tuple[_Found, ...]:
        if figure := read_figure(word, self.lexicon, english=self._is_english):
            return (_Found(0, figure[-1].end, Analysis(figure)),)
        found = []
        for form in FORM.finditer(word):
            if (analysis := self.lexicon.analyse(form[0])) is not UNKNOWN:
                found.append(_Found(form.start(), form.end(), analysis, self.homographs.is_doubtful(form[0])))
        return tuple(found)

    def _join_words(
        self, text: str, start: int, end: int, first: tuple[Morph, ...], tails: tuple[str, ...]
    ) -> tuple[tuple[Morph, ...], int] | None:
        """Reads a phrase ("day after tomorrow") or a numeral that a space cuts (முப்பத் தஞ்சு, thirty-five)."""
        may_be_cut = not first or first[0].category.name != "measure"  # ரன்-டவுன் (run-down) has no ரண்ட (two).
        found, first_end = None, end - start
        for _ in range(MAX_SPELLING_LENGTH // 2):
            space = _WITHIN_A_PHRASE.match(text, end)
            word = space and FORM.match(text, space.end())
            if not word or not self.lexicon.may_complete(tails, word[0]):
                break
            morphs, tails, is_phrase, _ = self.lexicon.analyse(text[start : word.end()])
            # One stem must reach from the first word into the last.
            across = [m for m in morphs if m.start < first_end and word.start() - start < m.end]
            has_other_word = any(m.units == (WORDS,) for m in morphs[1:])
            is_whole = across and across[0].category.name != "suffix" and not has_other_word
            if is_whole and (is_phrase or (may_be_cut and self._is_cut(across[0], word[0]))):
                found = morphs, word.end()
            end = word.end()
        if found and "." in text[start : found[1]] and _DOT_IN_A_SENTENCE.match(text, found[1]):
            *others, last = found[0]  # The second dot of "p.m. we left" goes with the first.
            return (*others, last._replace(end=last.end + 1)), found[1] + 1
        return found

    def _is_cut(self, morph: Morph, second_word: str) -> bool:
        """Whether `second_word` can only be the rest of a numeral. நான் நூறு is "I, 100", not நானூறு (400)."""
        if morph.english or morph.category.name != "number" or second_word[0] in self.lexicon.spelling.vowels:
            return False
        return all(m.category.name == "suffix" for m in self.lexicon.analyse(second_word).morphs)


def _take_in_slack_vowel(morphs: list[Morph], space: str, following: tuple[Morph, ...]) -> None:
    """Before more of a number, the last vowel of ரெண்டாயிரத்த (2,000) is its own, and no object's ending.

    Before a lone digit it may be either ("pay the 2,000 in two parts"), so there the word promises nothing.
    """
    if space != " " or not morphs[-1].fused or morphs[-2].category.name != "number":
        return
    # In பத்த ரெண்டால (ten by two) both words have a case.
    if following[0].category.name == "number" and following[-1].units != ("+suffix",):
        is_digit = all(unit in DIGITS for m in following if m.category.name == "number" for unit in m.units)
        vowel, numeral = morphs.pop(), morphs.pop()
        last = numeral.units[-1]
        is_bound = last in TENS or last == "1C" or (last in SCALES and not is_digit)
        morphs.append(numeral._replace(end=vowel.end, bound=is_bound))
