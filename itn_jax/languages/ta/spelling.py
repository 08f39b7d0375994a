"""Tamil's answers to the lexicon's search: how its words sound, change and join."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from itn_jax.languages.entries import Entry
from itn_jax.languages.spelling import STEM, Affix, Repair, Shape, Spelling, Step
from itn_jax.languages.ta import morphology, script
from itn_jax.text.units import SCALES, Unit

_HARD_CONSONANTS = "கசதப"  # These double where words meet: மாதத்தவணை (monthly instalment).
_SHORTEST_WORD = 4  # Sounds. Less than this after a stem is an ending that we do not know, and no word.
# A stem of fewer sounds begins too many other words: ஆறு (six) and ஆறுமுகம் (a name).
_TELLING_NUMERAL, _TELLING_NOUN = 7, 5


class TamilSpelling(Spelling):
    vowels, consonants, link_vowel = script.VOWELS, script.CONSONANTS, "ஏ"
    slack_vowel = "அ"

    def to_sounds(self, text: str) -> str:
        return script.to_sounds(text)

    def to_letters(self, sounds: str) -> str:
        return script.to_letters(sounds)

    def has_misspelling(self, word: str, before: int) -> bool:
        return morphology.has_misspelling(word, before)

    def repairs(self, word: str) -> Iterator[Repair]:
        return morphology.repairs(word)

    def fold(self, sounds: str) -> str:
        return morphology.fold(sounds)

    def stem_shapes(self, sounds: str, entry: Entry) -> Iterator[Shape]:
        if sounds.isascii():
            return
        for spelling in [sounds] if entry.exact else morphology.respell(sounds, english=entry.english):
            yield from morphology.stem_shapes(
                spelling, entry.units[-1], bound=entry.bound, english=entry.english
            )

    def suffix_shapes(self, sounds: str) -> Iterable[Shape]:
        return morphology.suffix_shapes(sounds)

    def guess_unit(self, sounds: str) -> Unit | None:
        return cast("Unit | None", morphology.guess_unit(sounds))

    def ends_word(self, key: str, steps: Sequence[Step]) -> bool:
        last, _, end = steps[-1]
        # All that is left may be the echo of the next word's first sound: பத்துக்குப் பிறகு (after ten).
        is_echo = end + 1 == len(key) and key[end] in _HARD_CONSONANTS and not last.english
        return not last.before_vowel and (end == len(key) or is_echo)

    def next_starts(self, key: str, steps: Sequence[Step]) -> list[int]:
        last, _, end = steps[-1]
        if end == len(key):
            return []
        if last.before_vowel:
            return [end] if key[end] in self.vowels else []
        is_doubled = key[end] in _HARD_CONSONANTS and key[end + 1 : end + 2] == key[end]
        return [end, end + 1] if is_doubled else [end]

    def may_follow(self, key: str, steps: Sequence[Step], affix: Affix) -> bool:
        last, _, end = steps[-1]
        if affix.slot == STEM:
            # Only a number in ரு or று shares that with the rupee: நூறுவா is ₹100, எட்டுவா "she will reach".
            return affix.category != "currency" or key[end] != "உ" or last.units[-1] in ("1C", "1K", "90")
        if affix.written and affix.units != ("th",) and not key[0].isascii():  # The ல் of "fiveல்" (in five).
            return False
        if not last.english:
            return True
        if key[end] == "அ":  # With it too many words would fit: ஒனக்கு (to you).
            return end >= _TELLING_NOUN and end + 1 == len(key)
        return not (last.units[-1] == "th" and key.startswith("ஆன", end))  # நைன்தான் (just nine) has no "ninth".

    def takes_any_word(self, key: str, steps: Sequence[Step]) -> bool:
        affix, start, end = steps[-1]
        if key[0].isascii() or len(key) - end < _SHORTEST_WORD or key[end] in self.vowels or affix.english:
            return False
        if affix.units == ("th",):  # எட்டாங்கிளாஸ் (eighth class)
            return len(steps) > 1 and key[end - 2 : end + 1] == "ஆஙக"
        if affix.category == "period":  # மாதத்தவணை (monthly instalment)
            return key[end] == key[end + 1] or key[end - 1] == "ம"
        if affix.category == "number":
            is_plain = not affix.bound and affix.units[0] not in (*SCALES, "a", "1/4", "1/2")
            is_word_start = key[end] != key[end + 1] and key[end + 1] in self.vowels
            return is_plain and key[end - 1] == "உ" and end >= _TELLING_NUMERAL and is_word_start
        return affix.category in ("currency", "calendar") and end - start >= _TELLING_NOUN

    def attach(self, word: str, suffix: str) -> str:
        return morphology.attach(word, suffix)

    def after_digits(self, suffix: str) -> str:
        """A word that was fused to the number comes in morphs: மணிய் and இல் are மணியில் (at … o'clock)."""
        return (
            suffix
            if suffix.isascii()
            else self.to_letters(morphology.rewritten("digits", self.to_sounds(suffix)))
        )

    def by_ear(self, key: str) -> str:
        return morphology.rewritten("ear", key)

    def bare_stems(self, word: str) -> Iterator[str]:
        sounds = self.to_sounds(word)
        yield sounds
        if len(sounds) > _SHORTEST_WORD:  # கார்டு (card) loses its உ in கார்டோட (with the card).
            yield sounds.removesuffix("உ")

    def suffix_pattern(self, suffixes: Sequence[str]) -> re.Pattern[str]:
        # A glide, a doubled consonant or a vowel may join the two: ஐடி-ய்-ஐ, செல்-ல்-உ-க்கு.
        sounds = sorted({self.to_sounds(suffix) for suffix in suffixes}, key=len, reverse=True)
        # Only a stem that ends in a consonant doubles it, so எடுங்க (take) is not the letter எ (A).
        vowel = f"[{self.vowels}]"
        joint = f"(?:[யவ](?={vowel})|(?<!{vowel})(?:[டலமன]?உ|[டலமன](?={vowel})))??"
        return re.compile(f"{joint}(?P<suffix>(?:{'|'.join(map(re.escape, sounds))}){{1,2}})")

    def to_latin(self, word: str) -> str:
        return script.to_latin(word)
