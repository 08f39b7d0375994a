"""Live captions with redaction. What may yet become a secret is held back, from provisional text too."""

import bisect
import dataclasses
from collections.abc import Sequence

from itn_jax.formats.parts import Joined
from itn_jax.live import Live, Tail
from itn_jax.redaction.call import Call
from itn_jax.redaction.finder import unfinished
from itn_jax.redaction.terms import Term
from itn_jax.stages import Pipeline
from itn_jax.text.doc import Doc


class RedactingLive(Live):
    """The call gets a word once it is settled. Until then each update works on a copy of the call."""

    def __init__(self, pipeline: Pipeline, call: Call | None) -> None:
        self._call = call or Call()
        self._copy = Call()
        self._terms: list[tuple[int, Term]] = []  # Of the unsettled words, each after its word's place.
        self._turn: int | None = None  # That of the last settled word.
        super().__init__(pipeline)

    def _start_turn(self) -> None:
        super()._start_turn()
        self._turn = None

    def _parse(self, stretches: Sequence[Joined], settled: int) -> None:
        first = stretches[0]
        self._copy = self._call.copy_for(
            self, self._turn if first.doc.pause is not None or first.indices[0] < settled else None
        )
        for stretch in stretches:
            stretch.doc.call = self._copy
        first.doc.settled = first.doc.offsets[max(settled - first.indices[0], 0)]
        super()._parse(stretches, settled)
        self._terms = [
            (stretch.indices[bisect.bisect_right(stretch.doc.offsets, term.start) - 1] - settled, term)
            for stretch in stretches
            for term in stretch.doc.terms
        ]

    def _shown(self, tail: Tail) -> int:
        first = unfinished([term for _, term in self._terms], self._call.copy_for(self, self._turn))
        place = next((place for place, term in self._terms if term is first), len(tail.words))
        while place in tail.inside:
            place -= 1
        return place

    def _settled(self, count: int) -> None:
        terms = [term for place, term in self._terms if place < count]
        self._call.add(terms, self._copy.known)
        self._call.turns = max(self._call.turns, self._copy.turns)
        self._call.unsettled[self] = [term for place, term in self._terms if place >= count]
        self._turn = terms[-1].turn if terms else self._turn

    def _alone(self, text: str) -> Doc:
        return dataclasses.replace(super()._alone(text), call=self._call.copy_for(self, None))
