"""Running a trained hierarchical network on words."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import flax.errors
import jax
import numpy as np

from itn_jax.casing import counts, spelling, tokens
from itn_jax.casing.features import WINDOW, Layout, Vocabulary
from itn_jax.casing.network import Config, Network
from itn_jax.casing.tokens import Shape
from itn_jax.networks.model_folder import StoredModel

KIND = "truecaser"
# Whatever the input, a level is compiled for this many rows and for one, and the tagger for half of one.
_ROWS = 16
_FEW_ROWS = 5  # Up to this many are quicker one at a time.
_MOST_KNOWN = 100_000  # Words whose vectors are remembered: 40 MB with the shipped model.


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
    """Threads can share one."""

    def __init__(self, model: StoredModel) -> None:
        try:
            self.config = Config.from_json(model.config)
            params = dict(model.params)
            # Words are embedded in NumPy, where each distinct one can be summed once at any count.
            self._ngrams = params.pop("ngrams").reshape(
                self.config.buckets, self.config.words.input_embedding
            )
        except (KeyError, TypeError, ValueError) as error:
            raise model.damaged(f"its config or weights are not a truecaser's: {error}") from None
        self._damaged = model.damaged
        self._counts = counts.NO_COUNTS
        if self.config.count_features:
            self._counts = counts.CaseCounts.from_bytes(model.file(counts.FILE))
        self._params = jax.device_put(params)
        fields = [("vector", "f4", self._ngrams.shape[1]), ("hash", "u8"), ("caseable", "?"), ("mark", "?")]
        self._record = np.dtype(fields, align=True)
        self._known: dict[str, bytes] = {}

    def predict(self, words: Sequence[str], lengths: np.ndarray) -> list[str]:
        """Returns the forms of `words`, which are sentences of `lengths` (1 to `WINDOW`) end to end."""
        facts = self._facts(words)
        codes = self._counts.look_up(
            facts["hash"], facts["mark"], np.repeat(np.arange(len(lengths)), lengths)
        )
        other, context = run_rows(
            functools.partial(self._run, "tag"),
            Layout.of(lengths, WINDOW if len(words) > WINDOW // 2 else WINDOW // 2),
            facts["vector"],
            codes,
            facts["caseable"],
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

    def _run(self, method: str, *arrays: np.ndarray) -> Any:
        try:
            return _apply(self.config, method, self._params, *arrays)
        except flax.errors.FlaxError:  # Checking at load would cost a trace of the whole network.
            raise self._damaged("its weights do not fit its config") from None

    def _facts(self, words: Sequence[str]) -> np.ndarray:
        """Returns a record for each word, of all that does not depend on its context."""
        if len(self._known) > _MOST_KNOWN:
            self._known = {}  # Replaced and not cleared, as another thread may be reading it.
        known = self._known
        if new := [word for word in dict.fromkeys(words) if word not in known]:
            keys, hashes, caseable, marks = Vocabulary.of(new)
            facts = np.empty(len(new), self._record)
            facts["vector"], facts["hash"] = self._embed(keys), hashes
            facts["caseable"], facts["mark"] = caseable, marks
            known.update(zip(new, facts.view(f"V{facts.itemsize}").tolist(), strict=True))
        return np.frombuffer(b"".join(map(known.__getitem__, words)), self._record)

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
            functools.partial(self._run, "spell"),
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
