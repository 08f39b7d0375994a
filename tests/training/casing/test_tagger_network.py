import functools

import jax
import numpy as np
import pytest

from itn_jax.casing.tagger import CaseTagger, TaggerConfig
from itn_jax.training.casing.packing import Layout
from itn_jax.training.casing.tagger_network import CaseTaggerNetwork


def test_search_agrees_with_training_and_packed_neighbours_play_no_part():
    tagger = CaseTaggerNetwork(TaggerConfig(4, 3, 2, 5, 2, 6, cell="lstm", beam=1, shortcut=True))
    rng = np.random.default_rng(0)
    inputs = 3 * rng.normal(size=(12, 2, 4)).astype("f")
    inputs[7:, 1] = inputs[:5, 0]  # The same five steps open row 0 and close row 1.
    starts, free = np.zeros((12, 2), bool), np.ones((12, 2), bool)
    starts[0], starts[5, 0], starts[7, 1] = True, True, True
    shapes = jax.eval_shape(
        functools.partial(tagger.init, search=False), jax.random.key(0), inputs, starts, free
    )
    params = jax.tree.map(lambda leaf: rng.normal(size=leaf.shape).astype("f"), shapes)
    apply = jax.jit(tagger.apply, static_argnames="search")

    labels, _ = apply(params, inputs, starts, free, search=True)
    logits, _ = apply(params, inputs, starts, labels, search=False)

    assert 0 < labels.sum() < labels.size
    assert np.array_equal(logits > 0, labels)
    np.testing.assert_allclose(logits[7:, 1], logits[:5, 0], atol=1e-5)


@pytest.mark.parametrize(
    "config",
    [
        TaggerConfig(4, 3, 1, 5, 1, 6, beam=2, shortcut=True),
        TaggerConfig(4, 3, 2, 5, 2, 6, cell="lstm", beam=3),
        TaggerConfig(4, 3, 0, 5, 1, 6, beam=1),
    ],
)
def test_numpy_serves_what_flax_trains(config):
    rng, network = np.random.default_rng(1), CaseTaggerNetwork(config)
    lengths = rng.integers(1, 13, 60)
    inputs, free = 3 * rng.normal(size=(lengths.sum(), 4)).astype("f"), rng.random(lengths.sum()) < 0.8
    layout = Layout.of(lengths, 12)
    arrays = [rows.swapaxes(0, 1) for rows in (layout.spread(inputs), layout.starts, layout.spread(free))]
    shapes = jax.eval_shape(functools.partial(network.init, search=False), jax.random.key(0), *arrays)
    params = jax.tree.map(lambda leaf: 0.6 * rng.normal(size=leaf.shape).astype("f"), shapes)
    params["params"]["output_bias"] *= 0
    results = jax.jit(network.apply, static_argnames="search")(params, *arrays, search=True)
    labels, context = (np.concatenate(np.array(rows).swapaxes(0, 1))[layout.places] for rows in results)

    served_labels, served_context = CaseTagger(config, params["params"], 4)(inputs, lengths, free)

    assert 0 < labels.sum() < free.sum()
    assert np.array_equal(served_labels, labels)
    np.testing.assert_allclose(served_context, context[labels], atol=2e-3)
