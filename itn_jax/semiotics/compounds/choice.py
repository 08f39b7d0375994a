"""Gathers the compounds that the rules offer for a line, and chooses among them by features.tsv."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from itn_jax.semiotics.compounds.address import read_addresses
from itn_jax.semiotics.compounds.code import read_code
from itn_jax.semiotics.compounds.duration import read_durations
from itn_jax.semiotics.compounds.expiry import read_expiry
from itn_jax.semiotics.compounds.joined import read_joined
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.measure import read_measures
from itn_jax.semiotics.compounds.phone import read_phone
from itn_jax.semiotics.compounds.symbols import Symbol, runs_of, stretches_of, symbols_of
from itn_jax.semiotics.lattice import Lattice, read_weights
from itn_jax.semiotics.parses import Parse
from itn_jax.text.spans import Span


@functools.cache
def weights() -> dict[str, float]:
    return read_weights(Path(__file__).with_name("features.tsv"))


def offers(line: ItemLine, symbols: Sequence[Symbol]) -> Iterator[Parse]:
    yield from read_measures(line)
    yield from read_durations(line)
    yield from read_addresses(line, symbols)
    for run in runs_of(line, symbols):
        for stretch in stretches_of(line, run):
            for rule in read_phone, read_joined, read_expiry, read_code:
                yield from rule(line, stretch)


def choose(line: ItemLine, *, rated: bool) -> list[Span]:
    """Returns the best compounds, and the first-pass entities that are in none. `rated` adds confidences."""
    parses = [parse for parse in offers(line, symbols_of(line)) if _is_whole(parse)]
    if not parses:
        return list(line.spans)
    places = sorted({place for parse in parses for place in parse[:2]})
    parses += (Parse(start, stop, None, ()) for start, stop in itertools.pairwise(places))
    parses.sort(key=lambda parse: (parse.start, -parse.stop))
    lattice = Lattice(parses, places[0], places[-1])
    scores = [sum(map(weights().__getitem__, parse.features)) for parse in parses]
    chances = lattice.probabilities(scores) if rated else []
    chosen = [
        _rated(line, span, chances[index]) if rated else span
        for index in lattice.best_path(scores)
        if (span := parses[index].span)
    ]
    taken = {part.start for span in chosen for part in span.parts}
    return sorted((*chosen, *(m for m in line.spans if m.start not in taken)), key=lambda m: m.start)


def _is_whole(parse: Parse) -> bool:
    span = parse.span
    return span is not None and all(span.start <= part.start for part in span.parts[:1])


def _rated(line: ItemLine, span: Span, chance: float) -> Span:
    """An amount is no surer than its number. A code's digits are the same however they were grouped.

    But it is no surer of a digit than the tagger that guessed it, or the recogniser that heard it.
    """
    parts = span.parts if span.kind in ("MEASURE", "DURATION") else ()
    heard = line.morphs_in(span.start, span.end), line.doc.sources_in(span.start, span.end)
    chances = [one.confidence for some in (parts, *heard) for one in some]
    least = min((one for one in chances if one is not None and 0 <= one <= 1), default=1.0)
    return span._replace(confidence=min(chance, 1.0) * least * (span.confidence or 1))
