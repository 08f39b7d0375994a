"""What the seq2seq model and the FELIX editor learn to write (Singhal et al., sections 2.2 and 2.3).

Both write *annotated markup*: the paper's, with each entity's class and value added. The editor does it in
two steps. It tags each letter, and then fills the masks that the tags ask for, one letter a mask:

    text        அது ஐந்து            (that is five)
    tags        R R R D D D+14       R retains a letter and D deletes it; +K inserts K letters after it
    masked      அது {ஐந்து}##############
    annotated   அது {ஐந்து} [NUMBER|5|5]#

As in the paper, deleted letters stay in view between markers. An entity that stays as spoken is
{நாளை}# [TEMPORAL|tomorrow]. The tagger's targets are in itn/tagger/labels.py.
"""

import bisect
import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from itn_jax.errors import InputError
from itn_jax.evaluation.labelled import Label
from itn_jax.itn.tagger.labels import split_letters
from itn_jax.semiotics.entities import KINDS, Entity
from itn_jax.semiotics.markup import parse_markup, write_markup

MASK = "#"  # Markup escapes it wherever it is text.


class Edit(NamedTuple):
    """The editor's tag for one letter."""

    delete: bool = False
    insert: int = 0

    @property
    def id(self) -> int:
        return 2 * self.insert + self.delete

    @classmethod
    def from_id(cls, number: int) -> "Edit":
        return cls(bool(number % 2), number // 2)


def annotate(text: str, entities: Sequence[Entity]) -> str:
    """Returns annotated markup. The value comes first, so that a decoder writes the digits knowing it."""

    def annotated(entity: Entity) -> Entity:
        value = f"{entity.kind}|{entity.value}"
        stays = entity.written.casefold() == entity.spoken.casefold()
        written = entity.spoken if stays else f"{value}|{entity.written}"
        return dataclasses.replace(
            entity, value=value, written=written, written_start=entity.start, written_end=entity.end
        )

    return write_markup(text, map(annotated, entities))


def read_annotated(text: str, markup: str) -> list[Label]:
    """Returns the entities that a model's `markup` finds in `text`, however garbled it is.

    A block counts only if it names a class and a value, and its spoken words are in `text` at that place.
    """
    try:
        parsed = parse_markup(markup)
    except InputError:
        return []
    copies = Indel.opcodes(parsed.text, text).as_matching_blocks()
    labels = []
    for start, end, annotation, _ in parsed.blocks:
        kind, value, *_ = [*annotation.split("|"), ""]
        shift = next(
            (copy.b - copy.a for copy in copies if copy.a <= start < end <= copy.a + copy.size), None
        )
        if shift is not None and kind in KINDS and value:
            labels.append(Label(start + shift, end + shift, kind, value))
    return labels


def edit_tags(text: str, entities: Sequence[Entity]) -> list[Edit]:
    """Returns a tag for each letter of `text`."""
    offsets = _offsets(text)
    edits = [Edit()] * (len(offsets) - 1)
    for entity in entities:
        first, stop = (bisect.bisect_left(offsets, offset) for offset in (entity.start, entity.end))
        block = annotate(entity.spoken, [dataclasses.replace(entity, start=0, end=len(entity.spoken))])
        inserted = block.removeprefix(f"{{{_escape(entity.spoken)}}}")
        edits[first:stop] = [Edit(delete=True)] * (stop - first)
        edits[stop - 1] = Edit(delete=True, insert=len(split_letters(inserted)))
    return edits


def deleted_spans(text: str, edits: Sequence[Edit]) -> list[tuple[int, int]]:
    """Returns the offsets of each run of deleted letters. An insertion ends a run."""
    offsets = _offsets(text)
    return [(offsets[first], offsets[stop]) for first, stop in _runs(edits) if edits[first].delete]


def masked(text: str, edits: Sequence[Edit]) -> str:
    """Returns the insertion model's input, for any tags."""
    offsets, parts = _offsets(text), []
    for first, stop in _runs(edits):
        run = _escape(text[offsets[first] : offsets[stop]])
        parts += f"{{{run}}}" if edits[first].delete else run, MASK * edits[stop - 1].insert
    return "".join(parts)


def _runs(edits: Sequence[Edit]) -> Iterator[tuple[int, int]]:
    first = 0
    for stop, edit in enumerate(edits, 1):
        if stop == len(edits) or edit.insert or edits[stop].delete != edit.delete:
            yield first, stop
            first = stop


def _offsets(text: str) -> list[int]:
    return list(itertools.accumulate(map(len, split_letters(text)), initial=0))


def _escape(text: str) -> str:
    return write_markup(text, ())
