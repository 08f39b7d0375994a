"""Annotated markup: the paper's, with an annotation (see blocks/annotation.py) in each pair of brackets.

அது ஐந்து நாளை   →   அது {ஐந்து} [NUMBER|5|5]# {நாளை}# [TEMPORAL|tomorrow]      (that, five, tomorrow)
"""

import dataclasses
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from itn_jax.errors import InputError
from itn_jax.itn.blocks.annotation import Block, annotation_of
from itn_jax.text.entities import Entity
from itn_jax.text.markup import parse_markup, write_markup


def annotate(text: str, entities: Sequence[Entity]) -> str:
    def annotated(entity: Entity) -> Entity:
        annotation = annotation_of(entity)
        written = annotation if annotation.count("|") > 1 else entity.spoken
        return dataclasses.replace(
            entity, value=annotation, written=written, written_start=entity.start, written_end=entity.end
        )

    return write_markup(text, map(annotated, entities))


def aligned_blocks(text: str, markup: str) -> list[Block]:
    """Returns the blocks of `markup`, decoded with no constraint, whose spoken words are in `text` there."""
    try:
        parsed = parse_markup(markup)
    except InputError:
        return []
    copies = Indel.opcodes(parsed.text, text).as_matching_blocks()
    return [
        Block(start + copy.b - copy.a, end + copy.b - copy.a, annotation)
        for start, end, annotation, _ in parsed.blocks
        for copy in copies
        if copy.a <= start < end <= copy.a + copy.size
    ]
