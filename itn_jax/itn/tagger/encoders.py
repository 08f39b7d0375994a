"""What the tagger needs of an encoder, and the compact encoder's side of it."""

import dataclasses
import functools
import importlib
import string
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from itn_jax.languages.ta.script import CONSONANTS, VOWELS, letter_sounds
from itn_jax.networks import compact
from itn_jax.networks.model_folder import StoredModel

if TYPE_CHECKING:
    from flax import linen as nn

# Takes windows of letters; returns their vectors end to end, [letters, width].
Vectorize = Callable[[Sequence[Sequence[str]]], np.ndarray]

# Imported only when a model names it, since XLM-R needs JAX and the `hub` extra.
_ENCODERS = {
    "compact": (__name__, "CompactEncoder"),
    "xlmr": ("itn_jax.itn.tagger.xlmr_encoder", "XlmrEncoder"),
}


class Encoder(Protocol):
    """Gives each letter of a line a vector."""

    @property
    def lengths(self) -> Mapping[str, int]:
        """The length of a training row, for each feature. "letters" has one item a letter."""

    @property
    def window(self) -> tuple[int, int]:
        """For serving: the letters of a long line to tag at once, and the context to add on each side."""

    def describe(self) -> dict[str, Any]:
        """Returns the JSON that the class's `from_stored` reads. Its "name" is a key of `_ENCODERS`."""

    def files(self) -> Mapping[str, bytes]:
        """Returns what serving needs beside the weights."""

    def features(self, letters: Sequence[str]) -> dict[str, np.ndarray]:
        """Returns a line's int32 arrays, unpadded, by the names of `lengths`. Padding is 0."""

    def module(self) -> "nn.Module":
        """Returns the network: called with a batch and `training`, it gives [rows, letters, width]."""

    def starting_params(self, random_params: Any) -> Any:
        """Returns the module's parameters to start training from."""

    def serve(self, params: Any) -> Vectorize: ...


def stored_encoder(stored: StoredModel) -> Encoder:
    module, name = _ENCODERS[stored.config["encoder"]["name"]]
    encoder: Encoder = getattr(importlib.import_module(module), name).from_stored(stored)
    return encoder


# Stored models depend on this order. The first three stand for padding, any other character and any digit.
_BASES = f"\0?0 {CONSONANTS}{VOWELS}ஃ{string.ascii_lowercase}.,-'"
_SIGNS = ("", *VOWELS)
# Matrix products come in whole blocks of rows, so that the same kernel sums them in any batch.
_BLOCK = 64


@functools.lru_cache(maxsize=4096)
def _letter_id(letter: str) -> int:
    sounds = letter_sounds(letter).replace("’", "'") or " "
    base = "0" if sounds[0].isdigit() else " " if sounds[0].isspace() else sounds[0]
    sign = _SIGNS.index(sounds[1:]) if sounds[1:] in _SIGNS else 0
    return max(_BASES.find(base), 1) * len(_SIGNS) + sign


@dataclasses.dataclass(frozen=True)
class CompactEncoder:
    """The encoder of networks/compact.py. `length` is the letters in a training row."""

    width: int = 96
    dilations: Sequence[int] = (1, 2, 4, 1, 8, 16)
    buckets: int = 16384
    ngram_dropout: float = 0.2
    length: int = 512

    @classmethod
    def from_stored(cls, stored: StoredModel) -> "CompactEncoder":
        return cls(**{name: stored.config["encoder"][name] for name in ("width", "dilations", "buckets")})

    @property
    def config(self) -> compact.CompactConfig:
        return compact.CompactConfig(
            len(_BASES), len(_SIGNS), self.width, tuple(self.dilations), self.buckets
        )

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
        }

    def files(self) -> Mapping[str, bytes]:
        return {}

    def features(self, letters: Sequence[str]) -> dict[str, np.ndarray]:
        return {"letters": np.fromiter(map(_letter_id, letters), np.int32, len(letters))}

    def module(self) -> "nn.Module":
        from itn_jax.itn.tagger.network import CompactModule

        return CompactModule(self.config, self.ngram_dropout)

    def starting_params(self, random_params: Any) -> Any:
        return random_params

    def serve(self, params: Any) -> Vectorize:
        def vectorize(windows: Sequence[Sequence[str]]) -> np.ndarray:
            sizes = [len(window) for window in windows]
            padding = -sum(sizes) % _BLOCK
            letters = np.concatenate(
                [*(self.features(w)["letters"] for w in windows), np.zeros(padding, np.int32)]
            )
            segments = np.repeat(np.arange(len(sizes) + 1), [*sizes, padding])
            return compact.encode(np, self.config, params, letters[None], segments[None])[0, : sum(sizes)]

        return vectorize
