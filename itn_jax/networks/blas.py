"""Keeping NumPy's matrix products on one thread while a small network runs.

More threads gain nothing at these sizes, and on a busy machine they cost many times the work.
"""

import contextlib
import functools
import os
import threading
from collections.abc import Iterator

import threadpoolctl


class _Limit:
    """The limit holds for the whole process, so the first thread in sets it and the last out lifts it."""

    def __init__(self) -> None:
        self.lock, self.users, self.undo = threading.Lock(), 0, contextlib.ExitStack()


_limit = _Limit()


def _after_fork() -> None:
    """The threads that held the limit, and perhaps its lock, do not exist in a child."""
    global _limit
    _limit.undo.close()
    _limit = _Limit()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


@functools.cache
def _libraries() -> list[threadpoolctl.LibController]:
    return threadpoolctl.ThreadpoolController().select(user_api="blas").lib_controllers


def _set_threads(library: threadpoolctl.LibController, threads: int) -> None:
    library.set_num_threads(threads)
    # Until this thread lets go, threadpoolctl ignores what any other sets.
    threadpoolctl.OpenBLASController.clear_controlling_thread()


@contextlib.contextmanager
def one_thread() -> Iterator[None]:
    """Limits BLAS to one thread, and gives the program its own setting back afterwards."""
    limit = _limit
    with limit.lock:
        if not limit.users:
            for library in _libraries():
                if (threads := library.num_threads) != 1:
                    limit.undo.callback(_set_threads, library, threads)
                    _set_threads(library, 1)
        limit.users += 1
    try:
        yield
    finally:
        with limit.lock:
            limit.users -= 1
            if not limit.users:
                limit.undo.close()
