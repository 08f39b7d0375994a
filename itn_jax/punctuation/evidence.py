"""What a passage's tokens say before any network runs: where marks may go, and what pauses suggest."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from itn_jax.punctuation import words
from itn_jax.punctuation.config import Config
from itn_jax.punctuation.features import Passage
from itn_jax.punctuation.words import TAG, Mark
from itn_jax.text.tokens import Token

LONGEST_LABEL = 16  # Tokens, so that a bracket that is never closed does not silence all the rest.
_NEVER = -1e4
_UNKNOWN = re.compile(r"[<\[(]unk(?:nown)?[>\])]\W*|⁇", re.IGNORECASE)  # These stand for a word.
_TAG = re.compile(r"[<\[({].*|[%\\!][^\W\d].*|\+\+.+\+\+|\*[^*]+\*")  # [music], %HESITATION, \N, *laughs*
_ENDS_IN_MARK = re.compile(r"[,.?!;:…।。，？！—–-][\"'”’»)\]]*$")
# A passage with a mark at its end, and at least one in this many words, is taken to be punctuated.
_WORDS_PER_MARK = 50

# No training text has times, so this is a prior: what a pause of so many seconds adds to a mark's score.
_PAUSES = (0.05, 0.3, 0.8, 2.0)
_PAUSE_SCORES = {
    Mark.COMMA: (0.0, 0.8, 1.2, 1.5),
    Mark.PERIOD: (0.0, 1.2, 2.5, 4.0),
    Mark.QUESTION: (0.0, 1.2, 2.5, 4.0),
}


class _Word(NamedTuple):
    key: str
    mark: Mark = Mark.NONE
    takes_mark: bool = False
    brackets: int = 0  # Opened, less closed.


def read(tokens: Sequence[Token], config: Config, *, final: bool) -> tuple[Passage, np.ndarray]:
    """Returns the network's input, and [tokens + 1, marks] to add to its scores and the gap's."""
    found = list(_words(tokens))
    for place, word in enumerate(found[1:]):
        if word.key == TAG and word.mark:  # A mark that stands alone is that of the word before.
            found[place] = found[place]._replace(mark=word.mark, takes_mark=False)
    passage = Passage([word.key for word in found], [word.mark for word in found], closes=final)

    prior = np.zeros((len(tokens) + 1, len(Mark)), np.float32)
    prior[:, Mark.COMMA :] = config.comma_bias, config.end_bias, config.end_bias
    pauses = [token.pause or 0 for token in tokens]
    if any(pauses):
        for mark, scores in _PAUSE_SCORES.items():
            prior[:-1, mark] += np.interp(np.nan_to_num(pauses), _PAUSES, scores)

    is_open = not (final and _is_punctuated(tokens, found))
    allowed = [is_open and w.takes_mark and not t.continued for w, t in zip(found, tokens, strict=True)]
    prior[np.logical_not([*allowed, False]), Mark.COMMA :] = _NEVER
    last = _last_word(found, config.lookahead)
    if final and last is not None and allowed[last]:
        prior[last, : Mark.PERIOD] = _NEVER
    return passage, prior


def _words(tokens: Sequence[Token]) -> Iterator[_Word]:
    label_left = 0
    for token in tokens:
        word = _word(token.text, bool(token.kind))
        yield _Word(TAG) if label_left else word
        label_left = max(label_left - 1, 0)
        if word.brackets:
            label_left = LONGEST_LABEL if word.brackets > 0 else 0


@functools.lru_cache(maxsize=1 << 16)
def _word(text: str, is_entity: bool) -> _Word:
    key, mark = words.read(text)
    is_bare = not _ENDS_IN_MARK.search(text[-8:])
    if is_entity:  # A redacted one, "[PHONE]", still has a place in its sentence.
        return _Word("0" if text.startswith("[") else key or TAG, mark, is_bare)
    if _UNKNOWN.fullmatch(text):
        return _Word("unk", mark)
    brackets = sum(map(text.count, "<[({")) - sum(map(text.count, ">])}"))
    if _TAG.fullmatch(text):
        return _Word(TAG, brackets=brackets)
    if not any(map(str.isalnum, text)):
        return _Word(key if key in ("&", "%", "+", "=") else TAG, mark, brackets=min(brackets, 0))
    return _Word(key, mark, is_bare and brackets <= 0, brackets)


def _last_word(found: Sequence[_Word], lookahead: int) -> int | None:
    """Returns the place of the word that ends a passage, which only tags follow."""
    places = range(len(found))[-lookahead:]
    return next((place for place in reversed(places) if found[place].key != TAG), None)


def _is_punctuated(tokens: Sequence[Token], found: Sequence[_Word]) -> bool:
    last = _last_word(found, len(found))
    if last is None:
        return False
    marks = sum(bool(word.mark) for word in found)
    # The period of "p.m." may end a sentence too, but alone it shows nothing.
    is_closed = bool(found[last].mark or (marks and _ENDS_IN_MARK.search(tokens[last].text[-8:])))
    return is_closed and len(found) <= _WORDS_PER_MARK * marks
