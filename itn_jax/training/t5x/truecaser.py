"""The hierarchical truecaser's side of T5X. A training row is one of its blocks."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

import jax
import jax.numpy as jnp
import numpy as np
import seqio

from itn_jax.casing import features, pieces, spelling
from itn_jax.casing.features import MAX_WORD_LENGTH, WINDOW
from itn_jax.casing.sentences import split_sentences
from itn_jax.errors import InputError
from itn_jax.training.casing import packing
from itn_jax.training.casing.corpus import read_corpus
from itn_jax.training.casing.examples import make_block
from itn_jax.training.casing.model import TruecaserModel
from itn_jax.training.casing.sampling import Noise, Sampler
from itn_jax.training.protocols import Params
from itn_jax.training.t5x.converter import Arrays, Featurizer

BLOCK_ROWS = 8  # Of `WINDOW` pieces.
_CHARACTERS_PER_PIECE = 2  # The capitalised share of a small block varies more than that of a large one.
_BYTES = seqio.ByteVocabulary()


class TruecaserFeaturizer(Featurizer):
    TASKS = "truecase."
    TEXT = "targets"

    def __init__(self, model: TruecaserModel) -> None:
        if model.config.count_features:
            raise InputError(
                "case counts are taken over the whole corpus; train this model with `itn-jax train`"
            )
        self._model, self._config = model, model.config

    def rows(self, texts: Sequence[str], ids: Arrays) -> Iterator[Arrays]:
        corpus = read_corpus([texts])
        sampler = Sampler(corpus, np.zeros(len(corpus), bool), Noise())
        blocks = packing.pack(np.minimum(np.diff(corpus.offsets), WINDOW), WINDOW) // (BLOCK_ROWS * WINDOW)
        rng = np.random.default_rng(0)  # Without noise, its draws change nothing.
        for block in np.unique(blocks):
            sample = sampler.sample(np.flatnonzero(blocks == block), rng)
            yield make_block(
                self._config, corpus, sample, BLOCK_ROWS, characters_per_token=_CHARACTERS_PER_PIECE
            )

    def line(self, text: str) -> Arrays:
        """Word 0 is a full stop, which padding and spacing belong to. So is character 0."""
        text = pieces.lower(text)
        words, offsets, goes_on = _words(text)
        vocabulary = features.Vocabulary.of(words)
        ngrams, sizes = self._config.hash_ngrams(vocabulary.keys)
        characters = spelling.join_words(words)
        lengths = np.minimum(list(map(len, words)), MAX_WORD_LENGTH)

        # For each byte of the line, the character that decides its case.
        deciders = np.zeros(len(text), np.int32)
        deciders[packing.ranges(offsets[1:], lengths[1:])] = np.arange(1, len(characters))
        pairs = zip(text, pieces.upper(text), strict=True)
        raised = "".join(up if len(up.encode()) == len(low.encode()) else low for low, up in pairs)
        arrays = {
            "ngrams": ngrams,
            "ngram_words": np.repeat(np.arange(len(words)), sizes),
            "caseable": vocabulary.caseable,
            "goes_on": goes_on,
            "characters": features.character_ids(characters),
            "character_words": np.repeat(np.arange(len(words)), lengths),
            "character_caseable": spelling.capitals(pieces.upper(characters)),
            "character_places": packing.ranges(np.zeros_like(lengths), lengths),
            "deciders": np.repeat(deciders, [len(character.encode()) for character in text]),
            "lower": _BYTES.encode(text),
            "upper": _BYTES.encode(raised),
        }
        return {name: np.asarray(array, np.int32) for name, array in arrays.items()}

    def predict(self, params: Params, batch: Mapping[str, jax.Array]) -> jax.Array:
        """Returns the bytes of each line with its case restored."""
        network, variables = self._model.network, {"params": params}
        count, owners, firsts = (
            batch["caseable"].shape[1],
            batch["character_words"],
            batch["character_places"] == 0,
        )

        def by_word(values: jax.Array, words: jax.Array) -> jax.Array:
            return jax.vmap(jax.ops.segment_sum, (0, 0, None))(values, words, count)

        def by_character(values: jax.Array) -> jax.Array:
            return jax.vmap(lambda row, words: row[words])(values, owners)

        vectors = by_word(params["ngrams"][batch["ngrams"]], batch["ngram_words"])
        other, context = network.apply(
            variables, vectors, None, batch["caseable"] > 0, batch["goes_on"] == 0, method="tag"
        )
        capitals = network.apply(
            variables,
            batch["characters"],
            jnp.zeros(owners.shape, bool),
            by_character(context),
            batch["character_caseable"] > 0,
            firsts,
            method="spell",
        )
        # An OTHER word has a capital somewhere, even if the speller finds no place for it.
        capitals |= firsts & by_character(by_word(capitals.astype(jnp.int32), owners) == 0)
        is_raised = jnp.take_along_axis(capitals & by_character(other), batch["deciders"], axis=1)
        return jnp.where(is_raised, batch["upper"], batch["lower"])

    def random_params(self, rng: jax.Array) -> Params:
        return self._model.init(rng, self.sample)


def _words(text: str) -> tuple[list[str], np.ndarray, list[bool]]:
    """Returns the words of `text`, their offsets, and whether each goes on with a sentence."""
    words, offsets, goes_on, start = ["."], [0], [False], 0
    for sentence in split_sentences(text):
        parts = pieces.cut(sentence)
        words += parts[1::2]
        offsets += list(itertools.accumulate(map(len, parts), initial=start))[1:-1:2]
        goes_on += [place > 0 for place in range(len(parts) // 2)]
        start += len(sentence)
    return words, np.array(offsets), goes_on
