import numpy  # noqa: F401  It loads the library.
import pytest
import threadpoolctl

from itn_jax.networks import blas


def threads():
    return [library.num_threads for library in blas._libraries()]


@pytest.mark.skipif(not threads(), reason="this NumPy's BLAS cannot be limited")
def test_the_programs_own_setting_comes_back_when_the_last_user_leaves():
    first, second = blas.one_thread(), blas.one_thread()
    with threadpoolctl.threadpool_limits(2, "blas"):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert set(threads()) == {1}
        second.__exit__(None, None, None)
        assert set(threads()) == {2}
