from concurrent.futures import ThreadPoolExecutor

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


@pytest.mark.skipif(max(threads(), default=1) == 1, reason="BLAS has one thread as it is")
def test_any_thread_sets_the_limit_and_any_lifts_it():
    own, first, second = threads(), blas.one_thread(), blas.one_thread()
    with ThreadPoolExecutor(1) as other:
        first.__enter__()
        other.submit(first.__exit__, None, None, None).result()
        assert threads() == own
        other.submit(second.__enter__).result()
        while_limited = threads()
        second.__exit__(None, None, None)
    assert set(while_limited) == {1}
    assert threads() == own
