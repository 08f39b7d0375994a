"""Tamil letters as *sounds*: one character for each consonant and each vowel.

A letter joins a consonant to the vowel after it, so words that fuse share a letter. In sounds they do
not: எட்டடி (eight feet) is எடடஅடஇ, which is எடட (எட்டு without its last vowel) and அடஇ (அடி).
Other scripts pass through in lower case.
"""

import re

from itn_jax.text.tokeniser import clean

VOWELS = "அஆஇஈஉஊஎஏஐஒஓஔ"
CONSONANTS = "கஙசஜஞடணதநனபமயரறலளழவஶஷஸஹ"
_PULLI = "்"
_SIGNS = dict(zip(VOWELS, ("", *"ாிீுூெேைொோௌ"), strict=True))
_SIGN, _NO_VOWEL = "\ufdd0", "\ufdd1"  # Noncharacters, which Unicode keeps for a program's own use.
# A base for the tables of `str.translate`, which is several times slower on a character that is not in one.
UNCHANGED = {point: chr(point) for point in range(0x0B80, 0x0C00)}
_SPELLED_OUT = UNCHANGED | str.maketrans(
    {consonant: consonant + VOWELS[0] for consonant in CONSONANTS}
    | {sign: _SIGN + vowel for vowel, sign in _SIGNS.items() if sign}
    | {_PULLI: _SIGN + _NO_VOWEL}
)
_STRAY_SIGN = re.compile(f"{_SIGN}.?")
_SYLLABLE = re.compile(f"([{CONSONANTS}])([{VOWELS}]?)")
_LATIN = str.maketrans("அஆஇஉஎஏஒஓகஙசஞடணநபமயரலவளறனஜஸஹஃ", "aaiueeooknsndnnpmyrlvlrnjshh") | str.maketrans(
    {"ஈ": "ee", "ஊ": "oo", "ஐ": "ai", "ஔ": "au", "த": "th", "ழ": "zh", "ஷ": "sh"}
)
TAMIL = re.compile("[\u0b80-\u0bff]")


def to_sounds(text: str) -> str:
    # Each consonant gets its own vowel, which a sign then replaces. A second sign on a letter is a typo.
    spelled = clean(text).translate(_SPELLED_OUT).replace(f"{VOWELS[0]}{_SIGN}", "")
    return (_STRAY_SIGN.sub("", spelled) if _SIGN in spelled else spelled).replace(_NO_VOWEL, "")


def to_letters(sounds: str) -> str:
    return _SYLLABLE.sub(lambda syllable: syllable[1] + _SIGNS.get(syllable[2], _PULLI), sounds)


def to_latin(text: str) -> str:
    """Spells a name as most of its bearers do: செந்தில் is senthil."""
    return re.sub(r"(th|[kps])\1", r"\1", to_sounds(text).translate(_LATIN))
