"""Runs a T5's decoder over tokens that are already known, a chunk at a time."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import numpy as np

from itn_jax.itn.seq2seq.model import Seq2seqModel
from itn_jax.networks.t5.network import Encoded, Memory, empty_cache


class Prefix(NamedTuple):
    """An output so far. It is never changed, so a search can go on from it in many ways."""

    source: Encoded
    cache: list[Memory]
    length: int
    following: np.ndarray  # [vocab_size]: log-probabilities of the next token.
    score: float = 0.0


class StepDecoder:
    """`chunk` is how many known tokens go through the network at once."""

    def __init__(self, model: Seq2seqModel, params: Any, chunk: int = 32) -> None:
        self._input_length, self._chunk = model.input_length, chunk
        # A line that is all entities is much longer as markup. The last chunk's padding needs room too.
        self.capacity = max(model.target_length, 2 * model.input_length)
        self._empty = empty_cache(model.config, 1, self.capacity + chunk)
        self._variables, network = jax.device_put({"params": params}), model.network
        self._encode = jax.jit(functools.partial(network.apply, method="encode"))

        def extend(*arguments: Any) -> tuple[jax.Array, Any]:
            logits, cache = network.apply(*arguments, method="extend")
            return jax.nn.log_softmax(logits[0]), cache

        self._extend = jax.jit(extend)

    def start(self, inputs: Sequence[int]) -> Prefix:
        padded = np.pad(np.array(inputs, np.int32), (0, -len(inputs) % self._input_length))[None]
        source = self._encode(self._variables, padded, np.int32(padded > 0))
        return self.read(Prefix(source, self._empty, 0, np.zeros(1)), [0])[-1]

    def read(self, prefix: Prefix, tokens: Sequence[int]) -> list[Prefix]:
        """Returns `prefix`, and then what it is after each of `tokens`. Past the capacity, none can win."""
        found = [prefix]
        for start in range(0, len(tokens), self._chunk):
            last, some = found[-1], tokens[start : start + self._chunk]
            if last.length + len(some) > self.capacity:
                return found + [last._replace(score=-np.inf)] * (len(tokens) - start)
            padded = np.zeros((1, 1 if len(some) == 1 else self._chunk), np.int32)
            padded[0, : len(some)] = some
            rows, cache = self._extend(
                self._variables, last.source, last.cache, np.int32(last.length), padded
            )
            for token, row in zip(some, np.asarray(rows), strict=False):
                last = Prefix(
                    last.source, cache, last.length + 1, row, last.score + float(last.following[token])
                )
                found.append(last)
        return found
