"""Letters as *sounds*: one character for each consonant and each vowel.

A letter joins a consonant to the vowel after it, so words that fuse share a letter. In sounds they do
not: எட்டடி (eight feet) is எடடஅடஇ, which is எடட (எட்டு without its last vowel) and அடஇ (அடி).
Other scripts pass through in lower case.

Unicode lays these scripts out alike and names their letters alike, so a script's name is all that is needed.
"""

import re
import unicodedata

from itn_jax.text.tokeniser import clean

_BLOCK = 0x80
# From Devanagari to Malayalam, by the name of each one's first consonant.
SCRIPTS = [unicodedata.name(chr(ka)).split()[0].lower() for ka in range(0x0915, 0x0D80, _BLOCK)]
_VOWELS, _CONSONANTS = range(0x05, 0x15), range(0x15, 0x3A)  # Places in a block.
_NUKTA, _VIRAMA, _DANDAS = 0x3C, 0x4D, (0x64, 0x65)
_SIGN, _NO_VOWEL = "\ufdd0", "\ufdd1"  # Noncharacters, which Unicode keeps for a program's own use.
_STRAY_SIGN = re.compile(f"{_SIGN}.?")
# Where a letter's name in Unicode is not how people spell its sound.
_IN_LATIN = {
    "AA": "a", "II": "i", "UU": "u", "EE": "e", "OO": "o", "VOCALIC R": "ri", "CANDRA E": "e",
    "CANDRA O": "o", "CA": "ch", "CHA": "chh", "NGA": "n", "NYA": "n", "SSA": "sh", "LLLA": "zh",
    "ANUSVARA": "n", "CANDRABINDU": "n", "VISARGA": "h", "NUKTA": "",
}  # fmt: skip


def _start(script: str) -> int:
    return ord(unicodedata.lookup(f"{script} LETTER KA")) // _BLOCK * _BLOCK


def letters_of(script: str) -> str:
    """Returns a pattern for a character of a script. The danda (।) ends sentences in several."""
    start = _start(script)
    return (
        f"[{chr(start)}-{chr(start + _DANDAS[0] - 1)}{chr(start + _DANDAS[1] + 1)}-{chr(start + _BLOCK - 1)}]"
    )


class Script:
    def __init__(self, name: str) -> None:
        block = [chr(_start(name) + place) for place in range(_BLOCK)]
        self._names = {c: unicodedata.name(c).partition(" ")[2] for c in block if unicodedata.name(c, "")}
        named = {name: character for character, name in self._names.items()}
        self.vowels, self.consonants = (
            "".join(block[place] for place in places if block[place] in self._names)
            for places in (_VOWELS, _CONSONANTS)
        )
        self.virama, self.nukta = block[_VIRAMA], named.get("SIGN NUKTA", "")
        self._own_vowel = own = named["LETTER A"]
        self._signs = {v: named.get(self._names[v].replace("LETTER", "VOWEL SIGN"), "") for v in self.vowels}
        signs = {sign: vowel for vowel, sign in self._signs.items() if sign} | {self.virama: _NO_VOWEL}
        if "AU LENGTH MARK" in named:  # Malayalam now writes that vowel with this alone.
            signs[named["AU LENGTH MARK"]] = named["LETTER AU"]
        if self.nukta:
            signs[self.nukta] = self.nukta + own
        # A base for the tables of `str.translate`, which is several times slower on a character not in one.
        self.unchanged = {ord(character): character for character in block}
        self._spelled_out = self.unchanged | str.maketrans(
            {consonant: consonant + own for consonant in self.consonants}
            | {sign: _SIGN + vowel for sign, vowel in signs.items()}
        )
        self._syllable = re.compile(f"([{self.consonants}]{block[_NUKTA]}?)([{self.vowels}]?)")

    def to_sounds(self, text: str) -> str:
        # Each consonant gets its own vowel, which a sign then replaces. A second sign on a letter is a typo.
        spelled = clean(text).translate(self._spelled_out).replace(f"{self._own_vowel}{_SIGN}", "")
        return (_STRAY_SIGN.sub("", spelled) if _SIGN in spelled else spelled).replace(_NO_VOWEL, "")

    def to_letters(self, sounds: str) -> str:
        return self._syllable.sub(lambda found: found[1] + self._signs.get(found[2], self.virama), sounds)

    def in_latin(self, sound: str) -> str:
        """Spells a sound by its name: LETTER KHA is kh, and LETTER TTA is t."""
        if sound not in self._names:
            return sound
        name = re.sub("^(LETTER CHILLU|LETTER|SIGN) ", "", self._names[sound])
        bare = name.removesuffix("A") if sound in self.consonants else name
        return _IN_LATIN.get(name, re.sub(r"(.)\1+", r"\1", bare).lower())
