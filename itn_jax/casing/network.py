"""The word-and-character hierarchical truecaser (Zhang et al., 2021, figure 1), in NumPy.

The *word tagger* labels each word SELF (it stays in lower case) or OTHER. The *speller* labels each
character of an OTHER word U or L, given the context that the word tagger's encoder made for it.
`training/casing/network.py` has the same network in Flax.
"""

import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np

from itn_jax.casing import counts, features
from itn_jax.casing.spelling import Letters
from itn_jax.casing.tagger import CaseTagger, TaggerConfig, shaped

_SHIFTS = np.repeat(np.arange(0, 16, 4, dtype=np.int32), counts.SLOTS)
_SAME_SLOT = np.tile(np.eye(counts.SLOTS, dtype=np.float32), (4, 4))


@dataclasses.dataclass(frozen=True)
class Config:
    """The defaults are the paper's student."""

    words: TaggerConfig = dataclasses.field(default_factory=TaggerConfig)
    characters: TaggerConfig = dataclasses.field(default_factory=TaggerConfig)
    max_order: int = 3
    buckets: int = 5000
    positional: bool = False  # Whether it learns the capital that starts a sentence, as a teacher does.
    # Beyond the paper.
    whole_words: bool = False  # Hash each whole word as well as its n-grams.
    count_features: int = 0  # The width that case counts are mapped to. 0 does without them.

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Config":
        taggers = {name: TaggerConfig(**fields[name]) for name in ("words", "characters")}
        return cls(**{**fields, **taggers})

    def hash_ngrams(self, keys: list[str]) -> tuple[np.ndarray, np.ndarray]:
        return features.hash_ngrams(
            keys, max_order=self.max_order, buckets=self.buckets, whole_words=self.whole_words
        )


def count_features(codes: Any, xp: Any = np) -> Any:
    """Expands [..., SLOTS] codes to each count's level, its share of its n-gram's, and whether it is 0.

    `xp` is `numpy` or `jax.numpy`.
    """
    levels = ((xp.concatenate([codes.astype(xp.int32)] * 4, axis=-1) >> _SHIFTS) & 15).astype(xp.float32)
    seen = xp.minimum(levels, 1)
    sightings = seen * xp.exp2(levels - 1)
    return xp.concatenate([levels / 6, 2 * sightings / (sightings @ _SAME_SLOT + 0.5), seen], axis=-1)


class _Dense:
    def __init__(self, params: Mapping[str, Any], input_size: int, size: int) -> None:
        self._kernel, self._bias = shaped(params["kernel"], input_size, size), shaped(params["bias"], size)

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        return inputs @ self._kernel + self._bias


class TrainedNetwork:
    """Arrays have an item for each word or character, of sequences of `lengths` end to end.

    Weights that do not fit the config raise `KeyError` or `ValueError`.
    """

    def __init__(self, config: Config, params: Mapping[str, Any]) -> None:
        self.config = config
        self._ngrams = shaped(params["ngrams"], config.buckets, config.words.input_embedding)
        if config.count_features:
            self._from_counts = _Dense(params["from_counts"], 3 * len(_SHIFTS), config.count_features)
        width = config.characters.input_embedding
        self._word_tagger = CaseTagger(
            config.words, params["word_tagger"], config.words.input_embedding + config.count_features
        )
        self._to_speller = _Dense(params["to_speller"], self._word_tagger.context_size, width)
        self._characters = shaped(params["characters"]["embedding"], features.CHARACTERS, width)
        self._hint = shaped(params["hint"], width)
        self._speller = CaseTagger(config.characters, params["speller"], width)

    def embed(self, keys: list[str]) -> np.ndarray:
        """Returns the sum of each key's n-gram vectors."""
        rows, sizes = self.config.hash_ngrams(keys)
        firsts = np.cumsum(sizes) - sizes
        vectors = np.empty((len(keys), self._ngrams.shape[1]), np.float32)
        for size in set(sizes.tolist()):  # Several times quicker than np.add.reduceat.
            chosen = np.flatnonzero(sizes == size)
            ngrams = rows[firsts[chosen] + np.arange(size)[:, None]]  # [size, chosen]
            vectors[chosen] = self._ngrams.take(ngrams, axis=0).sum(axis=0)
        return vectors

    def tag(
        self, words: np.ndarray, codes: np.ndarray, lengths: np.ndarray, caseable: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Returns which of the embedded `words` are OTHER, and the context of those for `spell`."""
        if self.config.count_features:
            words = np.concatenate([words, np.maximum(self._from_counts(count_features(codes)), 0)], axis=1)
        return self._word_tagger(words, lengths, caseable)

    def spell(self, letters: Letters, context: np.ndarray) -> np.ndarray:
        """Returns which of the `letters` are capitals, given each word's context."""
        inputs = self._characters[letters.characters] + letters.hints[:, None] * self._hint
        inputs += np.repeat(self._to_speller(context), letters.lengths, axis=0)
        return self._speller(inputs, letters.lengths, letters.caseable)[0]
