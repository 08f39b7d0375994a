"""Finds spellings that resemble known ones, by Jaro and Jaro-Winkler similarity (Singhal et al., A.1).

Words are compared in sounds (see languages/brahmic/script.py). A span of an unknown word is tried if known
stems lead up to it and suffixes or stems follow it. With பன்னிரண்டு (twelve) known:

    பன்னண்டாம் (twelfth)  =  பன்னண்ட் + ஆம்   gives the candidate பன்னண்டு, 12

It is kept if the lexicon can read the word once the known spelling stands in its place.
"""

import collections
import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import jellyfish
import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import LCSseq, Prefix

from itn_jax.languages.entries import Entry
from itn_jax.languages.language import Language
from itn_jax.languages.lexicon import Lexicon
from itn_jax.languages.spelling import read_suffixes
from itn_jax.text.units import CATEGORIES, WORDS

# Either is enough. Jaro-Winkler favours a common start, so it must be higher to mean as much.
MIN_JARO, MIN_JARO_WINKLER = 0.87, 0.92
_SHORTEST, _LONGEST = 4, 30  # In sounds. Below four, one misspelling makes any word.
_LONGEST_WORD = 80
_SHARED_SOUNDS = 0.7  # The share of the longer spelling that a pair must have in common to be scored at all.
_BLOCK = 8192


class Candidate(NamedTuple):
    spelling: str
    known: Entry  # What it resembles most, and so what it would mean.
    nearest: str  # The way of spelling `known` that it resembles, which a sound rule may have made.
    similarity: float  # The mean of Jaro and Jaro-Winkler.
    rival: float  # Its similarity to the nearest entry that means something else, or 0.
    words: tuple[str, ...]  # Those that it stands in, commonest first.
    occurrences: int

    @property
    def entry(self) -> Entry:
        return self.known._replace(spelling=self.spelling, exact=False)


class _Ending(NamedTuple):
    """How a sound rule changes the end of a stem: ம் to த்து, or உ to nothing before a vowel."""

    plain: str
    changed: str
    before_vowel: bool


class _Cut(NamedTuple):
    word: str
    before: str
    stem: str
    key: str  # The stem, folded.
    ending: _Ending
    after: str


class _Match(NamedTuple):
    similarity: float
    is_near: bool
    sounds: str
    entry: Entry


def is_read(word: str, lexicon: Lexicon) -> bool:
    """Whether `lexicon` knows a stem in `word`. What it guesses from the ending alone does not count."""
    morphs, spelling = lexicon.analyse(word).morphs, lexicon.spelling
    return bool(morphs) and morphs[0].units != (spelling.guess_unit(spelling.to_sounds(word)),)


def find_candidates(
    language: Language, counts: Mapping[str, int], entries: Sequence[Entry]
) -> list[Candidate]:
    """Returns the best candidate of each word that `entries` do not spell, the most similar first."""
    known, lexicon = _Known(language, entries), Lexicon(language, entries)
    best: dict[str, tuple[_Cut, _Match, float]] = {}
    unseen = (word for word in counts if len(word) <= _LONGEST_WORD and word[0].isalpha())
    while block := list(itertools.islice(unseen, _BLOCK)):
        cuts = [cut for word in block for cut in known.cuts(word)]
        matches = known.matches({cut.key for cut in cuts})
        for cut in cuts:
            near = matches.get(cut.key, ())
            match = next((m for m in near if m.is_near and _repairs(cut, m, lexicon)), None)
            if match and (cut.word not in best or match.similarity > best[cut.word][1].similarity):
                rival = next((m.similarity for m in near if m.entry.units != match.entry.units), 0.0)
                best[cut.word] = cut, match, rival

    by_key = collections.defaultdict(list)
    for word in sorted(best, key=lambda word: (-counts[word], word)):
        if not is_read(word, lexicon):
            by_key[best[word][0].key].append(word)
    candidates = []
    for words in by_key.values():
        cut, match, rival = best[words[0]]
        spellings = (
            language.spelling.to_letters(cut.stem),
            match.entry,
            language.spelling.to_letters(match.sounds),
        )
        occurrences = sum(counts[word] for word in words)
        candidates.append(Candidate(*spellings, match.similarity, rival, tuple(words), occurrences))
    return sorted(candidates, key=lambda c: (-c.similarity, -c.occurrences, c.spelling))


def _anchor(key: str, ending: _Ending, after: str) -> str:
    """Returns the last sounds of a stem, which its match must share unless it is just the end of a word."""
    return key[-max(2, len(ending.plain) + 1) :] if after or ending.plain or ending.changed else ""


def _repairs(cut: _Cut, match: _Match, lexicon: Lexicon) -> bool:
    """Whether the word is well formed with `match` in the place of the cut stem."""
    known = lexicon.spelling.fold(match.sounds)
    if known == cut.key or not known.endswith(_anchor(cut.key, cut.ending, cut.after)):
        return False
    stem = known.removesuffix(cut.ending.plain) + cut.ending.changed
    repaired = lexicon.spelling.to_letters(cut.before + stem + cut.after)
    return is_read(repaired, lexicon) and lexicon.analyse(repaired).morphs[-1].units != (WORDS,)


def _may_be_misheard(entry: Entry) -> bool:
    """Whether other spellings of an entry are worth finding: it is part of an entity, or is counted."""
    category = CATEGORIES[entry.units[0]]
    return category.is_counted or not category.is_context


