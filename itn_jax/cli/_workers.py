"""`--jobs`: converting a file's passages in several processes, with the same result as in one."""

import collections
import contextlib
import dataclasses
import itertools
import math
import os
import signal
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from typing import Protocol, Self

from itn_jax.cli import collect_seldom
from itn_jax.errors import InputError
from itn_jax.text.results import Result
from itn_jax.text.words import LONGEST_HESITATION, Passage, running_on

# So that no process waits long for the slowest, each gets this many shares or more, none much over this size.
_SHARES, _SHARE_CHARACTERS = 4, 40_000


class Model(Protocol):
    """It must pickle."""

    def convert(self, passages: Sequence[Passage]) -> Sequence[Result]: ...


@dataclasses.dataclass
class _Share:
    passages: Sequence[Passage]
    future: Future[tuple[Sequence[Result], int]] = dataclasses.field(default_factory=Future)


class Workers:
    """Converts as `model` does. This process is one of the `jobs`."""

    def __init__(self, model: Model, jobs: int) -> None:
        self._model, self.jobs, self._rejected = model, jobs, 0
        self._waiting: collections.deque[_Share] = collections.deque()
        self._pool = None
        if jobs > 1:  # Not forked: that is unsafe once JAX has loaded a model.
            import multiprocessing  # A quick start does without these.
            from concurrent.futures import ProcessPoolExecutor

            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(jobs - 1, context, _set_up, (model,))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    @property
    def rejected_blocks(self) -> int:
        return self._rejected + _rejected(self._model)

    def convert(self, passages: Sequence[Passage]) -> Sequence[Result]:
        return list(self.start(passages))

    def start(self, passages: Sequence[Passage]) -> Iterable[Result]:
        if self._pool is None:
            return self._model.convert(passages)
        shares = list(map(_Share, _cut(passages, _SHARES * self.jobs)))
        with _watching():
            # The first is left for this process, so that one line waits for no worker.
            for share in shares[1:]:
                share.future = self._pool.submit(_convert, share.passages)
        self._waiting += shares
        return self._finish(shares)

    def _finish(self, shares: list[_Share]) -> Iterator[Result]:
        """Until a share is done, this process takes the next that no worker has begun."""
        for share in shares:
            while self._waiting and not share.future.done():
                self._take(self._waiting.popleft())
            with _watching():
                results, rejected = share.future.result()
            self._rejected += rejected
            yield from results

    def _take(self, share: _Share) -> None:
        if share.future.cancel():
            share.future = Future()
            share.future.set_result((self._model.convert(share.passages), 0))


def _cut(passages: Sequence[Passage], fewest: int) -> list[Sequence[Passage]]:
    """Passages that one sentence may span stay together."""
    starts = [run.start for run in running_on(passages, LONGEST_HESITATION)]
    count = max(fewest, sum(len(passage.text) for passage in passages) // _SHARE_CHARACTERS)
    cuts = starts[:: math.ceil(len(starts) / count) or 1]
    return [passages[start:stop] for start, stop in itertools.pairwise([*cuts, len(passages)])]


@contextlib.contextmanager
def _watching() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise InputError("a worker was killed, perhaps for want of memory; give fewer --jobs") from None


_model: Model  # A worker's own.


def _set_up(model: Model) -> None:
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
