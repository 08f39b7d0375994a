"""Parses: what the rules offer, and what a chooser weighs.

A *parse* is one well-formed way to take some units: as an entity, or as words that stay spoken.
Its *features* name what speaks for or against it. features.tsv explains each, and gives its weight by hand.
"""

from typing import NamedTuple

from itn_jax.text.spans import Piece, Span, Value

Features = tuple[str, ...]


class Offer(NamedTuple):
    """What a rule yields: units up to `stop` are `value`, written as `pieces`. None leaves them spoken."""

    stop: int
    value: Value | None
    features: Features
    pieces: tuple[Piece, ...] = ()


class Parse(NamedTuple):
    """An offer, with the features that hold of every class. `start` and `stop` count the units of its run."""

    start: int
    stop: int
    span: Span | None
    features: Features


def features(**holding: object) -> Features:
    """Returns the names of those features that hold."""
    return tuple(filter(holding.get, holding))
