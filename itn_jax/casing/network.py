"""The word-and-character hierarchical truecaser (Zhang et al., 2021, figure 1).

The *word tagger* labels each word SELF (it stays in lower case) or OTHER. The *speller* labels each
character of an OTHER word U or L, given the context that the word tagger's encoder made for it.
"""

import dataclasses
from collections.abc import Mapping
from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np

from itn_jax.casing import counts, features
from itn_jax.casing.tagger import Tagger, TaggerConfig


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


def _count_features(codes: jax.Array) -> jax.Array:
    """Expands [..., SLOTS] codes to each count's level, its share of its n-gram's, and whether it is 0."""
    shifts, slots = np.repeat(np.arange(0, 16, 4), counts.SLOTS), np.tile(np.arange(counts.SLOTS), 4)
    levels = ((jnp.tile(codes.astype(jnp.int32), 4) >> shifts) & 15).astype(jnp.float32)
    seen = jnp.minimum(levels, 1)
    sightings = seen * jnp.exp2(levels - 1)
    totals = sightings @ (slots[:, None] == slots).astype(np.float32)
    return jnp.concatenate([levels / 6, 2 * sightings / (totals + 0.5), seen], axis=-1)


def log_loss(logits: jax.Array, labels: jax.Array, weights: jax.Array) -> jax.Array:
    return (weights * jax.nn.softplus(jnp.where(labels, -logits, logits))).sum()


class Network(nn.Module):
    """Arguments and results are packed [rows, time, ...] arrays. `Tagger` explains `given` and `search`."""

    config: Config

    def setup(self) -> None:
        words, characters = self.config.words, self.config.characters
        self.from_counts = nn.Dense(self.config.count_features)
        self.word_tagger = Tagger(words)
        self.to_speller = nn.Dense(characters.input_embedding)
        self.characters = nn.Embed(
            features.CHARACTERS, characters.input_embedding, embedding_init=nn.initializers.normal(0.5)
        )
        self.hint = self.param("hint", nn.initializers.normal(1.0), (characters.input_embedding,))
        self.speller = Tagger(characters)

    def tag(
        self, words: jax.Array, codes: jax.Array, given: jax.Array, starts: jax.Array, *, search: bool = True
    ) -> tuple[jax.Array, jax.Array]:
        """Returns which of the embedded `words` are OTHER, and each one's context for `spell`."""
        inputs = words.swapaxes(0, 1)
        if self.config.count_features:
            evidence = nn.relu(self.from_counts(_count_features(codes.swapaxes(0, 1))))
            inputs = jnp.concatenate([inputs, evidence], axis=-1)
        results, context = self.word_tagger(inputs, starts.T, given.T, search=search)
        return results.T, self.to_speller(context).swapaxes(0, 1)

    def spell(
        self,
        characters: jax.Array,
        hints: jax.Array,
        context: jax.Array,
        given: jax.Array,
        starts: jax.Array,
        *,
        search: bool = True,
    ) -> jax.Array:
        """Returns which characters are capitals. `hints` flags those of the usual mixed-case form."""
        inputs = self.characters(characters) + hints[..., None] * self.hint + context
        return self.speller(inputs.swapaxes(0, 1), starts.T, given.T, search=search)[0].T

    @nn.compact
    def __call__(self, block: Mapping[str, jax.Array]) -> jax.Array:
        """Returns the negative log likelihood (equation 5) of a block, as `examples.py` makes them."""
        size = self.config.buckets, self.config.words.input_embedding
        ngrams = self.param("ngrams", nn.initializers.normal(0.05), size)
        # Each distinct word is embedded once.
        distinct = jax.ops.segment_sum(
            ngrams[block["ngrams"]], block["ngram_words"], block["words"].size, indices_are_sorted=True
        )
        tags, context = self.tag(
            distinct[block["words"]], block["codes"], block["other"], block["starts"], search=False
        )
        context = context.reshape(-1, context.shape[-1])[block["character_places"]]
        capitals = self.spell(
            block["characters"],
            block["hints"],
            context,
            block["capitals"],
            block["character_starts"],
            search=False,
        )
        return log_loss(tags, block["other"], block["weights"]) + log_loss(
            capitals, block["capitals"], block["character_weights"]
        )
