"""Restoring letter case: `truecase` for one text, and `Truecaser` for options and for many."""

import collections
import functools
import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Literal, get_args

import numpy as np

from itn_jax import files
from itn_jax.casing import loading
from itn_jax.casing.restore import Predicts, restore
from itn_jax.casing.user_words import UserWords
from itn_jax.errors import InputError

Mode = Literal["sentence", "intrinsic"]
_Line = tuple[str, str | None]  # A text, and any longer one that it is cut from.
DEFAULT_MODEL = "truecaser"
DISTILLATION_PREFIX = "so,"
_INTRINSIC_PREFIX = "it is known that"
_CHUNK_CHARACTERS = 150_000
_WORKERS = 2  # One runs Python while the other's network runs. More would wait for the interpreter.


@functools.cache
def _shipped_predictor() -> Predicts:
    return loading.load(DEFAULT_MODEL)


class _ShippedModel:
    """A process loads the shipped model once, and a pickle holds none of it."""

    def __init__(self) -> None:
        _shipped_predictor()

    def predict(self, words: Sequence[str], lengths: np.ndarray) -> list[str]:
        return _shipped_predictor().predict(words, lengths)


class Truecaser:
    """Gives English text its case, and changes nothing else. Threads may share one, and it pickles.

    Args:
        mode: "sentence" gives a capital to the start of each sentence. "intrinsic" gives each word the
            case that it would have anywhere: "the train left Salem".
        model: A shipped model's name, an exported model, or a training run or checkpoint.
        words: Spellings that win over the model's: a list, or a file of one a line.
        keep_case: A word that comes with a capital keeps its case, unless its line is in capitals or in
            Title Case. That is the default, but for the intrinsic mode.
    """

    def __init__(
        self,
        *,
        mode: Mode = "sentence",
        model: str | os.PathLike[str] = DEFAULT_MODEL,
        words: str | os.PathLike[str] | Iterable[str] | None = None,
        keep_case: bool | None = None,
    ) -> None:
        if mode not in get_args(Mode):
            raise InputError(f"the mode {mode!r} is not one of {', '.join(get_args(Mode))}")
        if not isinstance(model, str | os.PathLike):
            raise TypeError(f"`model` is a shipped model's name or a folder, not {type(model).__name__}")
        self._keep_case = mode == "sentence" if keep_case is None else _flag(keep_case)
        user_words = None if words is None else UserWords(words)
        self._restore = functools.partial(
            restore,
            _ShippedModel() if model in (DEFAULT_MODEL, "default") else loading.load(model),
            # A teacher gives every first word a capital unless it reads something before it, and the
            # shipped model judges first words better so.
            prefix=_INTRINSIC_PREFIX if mode == "intrinsic" else "",
            capitalise=mode == "sentence",
            user_words=user_words,
        )

    def __call__(self, text: str) -> str:
        """Returns `text` with its case restored."""
        return self._restore([_checked(text)], keep_case=self._keep_case)[0]

    def batch(self, lines: Iterable[str], *, keep_case: bool | None = None) -> Iterator[str]:
        """Yields each line's result in order, reading a few thousand lines ahead at most.

        `keep_case`, if given, holds for these lines in place of the truecaser's own.
        """
        if isinstance(lines, str):
            raise TypeError("batch() takes lines; for one string, call the truecaser itself")
        if isinstance(lines, bytes) or not isinstance(lines, Iterable):
            raise TypeError(f"batch() takes an iterable of strings, not {type(lines).__name__}")
        return self.sentences(((_checked(line), None) for line in lines), keep_case=keep_case)

    def sentences(
        self, sentences: Iterable[_Line], *, keep_case: bool | None = None, is_foreign: bool = False
    ) -> Iterator[str]:
        """Does what `batch` does, for the pipeline. Each sentence comes with the text that it is cut from."""
        keep_case = self._keep_case if keep_case is None else _flag(keep_case)
        return self._batch(_chunks(sentences), keep_case=keep_case, is_foreign=is_foreign)

    def _batch(self, chunks: Iterator[list[_Line]], **options: Any) -> Iterator[str]:
        def restored(chunk: list[_Line]) -> list[str]:
            lines, cut_from = zip(*chunk, strict=True)
            return self._restore(lines, cut_from=cut_from, **options)

        first = list(itertools.islice(chunks, 2))
        if len(first) == 1:  # Starting a thread would take as long as a short turn does.
            yield from restored(first[0])
            return
        with ThreadPoolExecutor(_WORKERS) as workers:
            pending: collections.deque[Future[list[str]]] = collections.deque()
            for chunk in itertools.chain(first, chunks):
                pending.append(workers.submit(restored, chunk))
                if len(pending) > _WORKERS:
                    yield from pending.popleft().result()
            for future in pending:
                yield from future.result()


def truecase(text: str, *, mode: Mode = "sentence", keep_case: bool | None = None) -> str:
    """Returns `text` with its case restored by the shipped model: "She works at NASA"."""
    return Truecaser(mode=mode, keep_case=keep_case)(text)


def _flag(keep_case: bool) -> bool:
    if keep_case not in (True, False):
        raise TypeError(f"`keep_case` is True or False, not {keep_case!r}")
    return keep_case


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    files.check_length(text)
    return text


def _chunks(lines: Iterable[_Line]) -> Iterator[list[_Line]]:
    chunk, size = [], 0
    for line in lines:
        chunk.append(line)
        size += len(line[0]) + 30  # So that empty lines fill a chunk too.
        if size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
