"""Beam search for the likeliest yes-or-no label at each step of packed sequences."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp

from itn_jax.casing.tagger import NEVER, START

# (state, inputs, previous labels) -> (state, logits of label 1); all but inputs lead with [beam, rows].
Step = Callable[[Any, jax.Array, jax.Array], tuple[Any, jax.Array]]


def _pick(values: jax.Array, choices: jax.Array) -> jax.Array:
    """Takes from [beam, rows, ...] values the hypotheses that [beam, rows] choices name."""
    # Selecting is quicker than gathering while beams are narrow.
    choices = choices.reshape(choices.shape + (1,) * (values.ndim - 2))
    picked = jnp.broadcast_to(values[0], values.shape)
    for hypothesis in range(1, len(values)):
        picked = jnp.where(choices == hypothesis, values[hypothesis], picked)
    return picked


def _best(candidates: jax.Array, count: int) -> tuple[jax.Array, jax.Array]:
    """Returns the `count` highest of [candidates, rows] scores and their places, best first."""
    scores, places = [], []
    for _ in range(count):
        scores.append(candidates.max(axis=0))
        places.append(candidates.argmax(axis=0))
        candidates = jnp.where(jnp.arange(len(candidates))[:, None] == places[-1], -jnp.inf, candidates)
    return jnp.stack(scores), jnp.stack(places)


def beam_search(
    step: Step, state: Any, inputs: jax.Array, starts: jax.Array, free: jax.Array, *, beam: int
) -> jax.Array:
    """Returns [time, rows] labels, given [time, rows, ...] inputs.

    `state` is the [rows, ...] tree that each sequence starts from, and `starts` flags where one
    does. Where `free` is false the label is 0, at no cost.
    """
    fresh = jax.tree.map(lambda leaf: jnp.broadcast_to(leaf, (beam, *leaf.shape)), state)
    only_first = jnp.full((beam, starts.shape[1]), NEVER).at[0].set(0)

    def extend(carry: Any, now: Any) -> tuple[Any, Any]:
        state, scores, previous = carry
        step_inputs, start, is_free = now
        # Hypotheses are kept best first, so a new sequence follows on from the best of the last.
        scores = jnp.where(start, only_first, scores)
        state = jax.tree.map(lambda new, old: jnp.where(start[:, None], new, old), fresh, state)
        state, logits = step(state, step_inputs, jnp.where(start, START, previous))
        no = jnp.where(is_free, jax.nn.log_sigmoid(-logits), 0)
        yes = jnp.where(is_free, no + logits, NEVER)
        scores, places = _best(jnp.concatenate([scores + no, scores + yes]), beam)
        labels, parents = places // beam, places % beam
        return (jax.tree.map(lambda leaf: _pick(leaf, parents), state), scores, labels), (labels, parents)

    def trace_back(hypothesis: jax.Array, now: Any) -> tuple[jax.Array, jax.Array]:
        labels, parents = (_pick(values, hypothesis[None])[0] for values in now)
        return parents, labels

    zeros = jnp.zeros(only_first.shape, jnp.int32)
    _, history = jax.lax.scan(extend, (fresh, only_first, zeros), (inputs, starts, free))
    return jax.lax.scan(trace_back, zeros[0], history, reverse=True)[1].astype(bool)
