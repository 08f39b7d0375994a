"""Shorter examples from a labelled sentence. No cut goes through an entity."""

import dataclasses
import random
import re

from itn_jax.data.examples import Example

_WORDS_BESIDE = (0, 1, 1, 1, 2)


def halves(example: Example) -> list[Example]:
    """Cuts a sentence at a space near its middle, or returns nothing if it cannot."""
    text, entities = example.text, example.entities
    if not (spaces := _free_spaces(example)):
        return []
    # A word beside an entity often decides how it is read.
    cut = min(
        spaces, key=lambda at: (any(at in (e.start - 1, e.end) for e in entities), abs(2 * at - len(text)))
    )
    return [_part(example, 0, cut), _part(example, cut + 1, len(text))]


def excerpts(example: Example, rng: random.Random) -> list[Example]:
    """Returns each entity with a word or so on either side. Those that then touch stay together."""
    cuts = [-1, *_free_spaces(example), len(example.text)]
    spans: list[list[int]] = []
    for entity in example.entities:
        start = [at for at in cuts if at < entity.start][-1 - rng.choice(_WORDS_BESIDE) :][0] + 1
        end = [at for at in cuts if at >= entity.end][: 1 + rng.choice(_WORDS_BESIDE)][-1]
        if spans and start <= spans[-1][1] + 1:
            spans[-1][1] = max(end, spans[-1][1])
        else:
            spans.append([start, end])
    return [_part(example, start, end) for start, end in spans]


def _free_spaces(example: Example) -> list[int]:
    spaces = (space.start() for space in re.finditer(r"(?<=\S) (?=\S)", example.text))
    return [at for at in spaces if not any(entity.start <= at < entity.end for entity in example.entities)]


def _part(example: Example, start: int, end: int) -> Example:
    entities = (e for e in example.entities if start <= e.start < end)
    morphs = (m for m in example.morphs if start <= m.start <= end)
    return Example(
        example.text[start:end],
        tuple(dataclasses.replace(e, start=e.start - start, end=e.end - start) for e in entities),
        tuple(m._replace(start=m.start - start, end=m.end - start) for m in morphs),
    )
