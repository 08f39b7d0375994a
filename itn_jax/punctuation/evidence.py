"""What a passage's tokens say before any network runs: where marks may go, and what pauses suggest."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from itn_jax.punctuation import words
from itn_jax.punctuation.features import Passage
from itn_jax.punctuation.words import TAG, Mark
from itn_jax.text.doc import Token

LONGEST_LABEL = 16  # Tokens, so that a bracket that is never closed does not silence all the rest.
_NEVER = -1e4
_UNKNOWN = re.compile(r"[<\[(]unk(?:nown)?[>\])]\W*|⁇", re.IGNORECASE)  # These stand for a word.
_TAG = re.compile(r"[<\[({].*|[%\\!][^\W\d].*|\+\+.+\+\+|\*[^*]+\*|[\w.]+=\S+")  # [music], \N, *laughs*, t=2
# As captions and diarisers write it.
_NEW_SPEAKER = re.compile(r">>+|\[?speaker[_-]?\d+\]?:?", re.IGNORECASE)
_ENDS_IN_MARK = re.compile(r"[,.?!;:…।。，？！—–-][\"'”’»)\]]*$")
_WORDS_PER_MARK = 50  # Punctuated text hardly ever runs on for longer.

# No training text has times, so this is a prior: what a pause of so many seconds adds to a mark's score.
# In the timed output of recognisers that punctuate, a short pause is more often a comma than an end.
_PAUSES = (0.05, 0.3, 0.8, 2.0)
_PAUSE_SCORES = {
    Mark.COMMA: (0.0, 1.0, 1.3, 1.3),
    Mark.PERIOD: (0.0, 0.7, 1.7, 3.2),
    Mark.QUESTION: (0.0, 0.7, 1.7, 3.2),
}


class Settings(Protocol):
    """What the config of every model that punctuates has."""

    @property
    def comma_bias(self) -> float: ...
    @property
    def end_bias(self) -> float: ...
    @property
    def question_bias(self) -> float: ...
    @property
    def lookahead(self) -> int: ...
    @property
    def lookback(self) -> int: ...


class _Word(NamedTuple):
    key: str
    mark: Mark = Mark.NONE
    takes_mark: bool = False
    brackets: int = 0  # Opened, less closed.
    opens_turn: bool = False


def read(tokens: Sequence[Token], config: Settings, *, final: bool) -> tuple[Passage, np.ndarray]:
    """Returns the network's input, and [tokens + 1, marks] to add to its scores and the gap's."""
    found = list(_words(tokens))
    for place, word in enumerate(found[1:]):
        if word.key == TAG and word.mark:  # A mark that stands alone is that of the word before.
            found[place] = found[place]._replace(mark=word.mark, takes_mark=False)
    passage = Passage([word.key for word in found], [word.mark for word in found], closes=final)

    prior = np.zeros((len(tokens) + 1, len(Mark)), np.float32)
    prior[:, Mark.COMMA :] = config.comma_bias, config.end_bias, config.end_bias + config.question_bias
    pauses = [token.pause or 0 for token in tokens]
    if any(pauses):
        for mark, scores in _PAUSE_SCORES.items():
            prior[:-1, mark] += np.interp(np.nan_to_num(pauses), _PAUSES, scores)

    allowed = np.array(
        [*(w.takes_mark and not t.continued for w, t in zip(found, tokens, strict=True)), False]
    )
    if final:
        for start, end in _punctuated_stretches(tokens, found):
            allowed[start:end] = False
    prior[~allowed, Mark.COMMA :] = _NEVER
    turn_ends = [place for place, word in enumerate(found) if word.opens_turn] + [len(found)] * final
    for end in turn_ends:
        last = _last_word(found, end, config.lookahead)
        if last is not None and allowed[last]:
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
    if _NEW_SPEAKER.fullmatch(text):
        return _Word(TAG, opens_turn=True)
    brackets = sum(map(text.count, "<[({")) - sum(map(text.count, ">])}"))
    if _TAG.fullmatch(text):
        return _Word(TAG, brackets=brackets)
    if not any(map(str.isalnum, text)):
        return _Word(key if key in ("&", "%", "+", "=") else TAG, mark, brackets=min(brackets, 0))
    return _Word(key, mark, is_bare and brackets <= 0, brackets)


def _last_word(found: Sequence[_Word], end: int, reach: int) -> int | None:
    """Returns the place of the last word that is no tag, among the `reach` before `end`."""
    return next((place for place in reversed(range(end)[-reach:]) if found[place].key != TAG), None)


def _punctuated_stretches(tokens: Sequence[Token], found: Sequence[_Word]) -> Iterator[tuple[int, int]]:
    """Yields the stretches that need no more marks: those between the marks of sentences that have an end.

    A long stretch is not among them, since Whisper can stop punctuating for a minute and then start again.
    """
    marked = [place for place, word in enumerate(found) if word.mark]
    if len(found) > _WORDS_PER_MARK * len(marked):  # So few are strays, such as that of "inc."
        return
    # Any last mark closes a passage, even the period of "p.m.", which alone would show nothing.
    last = _last_word(found, len(found), len(found))
    if last is not None and (found[last].mark or _ENDS_IN_MARK.search(tokens[last].text[-8:])):
        marked.append(last)
    else:
        while marked and found[marked[-1]].mark is Mark.COMMA:
            marked.pop()
    yield from (pair for pair in itertools.pairwise([0, *marked]) if pair[1] - pair[0] <= _WORDS_PER_MARK)
