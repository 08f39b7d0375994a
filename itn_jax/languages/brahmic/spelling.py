"""The answers to the lexicon's search for a language in a Brahmic script. Its folder's tables give them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import cast

from itn_jax.languages.brahmic.repairs import Repairs
from itn_jax.languages.brahmic.script import Script
from itn_jax.languages.brahmic.sounds import SoundRules
from itn_jax.languages.entries import Entry
from itn_jax.languages.spelling import Repair, Shape, Spelling, Step, read_suffixes
from itn_jax.text.units import Unit

_JOINT = "_"  # In a rule, the place where two words meet.


class BrahmicSpelling(Spelling):
    def __init__(self, folder: Path, script: str) -> None:
        super().__init__()
        self.script = Script(script)
        self.vowels, self.consonants, self.nukta = (
            self.script.vowels,
            self.script.consonants,
            self.script.nukta,
        )
        self.rules, self._repairs = (
            SoundRules(folder / "sounds.tsv", self.script),
            Repairs(folder / "repairs.tsv"),
        )
        self.doubling = self.rules.doubling
        links = (self.to_sounds(s.spelling) for s in read_suffixes(folder) if s.unit == "+link")
        self.link_vowel = next(links, "")

    def to_sounds(self, text: str) -> str:
        return self.script.to_sounds(text)

    def to_letters(self, sounds: str) -> str:
        return self.script.to_letters(sounds)

    def has_misspelling(self, word: str, before: int) -> bool:
        return self._repairs.has_misspelling(word, before)

    def repairs(self, word: str) -> Iterator[Repair]:
        return self._repairs(word)

    def fold(self, sounds: str) -> str:
        return sounds.translate(self.rules.folding)

    def respelled(self, sounds: str, entry: Entry) -> list[str]:
        if entry.exact or (entry.english and sounds.isascii()):
            return [sounds]
        return self.rules.respelled(
            "latin" if sounds.isascii() else "loan" if entry.english else "native", sounds
        )

    def shapes(self, sounds: str, entry: Entry) -> Iterable[Shape]:
        if sounds.isascii():
            return super().shapes(sounds, entry)
        return self.rules.stem_shapes(sounds, entry.units[-1], bound=entry.bound, english=entry.english)

    def suffix_shapes(self, sounds: str) -> Iterable[Shape]:
        return self.rules.suffix_shapes(sounds)

    def guess_unit(self, sounds: str) -> Unit | None:
        return cast("Unit | None", next(self.rules.verdicts("looks", sounds), None))

    def ends_word(self, key: str, steps: Sequence[Step]) -> bool:
        last, _, end = steps[-1]
        # All that is left may be the echo of the next word's first sound: பத்துக்குப் பிறகு (after ten).
        is_echo = end + 1 == len(key) and key[end] in self.doubling and not last.english
        return not last.before_vowel and (end == len(key) or is_echo)

    def next_starts(self, key: str, steps: Sequence[Step]) -> list[int]:
        last, _, end = steps[-1]
        if end == len(key):
            return []
        if last.before_vowel:
            return [end] if key[end] in self.vowels else []
        is_doubled = key[end] in self.doubling and key[end + 1 : end + 2] == key[end]
        return [end, end + 1] if is_doubled else [end]

    def takes_any_word(self, key: str, steps: Sequence[Step]) -> bool:
        last, _, end = steps[-1]
        verdicts = self.rules.verdicts("open", key[:end] + _JOINT + key[end:])
        return not last.english and any(last.category in categories.split() for categories in verdicts)

    def takes_any_ending(self, key: str, steps: Sequence[Step]) -> bool:
        end = steps[-1].end
        verdicts = self.rules.verdicts("runs-on", key[:end] + _JOINT + key[end:])
        if steps[0].affix.english or not (named := " ".join(verdicts).split()):
            return False
        return any(
            name.lower() in named for affix, _, _ in steps for name in (affix.category, affix.units[-1])
        )

    def bound_forms(self, word: str) -> list[str]:
        return [self.to_letters(sounds) for sounds in self.rules.each(("bound",), self.to_sounds(word))]

    def fuse(self, left: str, right: str) -> str:
        joined = self.rules.rewritten("join", self.to_sounds(left) + _JOINT + self.to_sounds(right))
        return self.to_letters(joined.replace(_JOINT, ""))

    def attach(self, word: str, suffix: str) -> str:
        return self.fuse(word, suffix) if suffix[:1].isalpha() and not word.isascii() else word + suffix

    def after_digits(self, suffix: str) -> str:
        """A word that was fused to the number comes in morphs: மணிய் and இல் are மணியில் (at … o'clock)."""
        if suffix.isascii():
            return suffix
        return self.to_letters(self.rules.rewritten("digits", self.to_sounds(suffix)))

    def by_ear(self, key: str) -> str:
        return self.rules.rewritten("ear", key)

    def bare_stems(self, word: str) -> Iterable[str]:
        return [shape.sounds for shape in self.rules.suffix_shapes(self.to_sounds(word))]

    def suffix_pattern(self, suffixes: Sequence[str]) -> re.Pattern[str]:
        whole = (suffix for suffix in suffixes if suffix[0].isalpha())  # Others follow only digits.
        shapes = {shape.sounds for s in whole for shape in self.suffix_shapes(self.to_sounds(s))}
        longest_first = map(re.escape, sorted(shapes, key=len, reverse=True))
        return re.compile(f"(?P<suffix>(?:{'|'.join(longest_first)}){{1,2}})")

    def to_latin(self, word: str) -> str:
        if word.isascii():
            return super().to_latin(word)
        return "".join(map(self.script.in_latin, self.rules.rewritten("name", self.to_sounds(word))))
