"""The lexicon: splits a form into morphs.

A form is one or more stems, then suffixes in the order of their slots:

    முப்பத்தஞ்சிருவாக்கு  =  முப்பத்த் (30)  அஞ்சி (5)  ருவா (INR)  க்கு (for)

Where several splits fit, the longest first morph wins. The language's `Spelling` says how words change.
A form with no split gets two more tries: as a word in Latin letters, and with an ASR error repaired.
"""

import bisect
import functools
import itertools
import re
from collections.abc import Iterable
from typing import NamedTuple

from itn_jax.languages.entries import Entry
from itn_jax.languages.language import Language
from itn_jax.languages.spelling import STEM, Affix, Repair, Spelling, Step
from itn_jax.text.cache import Cache
from itn_jax.text.tokeniser import split_letters
from itn_jax.text.units import (
    BELOW_HUNDRED,
    CATEGORIES,
    DIGITS,
    ENOUGH,
    FRACTIONS,
    SCALES,
    TENS,
    WORDS,
    CategoryName,
    Morph,
    Unit,
)

MAX_WORD_LENGTH = 160  # The longest number, fused into one word, has about 130 characters.
_CACHED_WORDS = 1 << 16
_MAX_SUFFIXES = 5
_INDEXED = 4  # The first sounds of an affix, by which the lengths worth trying are looked up.
_GLANCE = 5  # Characters. Their sounds rule out seven Tamil words in eight.
_SYLLABLE = 2  # Sounds. So short a loan would be found in many a word: டு (two) in ஓடு (run).
# Which stems may follow which inside a word, by category.
_FUSES: dict[CategoryName, tuple[CategoryName, ...]] = {
    "number": ("number", "numeric", "calendar", "measure", "period", "currency", "clock"),
    "numeric": ("number", "calendar"),
    "suffix": ("calendar", "period", "measure"),
    "clock": ("measure",),
    "month": ("period",),
    "weekday": ("calendar", "daypart"),
    "calendar": ("calendar", "daypart"),
    "day": ("daypart",),
    "daypart": ("calendar", "measure"),
    "period": ("edge", "calendar"),
    "modifier": ("period", "weekday", "daypart"),
}
_ONLY_BEFORE_SCALES: tuple[Unit, ...] = ("a", "first", *FRACTIONS)
_WITHOUT_SPACES = str.maketrans("’", "'", " \u00a0.-")
_SPACED = re.compile("[’ \u00a0.-]")
_FIGURE = Affix(("written",), "number", slot="figure")
_OTHER_WORD = Affix((WORDS,), "gap")
_OTHER_ENDING = Affix(("+suffix",), "suffix", slot="ending")


class Analysis(NamedTuple):
    morphs: tuple[Morph, ...] = ()
    tails: tuple[str, ...] = ()  # Its last sounds, where they begin a stem that the next word may complete.
    phrase: bool = False  # It has a stem that is listed with a space in it.
    repaired: str = ""  # The word that was read, if that is not the one that was given.


UNKNOWN = Analysis()


