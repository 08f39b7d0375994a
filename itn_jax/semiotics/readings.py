"""Readings: what the rules offer, and what a chooser weighs.

A *reading* is one well-formed way to take some units: as an entity, or as words that stay spoken. Its *cues*
name what speaks for or against it. cues.tsv explains each cue, and gives its weight by hand.
"""

from typing import NamedTuple

from itn_jax.text.spans import Piece, Span, Value

Cues = tuple[str, ...]


class Offer(NamedTuple):
    """What a rule yields: units up to `stop` are `value`, written as `pieces`. None leaves them spoken."""

    stop: int
    value: Value | None
    cues: Cues
    pieces: tuple[Piece, ...] = ()


class Reading(NamedTuple):
    """An offer, with the cues that hold of every class. `start` and `stop` count the units of its run."""

    start: int
    stop: int
    span: Span | None
    cues: Cues


def cues(**holding: object) -> Cues:
    """Returns the names of those cues that hold."""
    return tuple(filter(holding.get, holding))
