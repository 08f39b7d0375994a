"""Running a trained hierarchical network on words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from itn_jax.casing import counts, pieces, spelling
from itn_jax.casing.features import Vocabulary
from itn_jax.casing.network import Config, TrainedNetwork
from itn_jax.casing.pieces import CaseShape
from itn_jax.networks import blas
from itn_jax.networks.model_folder import StoredModel
from itn_jax.text.cache import Cache

KIND = "truecaser"
_MOST_KNOWN = 100_000  # Words whose vectors are remembered: 40 MB with the shipped model.


class CasePredictor:
    """Threads can share one."""

    def __init__(self, model: StoredModel) -> None:
        try:
            self.config = Config.from_json(model.config)
            self._network = TrainedNetwork(self.config, model.params)
        except (KeyError, TypeError, ValueError) as error:
            raise model.damaged(f"its weights do not fit its config: {error}") from None
        self._counts = counts.NO_COUNTS
        if self.config.count_features:
            self._counts = counts.CaseCounts.from_bytes(model.file(counts.FILE))
        width = self.config.words.input_embedding
        fields = [("vector", "f4", width), ("hash", "u8"), ("caseable", "?"), ("mark", "?")]
        self._record = np.dtype(fields, align=True)
        self._known = Cache[bytes](size=_MOST_KNOWN)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_known": Cache[bytes](size=_MOST_KNOWN)}

    @blas.one_thread()
    def predict(self, words: Sequence[str], lengths: np.ndarray) -> list[str]:
        """Returns the forms of `words`, which are sentences of `lengths` (1 to `WINDOW`) end to end."""
        facts = self._facts(words)
        codes = self._counts.look_up(
            facts["hash"], facts["mark"], np.repeat(np.arange(len(lengths)), lengths)
        )
        other, context = self._network.tag(facts["vector"], codes, lengths, facts["caseable"])

        forms = list(words)
        places = np.flatnonzero(other)
        shapes = spelling.settled_shapes(codes[places, 0])
        for shape, recase in (CaseShape.TITLE, pieces.title), (CaseShape.UPPER, pieces.upper):
            for place in places[shapes == shape].tolist():
                forms[place] = recase(words[place])
        if len(places := places[shapes == 0]):
            spelled = self._spell([words[place] for place in places], codes[places, 0], context[shapes == 0])
            for place, form in zip(places.tolist(), spelled, strict=True):
                forms[place] = form
        return forms

    def _facts(self, words: Sequence[str]) -> np.ndarray:
        """Returns a record for each word, of all that does not depend on its context."""
        known = self._known.of_all(words, self._new_facts)
        return np.frombuffer(b"".join(map(known.__getitem__, words)), self._record)

    def _new_facts(self, words: list[str]) -> list[bytes]:
        keys, hashes, caseable, marks = Vocabulary.of(words)
        facts = np.empty(len(words), self._record)
        facts["vector"], facts["hash"] = self._network.embed(keys), hashes
        facts["caseable"], facts["mark"] = caseable, marks
        return facts.view(f"V{facts.itemsize}").tolist()

    def _spell(self, words: list[str], codes: np.ndarray, context: np.ndarray) -> list[str]:
        letters = spelling.Letters.of(words, codes, self._counts.mixed)
        capitals = self._network.spell(letters, context)
        text = spelling.raise_where(spelling.join_words(words), capitals)
        ends = np.cumsum(letters.lengths).tolist()
        forms = [
            text[end - length : end] + word[length:]
            for word, end, length in zip(words, ends, letters.lengths.tolist(), strict=True)
        ]
        # An OTHER word has a capital somewhere, even if the speller finds no place for it.
        return [pieces.title(word) if form == word else form for word, form in zip(words, forms, strict=True)]
