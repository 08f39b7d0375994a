"""`--jobs`: converting a file's passages in several processes, with the same result as in one."""

import itertools
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Protocol, Self

from itn_jax.cli import collect_seldom
from itn_jax.errors import InputError
from itn_jax.text.results import Result
from itn_jax.text.words import LONGEST_HESITATION, Passage, running_on

_SHARES = 4  # For each process, so that none waits long for the slowest.


class Model(Protocol):
    """It must pickle."""

    def convert(self, passages: Sequence[Passage]) -> Sequence[Result]: ...


class Workers:
    """Converts as `model` does. This process is one of the `jobs`."""

    def __init__(self, model: Model, jobs: int) -> None:
        self._model, self._jobs, self._rejected = model, jobs, 0
        self._pool = None
        if jobs > 1:  # Not forked: that is unsafe once JAX has loaded a model.
            import multiprocessing  # A quick start does without these.
            from concurrent.futures import ProcessPoolExecutor

            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(jobs - 1, context, _start, (model,))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    @property
    def rejected_blocks(self) -> int:
        return self._rejected + _rejected(self._model)

    def convert(self, passages: Sequence[Passage]) -> Sequence[Result]:
        if self._pool is None:
            return self._model.convert(passages)
        # Passages that one sentence may span stay together.
        starts = [run.start for run in running_on(passages, LONGEST_HESITATION)]
        cuts = starts[:: -(-len(starts) // (_SHARES * self._jobs)) or 1]
        shares = [passages[start:stop] for start, stop in itertools.pairwise([*cuts, len(passages)])]
        try:
            return self._share(self._pool, shares)
        except BrokenExecutor:
            raise InputError("a worker was killed, perhaps for want of memory; give fewer --jobs") from None

    def _share(self, pool: Executor, shares: list[Sequence[Passage]]) -> list[Result]:
        """The workers take shares from the front, and this process from the back, until they meet."""
        futures = [pool.submit(_convert, share) for share in shares[:-1]]
        own = [self._model.convert(share) for share in shares[-1:]]
        while futures and futures[-1].cancel():
            futures.pop()
            own.append(self._model.convert(shares[len(futures)]))
        theirs = []
        for results, rejected in map(Future.result, futures):
            theirs.append(results)
            self._rejected += rejected
        return list(itertools.chain(*theirs, *reversed(own)))


_model: Model  # A worker's own.


def _start(model: Model) -> None:
    global _model
    _model = model
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command answers Ctrl-C, and then stops its workers.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _convert(passages: Sequence[Passage]) -> tuple[Sequence[Result], int]:
    before = _rejected(_model)
    return _model.convert(passages), _rejected(_model) - before


def _rejected(model: Model) -> int:
    return getattr(model, "rejected_blocks", 0)
