"""The punctuator's arithmetic, written once for NumPy, which serves it, and for JAX, which trains it.

A block mixes each word with its two neighbours, then gathers some channels from further away through
forget gates, as a quasi-recurrent network does (Bradbury et al., 2017). The gathering stops after a fixed
number of words, so a word's scores depend on a fixed window.
"""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from itn_jax.punctuation.config import Config
from itn_jax.punctuation.words import Mark

Array = Any  # NumPy's or JAX's.


class Backend(NamedTuple):
    xp: ModuleType  # numpy or jax.numpy.
    shift: Callable[[Array, int], Array]  # Gives x[t + step] at each position t, and zero beyond the ends.


def _shift(x: np.ndarray, step: int) -> np.ndarray:
    zeros = np.zeros(x[: abs(step)].shape, x.dtype)
    return np.concatenate([x[step:], zeros] if step > 0 else [zeros, x[:step]])


NUMPY = Backend(np, _shift)


def scores(backend: Backend, config: Config, params: Any, arrays: Mapping[str, Array]) -> Array:
    """Returns [positions, marks] logits of the mark to add after each word."""
    present = (arrays["states"] > 0)[:, None].astype(np.float32)
    x = (
        params["states"][arrays["states"]]
        + params["pairs"][arrays["pairs"]] @ params["pairs_dense"]["kernel"]
    )
    for rows in arrays["words"].T:
        x += params["words"][rows]
    for number, reach in enumerate(config.reaches):
        x += _block(backend, params[f"block_{number}"], x, present, reach)
    return _dense(params["logits_dense"], x * _inverse_size(x))


def _block(backend: Backend, params: Any, x: Array, present: Array, reach: int) -> Array:
    xp, shift = backend
    # [positions, width]
    x = x * (_inverse_size(x) * present)
    before, here, after = params["taps"]
    x = before * shift(x, -1) + here * x + after * shift(x, 1)
    # [positions, pooled]. This form of the sigmoid cannot overflow.
    kept = (1 + xp.tanh(0.5 * _dense(params["forget"], x))) * (0.5 * present)
    gathered = _gather(backend, (present - kept) * (x @ params["far"]["kernel"]), kept, reach)
    # [positions, hidden]
    values = xp.concatenate([gathered, x @ params["near"]["kernel"]], axis=1)
    return (values * xp.maximum(_dense(params["gate"], x), 0)) @ params["out"]["kernel"]


def _gather(backend: Backend, values: Array, kept: Array, reach: int) -> Array:
    """Returns h[t] = values[t] + kept[t] * h[t ± 1], cut off after `reach` words, by doubling the span."""
    for doubling in range(abs(reach).bit_length()):
        step = (1 if reach > 0 else -1) << doubling
        values, kept = values + kept * backend.shift(values, step), kept * backend.shift(kept, step)
    return values


def _dense(params: Any, x: Array) -> Array:
    return x @ params["kernel"] + params["bias"]


def _inverse_size(x: Array) -> Array:
    return ((x * x).mean(axis=1, keepdims=True) + 1e-6) ** -0.5


def choose(xp: ModuleType, logits: Array) -> Array:
    """Returns each position's mark. A period and a question mark pool their odds against the others."""
    none, comma, period, question = logits.T
    end = xp.where(question > period, int(Mark.QUESTION), int(Mark.PERIOD))
    other = xp.where(comma > none, int(Mark.COMMA), int(Mark.NONE))
    return xp.where(xp.logaddexp(period, question) > xp.maximum(none, comma), end, other)
