"""A written word as the punctuator sees it: a key, and the mark that it came with.

`"Well,` has the key "well" and a comma. `$25.` has the key "$0" and a period. `Mr.` has "mr" and no mark.
"""

import enum
import functools
import re
from pathlib import Path

from itn_jax import files
from itn_jax.text.tokeniser import clean

TAG = "<tag>"  # The key of whatever is not a word.


class Mark(enum.IntEnum):
    NONE = 0
    COMMA = 1
    PERIOD = 2
    QUESTION = 3

    @property
    def text(self) -> str:
        return ("", ",", ".", "?")[self]


# The first of these that follows a word decides its mark.
WRITTEN = {Mark.QUESTION: "?？", Mark.PERIOD: ".!;…।。！", Mark.COMMA: ",:—–，"}
_OPENERS = "\"'“‘«([{¿¡*_-—–.…"
CLOSERS = "\"'”’»)]}*_-" + "".join(WRITTEN.values())
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")  # "p.m" and "ph.d", before their last period.
_NUMBER = re.compile(r"\d+(?:[,.]\d+)*")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_UNSEEN = str.maketrans({"’": "'", ".": None})


@functools.cache
def _titles() -> frozenset[str]:
    return frozenset(row.cells[0] for row in files.read_rows(Path(__file__).with_name("abbreviations.tsv")))


@functools.lru_cache(maxsize=1 << 17)
def read(text: str) -> tuple[str, Mark]:
    """Returns the key of a word, which is empty if it is all marks, and the mark after it."""
    body = text.rstrip(CLOSERS)
    after, body = text[len(body) :], body.lstrip(_OPENERS).lower()
    if after.startswith(".") and (body in _titles() or _DOTTED.fullmatch(body)):
        after = after[1:]
    after = after.replace("--", "—")
    mark = next((mark for mark, signs in WRITTEN.items() if any(sign in after for sign in signs)), Mark.NONE)
    shape = _NUMBER.sub(lambda number: "0000" if _YEAR.fullmatch(number[0]) else "0", body)
    return clean(shape).translate(_UNSEEN), mark


def mark_of(text: str) -> Mark:
    """Returns the mark that the last word of `text` ends in."""
    return read(text.rpartition(" ")[2][-40:])[1]


def ends_sentence(text: str) -> bool:
    return mark_of(text) >= Mark.PERIOD
