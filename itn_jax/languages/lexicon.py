"""The lexicon: splits a word into morphs.

A word is one or more stems, then suffixes in the order of their slots:

    முப்பத்தஞ்சிருவாக்கு  =  முப்பத்த் (30)  அஞ்சி (5)  ருவா (INR)  க்கு (for)

Where several splits fit, the longest first morph wins.
"""

import bisect
import functools
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from itn_jax.languages.entries import Entry
from itn_jax.languages.ta import morphology, script
from itn_jax.semiotics.units import CATEGORIES, DIGITS, SCALES, TENS, WORDS, Morph

_MAX_WORD_LENGTH = 160  # The longest number, fused into one word, has about 130 characters.
_CACHED_WORDS = 1 << 16
_MAX_SUFFIXES = 5
_INDEXED = 3  # The first sounds of a form, by which the lengths worth trying are looked up.
_SHORT_LENGTHS = (2, 1)
_HARD_CONSONANTS = "கசதப"  # These double where words meet: மாதத்தவணை, பத்துக்குப் பிறகு.
_COUNTED = ("measure", "period", "currency", "clock")
# Which stems may follow which inside a word, by category.
_FUSES = {
    "number": ("number", "numeric", "calendar", *_COUNTED),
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
_CUES = frozenset(("cue", "joiner", "gap", "modifier"))


class Analysis(NamedTuple):
    morphs: tuple[Morph, ...] = ()
    open: bool = False  # It ends in the middle of a stem, so the next word may complete it.
    phrase: bool = False  # It has a stem that is listed with a space in it.


class _Form(NamedTuple):
    """A shape of a stem (slot 0) or of a suffix."""

    units: tuple[str, ...]
    category: str
    slot: int = 0
    english: bool = False
    bound: bool = False
    before_vowel: bool = False
    phrase: bool = False
    written: str = ""


class _Step(NamedTuple):
    form: _Form
    start: int
    end: int


_OTHER_WORD = _Form((WORDS,), "gap")


class Lexicon:
    """Knows `entries` in all their shapes or, with `inflect` off, only as the whole words listed."""

    def __init__(self, entries: Iterable[Entry], *, inflect: bool = True) -> None:
        self._inflect = inflect
        self._folding = morphology.folding()
        self._forms: dict[str, list[_Form]] = {}
        self._add_stems(list(entries))
        for suffix in morphology.suffixes() if inflect else ():
            for shape in morphology.suffix_shapes(script.to_sounds(suffix.spelling)):
                form = _Form((suffix.unit,), "suffix", suffix.slot, before_vowel=shape.before_vowel)
                self._add(shape.sounds, form._replace(written=script.to_sounds(suffix.written)))
        lengths: dict[str, set[int]] = {}
        for key in self._forms:
            lengths.setdefault(key[:_INDEXED], set(_SHORT_LENGTHS)).add(len(key))
        self._lengths = {start: sorted(sizes, reverse=True) for start, sizes in lengths.items()}
        self._joinable = sorted(
            key
            for key, forms in self._forms.items()
            if any(f.phrase or f.category == "number" for f in forms)
        )
        self._cached = functools.lru_cache(_CACHED_WORDS)(self._analyse)

    def analyse(self, word: str) -> Analysis:
        """Splits a word, or a few with the spaces between them. Offsets are into `word`."""
        return self._cached(word) if len(word) <= _MAX_WORD_LENGTH else Analysis()

    def distance(self, spelling: str, units: tuple[str, ...]) -> int:
        """Returns how many sounds of `spelling` must change to make a known shape of the stem of `units`."""
        key = script.to_sounds(spelling.replace(" ", "")).translate(self._folding)
        # A stem's last vowel may belong to what follows it.
        keys = {key, key.rstrip(script.VOWELS)}
        shapes = self._shapes.get(units, ())
        return min((Levenshtein.distance(key, shape) for key in keys for shape in shapes), default=len(key))

    @functools.cached_property
    def _shapes(self) -> dict[tuple[str, ...], set[str]]:
        shapes: dict[tuple[str, ...], set[str]] = {}
        for key, forms in self._forms.items():
            for form in forms:
                shapes.setdefault(form.units, set()).add(key)
        return shapes

    def _add_stems(self, entries: list[Entry]) -> None:
        # A listed spelling goes before any derived one, and a later entry before an earlier.
        listed = [(script.to_sounds(entry.spelling.replace(" ", "")), entry) for entry in reversed(entries)]
        phrases = {sounds for sounds, entry in listed if " " in entry.spelling}
        derived = []
        for sounds, entry in listed:
            form = _Form(entry.units, CATEGORIES[entry.units[0]], 0, entry.english, entry.bound)
            form = form._replace(phrase=sounds in phrases)
            self._add(sounds, form)
            if self._inflect and not sounds.isascii():
                spellings = [sounds] if entry.exact else morphology.respell(sounds, english=entry.english)
                derived += [(spelling, form) for spelling in spellings]
        for spelling, form in derived:
            for shape in morphology.stem_shapes(
                spelling, form.units[-1], bound=form.bound, english=form.english
            ):
                self._add(shape.sounds, _Form(*form[:4], shape.bound, shape.before_vowel, form.phrase))

    def _add(self, sounds: str, form: _Form) -> None:
        forms = self._forms.setdefault(sounds.translate(self._folding), [])
        if form not in forms:
            forms.append(form)

    def _analyse(self, word: str) -> Analysis:
        letters = script.LETTER.findall(word)
        sounds = ["" if letter[0] in " \u00a0.-" else script.letter_sounds(letter) for letter in letters]
        key = "".join(sounds).replace("’", "'").translate(self._folding)
        stem_starts: set[int] = {0}
        steps = self._split(key, 0, [], stem_starts, set()) if key else None
        is_open = any(self._begins_a_stem(key[start:]) for start in stem_starts if start < len(key))
        if steps:
            return Analysis(
                self._morphs(letters, sounds, steps), is_open, any(step.form.phrase for step in steps)
            )
        unit = "figure" if word[-1:].isdigit() else self._inflect and morphology.guess_unit("".join(sounds))
        return Analysis((Morph((unit,), 0, len(word), word),) if unit else (), is_open)

    def _begins_a_stem(self, key: str) -> bool:
        following = bisect.bisect_right(self._joinable, key)
        return following < len(self._joinable) and self._joinable[following].startswith(key)

    def _split(
        self, key: str, at: int, steps: list[_Step], stem_starts: set[int], failed: set[tuple[int, _Form]]
    ) -> list[_Step] | None:
        """Returns `steps` extended to the end of `key`, searching depth first."""
        last = steps[-1].form if steps else None
        if last and last.before_vowel:
            starts = [at] if key[at : at + 1] and key[at] in script.VOWELS else []
        elif last and (at == len(key) or (self._inflect and _is_linking_consonant(key, at, last))):
            return [*steps[:-1], steps[-1]._replace(end=len(key))]
        else:
            is_doubled = last and key[at] in _HARD_CONSONANTS and key[at + 1 : at + 2] == key[at]
            starts = [at, at + 1] if is_doubled else [at]
        if last and not self._inflect:
            return None
        if last and last.category == "number":
            stem_starts.add(at)
        for start in starts:
            for length in self._lengths.get(key[start : start + _INDEXED], _SHORT_LENGTHS):
                end = start + length
                for form in self._forms.get(key[start:end], ()) if end <= len(key) else ():
                    if (end, form) in failed or not _may_follow(key, steps, form):
                        continue
                    if found := self._split(key, end, [*steps, _Step(form, start, end)], stem_starts, failed):
                        return found
                    failed.add((end, form))
        return (
            [*steps, _Step(_OTHER_WORD, starts[-1], len(key))]
            if starts and _takes_any_word(key, steps)
            else None
        )

    def _morphs(self, letters: list[str], sounds: list[str], steps: list[_Step]) -> tuple[Morph, ...]:
        """Turns steps, which count folded sounds, into morphs, which count characters."""
        spoken, ends, offset = (
            [],
            [0],
            0,
        )  # For each folded sound: how it was spelled, and where its letter ends.
        pending = ""
        for letter, letter_sounds in zip(letters, sounds, strict=True):
            offset += len(letter)
            for sound in letter_sounds:
                pending += sound
                if sound.translate(self._folding):
                    spoken.append(pending)
                    ends.append(offset)
                    pending = ""
        ends[-1] = offset
        word = "".join(letters)
        morphs: list[Morph] = []
        for index, (form, first, stop) in enumerate(steps):
            start, end = morphs[-1].end if morphs else 0, ends[stop]
            is_inflected = index + 1 < len(steps) and steps[index + 1].form.slot > 0
            if form.slot and morphs and steps[index - 1].form.slot:
                morphs[-1] = _extend_suffix(morphs[-1], end, "".join(spoken[steps[index - 1].end : stop]))
                continue
            text = (
                word[start:end] if word[start:end].isascii() and start < end else "".join(spoken[first:stop])
            )
            bound = form.bound and not is_inflected and form.category == "number"
            morph = Morph(form.units, start, end, form.written or text, form.english, bound, index > 0)
            if form.units == ("today", "night"):  # Two entities, so two spans: to|night, டு|நைட்.
                cut = ends[min(first + 2, stop)]
                morphs.append(morph._replace(units=form.units[:1], end=cut))
                morph = morph._replace(units=form.units[1:], start=cut, fused=True)
            morphs.append(morph)
        return tuple(morph._replace(text=script.to_letters(morph.text)) for morph in morphs)


def _extend_suffix(suffix: Morph, end: int, sounds: str) -> Morph:
    """Chained suffixes are one morph, with the unit of the first; ஏ links nothing once more follows it."""
    units = ("+suffix",) if suffix.units == ("+link",) else suffix.units
    return suffix._replace(units=units, end=end, text=suffix.text + sounds)


def _is_linking_consonant(key: str, at: int, last: _Form) -> bool:
    """Whether all that is left is the echo of the next word's first sound: பத்துக்குப் பிறகு (after ten)."""
    return at + 1 == len(key) and key[at] in _HARD_CONSONANTS and not last.english


def _may_follow(key: str, steps: list[_Step], form: _Form) -> bool:
    if not steps:
        return form.slot < 3 or form.units == ("+link",)  # A suffix may be written apart: முப்பது ஆம்.
    last = steps[-1].form
    if form.slot:
        if CATEGORIES[last.units[-1]] in _CUES and last.units[0] not in ("code", "price"):
            return False
        if last.english and last.units[-1] == "th" and key.startswith("ஆன", steps[-1].end):
            return False  # நைன்தான் is "just nine", with no "ninth" in it.
        if form.written and form.units != ("th",) and not key[0].isascii():  # The ல் of "fiveல்" (in five).
            return False
        if last.english and key[steps[-1].end] == "அ":  # Too many words would fit: டெனப், ஒனக்கு.
            return False
        in_order = (
            form.slot > last.slot or (form.slot >= 3 and last.slot >= 3) or (last.slot, form.slot) == (3, 2)
        )
        return in_order and sum(step.form.slot > 0 for step in steps[-_MAX_SUFFIXES:]) < _MAX_SUFFIXES
    if key.isascii():
        return last.units[-1] in TENS and form.units[0] in DIGITS  # twentyfive
    if last.units == ("+link",):
        return form.units[0] in ("1/4", "3/4") and len(steps) > 1  # பத்தேகால்
    if last.slot and (last.units != ("th",) or len(steps) == 1):
        return False
    if last.english != form.english and form.category not in ("currency", "clock") and not last.bound:
        return False  # ஜூனியர் (junior) is not ஜூன் (June) and இயர் (year).
    return form.category in _FUSES.get(CATEGORIES[last.units[-1]], ())


def _takes_any_word(key: str, steps: list[_Step]) -> bool:
    """Whether the stems so far are too telling to be the start of an unrelated word: மாதத்தவணை."""
    if not steps or key[0].isascii():
        return False
    form, start, end = steps[-1]
    if len(key) - end < 4 or key[end] in script.VOWELS or form.english:
        return False
    if form.units == ("th",):  # எட்டாங்கிளாஸ் (eighth class)
        return len(steps) > 1 and key[end - 2 : end + 1] == "ஆஙக"
    if form.category == "period":
        return key[end] == key[end + 1] or key[end - 1] == "ம"
    if form.category == "number":
        is_numeral = (
            not form.bound and form.units[0] not in SCALES and form.units[0] not in ("a", "1/4", "1/2")
        )
        return (
            is_numeral
            and key[end - 1] == "உ"
            and end >= 7
            and key[end] != key[end + 1]
            and key[end + 1] in script.VOWELS
        )
    return form.category in ("currency", "calendar") and end - start >= 5
