"""The speller's input, and the words that do not need it."""

import functools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from itn_jax.casing import counts, pieces
from itn_jax.casing.features import MAX_WORD_LENGTH, character_ids, code_points
from itn_jax.casing.pieces import CaseShape


@functools.cache
def _settled_by_code() -> np.ndarray:
    _, title, upper, mixed = counts.levels(np.arange(2**16)).T

    def wins(level: np.ndarray, *rivals: np.ndarray) -> np.ndarray:
        rival = np.maximum(*rivals)
        return level >= np.where(rival > 0, rival + 5, 2)  # Seen twice, or 32 times as often as a rival.

    return CaseShape.TITLE * wins(title, upper, mixed) + CaseShape.UPPER * wins(upper, title, mixed)


def settled_shapes(codes: np.ndarray) -> np.ndarray:
    """Returns TITLE or UPPER for words whose counts leave no doubt how they take capitals, else 0."""
    return _settled_by_code()[codes]


def capitals(text: str) -> np.ndarray:
    """Flags the capitals of `text`."""
    return code_points(text) != code_points(pieces.lower(text))


def raise_where(text: str, flags: np.ndarray) -> str:
    """Raises the flagged characters of `text`."""
    points = np.where(flags, code_points(pieces.upper(text)), code_points(text))
    return points.tobytes().decode("utf-32-le", errors="surrogatepass")


class Letters(NamedTuple):
    """The characters of some words, end to end."""

    lengths: np.ndarray  # [words]
    characters: np.ndarray  # [characters], as are the rest.
    hints: np.ndarray
    caseable: np.ndarray

    @classmethod
    def of(cls, words: Sequence[str], codes: np.ndarray, mixed: Mapping[str, str]) -> "Letters":
        # A fold's table shares `mixed` with the whole corpus's: only its codes tell what it has seen.
        seen_mixed = counts.levels(codes)[:, CaseShape.MIXED] > 0
        usual = [
            mixed.get(word, word) if seen else word for word, seen in zip(words, seen_mixed, strict=True)
        ]
        text = join_words(words)
        lengths = np.minimum(np.fromiter(map(len, words), np.int64), MAX_WORD_LENGTH)
        return cls(
            lengths,
            character_ids(text),
            capitals(join_words(usual)),
            capitals(pieces.upper(text)),
        )


def join_words(words: Sequence[str]) -> str:
    """Joins as much of each word as the speller reads."""
    return "".join([word[:MAX_WORD_LENGTH] for word in words])
