"""Tamil in Latin letters: "ainooru rooba" is ஐநூறு ரூபா (500 rupees).

No such spelling is listed. Latin letters become sounds by latin.tsv, and meet the shapes of the Tamil entries
once both have lost the distinctions that those letters do not keep.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from itn_jax.files import read_rows, split_cell
from itn_jax.languages.entries import Entry
from itn_jax.languages.spelling import STEM, Affix, Step
from itn_jax.languages.ta.spelling import TamilSpelling
from itn_jax.text.units import CATEGORIES

_MERGED = str.maketrans("ஆஈஊஏஓஙஞறளழஜ", "அஇஉஎஒனனரலலச") | {ord("ஐ"): "அய"}
_DOUBLED = re.compile(r"([கசதப])\1")
# No Tamil word starts with a voiced stop, or has an unvoiced one after n: "gala" and "rental" are English.
_FOREIGN = re.compile("^[bdgjw]|nt(?!h)|nk|[^aeioulmny]$", re.IGNORECASE)
# In sounds. Shorter ones are too often English or a name: "or"; "ante" is not ஆண்டே (the very year).
_SHORTEST_WORD, _TAKES_ANY_SUFFIX = 3, 5
# Whoever writes Latin letters spells foreign months, currencies and measures in English.
_NATIVE = ("number", "clock", "weekday", "daypart", "day", "period", "modifier", "calendar")
_ALSO_NATIVE = ("INR", "point", "duration", "minute")


class LatinSpelling(TamilSpelling):
    def __init__(self, folder: Path, script: str) -> None:
        super().__init__(folder, script)
        rows, to_sounds = read_rows(folder / "latin.tsv", 2), self.script.to_sounds
        self._sounds = {key: to_sounds(cells[1]) for _, cells in rows for key in split_cell(cells[0])}
        self._piece = re.compile("|".join([*sorted(self._sounds, key=len, reverse=True), "."]), re.IGNORECASE)

    def has_entry(self, entry: Entry) -> bool:
        unit = entry.units[0]
        is_native = not entry.english and (CATEGORIES[unit].name in _NATIVE or unit in _ALSO_NATIVE)
        return is_native and len(self.to_sounds(entry.spelling)) >= _SHORTEST_WORD

    def to_sounds(self, text: str) -> str:
        if not text.isascii():
            return super().to_sounds(text)
        return "" if _FOREIGN.search(text) else "".join(sounds for _, sounds in self.spell_out(text))

    def spell_out(self, word: str) -> Iterator[tuple[str, str]]:
        last = ""
        for piece in self._piece.findall(word):
            sounds = self._sounds.get(piece.lower(), piece)
            is_doubled = _DOUBLED.match(last + sounds[0])
            yield piece, sounds[1:] if is_doubled else sounds
            last = sounds[-1]

    def fold(self, sounds: str) -> str:
        # "nd" is the ந்த of இந்த (this) as well as the ண்ட of ரெண்டு (2).
        return _DOUBLED.sub(r"\1", super().fold(sounds).translate(_MERGED)).replace("னத", "னட")

    def ends_word(self, key: str, steps: Sequence[Step]) -> bool:
        last, _, end = steps[-1]
        return not last.before_vowel and end == len(key) >= _SHORTEST_WORD

    def may_follow(self, key: str, steps: Sequence[Step], affix: Affix) -> bool:
        end = steps[-1].end
        is_slight = affix.slot != STEM and key[end] in self.vowels and affix.units != ("th",)
        return not (is_slight and end < _TAKES_ANY_SUFFIX) and super().may_follow(key, steps, affix)
