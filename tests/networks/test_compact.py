import jax.numpy as jnp
import numpy as np
import pytest

from itn_jax.networks import compact

CONFIG = compact.CompactConfig(bases=9, signs=4, width=8, buckets=32)


@pytest.mark.parametrize("lengths", [[1], [3, 1, 5], [2, 40, 9, 17, 60]], ids=str)
def test_serving_gives_the_vectors_that_training_does(lengths):
    random = np.random.default_rng(0)
    shapes = compact.parameter_shapes(CONFIG)
    params = {name: random.normal(0, 0.2, shape).astype(np.float32) for name, shape in shapes.items()}
    segments = np.stack([np.repeat(np.arange(len(lengths)), order) for order in (lengths, lengths[::-1])])
    letters = random.integers(1, CONFIG.bases * CONFIG.signs, segments.shape, np.int32)
    served, trained = (compact.encode(xp, CONFIG, params, letters, segments) for xp in (np, jnp))
    np.testing.assert_allclose(served, trained, atol=1e-4)
