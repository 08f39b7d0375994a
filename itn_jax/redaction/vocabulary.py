"""Whether a word may be a person's name, by a language's names.tsv and the lists of pretrained/names."""

import functools
import re
import unicodedata
from pathlib import Path
from typing import Literal, cast

from itn_jax.files import split_cell
from itn_jax.languages.language import Language
from itn_jax.text.cache import Cache
from itn_jax.text.tokeniser import clean

# "proper" is any other word with a capital, such as a brand. "common" is the top of "ordinary".
WordClass = Literal[
    "given", "surname", "given-or-word", "surname-or-word", "proper", "place", "unknown", "ordinary", "common"
]
_UNUSUAL = ("given", "surname", "proper", "unknown")
_NAME_ROLES = ("given", "indian", "rare")  # Of names.tsv.
_LISTS = Path(__file__).parent.parent / "pretrained" / "names"
_SHORTEST_STEM, _LONGEST_WORD = 3, 40  # Sounds.
_GLIDE = re.compile("(?<=[aeiou])[vy]$")
_SHORT_SOUND = 4  # Letters. Many a word sounds like so short a name.
# Spellings that differ where a name's sound does not, in Latin letters or in a script without voiced stops.
_ALIKE = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ee|ie|ey$|y", "i"),
        ("oo", "u"),
        ("x|ksh", "ks"),
        ("ph|hp|[bf]", "p"),
        ("zh", "l"),
        ("ch|[jz]", "s"),
        ("[cgq]", "k"),
        ("d", "t"),
        ("w", "v"),
        ("(?<=.)h|[^a-z]", ""),
        (r"(.)\1+", r"\1"),
        ("^pir(?=[aeiu])", "pr"),  # Tamil parts the two: பிரவீன் is Praveen.
    )
]


def listed_names(language: Language) -> dict[str, str]:
    return {
        clean(name): cells[1] for _, cells in language.rows("names.tsv", 2) for name in split_cell(cells[0])
    }


def sound(latin: str) -> str:
    """Returns one key for "Kavitha", "kavita" and கவிதா, once that is in Latin letters."""
    for pattern, alike in _ALIKE:
        latin = pattern.sub(alike, latin)
    return latin


class Vocabulary:
    def __init__(self, language: Language) -> None:
        self._spelling, self._classes = language.spelling, dict[str, str]()
        for path in (_LISTS / f"{member.name}.txt" for member in language.members):
            for name, *words in map(str.split, path.read_text("utf-8").splitlines() if path.exists() else ()):
                self._classes |= dict.fromkeys(words, name)
        listed = listed_names(language)
        self._classes |= {name: "given" if role in _NAME_ROLES else role for name, role in listed.items()}
        self._by_sound = {
            sound(self._spelling.to_latin(name))
            for name, role in listed.items()
            if role == "indian" or (role == "given" and not name.isascii())
        }
        native = (name for name, role in listed.items() if role in _NAME_ROLES and not name.isascii())
        self._name_stems = {
            self._spelling.fold(s) for name in native for s in self._spelling.bare_stems(name)
        }
        self._suffixes = self._spelling.suffix_pattern([suffix.spelling for suffix in language.suffixes()])
        self.word_class, self.sounds = Cache(self._word_class).__getitem__, Cache(self._sounds).__getitem__

    def keys(self, word: str) -> list[str]:
        """Returns what a word is known again by: its letters and, unless many words have it, its sound."""
        sounds = self.sounds(word)
        is_telling = len(sounds[0]) > _SHORT_SOUND and self.word_class(word) in _UNUSUAL and word.isalpha()
        return [word.removesuffix("'s"), *(sounds if is_telling or not word.isascii() else ())]

    def _word_class(self, word: str) -> WordClass:
        if word.isascii() or word[0] < "ɐ":
            plain = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode().removesuffix("'s")
            own = self._classes.get(word) or self._classes.get(plain, "unknown")
            return cast(WordClass, own)
        listed = self._classes.get(word, "unknown")
        whole, *stems = self.sounds(word)
        stems = [stem for stem in stems if len(stem) > _SHORT_SOUND]
        if listed not in ("unknown", "ordinary"):
            return cast(WordClass, listed)
        if whole in self._by_sound:
            return "given" if listed == "unknown" and len(whole) > _SHORT_SOUND else "given-or-word"
        if any(map(self._is_name_stem, (word, *self._stems(word)))):
            return "given"  # The lists have the commoner names with their suffixes, as ordinary words.
        if listed == "ordinary":
            return "ordinary"
        return "unknown" if self._by_sound.isdisjoint(stems) else "given"

    def _is_name_stem(self, stem: str) -> bool:
        key, has_glide = self._spelling.key(stem), _GLIDE.search(self._spelling.to_latin(stem))
        return key in self._name_stems or bool(has_glide and key[:-1] in self._name_stems)

    def _stems(self, word: str) -> list[str]:
        """Returns what is left of a word without each suffix that it may have."""
        sounds = self._spelling.to_sounds(word[:_LONGEST_WORD])
        cuts = [cut for cut in range(_SHORTEST_STEM, len(sounds)) if self._suffixes.fullmatch(sounds, cut)]
        return [self._spelling.to_letters(sounds[:cut]) for cut in cuts]

    def _sounds(self, word: str) -> list[str]:
        """Returns the sound of a word, and those that it has without a suffix."""
        spelling = self._spelling
        if word.isascii():
            return [sound(word.removesuffix("'s"))]
        whole, bare = spelling.to_letters(spelling.to_sounds(word[:_LONGEST_WORD])), self._stems(word)
        # A glide joins a vowel to its suffix: கோகிலா and வ், അനിത and യ്.
        latin = [spelling.to_latin(whole), *(_GLIDE.sub("", spelling.to_latin(stem)) for stem in bare)]
        return [sound(spelled) or stem for spelled, stem in zip(latin, (whole, *bare), strict=True)]


@functools.cache
def vocabulary(language: Language) -> Vocabulary:
    return Vocabulary(language)
