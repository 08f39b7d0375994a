import itertools

import jax.numpy as jnp
import numpy as np

from itn_jax.training.casing.beam import beam_search


def search(logits, *, beam, starts=(0,), fixed=()):
    """`logits[t]` holds the logit of label 1 after a 0, after a 1, and at a start."""

    def step(state, inputs, previous):
        return state, inputs[0][previous]

    steps = np.arange(len(logits))[:, None]
    inputs = jnp.array(logits, float)[:, None]
    labels = beam_search(
        step, jnp.zeros((1, 1)), inputs, np.isin(steps, starts), ~np.isin(steps, fixed), beam=beam
    )
    return labels[:, 0].astype(int).tolist()


# A 0 is a little likelier at first, but only a 1 leads anywhere certain.
GARDEN_PATH = [[0, 0, -0.2], [-0.1, 9, -5]]


def test_a_beam_recovers_from_a_greedy_mistake():
    assert search(GARDEN_PATH, beam=1) == [0, 0]
    assert search(GARDEN_PATH, beam=2) == [1, 1]


def test_packed_sequences_are_searched_apart():
    assert search(GARDEN_PATH, beam=2, starts=(0, 1)) == [0, 0]
    assert search(GARDEN_PATH * 2, beam=2, starts=(0, 2)) == [1, 1, 1, 1]


def test_a_fixed_step_is_0_and_does_not_sway_the_others():
    assert search([[0, 0, 0.2], [-9, 9, 0]], beam=2, fixed=(1,)) == [1, 0]


def test_a_wide_beam_finds_the_best_labels_of_a_state_that_remembers():
    weights = np.random.default_rng(0).normal(size=(4, 6, 2)) * 2  # [time, rows, 2]

    def step(ones, inputs, previous):
        ones = ones + (previous == 1)[..., None]
        return ones, inputs[:, 0] + inputs[:, 1] * ones[..., 0]

    def cost(labels, row):
        logits = weights[:, row, 0] + weights[:, row, 1] * np.cumsum([0, *labels[:-1]])
        return np.logaddexp(0, np.where(labels, -logits, logits)).sum()

    starts = np.arange(4)[:, None] == np.zeros(6)
    found = beam_search(step, jnp.zeros((6, 1)), weights, starts, np.ones((4, 6), bool), beam=8)
    best = [
        min(itertools.product((0, 1), repeat=4), key=lambda labels: cost(labels, row)) for row in range(6)
    ]
    assert np.array_equal(found.T, best)
