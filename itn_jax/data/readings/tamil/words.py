"""The roles of words in written Tamil, by `ta/written.tsv`, and the words that no label can vouch for."""

import collections
import functools
import itertools
import re
from collections.abc import Iterable

from itn_jax.files import split_cell
from itn_jax.languages.tables import read_table

LETTER = r"[\w\u0b80-\u0bff]"
WORD = re.compile(f"{LETTER}+")
# A full stop after an initial or a short abbreviation, as in கி. பி. (A.D.), ends no sentence.
_SENTENCE_END = re.compile(r"(?<=[^\s.]{4}[.?!])\s+")


def split_sentences(paragraph: str) -> list[str]:
    return _SENTENCE_END.split(paragraph)


def any_of(spellings: Iterable[str]) -> str:
    """Returns a regular expression for any of `spellings`, in which * stands for any letters."""
    longest_first = sorted(spellings, key=len, reverse=True)
    return "(?:" + "|".join(re.escape(s).replace(r"\*", f"{LETTER}*") for s in longest_first) + ")"


@functools.cache
def roles() -> dict[str, list[str]]:
    """Returns the spellings that have each role."""
    spellings: dict[str, list[str]] = collections.defaultdict(list)
    for role, cell in read_table("ta/written.tsv", 2):
        spellings[role] += split_cell(cell)
    return dict(spellings)


@functools.cache
def pattern(*names: str) -> str:
    """Returns a regular expression for a word with any of the named roles."""
    return any_of(spelling for name in names for spelling in roles()[name])


@functools.lru_cache(maxsize=100_000)
def has_role(word: str, *names: str) -> bool:
    return re.fullmatch(pattern(*names), word) is not None


def ignore_unjudged(text: str) -> str:
    """Marks as ignored each stretch of `text` that may hold an entity.

    அடுத்த வாரம் வா (come next week) becomes {அடுத்த வாரம்|?} வா.
    """
    marked, done = "", 0
    for may_join, group in itertools.groupby(WORD.finditer(text), lambda word: _may_join(word[0])):
        words = list(group)
        if may_join and (len(words) > 1 or not has_role(words[0][0], "joining", "classing")):
            start, end = words[0].start(), words[-1].end()
            marked += f"{text[done:start]}{{{text[start:end]}|?}}"
            done = end
    return marked + text[done:]


def _may_join(word: str) -> bool:
    return has_role(word, "numeral", "temporal", "joining", "classing") or any(map(str.isdigit, word))
