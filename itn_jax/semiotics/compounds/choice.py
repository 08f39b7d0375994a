"""Gathers the compounds that the rules offer for a line, and chooses among them by cues.tsv."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from itn_jax.semiotics.compounds.address import read_addresses
from itn_jax.semiotics.compounds.code import read_code
from itn_jax.semiotics.compounds.duration import read_durations
from itn_jax.semiotics.compounds.joined import read_joined
from itn_jax.semiotics.compounds.line import Line
from itn_jax.semiotics.compounds.measure import read_measures
from itn_jax.semiotics.compounds.phone import read_phone
from itn_jax.semiotics.compounds.symbols import Symbol, runs_of, stretches_of
from itn_jax.semiotics.lattice import Lattice, read_weights
from itn_jax.semiotics.matches import Match
from itn_jax.semiotics.readings import Reading


@functools.cache
def weights() -> dict[str, float]:
    return read_weights(Path(__file__).with_name("cues.tsv"))


def offers(line: Line, symbols: Sequence[Symbol]) -> Iterator[Reading]:
    yield from read_measures(line)
    yield from read_durations(line)
    yield from read_addresses(line, symbols)
    for run in runs_of(line, symbols):
        for stretch in stretches_of(line, run):
            for rule in read_phone, read_joined, read_code:
                yield from rule(line, stretch)


def choose(line: Line, symbols: Sequence[Symbol], *, rated: bool) -> list[Match]:
    """Returns the best compounds, and the first-pass entities that are in none. `rated` adds confidences."""
    readings = [reading for reading in offers(line, symbols) if _is_whole(reading)]
    if not readings:
        return list(line.matches)
    places = sorted({place for reading in readings for place in reading[:2]})
    readings += (Reading(start, stop, None, ()) for start, stop in itertools.pairwise(places))
    readings.sort(key=lambda reading: (reading.start, -reading.stop))
    lattice = Lattice(readings, places[0], places[-1])
    scores = [sum(map(weights().__getitem__, reading.cues)) for reading in readings]
    chances = lattice.probabilities(scores) if rated else []
    chosen = [
        _rated(match, chances[index]) if rated else match
        for index in lattice.best_path(scores)
        if (match := readings[index].match)
    ]
    taken = {part.start for match in chosen for part in match.parts}
    return sorted((*chosen, *(m for m in line.matches if m.start not in taken)), key=lambda m: m.start)


def _is_whole(reading: Reading) -> bool:
    match = reading.match
    return match is not None and all(match.start <= part.start for part in match.parts[:1])


def _rated(match: Match, chance: float) -> Match:
    """An amount is no surer than its number. A code's digits are the same however they were grouped."""
    parts = match.parts if match.kind in ("MEASURE", "DURATION") else ()
    least = min((part.confidence for part in parts if part.confidence is not None), default=1.0)
    return match._replace(confidence=min(chance, 1.0) * least)
