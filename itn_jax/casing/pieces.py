"""Cutting text into pieces, and changing the case of Latin letters and of nothing else.

A *piece* is what the truecaser reads at one step: a run of letters, a number, an address or a mark.
A *form* is a piece with its case (McDonald), a *word* is a form in lower case (mcdonald), and a
*key* is what the models know a word by: 1984 and 2001 share the key 0000.

    Hewlett-Packard's site, hp.com  ->  Hewlett | - | Packard | 's | site | , | hp.com
"""

import enum
import re
import unicodedata

from itn_jax.text.entities import SECRET_KINDS

# Only letters that change one for one, and back, take part. That leaves out ß (SS) and İ (i̇),
# and Ⱦ, whose small form is outside the letters of a word.
_CAPITALS = "".join(
    letter
    for letter in map(chr, [*range(0x250), *range(0x1E00, 0x1F00)])
    if len(letter.lower()) == 1
    and letter.lower() != letter == letter.lower().upper()
    and letter.lower() < "\u1f00"
)
_TO_LOWER = {ord(letter): letter.lower() for letter in _CAPITALS}
_TO_UPPER = {ord(letter.lower()): letter for letter in _CAPITALS}

_LATIN = "0-9A-Za-zÀ-ÖØ-öø-\u02af\u1e00-\u1eff"
_IN_WORD = f"{_LATIN}\u0300-\u036f"
_OTHER_SCRIPT = "\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7ff"
_DOMAINS = "com|org|net|edu|gov|info|io|ai|dev|app|(?:co|ac|gov|nic|org)\\.[a-z]{2}"
# An address starts only where a run of its characters starts, so no text is scanned twice.
_ADDRESS = rf"""(?<![\w.+%-])(?i:
      (?:[a-z][a-z0-9+.-]*+://|www\.|mailto:)\S*[^\s.,;:!?"'”’)\]>]
    | [\w.+%-]++(?:'[\w.+%-]++)?@[\w-]++(?:\.[\w-]++)*+
    | (?:[\w-]++\.)++[a-z]{{2,}}/(?:\S*[^\s.,;:!?"'”’)\]>])?
    | (?:[\w-]++\.)+(?:{_DOMAINS})(?![\w-])
)"""
# What recognisers and subtitles write that is no word.
_SYMBOL = r"""(?:
      </?[A-Za-z][\w-]*+> | \[[A-Za-z_-][\w-]*+\] | \{[A-Za-z_-][\w-]*+\}    # <unk>, [noise], {NS}
    | (?<!\S)[%!][A-Za-z_]{2,}+(?!\w) | \+\+[A-Za-z_]++\+\+               # %HESITATION, !SIL, ++UM++
    | (?<!\S)[A-Za-z0-9/.-]++[=_][A-Za-z0-9][\w./=-]*(?<!\.):?              # speaker_00:, start=0.2s, utt_a1
    | (?<!\S)[A-Za-z0-9/-]++\.(?:wav|mp3|flac|ogg|m4a|mp4|txt|pdf|csv|json)\b
    | \\[Nnh] | \{\\[^\s{}]{1,60}+\}                                      # A line break, \N; a style, {\an8}.
)"""
# A word with some letters starred out: h**l and f***, but not **bold**.
_STARRED = r"(?<!\*)[A-Za-z]++(?:(?:\*++[A-Za-z]++)++\**+|\*{2,}+)(?:['’][tT]\b)?"
_PIECE = re.compile(
    rf"""(
      [A-Za-z]++(?!\S)                              # Most pieces: tried first for speed.
    | {_ADDRESS}
    | {_SYMBOL}
    | {_STARRED}
    | [0-9]++(?:[.,:][0-9]++)++
    | [{_LATIN}][{_IN_WORD}]*+(?:['’][tT]\b)?       # don't stays whole, apart from the name Don.
    | ['’](?i:s|ll|m|d|ve|re)\b
    | [{_OTHER_SCRIPT}][{_OTHER_SCRIPT}\u200c\u200d]*+
    | ``|''|\.{{2,}}|-{{2,}}
    | \S
    )""",
    re.VERBOSE,
)
_CASEABLE = re.compile(rf"[{_IN_WORD}*]*(?:['’][A-Za-z]{{1,2}})?")
_WHOLE_SYMBOL = re.compile(_SYMBOL, re.VERBOSE)
_STARTS_OTHER_SCRIPT = re.compile(f"[{_OTHER_SCRIPT}]")
_ZEROS = str.maketrans("123456789", "000000000")
_MARKS = {"``": '"', "''": '"', "“": '"', "”": '"', "‘": "'", "`": "'", "…": "...", "—": "--", "–": "-"}

MASKS = tuple(f"[{kind}]" for kind in SECRET_KINDS)  # These stand for words, as an address does.
FOREIGN_KEY = "0foreign0"
_ADDRESS_KEY = "0address0"
_STARRED_KEY = "damn"  # Its own letters would look like a code, and draw capitals to its neighbours.


class CaseShape(enum.IntEnum):
    """The case classes of Lita et al. (2003): paris, Paris, NASA and iPhone."""

    LOWER = 0
    TITLE = 1
    UPPER = 2
    MIXED = 3


def lower(text: str) -> str:
    """Lowers the Latin letters of `text`. Its length never changes."""
    return text.lower() if text.isascii() else text.translate(_TO_LOWER)


def upper(text: str) -> str:
    """Raises the Latin letters of `text`. Its length never changes."""
    return text.upper() if text.isascii() else text.translate(_TO_UPPER)


def title(word: str) -> str:
    """Raises the first character of `word`."""
    return word[:1].translate(_TO_UPPER) + word[1:]


def shape(form: str) -> CaseShape:
    word = lower(form)
    if form == word:
        return CaseShape.LOWER
    if form == title(word):
        return CaseShape.TITLE
    return CaseShape.UPPER if form == upper(word) else CaseShape.MIXED


def cut(text: str) -> list[str]:
    """Returns parts that join to `text`: pieces at odd places, and the spacing around them."""
    return _PIECE.split(text)


def find(text: str) -> list[str]:
    return _PIECE.findall(text)


def is_caseable(piece: str) -> bool:
    """Whether the case of `piece` is ours to change: it has Latin letters and is no address or symbol."""
    if piece.isascii() and piece.isalpha():
        return True
    return lower(piece) != upper(piece) and _CASEABLE.fullmatch(piece) is not None


def key(word: str) -> str:
    """Returns one spelling for all the pieces that tell the same about their neighbours' case."""
    if word.isascii() and word.isalpha():
        return word
    if is_caseable(word):
        return _STARRED_KEY if "*" in word else unicodedata.normalize("NFC", word).replace("’", "'")
    if _STARTS_OTHER_SCRIPT.match(word):
        return FOREIGN_KEY
    if lower(word) != upper(word):
        return "," if is_mark(word) else _ADDRESS_KEY  # A symbol is a pause after which the sentence goes on.
    return _MARKS.get(word, word.replace("’", "'").translate(_ZEROS))


def is_mark(word_key: str) -> bool:
    """Whether a piece or a key is punctuation or a symbol, and so no spoken word."""
    if word_key.isalnum() or word_key in MASKS:
        return False
    return not (word_key[-1].isalnum() or word_key[0].isalnum()) or bool(_WHOLE_SYMBOL.fullmatch(word_key))
