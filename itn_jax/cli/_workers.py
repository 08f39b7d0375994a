"""`--jobs`: converting a file's docs in several processes, with the same result as in one."""

import itertools
import math
import os
import signal
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from typing import Self

from itn_jax.cli import collect_seldom
from itn_jax.errors import InputError
from itn_jax.stages import Pipeline
from itn_jax.text.doc import LONGEST_HESITATION, Doc, running_on

# So that no process waits long for the slowest, each gets this many shares or more, none much over this size.
_SHARES, _SHARE_CHARACTERS = 4, 40_000
_FEWEST_CHARACTERS = 2000  # Less is converted here, so that one line waits for no worker to start.


class Workers:
    """Converts as `pipeline` does."""

    def __init__(self, pipeline: Pipeline, jobs: int) -> None:
        self._pipeline, self.jobs, self._rejected = pipeline, jobs, 0
        self._pool = None
        if jobs > 1:  # Not forked: that is unsafe once JAX has loaded a model.
            import multiprocessing  # A quick start does without these.
            from concurrent.futures import ProcessPoolExecutor

            self._pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _set_up, (pipeline,))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    @property
    def rejected_blocks(self) -> int:
        return self._rejected + self._pipeline.rejected_blocks

    def convert(self, docs: Sequence[Doc]) -> Sequence[Doc]:
        return list(self.start(docs))

    def start(self, docs: Sequence[Doc]) -> Iterable[Doc]:
        size = sum(len(doc.text) for doc in docs) if self._pool else 0
        if self._pool is None or size < _FEWEST_CHARACTERS:
            return self._pipeline(docs)
        if docs[0].call:
            return self._by_call(docs, size)
        return self._shared(running_on(docs, LONGEST_HESITATION), size)  # A sentence may span such docs.

    def _by_call(self, docs: Sequence[Doc], size: int) -> list[Doc]:
        """A call that goes on in another chunk is converted here, where it is remembered."""
        calls: dict[object, list[Doc]] = {}
        for doc in docs:
            calls.setdefault(doc.call if doc.call.is_whole else None, []).append(doc)
        unfinished, whole = calls.pop(None, []), list(calls.values())
        started = self._shared(whole, size) if whole else ()
        self._pipeline(unfinished)
        done = dict(zip(itertools.chain(*whole), started, strict=True))
        return [done.get(doc, doc) for doc in docs]

    def _shared(self, runs: Sequence[Sequence[Doc]], size: int) -> Iterator[Doc]:
        assert self._pool
        step = math.ceil(len(runs) / max(_SHARES * self.jobs, size // _SHARE_CHARACTERS))
        shares = [list(itertools.chain(*runs[at : at + step])) for at in range(0, len(runs), step)]
        try:
            return self._finish(self._pool.map(_convert, shares))
        except BrokenExecutor:
            raise _killed() from None

    def _finish(self, shares: Iterator[tuple[Sequence[Doc], int]]) -> Iterator[Doc]:
        try:
            for docs, rejected in shares:
                self._rejected += rejected
                yield from docs
        except BrokenExecutor:
            raise _killed() from None


def _killed() -> InputError:
    return InputError("a worker was killed, perhaps for want of memory; give fewer --jobs")


_pipeline: Pipeline  # A worker's own.


def _set_up(pipeline: Pipeline) -> None:
    global _pipeline
    _pipeline = pipeline
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command answers Ctrl-C, and then stops its workers.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _convert(docs: Sequence[Doc]) -> tuple[Sequence[Doc], int]:
    before = _pipeline.rejected_blocks
    return _pipeline(docs), _pipeline.rejected_blocks - before
