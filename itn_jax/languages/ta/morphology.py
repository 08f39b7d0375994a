"""The shapes that a word takes in speech and before its neighbours, by the rules of sounds.tsv.

முப்பது (thirty) also has the shapes முப்பத்து and முப்பத்தி, which are bound, and முப்பத் and முப்பத்த்,
which only stand before a vowel. Shapes are in sounds (see script.py).
"""

import collections
import functools
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from itn_jax.files import read_rows, split_cell
from itn_jax.languages.lexicon import MAX_WORD_LENGTH
from itn_jax.languages.spelling import Repair, Shape, Suffix, read_suffixes
from itn_jax.languages.ta.script import UNCHANGED, VOWELS, to_letters, to_sounds

_FOLDER = Path(__file__).parent
_MOST_MISSPELLINGS = 3  # Of one kind in a word. Each is tried by itself.


@functools.cache
def _rules() -> dict[str, list[tuple[re.Pattern[str], str]]]:
    rules = collections.defaultdict(list)
    for _, (kind, pattern, replacement, *_) in read_rows(_FOLDER / "sounds.tsv", 3):
        rules[kind].append((re.compile(to_sounds(pattern)), to_sounds(replacement)))
    return rules


@functools.cache
def folding() -> dict[int, str]:
    """Returns the table for `str.translate` that merges the sounds that nobody keeps apart."""
    return UNCHANGED | {ord(pattern.pattern): replacement for pattern, replacement in _rules()["same"]}


@functools.cache
def suffixes() -> list[Suffix]:
    return read_suffixes(_FOLDER)


@functools.cache
def _misspellings() -> list[tuple[re.Pattern[str], list[str]]]:
    rows = read_rows(_FOLDER / "repairs.tsv", 2)
    return [(re.compile(pattern), split_cell(repairs)) for _, (pattern, repairs, *_) in rows]


@functools.cache
def _any_misspelling(before: int) -> re.Pattern[str]:
    """Most words have none, and one search shows that. Joining the patterns renumbers their groups."""
    joined, groups = [], 0
    for pattern, _ in _misspellings():
        parts = re.split(r"(?<=\\)(\d)", pattern.pattern)
        parts[1::2] = (str(int(number) + groups) for number in parts[1::2])
        joined.append("".join(parts))
        groups += pattern.groups
    return re.compile(f".{{0,{before - 1}}}?(?:{'|'.join(joined)})")


def has_misspelling(word: str, before: int = MAX_WORD_LENGTH) -> bool:
    return _any_misspelling(before).match(word) is not None


def repairs(word: str) -> Iterator[Repair]:
    """Yields each way to undo one of the misspellings of repairs.tsv."""
    if has_misspelling(word):
        for pattern, replacements in _misspellings():
            for misspelling in itertools.islice(pattern.finditer(word), _MOST_MISSPELLINGS):
                yield from (
                    Repair(*misspelling.span(), misspelling.expand(replacement))
                    for replacement in replacements
                )


def respell(sounds: str, *, english: bool) -> list[str]:
    """Returns `sounds` and every other way in which the same word is said or spelled."""
    spellings = [sounds]
    for pattern, replacement in _rules()["loan" if english else "native"]:
        spellings += [pattern.sub(replacement, s) for s in spellings if pattern.search(s)]
    return list(dict.fromkeys(spellings))


def stem_shapes(sounds: str, unit: str, *, bound: bool, english: bool) -> Iterator[Shape]:
    """Yields the shapes of a stem whose last unit is `unit`."""
    endings = ("ending",) if english else ("ending", "clipped", "nasal")
    shapes = [Shape(s, bound) for s in (sounds, *_apply(endings, sounds))]
    # ஒன்பது (nine) ends like the tens, and has no bound form.
    if not english and unit not in ("9", "19"):
        shapes += [Shape(s, bound=True) for s in _apply(("bound",), sounds)]
    return _with_vowel_shapes(shapes)


def suffix_shapes(sounds: str) -> Iterator[Shape]:
    return _with_vowel_shapes([Shape(s) for s in (sounds, *_apply(("nasal",), sounds))])


def guess_unit(sounds: str) -> str | None:
    """Returns the unit that an unknown word looks like, if any."""
    for pattern, unit in _rules()["looks"]:
        if pattern.search(sounds):
            return unit
    return None


def bound_forms(word: str) -> list[str]:
    return [to_letters(sounds) for sounds in _apply(("bound",), to_sounds(word))]


def fuse(left: str, right: str) -> str:
    """Writes two words as one: முப்பத்து and ஐந்து are முப்பத்தைந்து (thirty-five)."""
    first, second = to_sounds(left), to_sounds(right)
    if second[0] in VOWELS:
        # The இ of முப்பத்தி is a spoken உ, and drops as that does.
        first = first[:-1] if first.endswith("ததஇ") else next(_apply(("vowel",), first), first)
    return to_letters(first + second)


def attach(word: str, suffix: str) -> str:
    """Joins by the rules of writing: லட்சம் and க்கு (for a lakh) are லட்சத்துக்கு."""
    stem, ending = to_sounds(word), to_sounds(suffix)
    if stem.endswith("சஅ"):  # லட்ச, as it stands before a noun.
        word, stem = word + "ம்", stem + "ம"
    if not ending or word.isascii() or not any(ending.startswith(to_sounds(s.spelling)) for s in suffixes()):
        return word + suffix
    if stem.endswith("அம") and _is_case(ending):
        stem = stem[:-1] + "ததஉ"
    if ending[0] in VOWELS:
        stem = next(_apply(("vowel",), stem), stem)
    elif stem[-1] not in VOWELS and stem[-1] != "ய" and ending[1:2] not in VOWELS:
        stem += "உ"  # Three consonants cannot meet: டாலருக்கு.
    return to_letters(stem + ending)


def rewritten(kind: str, sounds: str) -> str:
    """Applies each rule of a kind in turn."""
    for pattern, replacement in _rules()[kind]:
        sounds = pattern.sub(replacement, sounds)
    return sounds


def _is_case(ending: str) -> bool:
    longest = max(
        (s for s in suffixes() if ending.startswith(to_sounds(s.spelling))), key=lambda s: len(s.spelling)
    )
    return longest.slot == "case"


def _apply(kinds: Iterable[str], sounds: str) -> Iterator[str]:
    for kind in kinds:
        for pattern, replacement in _rules()[kind]:
            if pattern.search(sounds):
                yield pattern.sub(replacement, sounds)


def _with_vowel_shapes(shapes: list[Shape]) -> Iterator[Shape]:
    yield from shapes
    for shape in shapes:
        for sounds in _apply(("vowel",), shape.sounds):
            yield Shape(sounds, shape.bound, before_vowel=True)


def fold(sounds: str) -> str:
    """Returns the key that spellings share if they differ only by `folding`."""
    return sounds.translate(folding())
