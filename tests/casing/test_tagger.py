import functools

import jax
import numpy as np

from itn_jax.casing.tagger import Tagger, TaggerConfig


def test_search_agrees_with_training_and_packed_neighbours_play_no_part():
    tagger = Tagger(TaggerConfig(4, 3, 2, 5, 2, 6, cell="lstm", beam=1, shortcut=True))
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
