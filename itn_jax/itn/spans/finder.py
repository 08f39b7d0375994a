"""A network that writes the units of spans, as a finder. The grammar composes them into values."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from itn_jax.itn.finder import LexiconFinder
from itn_jax.itn.spans.morphs import UnitSpan, letter_offsets, morphs_of
from itn_jax.itn.tagger.finder import compose_morphs
from itn_jax.itn.tagger.words import with_users_words
from itn_jax.semiotics.classes import parse_value
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span
from itn_jax.text.tokeniser import split_letters

# Letters that are read at once, and the context on either side. With a closing space they are under 256.
_WINDOW, _CONTEXT = 128, 63
_WORD = 16  # Letters. An entity that ends this near a cut may go on beyond it.


class Claim(NamedTuple):
    """A value that a network wrote for some letters."""

    first: int
    stop: int
    kind: str
    value: str
    confidence: float


class Output(NamedTuple):
    spans: list[UnitSpan]
    claims: list[Claim] | None = None  # None from a network that leaves values to the grammar.


class SpanWriter(Protocol):
    def write(self, letters: Sequence[str]) -> Output:
        """Returns what it finds in order, and without overlap."""


class SpanFinder:
    def __init__(self, writer: SpanWriter, rules: LexiconFinder) -> None:
        self._writer, self._rules = writer, rules

    def recognize(self, docs: Sequence[Doc]) -> list[list[Span]]:
        return [read_output(p.text, self._write(split_letters(p.text)), self._rules) for p in docs]

    def _write(self, letters: Sequence[str]) -> Output:
        """Joins the windows of a line. Each keeps what starts in it, however far that reaches."""
        spans: list[UnitSpan] = []
        claims: list[Claim] = []
        has_values = False
        for start in range(0, len(letters), _WINDOW):
            first, stop = max(start - _CONTEXT, 0), start + _WINDOW + _CONTEXT
            output = self._writer.write(letters[first:stop])
            wanted = range(start, start + _WINDOW)
            _extend(spans, output.spans, first, wanted)
            whole = [c for c in output.claims or () if stop >= len(letters) or first + c.stop < stop - _WORD]
            _extend(claims, whole, first, wanted)
            has_values = output.claims is not None
        return Output(spans, claims if has_values else None)


_Found = TypeVar("_Found", UnitSpan, Claim)


def _extend(kept: list[_Found], found: Sequence[_Found], shift: int, wanted: range) -> None:
    for item in found:
        moved = item._replace(first=item.first + shift, stop=item.stop + shift)
        if moved.first in wanted and (not kept or kept[-1].stop <= moved.first):
            kept.append(moved)


def read_output(text: str, output: Output, rules: LexiconFinder) -> list[Span]:
    """Returns a line's entities. A value of the network's own is written only if its units agree."""
    letters = split_letters(text)
    composed = compose_morphs(text, list(morphs_of(letters, output.spans, rules.language.spelling)), rules)
    if output.claims is None:
        return composed
    offsets = letter_offsets(letters)
    by_start = {span.start: span for span in composed}
    matches: list[Span] = []
    for first, stop, kind, written, confidence in output.claims:
        start, end, value = offsets[first], offsets[stop], parse_value(kind, written)
        inside = filter(None, map(by_start.get, range(start, end)))
        agreeing = (span for span in inside if span.value == value)
        span = next(itertools.chain(agreeing, [Span(start, end, value)] if value else []), None)
        if span and (not matches or matches[-1].end <= span.start):
            matches.append(span._replace(confidence=confidence))
    return with_users_words(text, matches, rules)
