"""The one tokeniser. It knows no language: a vowel sign stays with its letter in every script.

A *word* is what spaces set apart, with its marks. A *form* is a run of letters and digits in a word, and is
what a lexicon looks up. A *letter* is a character with the signs that are written on it.

    words     It's   twenty-five,   சார்      (sir)
    forms     It's   twenty  five   சார்
    letters   I t ' s …             சா ர்
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

import regex

from itn_jax.text.cache import Cache

SENTENCE_ENDS = ".?!।"
INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
# Malayalam's letters without a vowel have an older encoding with a joiner, which NFC leaves as it is.
_CHILLUS = dict(zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True))
_OLD_CHILLU = re.compile(f"([{''.join(_CHILLUS)}])\u0d4d\u200d")
_LETTER = regex.compile(rf".[\p{{M}}{INVISIBLE}]*+", regex.DOTALL)
# An address is one form, and so holds no numeral: two@example.com. So is a terminal's colour code.
FORM = regex.compile(
    r"(?<!\S)(?:[^\s@]*+@|https?://|www\.)\S+|\x1b\[[0-9;]*+m"
    rf"|[\p{{L}}\p{{N}}_][\p{{L}}\p{{N}}\p{{M}}_{INVISIBLE}]*+(?:['’][A-Za-z]++)?"
)
FORM_OR_MARK = regex.compile(rf"{FORM.pattern}|[^\s-]")


def placed(text: str, words: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yields each of the `words` that `text` splits into, after its offset."""
    end = 0
    for word in words:
        start = text.find(word, end)
        end = start + len(word)
        yield start, word


def placed_forms(words: Iterable[tuple[int, str]]) -> tuple[list[int], list[str]]:
    """Returns the offsets of the forms and marks of placed words, but for hyphens, and then their texts."""
    starts, texts = [], []
    for offset, word in words:
        for start, text in _FORMS[word]:
            starts.append(offset + start)
            texts.append(text)
    return starts, texts


_FORMS = Cache(lambda word: [(form.start(), form[0]) for form in FORM_OR_MARK.finditer(word)])


def forms_and_marks(text: str) -> list[str]:
    """Returns the forms of `text` and the marks between them, but for hyphens."""
    return FORM_OR_MARK.findall(text)


def split_letters(text: str) -> list[str]:
    return _LETTER.findall(text)


def clean(text: str) -> str:
    """Returns `text` composed, in lower case, and without joiners and other invisible characters."""
    if text.isascii():
        return text.lower()
    if "\u200d" in text:
        text = _OLD_CHILLU.sub(lambda found: _CHILLUS[found[1]], text)
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).lower()
