"""Tamil letters as *sounds*: one character for each consonant and each vowel.

A letter joins a consonant to the vowel after it, so words that fuse share a letter. In sounds they do
not: எட்டடி (eight feet) is எடடஅடஇ, which is எடட (எட்டு without its last vowel) and அடஇ (அடி).
Other scripts pass through in lower case.
"""

import functools
import re
import unicodedata

VOWELS = "அஆஇஈஉஊஎஏஐஒஓஔ"
CONSONANTS = "கஙசஜஞடணதநனபமயரறலளழவஶஷஸஹ"
INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
MARKS = "\u0300-\u036f\u0bbe-\u0bcd\u0bd7"
_PULLI = "்"
_SIGNS = dict(zip(VOWELS, ("", *"ாிீுூெேைொோௌ"), strict=True))
_VOWEL_OF = {sign: vowel for vowel, sign in _SIGNS.items()} | {_PULLI: ""}
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))

LETTER = re.compile(f".[{MARKS}{INVISIBLE}]*", re.DOTALL)
_SYLLABLE = re.compile(f"([{CONSONANTS}])([{VOWELS}]?)")
TAMIL = re.compile("[\u0b80-\u0bff]")


def clean(text: str) -> str:
    """Returns `text` composed, in lower case, and without joiners and other invisible characters."""
    return unicodedata.normalize("NFC", text.translate(_WITHOUT_INVISIBLE)).lower()


@functools.lru_cache(maxsize=4096)
def letter_sounds(letter: str) -> str:
    letter = clean(letter)
    if letter[:1] and letter[0] in CONSONANTS:
        return letter[0] + _VOWEL_OF.get(letter[1:2], "")
    return letter


def to_sounds(text: str) -> str:
    return "".join(map(letter_sounds, LETTER.findall(text)))


def to_letters(sounds: str) -> str:
    return _SYLLABLE.sub(lambda syllable: syllable[1] + _SIGNS.get(syllable[2], _PULLI), sounds)
