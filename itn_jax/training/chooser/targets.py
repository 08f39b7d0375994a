"""From a labelled sentence to what the chooser learns from: each run's parses, and which of them may be.

A label says what an entity is, not how the grammar reaches it, and an ignored span says nothing. So the
target is a set of *allowed* parses, and training raises the chance of all paths that use no other.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.evaluation.labelled import Label, Sentence
from itn_jax.itn.chooser import features
from itn_jax.itn.chooser.features import RunLayout, Surroundings
from itn_jax.itn.chooser.scoring import competing
from itn_jax.itn.finder import LexiconFinder
from itn_jax.semiotics.classes import parse_value
from itn_jax.semiotics.grammar import Offered
from itn_jax.semiotics.lattice import hand_weights
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span

Extent = tuple[int, int]


class Target(NamedTuple):
    """A parse, as training sees it. A mere step has no features."""

    start: int
    stop: int
    by_hand: float
    allowed: bool
    own: list[str]
    context: list[str]
    extent: Extent  # Its characters.


def lattice_targets(
    sentence: Sentence, rules: LexiconFinder, classes: features.Classes
) -> Iterator[list[Target]]:
    """Yields the parses of each run in which the labels allow some paths and forbid others."""
    weights, surroundings = hand_weights(), Surroundings(Doc(sentence.text))
    for run in rules.offer(sentence.text, rules.scanner.scan_for_entities(Doc(sentence.text))):
        parses, layout = run.lattice.parses, RunLayout(run.morphs)
        by_hand = [sum(map(weights.__getitem__, parse.features)) for parse in parses]
        extents = [layout.span(run, parse) for parse in parses]
        allowed = allowed_parses(run, extents, sentence.labels)
        weighed = set(competing(run.lattice, by_hand))
        path = run.lattice.best_path([0.0 if is_allowed else -1.0 for is_allowed in allowed])
        if not weighed or all(allowed) or not all(allowed[index] for index in path):
            continue
        targets = []
        for index, (parse, (start, end)) in enumerate(zip(parses, extents, strict=True)):
            target = Target(parse.start, parse.stop, by_hand[index], allowed[index], [], [], (start, end))
            if index in weighed:
                target.own.extend(features.own_features(run, layout, parse))
                target.context.extend(features.side_features("before", surroundings.before(start), classes))
                target.context.extend(features.side_features("after", surroundings.after(end), classes))
            if index in weighed or not parse.features:
                targets.append(target)
        yield targets


def allowed_parses(run: Offered, extents: Sequence[Extent], labels: Sequence[Label]) -> list[bool]:
    """Labels on one extent are equally right. One that no parse has is ignored."""
    parses = run.lattice.parses
    ignored = [label[:2] for label in labels if label.optional and not label.value]
    optional = [label for label in labels if label.optional and label.value]
    right: set[int] = set()
    taken: set[int] = set()  # The units that a path can cross only by a right parse.
    required = sorted(label for label in labels if not label.optional)
    for extent, same_extent in itertools.groupby(required, key=lambda label: label[:2]):
        values = {(label.kind, str(parse_value(label.kind, label.value))) for label in same_extent}
        fits = {
            index: _overlap(extents[index], extent)
            for index, (_, _, span, _) in enumerate(parses)
            if span and _overlap(extents[index], extent) > 0 and (span.kind, str(span.value)) in values
        }
        if not fits:
            ignored.append(extent)
            continue
        # The "a" of "a hundred" and the noun of a date may or may not be in the label.
        found = [index for index, fit in fits.items() if fit > max(fits.values()) / 2]
        right.update(found)
        taken |= set.intersection(*(set(range(*parses[index][:2])) for index in found))

    def may_be_found(span: Span, extent: Extent) -> bool:
        same_class = (label[:2] for label in optional if label.kind == span.kind)
        return any(_overlap(extent, other) > 0 for other in (*ignored, *same_class))

    return [
        index in right or (taken.isdisjoint(range(start, stop)) and (not span or may_be_found(span, extent)))
        for index, ((start, stop, span, _), extent) in enumerate(zip(parses, extents, strict=True))
    ]


def _overlap(first: Extent, second: Extent) -> int:
    return min(first[1], second[1]) - max(first[0], second[0])
