"""Adding commas, periods and question marks to passages of tokens."""

import functools
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from itn_jax.encoder import loading
from itn_jax.encoder.config import KIND as ENCODER
from itn_jax.encoder.loading import Folder
from itn_jax.languages import language
from itn_jax.networks import blas, model_folder
from itn_jax.punctuation import evidence, features, network, words
from itn_jax.punctuation.words import Mark
from itn_jax.text.doc import Token

_WINDOW = 1024  # Positions that are scored at once: few enough to stay in a CPU's cache.
_MAY_WELL = -1.0  # Log odds.
_TEXTS = [mark.text for mark in Mark]


class MarkModel(Protocol):
    """One model, small or large, whatever the language."""

    @property
    def config(self) -> evidence.Settings: ...

    def logits(self, passages: Sequence[features.Passage]) -> np.ndarray:
        """Returns [positions, marks]: a row for each word, and after each passage one that is not used."""


def add_marks(model: MarkModel, passages: Sequence[Sequence[Token]], *, final: bool = True) -> None:
    passages = [tokens for tokens in passages if tokens]
    if not passages:
        return
    read, priors = zip(*(evidence.read(p, model.config, final=final) for p in passages), strict=True)
    marks = iter(network.choose(np, model.logits(read) + np.concatenate(priors)).tolist())
    for tokens in passages:
        for token in tokens:
            token.mark = _TEXTS[next(marks)]
        next(marks)  # The gap's.


class SmallMarkModel:
    """The `MarkModel` of a small punctuator."""

    def __init__(self, stored: model_folder.StoredModel) -> None:
        self.config, listed = features.stored_shape(stored)
        self._featurizer, self._params = features.WordFeaturizer(self.config, listed), stored.params
        try:
            self._logits(self._featurizer.arrays([features.Passage(["a"], [Mark.NONE])]))
            fits = len(self._params["words"]) == self._featurizer.table_rows
        except (KeyError, IndexError, ValueError):
            fits = False
        if not fits:
            raise stored.damaged("its weights do not fit its config")

    def logits(self, passages: Sequence[features.Passage]) -> np.ndarray:
        return self._logits(self._featurizer.arrays(passages))

    @blas.one_thread()
    def _logits(self, arrays: features.Arrays) -> np.ndarray:
        parts = []
        for start in range(0, len(arrays["states"]), _WINDOW):
            first, end = max(start - self.config.lookback, 0), start + _WINDOW + self.config.lookahead
            window = {name: array[first:end] for name, array in arrays.items()}
            parts.append(network.scores(network.NUMPY, self.config, self._params, window)[start - first :])
        return np.concatenate([part[:_WINDOW] for part in parts])


@functools.cache
def _shipped(lang: str) -> SmallMarkModel | None:
    name = language.load(lang).punctuator
    return SmallMarkModel(model_folder.load(name)) if name else None


def load(stored: model_folder.StoredModel, base: Folder | None = None) -> MarkModel:
    """Returns a small punctuator or a large model, whichever `stored` is."""
    return loading.predictor_class()(stored, base) if stored.kind == ENCODER else SmallMarkModel(stored)


def parts_words(lang: str, before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether a mark may well stand between some words and those after them."""
    if (model := _shipped(lang)) is None:
        return True
    keys = [words.read(word)[0] or words.TAG for word in (*before, *after)]
    none, *marks = model.logits([features.Passage(keys, [Mark.NONE] * len(keys))])[len(before) - 1]
    return bool(np.logaddexp.reduce(marks) > none + _MAY_WELL)


def _write_periods(tokens: Sequence[Token], own: language.Language) -> None:
    """Hindi ends a sentence in ।, unless it has letters and they are all Latin."""
    if own.period == Mark.PERIOD.text:
        return
    sentence = ""
    for token in tokens:
        sentence += token.text
        if token.mark == Mark.PERIOD.text:
            is_latin = own.letters and not own.letters.search(sentence) and any(map(str.isalpha, sentence))
            token.mark = token.mark if is_latin else own.period
        if token.mark in (Mark.PERIOD.text, own.period, Mark.QUESTION.text):
            sentence = ""


class Punctuator:
    """Sets the `mark` of tokens. It holds no state between calls, so threads may share it."""

    def __init__(self, model: Folder | None = None, base: Folder | None = None) -> None:
        """Uses `model` for every passage or, by default, the shipped model of each passage's language.

        "large" is each language's pretrained encoder, whose base is read from `base` if that is given.
        """
        self._is_large, self._base = model == loading.LARGE, base
        self._chosen = None if model in (None, loading.LARGE) else load(model_folder.load(str(model)), base)
        if self._is_large:
            loading.predictor_class()  # So that a missing extra is told now.

    def punctuate(
        self, passages: Sequence[Sequence[Token]], langs: Sequence[str], *, final: bool = True
    ) -> None:
        """Marks each passage: a speaker's turn or a whole talk. A language without a model gets no marks.

        A `final` passage ends a sentence. Any other goes on, and the marks near its end may yet change.
        """
        by_predictor: dict[MarkModel, list[Sequence[Token]]] = {}
        for tokens, lang in zip(passages, langs, strict=True):
            if predictor := self._of(lang):
                by_predictor.setdefault(predictor, []).append(tokens)
        for predictor, own in by_predictor.items():
            add_marks(predictor, own, final=final)
        for tokens, lang in zip(passages, langs, strict=True):
            _write_periods(tokens, language.load(lang))

    def _of(self, lang: str) -> MarkModel | None:
        large = loading.shipped(lang, self._base) if self._is_large else None
        return large or self._chosen or _shipped(lang)
