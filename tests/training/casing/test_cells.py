import jax
import numpy as np
import pytest

from itn_jax.training.casing.cells import GATES, Cell


def textbook(kind, weights, inputs, resets):
    input_kernel, kernel, bias = weights
    sigmoid, tanh = jax.nn.sigmoid, jax.numpy.tanh
    hidden = memory = np.zeros((2, 3))
    outputs = []
    for now, reset in zip(inputs, resets, strict=True):
        hidden, memory = hidden * ~reset[:, None], memory * ~reset[:, None]
        x, h = (
            jax.numpy.split(part, GATES[kind], -1) for part in (now @ input_kernel + bias, hidden @ kernel)
        )
        if kind == "gru":
            keep = sigmoid(x[1] + h[1])
            hidden = keep * hidden + (1 - keep) * tanh(x[2] + sigmoid(x[0] + h[0]) * h[2])
        else:
            memory = sigmoid(x[1] + h[1]) * memory + sigmoid(x[0] + h[0]) * tanh(x[3] + h[3])
            hidden = sigmoid(x[2] + h[2]) * tanh(memory)
        outputs.append(hidden)
    return jax.numpy.stack(outputs)


@pytest.mark.parametrize(("kind", "reverse"), [("gru", False), ("lstm", True)])
def test_outputs_and_gradients_match_the_textbook_equations(kind, reverse):
    rng, width = np.random.default_rng(0), 3 * GATES[kind]
    weights = [rng.normal(size=shape).astype("f") for shape in ((5, width), (3, width), width)]
    inputs, blame = rng.normal(size=(4, 2, 5)).astype("f"), rng.normal(size=(4, 2, 3)).astype("f")
    resets = np.array([[0, 0], [1, 0], [0, 0], [0, 1]], bool)
    order = slice(None, None, -1 if reverse else 1)

    def ours(weights, inputs):
        cell = Cell(kind, *weights)
        return cell.run(cell.project(inputs), resets, reverse=reverse)

    def theirs(weights, inputs):
        return textbook(kind, weights, inputs[order], resets[order])[order]

    def results(function):
        outputs, pull_back = jax.vjp(function, weights, inputs)
        return jax.tree.leaves((outputs, pull_back(blame)))

    for got, wanted in zip(*jax.jit(lambda: (results(ours), results(theirs)))(), strict=True):
        np.testing.assert_allclose(got, wanted, atol=2e-3)
