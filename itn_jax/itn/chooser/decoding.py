"""From the scores of a run's parses to its entities, each with its confidence and its alternatives."""

import collections
from collections.abc import Iterator, Sequence

from itn_jax.semiotics.grammar import Offered
from itn_jax.text.doc import Doc
from itn_jax.text.entities import DOUBTFUL, MOST_ALTERNATIVES, Alternative, Kind
from itn_jax.text.spans import Span

LIKELY_ENOUGH = 0.4  # Below this the words stay. Chosen on the dev sets.
_WORTH_NAMING = 0.02


def decode(doc: Doc, run: Offered, scores: Sequence[float]) -> Iterator[Span]:
    """Yields the entities of the best path that are likely enough.

    An entity's confidence is the chance of its class and value, times the chance that its words were heard
    right. Whether its words stay goes by the chance of its figures, whatever their class: 1990 is written
    alike as a year and as a number.
    """
    parses, chances = run.lattice.parses, run.lattice.probabilities(scores)
    # By the morphs that they cover.
    rivals: dict[int, list[tuple[Span, float]]] = collections.defaultdict(list)
    for parse, chance in zip(parses, chances, strict=True):
        if parse.span and chance > _WORTH_NAMING / 10:
            for morph in range(parse.span.start, parse.span.end + 1):
                rivals[morph].append((parse.span, chance))
    for best in filter(None, (parses[index].span for index in run.lattice.best_path(scores))):
        others = rivals[best.start]
        span = run.place(best)
        heard = 1.0 if span.confidence is None else span.confidence
        if heard * sum(chance for other, chance in others if _written_alike(best, other)) < LIKELY_ENOUGH:
            continue
        chance = min(sum(chance for other, chance in others if other.value == best.value), 1.0)
        confidence = chance * heard * _recognisers_confidence(doc, span)
        alternatives = (
            _alternatives(best, others + rivals[best.end] * (best.end > best.start))
            if chance < DOUBTFUL
            else ()
        )
        yield span._replace(confidence=confidence, alternatives=alternatives)


def _written_alike(first: Span, second: Span) -> bool:
    return first.value == second.value or (bool(first.pieces) and _digits(first) == _digits(second))


def _digits(span: Span) -> list[tuple[int, str]]:
    return [(piece.start, piece.figure) for piece in span.pieces]


def _recognisers_confidence(doc: Doc, span: Span) -> float:
    words = doc.sources_in(span.start, span.end) if doc.sources else ()
    return min(
        (w.confidence for w in words if w.confidence is not None and 0 <= w.confidence <= 1), default=1.0
    )


def _alternatives(best: Span, rivals: list[tuple[Span, float]]) -> tuple[Alternative, ...]:
    totals: dict[tuple[Kind, str], float] = collections.defaultdict(float)
    for other, chance in dict.fromkeys(rivals):
        totals[other.kind, str(other.value)] += chance
    totals.pop((best.kind, str(best.value)), None)
    likeliest = sorted(totals.items(), key=lambda item: -item[1])[:MOST_ALTERNATIVES]
    return tuple(Alternative(*name, round(min(p, 1.0), 3)) for name, p in likeliest if p >= _WORTH_NAMING)
