"""The truecaser of `casing/network.py` in Flax, for training and for inference under T5X."""

from collections.abc import Mapping

import flax.linen as nn
import jax
import jax.numpy as jnp

from itn_jax.casing import features
from itn_jax.casing.network import Config, count_features
from itn_jax.training.casing.tagger_network import CaseTaggerNetwork


def log_loss(logits: jax.Array, labels: jax.Array, weights: jax.Array) -> jax.Array:
    return (weights * jax.nn.softplus(jnp.where(labels, -logits, logits))).sum()


class TruecaserNetwork(nn.Module):
    """Arrays are packed [rows, time, ...]. `CaseTaggerNetwork` explains `given` and `search`."""

    config: Config

    def setup(self) -> None:
        words, characters = self.config.words, self.config.characters
        self.from_counts = nn.Dense(self.config.count_features)
        self.word_tagger = CaseTaggerNetwork(words)
        self.to_speller = nn.Dense(characters.input_embedding)
        self.characters = nn.Embed(
            features.CHARACTERS, characters.input_embedding, embedding_init=nn.initializers.normal(0.5)
        )
        self.hint = self.param("hint", nn.initializers.normal(1.0), (characters.input_embedding,))
        self.speller = CaseTaggerNetwork(characters)

    def tag(
        self, words: jax.Array, codes: jax.Array, given: jax.Array, starts: jax.Array, *, search: bool = True
    ) -> tuple[jax.Array, jax.Array]:
        """Returns which of the embedded `words` are OTHER, and each one's context for `spell`."""
        inputs = words.swapaxes(0, 1)
        if self.config.count_features:
            evidence = nn.relu(self.from_counts(count_features(codes.swapaxes(0, 1), jnp)))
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
