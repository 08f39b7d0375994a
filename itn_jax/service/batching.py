"""Converts together the turns that arrive together, as a network is several times quicker on many."""

import asyncio
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from itn_jax.pipeline import Normalizer
from itn_jax.stages.entities import Preset
from itn_jax.text import write
from itn_jax.text.doc import Doc
from itn_jax.text.results import Result

_SMALL = 4000  # Characters. A longer request has a thread of its own, and so holds up no other.


class Request(NamedTuple):
    texts: Sequence[str]
    settings: Preset


class Batcher:
    """It waits for nothing: what arrives while one batch is converted is the next."""

    def __init__(self, normalizer: Normalizer) -> None:
        self._normalizer = normalizer
        self._waiting: list[tuple[Request, asyncio.Future[list[Result]]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def convert(self, request: Request) -> list[Result]:
        if sum(len(text) + 1 for text in request.texts) > _SMALL:
            return await asyncio.to_thread(self._results, [request])
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((request, future))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await future

    def _results(self, requests: Sequence[Request]) -> list[Result]:
        docs: list[Doc] = []
        for texts, settings in requests:
            own = list(self._normalizer.docs_of(texts))
            settings(own)
            docs += own
        return list(map(write.result, self._normalizer.convert(docs)))

    def _outcomes(self, requests: Sequence[Request]) -> list[list[Result] | Exception]:
        """If a batch fails, each request is tried alone, so that one harms no other."""
        try:
            results = iter(self._results(requests))
        except Exception as error:
            return [error] if len(requests) == 1 else [self._outcomes([one])[0] for one in requests]
        return [list(itertools.islice(results, len(request.texts))) for request in requests]

    async def _work(self) -> None:
        while self._waiting:
            (requests, futures), self._waiting = zip(*self._waiting, strict=True), []
            outcomes = await asyncio.to_thread(self._outcomes, requests)
            for future, outcome in zip(futures, outcomes, strict=True):
                if future.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)
