"""Keeps dev and test sentences, and their near copies, out of training data.

Case, punctuation, spacing and Unicode form never tell two sentences apart. Beyond that, two are near
copies if 85% of their characters match in order, if they share 70% of their words in any order, or if one
of 25 characters or more stands whole inside the other.
"""

import collections
import itertools
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from itn_jax.data.corpora import plain_or_compressed
from itn_jax.errors import InputError
from itn_jax.files import read_lines
from itn_jax.text.tokeniser import FORM, clean

_SAME_CHARACTERS = 0.85
_SAME_WORDS = 0.7
_SHORTEST_QUOTE = 25
_PIECE = 5


class _Sentence(NamedTuple):
    characters: str
    words: frozenset[str]


class HeldOut:
    """Sentences that nothing may train on. `text in held_out` is true of copies and near copies."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._sentences = [s for s in dict.fromkeys(map(_sentence, texts)) if s.characters]
        self._short: list[int] = []
        self._by_piece: dict[str, list[int]] = collections.defaultdict(list)
        for index, (characters, _) in enumerate(self._sentences):
            # An edit spoils one piece, so with more pieces than edits a near copy keeps one whole.
            starts = range(0, len(characters) - _PIECE + 1, _PIECE)
            if len(starts) <= int(len(characters) * (1 / _SAME_CHARACTERS - 1)):
                self._short.append(index)
            for start in starts:
                self._by_piece[characters[start : start + _PIECE]].append(index)

    @classmethod
    def from_corpus(cls, data_dir: Path | None, lang: str) -> "HeldOut":
        """Holds out the texts of `LANG/labelled/*.jsonl` under the corpus folder, if there are any."""
        paths = plain_or_compressed(data_dir / lang / "labelled", "jsonl") if data_dir else []
        return cls(text for path in paths for text in _read_texts(path))

    def __len__(self) -> int:
        return len(self._sentences)

    def __contains__(self, text: str) -> bool:
        if not self._sentences:
            return False
        sentence = _sentence(text)
        characters = sentence.characters
        pieces = {characters[start : start + _PIECE] for start in range(len(characters) - _PIECE + 1)}
        shared = collections.Counter(
            itertools.chain.from_iterable(filter(None, map(self._by_piece.get, pieces)))
        )
        shared.update(self._short)
        # Most sentences share just one piece, by chance. Of those only the characters need comparing.
        others = [self._sentences[index].characters for index in shared]
        similarity = Levenshtein.normalized_similarity
        if process.extractOne(characters, others, scorer=similarity, score_cutoff=_SAME_CHARACTERS - 1e-9):
            return True
        return any(_shares_words(sentence, self._sentences[i]) for i, count in shared.items() if count > 1)


def _sentence(text: str) -> _Sentence:
    words = FORM.findall(clean(text))
    return _Sentence("".join(words), frozenset(words))


def _shares_words(one: _Sentence, other: _Sentence) -> bool:
    short, long = one.characters, other.characters
    if len(short) > len(long):
        short, long = long, short
    if len(short) >= _SHORTEST_QUOTE and short in long:
        return True
    shared = len(one.words & other.words)
    return shared >= _SAME_WORDS * (len(one.words) + len(other.words) - shared)


def _read_texts(path: Path) -> Iterator[str]:
    for line in read_lines(path):
        if line.text.strip():
            try:
                yield str(json.loads(line.text)["text"])
            except (ValueError, KeyError, TypeError):
                raise InputError(
                    f'{path}, line {line.number}: expected a JSON object with a "text"'
                ) from None