class _Lengths(dict[str, tuple[int, ...]]):
    """For `_INDEXED` sounds, the lengths of the keys that may start with them, the longest first."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._by_start: dict[str, set[int]] = {}
        for key in keys:
            self._by_start.setdefault(key[:_INDEXED], set()).add(len(key))

    def __missing__(self, sounds: str) -> tuple[int, ...]:
        if len(self) >= _CACHED_WORDS:
            self.clear()
        starts = (sounds[:size] for size in range(len(sounds), 0, -1))
        lengths = self[sounds] = tuple(
            [size for start in starts for size in sorted(self._by_start.get(start, ()), reverse=True)]
        )
        return lengths


class Lexicon:
    """Knows `entries` in all their shapes or, with `inflect` off, only as the whole words listed."""

    def __init__(
        self,
        language: Language,
        entries: Iterable[Entry],
        *,
        inflect: bool = True,
        spelling: Spelling | None = None,
    ) -> None:
        self.spelling = spelling = spelling or language.spelling
        self._language, self.entries = language, list(filter(spelling.has_entry, entries))
        self._inflect, self._slots = inflect, language.slots
        self._affixes: dict[str, list[Affix]] = {}
        self._add_stems(self.entries)
        if inflect:
            for suffix in language.suffixes():
                affix = Affix(
                    (suffix.unit,), "suffix", suffix.slot, written=spelling.to_sounds(suffix.written)
                )
                for shape in spelling.suffix_shapes(spelling.to_sounds(suffix.spelling)):
                    self._add(shape.sounds, affix._replace(before_vowel=shape.before_vowel))
        self._lengths = _Lengths(self._affixes)
        self._openings = _Lengths(filter(self._may_open_long_word, self._affixes))
        self._joinable = sorted(
            key
            for key, affixes in self._affixes.items()
            if any(affix.phrase or (affix.category == "number" and not affix.english) for affix in affixes)
        )
        self._mattering = sorted(key for key, affixes in self._affixes.items() if any(map(_matters, affixes)))
        self._starts_well, self._by_ear = Cache(self._may_start_so), Cache(spelling.by_ear)
        self._cached = functools.lru_cache(_CACHED_WORDS)(self._analyse)
        self._goes_on = functools.lru_cache(_CACHED_WORDS)(self._may_go_on)

    def analyse(self, word: str) -> Analysis:
        """Splits a form, or a few with the spaces between them. Offsets are into `word`."""
        return self._cached(word) if len(word) <= MAX_WORD_LENGTH else UNKNOWN

    def suffixes_in(self, ending: str) -> tuple[Morph, ...]:
        """Reads what follows digits in one word as suffixes, even those that never stand apart."""
        key = self._key(ending)[1]
        steps = self._split(key, [Step(_FIGURE, 0, 0)], set(), set(), is_whole=True) if key else None
        return self._morphs(ending, steps[1:]) if steps and steps[1:] else ()

    def may_complete(self, tails: tuple[str, ...], word: str) -> bool:
        """Whether a stem that begins with one of `tails` can go on with the first sound of `word`."""
        return self._goes_on(tails, word[:2])

    def may_matter(self, word: str) -> bool:
        """A quick look, which most words fail: whether `word` may make an entity, or begin a phrase."""
        return self._starts_well[word[:_GLANCE]] or self.spelling.has_misspelling(word, _GLANCE)

    def distance(self, word: str, units: tuple[Unit, ...]) -> float:
        """Returns how many sounds of `word` must change to make a known shape of the stem of `units`.

        A change between sounds that are alike to the ear counts as half.
        """
        from rapidfuzz.distance import Levenshtein  # The lexicon by itself starts without it.

        key, by_ear = self.spelling.key(word.replace(" ", "")), self._by_ear
        # A stem's last vowel may belong to what follows it.
        pairs = itertools.product({key, key.rstrip(self.spelling.vowels)}, self.shapes.get(units, ()))
        both = (Levenshtein.distance(a, b) + Levenshtein.distance(by_ear[a], by_ear[b]) for a, b in pairs)
        return min(both, default=2 * len(key)) / 2

    @functools.cached_property
    def shapes(self) -> dict[tuple[Unit, ...], set[str]]:
        """All the ways in which each stem or suffix sounds, folded, by its units."""
        shapes: dict[tuple[Unit, ...], set[str]] = {}
        for key, affixes in self._affixes.items():
            for affix in affixes:
                shapes.setdefault(affix.units, set()).add(key)
        return shapes

    @functools.cached_property
    def _in_latin(self) -> "Lexicon | None":
        latin = self._language.latin_spelling
        if latin is None or latin is self.spelling:
            return None
        return Lexicon(self._language, self.entries, spelling=latin)

    def _add_stems(self, entries: list[Entry]) -> None:
        # A listed spelling goes before any derived one, and a later entry before an earlier.
        listed = [(self.spelling.to_sounds(e.spelling.replace(" ", "")), e) for e in reversed(entries)]
        phrases = {sounds for sounds, entry in listed if " " in entry.spelling}
        derived = []
        for sounds, entry in listed:
            category = CATEGORIES[entry.units[0]].name
            affix = Affix(
                entry.units,
                category,
                english=entry.english,
                bound=entry.bound,
                phrase=sounds in phrases,
                alone=entry.exact and entry.english and len(sounds) <= _SYLLABLE,
            )
            self._add(sounds, affix)
            derived.append((sounds, entry, affix))
        if self._inflect:
            for sounds, entry, affix in derived:
                if affix.alone:
                    continue
                shapes = {(affix.bound, False): affix}
                each = (self.spelling.shapes(way, entry) for way in self.spelling.respelled(sounds, entry))
                for shape, bound, before_vowel in itertools.chain.from_iterable(each):
                    if (bound, before_vowel) not in shapes:
                        shapes[bound, before_vowel] = affix._replace(bound=bound, before_vowel=before_vowel)
                    self._add(shape, shapes[bound, before_vowel])

    def _add(self, sounds: str, affix: Affix) -> None:
        affixes = self._affixes.setdefault(self.spelling.fold(sounds), [])
        if affix not in affixes:
            affixes.append(affix)

    def _key(self, word: str) -> tuple[str, str]:
        """Returns the sounds of a word, and those folded."""
        sounds = self.spelling.to_sounds(word.translate(_WITHOUT_SPACES) if _SPACED.search(word) else word)
        return sounds, self.spelling.fold(sounds)

    def _analyse(self, word: str) -> Analysis:
        sounds, key = self._key(word)
        stem_starts: set[int] = {0}
        is_worth_a_search = len(key) <= _INDEXED or self._openings[key[:_INDEXED]]
        steps = self._split(key, [], stem_starts, set()) if is_worth_a_search else None
        if steps and steps[-1].affix in (_OTHER_WORD, _OTHER_ENDING):
            # முன்னூறுவாய்க்கு is "for ₹300", though it could be 300 and another word.
            steps = self._split(key, [], set(), set(), is_whole=True) or steps
        tails = tuple([key[at:] for at in stem_starts if at < len(key) and _begins(self._joinable, key[at:])])
        if steps:
            return Analysis(self._morphs(word, steps), tails, any(step.affix.phrase for step in steps))
        if self._inflect and (found := self._read_latin(word) or self._read_repaired(word)):
            return found._replace(tails=tails)
        guess = self.spelling.guess_unit(sounds) if self._inflect else None
        unit: Unit | None = "figure" if word[-1:].isdigit() else guess
        return (
            Analysis((Morph((unit,), 0, len(word), word),) if unit else (), tails)
            if unit or tails
            else UNKNOWN
        )

    def _read(self, word: str) -> tuple[Morph, ...]:
        """Returns the morphs of a word just as it is spelled, if they account for all of it."""
        key = self._key(word)[1]
        steps = self._split(key, [], set(), set(), is_whole=True) if key else None
        return self._morphs(word, steps) if steps else ()

    def _read_latin(self, word: str) -> Analysis | None:
        morphs = self._in_latin._read(word) if word.isascii() and word.isalpha() and self._in_latin else ()
        return Analysis(morphs) if morphs and morphs[0].category.name != "suffix" else None

    def _read_repaired(self, word: str) -> Analysis | None:
        """Reads a word with a misspelling, unless it could be repaired into words of different meanings."""
        meanings: dict[tuple[Unit, ...], Analysis] = {}
        for repair in self.spelling.repairs(word):
            repaired = word[: repair.start] + repair.text + word[repair.end :]
            morphs = self._read(repaired)
            stems = tuple(unit for m in morphs if m.category.name != "suffix" for unit in m.units)
            if "a" in stems or not ENOUGH.isdisjoint(stems):
                meanings.setdefault(stems, Analysis(_placed(morphs, word, repair), repaired=repaired))
        return meanings.popitem()[1] if len(meanings) == 1 else None

    def _may_start_so(self, start: str) -> bool:
        key = self._key(start)[1][:-1]  # The next character may be a sign that changes the last sound.
        stems = (self._affixes.get(key[:length], ()) for length in self._lengths[key[:_INDEXED]])
        if _begins(self._mattering, key) or any(map(_matters, itertools.chain(*stems))):
            return True
        return start[0].isdigit() or (start.isascii() and self._in_latin is not None)

    def _may_go_on(self, tails: tuple[str, ...], letter: str) -> bool:
        first = self._key(letter)[1][:1]
        return any(tail + first in self._affixes or _begins(self._joinable, tail + first) for tail in tails)

    def _split(
        self,
        key: str,
        steps: list[Step],
        stem_starts: set[int],
        failed: set[tuple[int, Affix]],
        is_whole: bool = False,
    ) -> list[Step] | None:
        """Extends `steps` to the end of `key`, depth first. Unless `is_whole`, any word may end it."""
        if steps and not self._inflect:
            return steps if steps[-1].end == len(key) else None
        if steps and self.spelling.ends_word(key, steps):
            return [*steps[:-1], steps[-1]._replace(end=len(key))]
        if steps and steps[-1].affix.category == "number":
            stem_starts.add(steps[-1].end)
        starts = self.spelling.next_starts(key, steps) if steps else [0]
        for start in starts:
            for length in self._lengths[key[start : start + _INDEXED]]:
                end = start + length
                if end <= len(key):
                    for affix in self._affixes.get(key[start:end], ()):
                        if (end, affix) in failed or not self._may_follow(key, steps, affix):
                            continue
                        longer = [*steps, Step(affix, start, end)]
                        if found := self._split(key, longer, stem_starts, failed, is_whole):
                            return found
                        failed.add((end, affix))
        return self._with_rest(key, steps, starts[-1]) if steps and starts and not is_whole else None

    def _with_rest(self, key: str, steps: list[Step], start: int) -> list[Step] | None:
        """Takes the rest of a word, which is not known, as another word or as an ending, if it may."""
        if self.spelling.takes_any_word(key, steps):
            return [*steps, Step(_OTHER_WORD, start, len(key))]
        if self.spelling.takes_any_ending(key, steps):
            return [*steps, Step(_OTHER_ENDING, steps[-1].end, len(key))]
        return None

    def _may_open(self, affix: Affix) -> bool:
        """A suffix may be written apart: முப்பது ஆம் (thirtieth)."""
        return affix.slot == STEM or affix.slot in self._slots.get("space", ()) or affix.units == ("+link",)

    def _may_open_long_word(self, key: str) -> bool:
        """Many words begin like a filler or a joiner, after which no word goes on: ம் (hm)."""
        return any(
            len(key) >= _INDEXED or _inflects(affix) or affix.category in _FUSES
            for affix in filter(self._may_open, self._affixes[key])
        )

    def _may_follow(self, key: str, steps: list[Step], affix: Affix) -> bool:
        if not steps:
            return self._may_open(affix)
        if affix.alone or steps[-1].affix.alone:
            return False
        if self._language.habits.whole_numerals and affix.units[0] in BELOW_HUNDRED:
            return False  # दोनो (both) is not दो and नो (2, 9).
        fits = _may_fuse(key, steps, affix) if affix.slot == STEM else self._may_inflect(steps, affix)
        return fits and self.spelling.may_follow(key, steps, affix)

    def _may_inflect(self, steps: list[Step], suffix: Affix) -> bool:
        last = steps[-1].affix
        if not _inflects(last) or suffix.slot not in self._slots.get(last.slot, ()):
            return False
        return len(steps) < _MAX_SUFFIXES or any(step.affix.slot == STEM for step in steps[-_MAX_SUFFIXES:])

    def _morphs(self, word: str, steps: list[Step]) -> tuple[Morph, ...]:
        """Turns steps, which count folded sounds, into morphs, which count characters."""
        spoken, ends = self._unfold(word)
        morphs: list[Morph] = []
        for index, (affix, first, stop) in enumerate(steps):
            start, end = morphs[-1].end if morphs else 0, ends[stop]
            if affix.slot != STEM and morphs and steps[index - 1].affix.slot != STEM:
                morphs[-1] = _extend_suffix(morphs[-1], end, "".join(spoken[steps[index - 1].end : stop]))
                continue
            is_verbatim = start < end and word[start:end].isascii()
            text = affix.written or (word[start:end] if is_verbatim else "".join(spoken[first:stop]))
            is_inflected = index + 1 < len(steps) and steps[index + 1].affix.slot != STEM
            bound = affix.bound and not is_inflected and affix.category == "number"
            morph = Morph(affix.units, start, end, text, affix.english, bound, fused=index > 0)
            if affix.units == ("today", "night"):  # Two entities, so two spans: to|night.
                cut = ends[min(first + 2, stop)]
                morphs.append(morph._replace(units=affix.units[:1], end=cut))
                morph = morph._replace(units=affix.units[1:], start=cut, fused=True)
            morphs.append(morph)
        return tuple(morph._replace(text=self.spelling.to_letters(morph.text)) for morph in morphs)

    def _unfold(self, word: str) -> tuple[list[str], list[int]]:
        """Returns how each folded sound was spelled and, after a 0, where its letter ends."""
        spoken, ends = [], [0]
        offset, pending = 0, ""
        for letter, sounds in self.spelling.spell_out(word):
            offset += len(letter)
            for sound in sounds.translate(_WITHOUT_SPACES):
                pending += sound
                if self.spelling.fold(sound):
                    spoken.append(pending)
                    ends.append(offset)
                    pending = ""
        ends[-1] = offset
        return spoken, ends


def _begins(keys: list[str], start: str) -> bool:
    """Whether one of the sorted `keys` is longer than `start`, and begins with it."""
    following = bisect.bisect_right(keys, start)
    return following < len(keys) and keys[following].startswith(start)


def _placed(morphs: tuple[Morph, ...], word: str, repair: Repair) -> tuple[Morph, ...]:
    """Moves the morphs of a repaired word onto the letters of `word` itself."""
    cuts = [0, *itertools.accumulate(map(len, split_letters(word)))]
    growth = len(repair.text) - (repair.end - repair.start)

    def place(offset: int) -> int:
        moved = offset if offset <= repair.start else max(offset - growth, repair.end)
        return cuts[bisect.bisect_left(cuts, moved)]

    *others, last = (morph._replace(start=place(morph.start), end=place(morph.end)) for morph in morphs)
    return *others, last._replace(end=len(word))


def _extend_suffix(suffix: Morph, end: int, sounds: str) -> Morph:
    """Chained suffixes are one morph, with the unit of the first. A link links nothing once more follows."""
    units: tuple[Unit, ...] = ("+suffix",) if suffix.units == ("+link",) else suffix.units
    return suffix._replace(units=units, end=end, text=suffix.text + sounds)


def _matters(affix: Affix) -> bool:
    """Whether a word that begins with `affix` may be enough for an entity, or be a phrase."""
    is_telling = affix.phrase or affix.category in _FUSES or not ENOUGH.isdisjoint(affix.units)
    return affix.slot == STEM and is_telling


def _inflects(affix: Affix) -> bool:
    return CATEGORIES[affix.units[-1]].inflects or affix.units[0] in ("code", "price")


def _may_fuse(key: str, steps: list[Step], stem: Affix) -> bool:
    last = steps[-1].affix
    if key.isascii() and (last.english or stem.english):
        return last.units[-1] in TENS and stem.units[0] in DIGITS  # twentyfive
    if last.units == ("+link",):
        return stem.units[0] in ("1/4", "3/4") and len(steps) > 1  # பத்தேகால் (ten and a quarter)
    if last.units[0] in _ONLY_BEFORE_SCALES and stem.category == "number":
        # காலஞ்சென்ற (the late) is no "quarter five", nor ஓரிரண்டு (one or two) "a two".
        return stem.units[0] in (*SCALES, "1C") and last.units[0] != "first"
    if last.slot != STEM and (last.units != ("th",) or len(steps) == 1):
        return False
    if last.english != stem.english and stem.category not in ("currency", "clock") and not last.bound:
        return False  # ஜூனியர் (junior) is not ஜூன் (June) and இயர் (year).
    return stem.category in _FUSES.get(CATEGORIES[last.units[-1]].name, ())
