"""What the tagger needs of an encoder, and the compact encoder's side of it."""

import dataclasses
import functools
import importlib
import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self

import numpy as np

from itn_jax.errors import needs_extra
from itn_jax.itn.tagger.alphabet import Alphabet, letter_numbering, new_alphabet
from itn_jax.networks import compact
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE, NamedAxes, NamedAxis

if TYPE_CHECKING:
    from flax import linen as nn

# Takes windows of letters; returns their vectors end to end, [letters, width].
Vectorize = Callable[[Sequence[Sequence[str]]], np.ndarray]

# Imported only when a model names it, since XLM-R needs the `large` extra.
_ENCODERS = {
    "compact": (__name__, "CompactEncoder"),
    "xlmr": ("itn_jax.itn.tagger.xlmr_encoder", "XlmrEncoder"),
}


class LetterEncoder(Protocol):
    """Gives each letter of a line a vector."""

    @property
    def language(self) -> str:
        """The language that it reads."""

    @property
    def lengths(self) -> Mapping[str, int]:
        """The length of a training row, for each feature. "letters" has one item a letter."""

    @property
    def window(self) -> tuple[int, int]:
        """For serving: the letters of a long line to tag at once, and the context to add on each side."""

    def describe(self) -> dict[str, Any]:
        """Returns the JSON that the class's `from_stored` reads. Its "name" is a key of `_ENCODERS`."""

    def with_vocabularies(self, config: Mapping[str, Any]) -> "LetterEncoder":
        """Returns this encoder with the alphabet in `config`, which an encoder of its class described."""

    def named_axes(self) -> NamedAxes:
        """Returns what the rows of its parameters stand for, where that depends on the alphabet."""

    def files(self) -> Mapping[str, bytes]:
        """Returns what serving needs beside the weights."""

    def features(self, letters: Sequence[str]) -> dict[str, np.ndarray]:
        """Returns a line's int32 arrays, unpadded, by the names of `lengths`. Padding is 0."""

    def module(self) -> "nn.Module":
        """Returns the network: called with a batch and `training`, it gives [rows, letters, width]."""

    def starting_params(self, random_params: Any) -> Any:
        """Returns the module's parameters to start training from."""

    def serve(self, params: Any) -> Vectorize: ...


def stored_encoder(stored: StoredModel) -> LetterEncoder:
    module, name = _ENCODERS[stored.config["encoder"]["name"]]
    with needs_extra("large", f"{stored.path}: its encoder"):
        encoder: LetterEncoder = getattr(importlib.import_module(module), name).from_stored(stored)
    return encoder


def line_batch(features: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Returns a batch of one line, in one of a few shapes that only the line's own length decides."""
    features = {**features, "segments": np.ones(len(features["letters"]), np.int32)}
    size = 1 << (max(64, *map(len, features.values())) - 1).bit_length()
    return {name: np.pad(array, (0, size - len(array)))[None] for name, array in features.items()}


@dataclasses.dataclass(frozen=True)
class CompactEncoder:
    """The encoder of networks/compact.py. `length` is the letters in a training row."""

    width: int = 96
    dilations: Sequence[int] = (1, 2, 4, 1, 8, 16)
    buckets: int = 16384
    ngram_dropout: float = 0.2
    length: int = 512
    language: str = DEFAULT_LANGUAGE
    stored_alphabet: Alphabet | None = None  # A new model has the language's.

    @classmethod
    def from_stored(cls, stored: StoredModel) -> "CompactEncoder":
        config = stored.config["encoder"]
        sizes = {name: config[name] for name in ("width", "dilations", "buckets")}
        return cls(**sizes, language=stored.config["language"]).with_vocabularies(config)

    def with_vocabularies(self, config: Mapping[str, Any]) -> Self:
        return dataclasses.replace(self, stored_alphabet=Alphabet(config["bases"], tuple(config["signs"])))

    @functools.cached_property
    def alphabet(self) -> Alphabet:
        return self.stored_alphabet or new_alphabet(self.language)

    @property
    def config(self) -> compact.CompactConfig:
        bases, signs = self.alphabet
        return compact.CompactConfig(len(bases), len(signs), self.width, tuple(self.dilations), self.buckets)

    @property
    def lengths(self) -> Mapping[str, int]:
        return {"letters": self.length}

    @property
    def window(self) -> tuple[int, int]:
        return 1024, self.config.reach

    def describe(self) -> dict[str, Any]:
        return {
            "name": "compact",
            "width": self.width,
            "dilations": list(self.dilations),
            "buckets": self.buckets,
            "bases": self.alphabet.bases,
            "signs": list(self.alphabet.signs),
        }

    def named_axes(self) -> NamedAxes:
        bases, signs = self.alphabet
        return {
            "base_embedding": NamedAxis(0, bases),
            "sign_embedding": NamedAxis(0, signs),
            "letter_embedding": NamedAxis(0, list(itertools.product(bases, signs))),
            # N-grams are hashed from ids. New bases come last and move none, but a new sign moves them all.
            "ngram_embedding": NamedAxis(0, [(signs, bucket) for bucket in range(self.buckets)]),
        }

    def files(self) -> Mapping[str, bytes]:
        return {}

    def features(self, letters: Sequence[str]) -> dict[str, np.ndarray]:
        return {
            "letters": np.fromiter(
                map(letter_numbering(self.alphabet, self.language), letters), np.int32, len(letters)
            )
        }

    def module(self) -> "nn.Module":
        from itn_jax.networks.compact_module import CompactModule

        return CompactModule(self.config, self.ngram_dropout)

    def starting_params(self, random_params: Any) -> Any:
        return random_params

    def serve(self, params: Any) -> Vectorize:
        config = self.config

        def vectorize(windows: Sequence[Sequence[str]]) -> np.ndarray:
            sizes = [len(window) for window in windows]
            padding = -sum(sizes) % compact.BLOCK
            joined = self.features(list(itertools.chain.from_iterable(windows)))["letters"]
            letters = np.concatenate([joined, np.zeros(padding, np.int32)])
            segments = np.repeat(np.arange(len(sizes) + 1), [*sizes, padding])
            return compact.encode(np, config, params, letters[None], segments[None])[0, : sum(sizes)]

        return vectorize
