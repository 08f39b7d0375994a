"""Running a trained hierarchical network on words."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import jax
import numpy as np

from itn_jax.casing import counts, spelling, tokens
from itn_jax.casing.features import WINDOW, Layout, Vocabulary
from itn_jax.casing.network import Config, Network
from itn_jax.casing.tokens import Shape
from itn_jax.networks.model_folder import StoredModel

KIND = "truecaser"
# Each level is compiled for one row and for this many, whatever the input.
_ROWS = 32
_FEW_ROWS = 4  # Up to this many are quicker one at a time.


@functools.partial(jax.jit, static_argnums=(0, 1))
def _apply(config: Config, method: str, params: Any, *arrays: jax.Array) -> Any:
    return Network(config).apply({"params": params}, *arrays, method=method)


def run_rows(function: Callable[..., Any], layout: Layout, *values: np.ndarray) -> Any:
    """Calls `function(*rows of values, starts)` at a fixed shape, and returns its results by item."""
    size = 1 if len(layout.starts) <= _FEW_ROWS else _ROWS
    layout = layout.with_rows(-(-len(layout.starts) // size) * size)
    arrays = [*map(layout.spread, values), layout.starts]
    parts = [
        function(*(rows[at : at + size] for rows in arrays)) for at in range(0, len(layout.starts), size)
    ]
    return jax.tree.map(
        lambda *rows: np.concatenate(rows).reshape(-1, *rows[0].shape[2:])[layout.places], *parts
    )


class Predictor:
    """Holds no state but the model's, so threads can share one."""

    def __init__(self, model: StoredModel) -> None:
        try:
            self.config = Config.from_json(model.config)
            params = dict(model.params)
            # Words are embedded in NumPy, where each distinct one can be summed once at any count.
            self._ngrams = np.asarray(params.pop("ngrams"))
        except (KeyError, TypeError, ValueError) as error:
            raise model.damaged(f"its config or weights are not a truecaser's: {error}") from None
        self._counts = counts.NO_COUNTS
        if self.config.count_features:
            self._counts = counts.CaseCounts.from_bytes(model.file(counts.FILE))
        self._params = jax.device_put(params)

    @property
    def positional(self) -> bool:
        return self.config.positional

    def predict(self, words: Sequence[str], lengths: np.ndarray) -> list[str]:
        """Returns the forms of `words`, which are sentences of `lengths` (1 to `WINDOW`) end to end."""
        numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
        word_ids = np.fromiter(map(numbers.__getitem__, words), np.intp, len(words))
        vocabulary = Vocabulary.of(list(numbers))
        sentence_ids = np.repeat(np.arange(len(lengths)), lengths)
        codes = self._counts.look_up(vocabulary.hashes[word_ids], vocabulary.marks[word_ids], sentence_ids)
        other, context = run_rows(
            functools.partial(_apply, self.config, "tag", self._params),
            Layout.of(lengths, WINDOW),
            self._embed(vocabulary.keys)[word_ids],
            codes,
            vocabulary.caseable[word_ids],
        )

        forms = list(words)
        places = np.flatnonzero(other)
        shapes = spelling.settled_shapes(codes[places, 0])
        for shape, recase in (Shape.TITLE, tokens.title), (Shape.UPPER, tokens.upper):
            for place in places[shapes == shape].tolist():
                forms[place] = recase(words[place])
        if len(places := places[shapes == 0]):
            spelled = self._spell([words[place] for place in places], codes[places, 0], context[places])
            for place, form in zip(places.tolist(), spelled, strict=True):
                forms[place] = form
        return forms

    def _embed(self, keys: list[str]) -> np.ndarray:
        rows, sizes = self.config.hash_ngrams(keys)
        firsts = np.cumsum(sizes) - sizes
        vectors = np.empty((len(keys), self._ngrams.shape[1]), np.float32)
        for size in set(sizes.tolist()):  # Several times quicker than np.add.reduceat.
            chosen = np.flatnonzero(sizes == size)
            vectors[chosen] = self._ngrams.take(rows[firsts[chosen] + np.arange(size)[:, None]], axis=0).sum(
                0
            )
        return vectors

    def _spell(self, words: list[str], codes: np.ndarray, context: np.ndarray) -> list[str]:
        letters = spelling.Letters.of(words, codes, self._counts.mixed)
        capitals = run_rows(
            functools.partial(_apply, self.config, "spell", self._params),
            letters.layout,
            letters.characters,
            letters.hints,
            np.repeat(context, letters.lengths, axis=0),
            letters.caseable,
        )
        text = spelling.raise_where(spelling.join_words(words), capitals)
        ends = np.cumsum(letters.lengths).tolist()
        forms = [
            text[end - length : end] + word[length:]
            for word, end, length in zip(words, ends, letters.lengths.tolist(), strict=True)
        ]
        # An OTHER word has a capital somewhere, even if the speller finds no place for it.
        return [tokens.title(word) if form == word else form for word, form in zip(words, forms, strict=True)]
