"""The one tokeniser. It knows no language: a vowel sign stays with its letter in every script.

A *word* is what spaces set apart, with its marks. A *form* is a run of letters and digits in a word, and is
what a lexicon looks up. A *letter* is a character with the signs that are written on it.

    words     It's   twenty-five,   சார்      (sir)
    forms     It's   twenty  five   சார்
    letters   I t ' s …             சா ர்
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import TypeVar

import regex

INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_LETTER = regex.compile(rf".[\p{{M}}{INVISIBLE}]*+", regex.DOTALL)
# An address is one form, and so holds no numeral: two@example.com. So is a terminal's colour code.
FORM = regex.compile(
    r"(?<!\S)(?:[^\s@]*+@|https?://|www\.)\S+|\x1b\[[0-9;]*+m"
    rf"|[\p{{L}}\p{{N}}_][\p{{L}}\p{{N}}\p{{M}}_{INVISIBLE}]*+(?:['’][A-Za-z]++)?"
)
FORM_OR_MARK = regex.compile(rf"{FORM.pattern}|[^\s-]")
_CACHED_WORDS, _LONGEST_CACHED = 1 << 17, 160
T = TypeVar("T")


class WordCache(dict[str, T]):
    """Remembers what `work_out` gives for each word. It is quicker to ask than an `lru_cache`."""

    def __init__(self, work_out: Callable[[str], T]) -> None:
        self._work_out = work_out

    def __missing__(self, word: str) -> T:
        found = self._work_out(word)
        if len(self) >= _CACHED_WORDS:
            self.clear()
        if len(word) <= _LONGEST_CACHED:
            self[word] = found
        return found


def words(text: str) -> Iterator[tuple[int, str]]:
    """Yields each word of `text` after its offset."""
    end = 0
    for word in text.split():
        start = text.find(word, end)
        end = start + len(word)
        yield start, word


def forms_and_marks(text: str) -> list[str]:
    """Returns the forms of `text` and the marks between them, but for hyphens."""
    return FORM_OR_MARK.findall(text)


def split_letters(text: str) -> list[str]:
    return _LETTER.findall(text)


def clean(text: str) -> str:
    """Returns `text` composed, in lower case, and without joiners and other invisible characters."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).lower()
