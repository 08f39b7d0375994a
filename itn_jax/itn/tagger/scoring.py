"""Runs a trained tagger: from lines of any length to scores for each letter."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from itn_jax.errors import InputError
from itn_jax.itn.tagger.encoders import stored_encoder
from itn_jax.networks import blas
from itn_jax.networks.model_folder import StoredModel
from itn_jax.text.tokeniser import split_letters

_LETTERS_AT_ONCE = 2048  # Their vectors stay in the processor's cache.


class LetterScores(NamedTuple):
    tags: np.ndarray  # [letters, tags]: probabilities.
    units: np.ndarray  # [letters]: the likeliest label.
    unit_probabilities: np.ndarray  # [letters]
    marks: np.ndarray  # [letters, marks]: logits.


class _Window(NamedTuple):
    letters: Sequence[str]
    wanted: slice  # The rest is context.


class LetterScorer:
    def __init__(self, stored: StoredModel) -> None:
        try:
            encoder = stored_encoder(stored)
            self.language = encoder.language
            self.labels: list[str] = stored.config["labels"]
            self._heads = {name: stored.params[name] for name in ("tags", "units", "marks")}
            self._vectorize = encoder.serve(stored.params["encoder"])
            self._size, self._context = encoder.window
            self.score([["a"]])
        except InputError:
            raise
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise stored.damaged(f"its weights and its description disagree: {error!r}") from None

    def score_lines(self, lines: Sequence[str]) -> Iterator[tuple[str, list[str], LetterScores]]:
        """Yields each line with its letters and their scores."""
        letters = list(map(split_letters, lines))
        return zip(lines, letters, self.score(letters), strict=True)

    def score(self, lines: Sequence[Sequence[str]]) -> list[LetterScores]:
        """Scores lines of letters. Windows are joined before any decoding, so none can cut an entity."""
        windows = (window for letters in lines for window in self._windows(letters))
        with blas.one_thread():
            parts = [self._score_windows(batch) for batch in _batches(windows)]
        if not parts:
            return [LetterScores(*[np.zeros(0)] * 4)] * len(lines)
        joined = [np.concatenate(arrays) for arrays in zip(*parts, strict=True)]
        bounds = itertools.pairwise([0, *itertools.accumulate(map(len, lines))])
        return [LetterScores(*(array[start:end] for array in joined)) for start, end in bounds]

    def chances_of_any(self, words: Sequence[Sequence[str]]) -> np.ndarray:
        """Returns for each word, read by itself, the highest chance that a letter of it is in a morph."""
        chances, head = [np.zeros(0)], self._heads["tags"]
        with blas.one_thread():
            for batch in _batches(_Window(word, slice(None)) for word in words):
                tags = _softmax(
                    self._vectorize([word.letters for word in batch]) @ head["kernel"] + head["bias"]
                )
                firsts = np.cumsum([0, *(len(word.letters) for word in batch[:-1])])
                chances.append(1 - np.minimum.reduceat(tags[:, 0], firsts))
        return np.concatenate(chances)

    def _windows(self, letters: Sequence[str]) -> Iterator[_Window]:
        for start in range(0, len(letters), self._size):
            first, end = max(0, start - self._context), min(start + self._size, len(letters))
            yield _Window(letters[first : end + self._context], slice(start - first, end - first))

    def _score_windows(self, windows: list[_Window]) -> LetterScores:
        vectors = self._vectorize([window.letters for window in windows])
        starts = itertools.accumulate((len(window.letters) for window in windows), initial=0)
        wanted = [
            (start + w.wanted.start, start + w.wanted.stop) for start, w in zip(starts, windows, strict=False)
        ]
        vectors = np.concatenate([vectors[start:end] for start, end in wanted])
        tags, units, marks = (vectors @ head["kernel"] + head["bias"] for head in self._heads.values())
        tags = _softmax(tags)
        probabilities = np.zeros(len(units), np.float32)
        tagged = tags[:, 0] < 0.999  # Most letters are plainly O, and their unit is never read.
        probabilities[tagged] = 1 / np.exp(units[tagged] - units[tagged].max(axis=1, keepdims=True)).sum(
            axis=1
        )
        return LetterScores(tags, units.argmax(axis=1), probabilities, marks)


def _softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def _batches(windows: Iterator[_Window]) -> Iterator[list[_Window]]:
    batch, size = [], 0
    for window in windows:
        batch.append(window)
        size += len(window.letters)
        if size >= _LETTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
