"""From lines to a model's words, and from its forms back to lines. Only pieces' case can change."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from itn_jax import files
from itn_jax.casing import pieces
from itn_jax.casing.features import WINDOW
from itn_jax.casing.given_case import keep_capitals, told_by
from itn_jax.casing.sentences import split_sentences
from itn_jax.casing.user_words import UserWords

_MARGIN = 8  # The context that a window of a long sentence has on either side of the words it decides.
_WINDOWS_AT_ONCE = 2048


class Predicts(Protocol):
    def predict(self, words: Sequence[str], lengths: np.ndarray) -> list[str]:
        """Returns the forms of `words`, which are sentences of `lengths` (1 to `WINDOW`) end to end."""


def _windows(words: list[str], skip: int) -> Iterator[tuple[list[str], int, int]]:
    """Yields windows, each with the range of it to keep. The ranges make up `words[skip:]`."""
    done = skip
    while done < len(words):
        start = max(done - _MARGIN, 0) if done > skip else max(skip - WINDOW // 2, 0)
        end = len(words) if len(words) <= start + WINDOW else start + WINDOW - _MARGIN
        yield words[start : start + WINDOW], done - start, end - start
        done = end


def _forms(model: Predicts, sentences: list[list[str]], prefix: list[str]) -> list[str]:
    windows = (window for words in sentences for window in _windows(prefix + words, len(prefix)))
    kept: list[str] = []
    while some := list(itertools.islice(windows, _WINDOWS_AT_ONCE)):
        lengths = np.array([len(words) for words, _, _ in some])
        forms, offset = model.predict([word for words, _, _ in some for word in words], lengths), 0
        for words, start, end in some:
            kept += forms[offset + start : offset + end]
            offset += len(words)
    return kept


def _words(sentence: str, parts: list[str]) -> list[str]:
    if sentence == pieces.lower(sentence):
        return parts[1::2]
    return [pieces.lower(piece) if pieces.is_caseable(piece) else piece for piece in parts[1::2]]


@functools.cache
def _fillers() -> frozenset[str]:
    return frozenset(row.cells[0] for row in files.read_rows(Path(__file__).with_name("fillers.tsv")))


def _without_false_names(sentence: str, words: list[str], forms: list[str]) -> list[str]:
    """Takes the capitals off fillers and starred words, which are never names or acronyms."""
    fillers = _fillers()
    if "*" not in sentence and fillers.isdisjoint(words):
        return forms
    return [word if word in fillers or "*" in word else form for word, form in zip(words, forms, strict=True)]


class _WithoutNames(NamedTuple):
    """Keeps a model's acronyms and mixed forms. It takes every word of a foreign language for a name."""

    model: Predicts

    def predict(self, words: Sequence[str], lengths: np.ndarray) -> list[str]:
        forms = self.model.predict(words, lengths)
        return [
            word if form == pieces.title(word) and word != "i" else form
            for word, form in zip(words, forms, strict=True)
        ]


def first_word(words: Sequence[str]) -> int | None:
    """Returns the place of the first piece that is not an opening mark, if its case can change."""
    place = next((place for place, word in enumerate(words) if not pieces.is_mark(word)), None)
    return place if place is not None and pieces.is_caseable(words[place]) else None


def capitalise_sentences(line: str) -> str:
    """Gives a capital to each sentence's first word, if it has none."""
    sentences = list(map(pieces.cut, split_sentences(line)))
    for parts in sentences:
        if (first := first_word(parts[1::2])) is not None:
            form = parts[2 * first + 1]
            parts[2 * first + 1] = pieces.title(form) if form == pieces.lower(form) else form
    return "".join(map("".join, sentences))


def _restore_lines(model: Predicts, lines: list[str], prefix: str, capitalise: bool) -> Iterator[str]:
    by_line = list(map(split_sentences, lines))
    texts = list(itertools.chain.from_iterable(by_line))
    all_parts = list(map(pieces.cut, texts))
    sentences = list(map(_words, texts, all_parts))
    all_forms, offset = _forms(model, sentences, pieces.find(pieces.lower(prefix))), 0
    for text, parts, words in zip(texts, all_parts, sentences, strict=True):
        forms = _without_false_names(text, words, all_forms[offset : offset + len(words)])
        offset += len(words)
        if capitalise and (first := first_word(words)) is not None and forms[first] == words[first]:
            forms[first] = pieces.title(words[first])
        parts[1::2] = forms
    restored = map("".join, all_parts)
    return ("".join(itertools.islice(restored, len(line))) for line in by_line)


def restore(
    model: Predicts,
    lines: Sequence[str],
    *,
    prefix: str = "",
    capitalise: bool = False,
    keep_case: bool = False,
    cut_from: Sequence[str | None] = (),
    user_words: UserWords | None = None,
    is_foreign: bool = False,
) -> list[str]:
    """Returns `lines` in the case that `model` gives them. It does not see the case that they came in.

    The model reads each sentence after `prefix` (Zhang et al., section 4). With `capitalise`, a first
    word that it leaves in lower case gets a capital. With `keep_case`, the capitals that came win over
    the model's case. `user_words` win over both. Where a line is `cut_from` a longer text, that tells
    whether its capitals mean anything. With `is_foreign`, the model finds no names.
    """
    by_text = [text.splitlines(True) for text in lines]
    given = list(itertools.chain.from_iterable(by_text))
    restored = _restore_lines(_WithoutNames(model) if is_foreign else model, given, prefix, capitalise)
    if keep_case:
        wholes = (whole or line for own, whole in itertools.zip_longest(by_text, cut_from) for line in own)
        restored = map(keep_capitals, given, restored, map(functools.cache(told_by), wholes))
    if user_words:
        restored = map(user_words.apply, restored)
    return ["".join(itertools.islice(restored, len(own))) for own in by_text]
