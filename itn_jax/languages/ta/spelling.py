"""What Tamil adds to the Brahmic spelling: which of its words may share one, and how suffixes are written."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from itn_jax.languages.brahmic.spelling import BrahmicSpelling
from itn_jax.languages.spelling import STEM, Affix, Step, read_suffixes
from itn_jax.text.units import SCALES

_SHORTEST_WORD = 4  # Sounds. Less than this after a stem is an ending that we do not know, and no word.
# A stem of fewer sounds begins too many other words: ஆறு (six) and ஆறுமுகம் (a name).
_TELLING_NUMERAL, _TELLING_NOUN = 7, 5
_LATIN = str.maketrans("அஆஇஉஎஏஒஓகஙசஞடணநபமயரலவளறனஜஸஹஃ", "aaiueeooknsndnnpmyrlvlrnjshh") | str.maketrans(
    {"ஈ": "ee", "ஊ": "oo", "ஐ": "ai", "ஔ": "au", "த": "th", "ழ": "zh", "ஷ": "sh"}
)


class TamilSpelling(BrahmicSpelling):
    slack_vowel = "அ"

    def __init__(self, folder: Path, script: str) -> None:
        super().__init__(folder, script)
        self._suffixes = sorted(read_suffixes(folder), key=lambda suffix: -len(suffix.spelling))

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
        """Joins by the rules of writing: லட்சம் and க்கு (for a lakh) are லட்சத்துக்கு."""
        stem, ending = self.to_sounds(word), self.to_sounds(suffix)
        if stem.endswith("சஅ"):  # லட்ச, as it stands before a noun.
            word, stem = word + "ம்", stem + "ம"
        slot = next((s.slot for s in self._suffixes if ending.startswith(self.to_sounds(s.spelling))), None)
        if not slot or word.isascii():
            return word + suffix
        if stem.endswith("அம") and slot == "case":
            stem = stem[:-1] + "ததஉ"
        if ending[0] in self.vowels:
            stem = next(self.rules.each(("vowel",), stem), stem)
        elif stem[-1] not in self.vowels and stem[-1] != "ய" and ending[1:2] not in self.vowels:
            stem += "உ"  # Three consonants cannot meet: டாலருக்கு.
        return self.to_letters(stem + ending)

    def bare_stems(self, word: str) -> Iterator[str]:
        sounds = self.to_sounds(word)
        yield sounds
        if len(sounds) > _SHORTEST_WORD:  # கார்டு (card) loses its உ in கார்டோட (with the card).
            yield sounds.removesuffix("உ")
            yield re.sub("அம$", "அதத", sounds)  # சண்முகம் (Shanmugam) has சண்முகத்துக்கு (to Shanmugam).

    def suffix_pattern(self, suffixes: Sequence[str]) -> re.Pattern[str]:
        # A glide, a doubled consonant or a vowel may join the two: ஐடி-ய்-ஐ, செல்-ல்-உ-க்கு.
        sounds = sorted({self.to_sounds(suffix) for suffix in suffixes}, key=len, reverse=True)
        # Only a stem that ends in a consonant doubles it, so எடுங்க (take) is not the letter எ (A).
        vowel = f"[{self.vowels}]"
        joint = f"(?:[யவ](?={vowel})|(?<!{vowel})(?:[டலமன]?உ|[டலமன](?={vowel})))??"
        return re.compile(f"{joint}(?P<suffix>(?:{'|'.join(map(re.escape, sounds))}){{1,2}})")

    def to_latin(self, word: str) -> str:
        """Spells a name as most of its bearers do: செந்தில் is senthil."""
        return re.sub(r"(th|[kps])\1", r"\1", self.to_sounds(word).translate(_LATIN))
