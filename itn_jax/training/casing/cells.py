"""GRU and LSTM cells over packed, time-major sequences.

The gradients of their matrix products are written out by hand. Automatic ones add to the kernel's
gradient at every step and transpose large arrays to do it, which is slow on a CPU.
"""

import functools
from typing import Any, NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp

from itn_jax.casing.tagger import GATES

State = tuple[jax.Array, ...]  # The output, and after it an LSTM's memory.


@jax.custom_jvp
def _tanh(values: jax.Array) -> jax.Array:
    """A Padé approximant, within 1e-4 of tanh. In a loop on a CPU, XLA's own is several times slower."""
    values = jnp.clip(values, -4.97, 4.97)
    square = values * values
    above = 135135 + square * (17325 + square * (378 + square))
    return values * above / (135135 + square * (62370 + square * (3150 + square * 28)))


_tanh.defjvps(lambda change, result, _: change * (1 - result * result))


def _gates(kind: str, state: State, projected: jax.Array, recurrent: jax.Array) -> State:
    # The sigmoid is taken before splitting, though a part of it goes unused: XLA then vectorizes it.
    gates = jnp.split(0.5 * _tanh(0.5 * (projected + recurrent)) + 0.5, GATES[kind], axis=-1)
    size = state[0].shape[-1]
    if kind == "lstm":
        enter, keep, leave, _ = gates
        memory = keep * state[1] + enter * _tanh((projected + recurrent)[..., -size:])
        return leave * _tanh(memory), memory
    reset, keep, _ = gates
    candidate = _tanh(projected[..., -size:] + reset * recurrent[..., -size:])
    return (candidate + keep * (state[0] - candidate),)


def _zeros(kind: str, rows: int, size: int) -> State:
    return (jnp.zeros((rows, size)),) * (1 if kind == "gru" else 2)


def _reset(state: State, resets: jax.Array) -> State:
    return tuple(jnp.where(resets[:, None], 0, part) for part in state)


def _kernel_gradient(inputs: jax.Array, gradients: jax.Array) -> jax.Array:
    return inputs.reshape(-1, inputs.shape[-1]).T @ gradients.reshape(-1, gradients.shape[-1])


@jax.custom_vjp
def _affine(inputs: jax.Array, kernel: jax.Array, bias: jax.Array) -> jax.Array:
    return inputs @ kernel + bias


def _affine_backward(saved: Any, gradients: jax.Array) -> tuple[jax.Array, ...]:
    inputs, kernel = saved
    return gradients @ kernel.T, _kernel_gradient(inputs, gradients), gradients.sum(axis=(0, 1))


_affine.defvjp(lambda *arguments: (_affine(*arguments), arguments[:2]), _affine_backward)


def _run_forward(
    kind: str, reverse: bool, kernel: jax.Array, projected: jax.Array, resets: jax.Array
) -> tuple[jax.Array, Any]:
    def advance(state: State, now: Any) -> tuple[State, Any]:
        before = _reset(state, now[1])
        recurrent = before[0] @ kernel
        state = _gates(kind, before, now[0], recurrent)
        return state, (state[0], before, recurrent)

    first = _zeros(kind, resets.shape[1], len(kernel))
    outputs, befores, recurrents = jax.lax.scan(advance, first, (projected, resets), reverse=reverse)[1]
    return outputs, (kernel, (befores, projected, recurrents), resets)


def _run_backward(kind: str, reverse: bool, saved: Any, gradients: jax.Array) -> tuple[Any, ...]:
    kernel, steps, resets = saved
    transposed = kernel.T

    def retreat(by_state: State, now: Any) -> tuple[State, Any]:
        step, reset, by_output = now
        pull_back = jax.vjp(functools.partial(_gates, kind), *step)[1]
        by_state, by_projected, by_recurrent = pull_back((by_state[0] + by_output, *by_state[1:]))
        by_state = (by_state[0] + by_recurrent @ transposed, *by_state[1:])
        return _reset(by_state, reset), (by_projected, by_recurrent)

    last = _zeros(kind, resets.shape[1], len(kernel))
    by_projected, by_recurrent = jax.lax.scan(retreat, last, (steps, resets, gradients), reverse=not reverse)[
        1
    ]
    return _kernel_gradient(steps[0][0], by_recurrent), by_projected, None


_run = jax.custom_vjp(lambda *arguments: _run_forward(*arguments)[0], nondiff_argnums=(0, 1))
_run.defvjp(_run_forward, _run_backward)


class Cell(NamedTuple):
    """A cell with its weights. `project` is apart from `step` so that all steps share one product."""

    kind: str
    input_kernel: jax.Array
    kernel: jax.Array
    bias: jax.Array

    def zeros(self, rows: int) -> State:
        return _zeros(self.kind, rows, len(self.kernel))

    def project(self, inputs: jax.Array) -> jax.Array:
        return _affine(inputs, self.input_kernel, self.bias)

    def step(self, state: State, projected: jax.Array) -> State:
        return _gates(self.kind, state, projected, state[0] @ self.kernel)

    def run(self, projected: jax.Array, resets: jax.Array, *, reverse: bool = False) -> jax.Array:
        """Returns the output at each of [time, rows] steps. The state is zeroed before flagged ones."""
        return _run(self.kind, reverse, self.kernel, projected, resets)


class CellWeights(nn.Module):
    """Owns the parameters of a `Cell`."""

    kind: str
    size: int

    @nn.compact
    def __call__(self, input_size: int) -> Cell:
        width = GATES[self.kind] * self.size
        return Cell(
            self.kind,
            self.param("input_kernel", nn.initializers.lecun_normal(), (input_size, width)),
            self.param("kernel", nn.initializers.normal(0.5 * self.size**-0.5), (self.size, width)),
            self.param("bias", nn.initializers.zeros, (width,)),
        )