class _Known:
    """The stems and suffixes of a lexicon, in folded sounds."""

    def __init__(self, language: Language, entries: Iterable[Entry]) -> None:
        self._spelling = spelling = language.spelling
        self._stems: dict[str, tuple[str, Entry]] = {}
        self._numerals: set[str] = set()
        self._pieces = {
            spelling.fold(shape.sounds)
            for s in read_suffixes(language.folder)
            for shape in spelling.suffix_shapes(spelling.to_sounds(s.spelling))
        }
        endings = {_Ending("", "", False)}
        for entry in entries:
            if _may_be_misheard(entry) and " " not in entry.spelling:
                endings.update(self._add(entry))
        self._endings: dict[str, list[_Ending]] = collections.defaultdict(list)
        for ending in sorted(endings):
            self._endings[ending.changed].append(ending)
        self._longest_ending = max(map(len, self._endings))
        self._anchors = {stem[-size:] for stem in self._stems for size in range(2, 8)} | {""}
        self._is_tail = functools.lru_cache(1 << 16)(self._check_tail)

    def _add(self, entry: Entry) -> Iterator[_Ending]:
        listed, fold = self._spelling.to_sounds(entry.spelling), self._spelling.fold
        self._stems[fold(listed)] = listed, entry
        if listed.isascii():
            return
        for sounds in self._spelling.respelled(listed, entry):
            stem = fold(sounds)
            self._stems.setdefault(stem, (sounds, entry))
            for shape in self._spelling.shapes(sounds, entry):
                changed = fold(shape.sounds)
                self._pieces.add(changed)
                if CATEGORIES[entry.units[-1]].name == "number":
                    self._numerals.add(changed)
                same = Prefix.similarity(stem, changed)
                yield _Ending(stem[same:], changed[same:], shape.before_vowel)

    def _check_tail(self, rest: str) -> bool:
        """Whether `rest` is made of suffixes and stems, in any order, and perhaps a linking consonant."""
        return rest in ("", *self._spelling.doubling) or any(
            rest[:end] in self._pieces and self._is_tail(rest[end:]) for end in range(1, len(rest) + 1)
        )

    def cuts(self, word: str) -> Iterator[_Cut]:
        """Yields each way to see `word` as known numerals, one unknown stem, and a known tail."""
        sounds, fold = self._spelling.to_sounds(word), self._spelling.fold
        key = fold(sounds)
        if key.isascii():
            yield _Cut(word, "", key, key, _Ending("", "", False), "")
            return
        # Where each folded sound starts in `sounds`. A sound that folds to nothing goes with the next.
        places: Sequence[int] = range(len(key) + 1)
        if len(key) != len(sounds):
            places = [0, *(index + 1 for index, sound in enumerate(sounds) if fold(sound))]
        starts = [0]
        for start in starts:  # It grows as numerals are found.
            ends = range(start + 3, len(key))
            starts += [end for end in ends if key[start:end] in self._numerals and end not in starts]
        for stop, ending, after in self._ends(key):
            for start in starts:
                if start < stop and _SHORTEST <= stop - start + len(ending.plain) <= _LONGEST:
                    stem = sounds[places[start] : places[stop]] + ending.plain
                    yield _Cut(word, key[:start], stem, key[start:stop] + ending.plain, ending, after)

    def _ends(self, key: str) -> Iterator[tuple[int, _Ending, str]]:
        """Yields where a stem may stop in `key`, how its ending has changed, and the tail after that."""
        for end in range(_SHORTEST - 1, len(key) + 1):
            after = key[end:]
            if self._is_tail(after):
                for stop in range(max(0, end - self._longest_ending), end + 1):
                    for ending in self._endings.get(key[stop:end], ()):
                        fits = not ending.before_vowel or (after and after[0] in self._spelling.vowels)
                        if fits and _anchor(key[:stop] + ending.plain, ending, after) in self._anchors:
                            yield stop, ending, after

    def matches(self, keys: set[str]) -> dict[str, list[_Match]]:
        """Returns the known stems that are anything like each of `keys`, the nearest first."""
        found = collections.defaultdict(list)
        for key, known in _near_pairs(keys, self._stems):
            jaro, winkler = (
                jellyfish.jaro_similarity(key, known),
                jellyfish.jaro_winkler_similarity(key, known),
            )
            is_near = jaro >= MIN_JARO or winkler >= MIN_JARO_WINKLER
            found[key].append(_Match((jaro + winkler) / 2, is_near, *self._stems[known]))
        return {key: sorted(near, reverse=True) for key, near in found.items()}


def _near_pairs(stems: Iterable[str], known: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yields the few pairs worth scoring. RapidFuzz sifts them a hundred times faster than a loop could."""
    by_length = collections.defaultdict(list)
    for stem in stems:
        by_length[len(stem)].append(stem)
    for length, group in by_length.items():
        choices = [
            k for k in known if max(_SHORTEST, length * _SHARED_SOUNDS) <= len(k) <= length / _SHARED_SOUNDS
        ]
        needed = np.ceil(_SHARED_SOUNDS * np.array([max(length, len(k)) for k in choices]))
        shared = process.cdist(group, choices, scorer=LCSseq.similarity, dtype=np.uint8)
        yield from ((group[row], choices[column]) for row, column in np.argwhere(shared >= needed))
