import numpy as np

from itn_jax.networks.xlmr.vectors import Embedder

pytest_plugins = ["tests.tiny_xlmr"]


def test_vectors_come_in_order_whatever_their_company(tiny_xlmr):
    embed = Embedder(tiny_xlmr, layers=8)
    long, empty, short = embed(["next week " * 200, "", "the week"])
    np.testing.assert_allclose(short.vectors, embed(["the week"])[0].vectors, atol=1e-6)
    assert short.spans[short.within(4, 8)][-1, 1] == 8
    assert len(empty.vectors) == 0
    assert len(long.vectors) == embed.config.max_tokens - 2
