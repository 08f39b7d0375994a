"""Spelling variations: the paper's substitution matrix, edits of one sound, and ASR errors.

The matrix counts, for each run of up to three sounds, what stood in its place in matched pairs such as
முப்பத்தைந்து and முப்பத்தஞ்சு (thirty-five). Runs are in sounds (see languages/brahmic/script.py), so a change of
vowel is learned once and not for each consonant.
"""

import collections
import random
import re
import string
from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

from itn_jax.languages.language import Language
from itn_jax.languages.spelling import Spelling
from itn_jax.text.tokeniser import split_letters

_MAX_ORDER = 3
_FEWEST_LETTERS = 3  # Less one letter, so short a word is another word.
_COMMON_VOWELS = 6  # The first of each script: a, i and u, short and long.
_LOST_ENDS = 0.2
_SOUNDS_PER_ERROR = 3


class SubstitutionMatrix:
    def __init__(self, spelling: Spelling, pairs: Iterable[tuple[str, str]]) -> None:
        self._spelling = spelling
        self.counts: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
        for known, variant in pairs:
            for source, target in _substitutions(spelling.to_sounds(known), spelling.to_sounds(variant)):
                self.counts[source][target] += 1

    def vary(self, word: str, rng: random.Random) -> str:
        """Returns `word` with one run replaced, drawn by its count, or as it is if the matrix has none."""
        sounds = self._spelling.to_sounds(word)
        runs = (
            (at, sounds[at : at + n]) for n in range(1, _MAX_ORDER + 1) for at in range(len(sounds) - n + 1)
        )
        options = [
            (at, run, new, count) for at, run in runs for new, count in self.counts.get(run, {}).items()
        ]
        if not options:
            return word
        at, run, new, _ = rng.choices(options, [option[-1] for option in options])[0]
        return self._spelling.to_letters(sounds[:at] + new + sounds[at + len(run) :])


def _substitutions(known: str, variant: str) -> Iterable[tuple[str, str]]:
    """Yields each difference with the sound on either side of it, where that fits into three."""
    if Levenshtein.normalized_distance(known, variant) > 0.5:  # A synonym, not another spelling.
        return
    for block in Levenshtein.opcodes(known, variant):
        is_suffix = block.tag == "insert" and block.src_start == len(known)
        if block.tag == "equal" or is_suffix:
            continue
        before, after = (
            known[max(block.src_start - 1, 0) : block.src_start],
            known[block.src_end : block.src_end + 1],
        )
        old, new = known[block.src_start : block.src_end], variant[block.dest_start : block.dest_end]
        for left, right in ((before, after), (before, ""), ("", after)):
            if 1 < len(left + old + right) <= _MAX_ORDER and len(left + new + right) <= _MAX_ORDER + 1:
                yield left + old + right, left + new + right


class Misspellings:
    """Three ways to misspell a word. A language's misspellings.tsv and by_ear.tsv make two of them truer."""

    def __init__(self, language: Language) -> None:
        self._spelling = spelling = language.spelling
        self._alike: dict[str, list[str]] = collections.defaultdict(list)
        for (row,) in language.table("misspellings.tsv", 1):
            group = [spelling.to_sounds(sound) for sound in row.split()]
            for sound in group:
                self._alike[sound] += [other for other in group if other != sound]
        rules = (map(spelling.to_sounds, row) for row in language.table("by_ear.tsv", 2))
        self._by_ear = [(re.compile(old), new) for old, new in rules]

    def vary(self, word: str, rng: random.Random) -> str:
        """Changes one sound: for a like one, mostly; else it is dropped, doubled or cut by a space."""
        vowels, sounds = self._spelling.vowels, self._spelling.to_sounds(word)
        if not sounds:
            return word
        at = rng.randrange(len(sounds))
        sound, following = sounds[at], sounds[at + 1 : at + 2]
        is_vowel = sound in vowels
        others = "" if sound.isascii() else vowels if is_vowel else self._spelling.consonants
        others = others or string.ascii_lowercase
        changes = [rng.choice(self._alike.get(sound) or others)] * 4 + [rng.choice(others), ""]
        if not is_vowel:
            has_vowel = sound.isascii() or following in vowels
            changes += sound * 2, sound + ("" if has_vowel else rng.choice(vowels[:_COMMON_VOWELS]))
        elif 0 < at < len(sounds) - 1:
            changes.append(f"{sound} ")
        varied = self._spelling.to_letters(sounds[:at] + rng.choice(changes) + sounds[at + 1 :])
        return varied if len(varied) > 1 else word

    def by_ear(self, word: str, rng: random.Random) -> str:
        """Makes the errors of a recogniser that writes what it hears, as Whisper does: several in one word.

        ஆயிரத்து தொள்ளாயிரத்து (1,900 and) comes out as அயரத்து தொல்லையிரத்து.
        """
        sounds = self._spelling.to_sounds(word)
        places = [(found, new) for old, new in self._by_ear for found in old.finditer(sounds)]
        taken = len(sounds)
        count = min(len(places), rng.choice((1, 2, 2, 3)), len(sounds) // _SOUNDS_PER_ERROR)
        for found, new in sorted(rng.sample(places, count), key=lambda place: -place[0].start()):
            if found.end() <= taken:
                sounds, taken = (
                    sounds[: found.start()] + found.expand(new) + sounds[found.end() :],
                    found.start(),
                )
        return self._spelling.to_letters(sounds.replace("_", " "))

    def garble(self, word: str, rng: random.Random) -> str:
        """Makes an error of a recogniser that writes a character at a time, and knows no spelling."""
        letters, spelling = split_letters(word), self._spelling
        at = rng.randrange(len(letters))
        base, sign = letters[at][0], letters[at][1:]
        if base not in spelling.consonants:
            return word
        changes = [base + base + sign, base + sign + base + sign]  # A syllable comes twice: டடுவெல்வ் (twelve).
        if sign:
            other = spelling.to_letters(base + rng.choice(spelling.vowels[:_COMMON_VOWELS]))[1:]
            changes += [base, base + sign + (other or sign)]  # இரண்டாயிரத்துி (2,000 and)
        if at and len(letters) > _FEWEST_LETTERS:
            changes += ["", sign, sign]  # The letter is lost, or its consonant is: இன்ைக்கி (today).
        if at and rng.random() < _LOST_ENDS and (last := letters[-1][0]) in spelling.consonants:
            at, changes = len(letters) - 1, [last, spelling.to_letters(last)]  # ரெண்ட, முப்பத் (32)
        return "".join([*letters[:at], rng.choice(changes), *letters[at + 1 :]])
