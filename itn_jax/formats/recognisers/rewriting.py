"""Putting new text into the records of a recogniser's JSON."""

import copy as copying
import functools
from collections.abc import Iterator, Sequence
from typing import Any

from itn_jax.formats.chunks import Converted, Converter
from itn_jax.formats.copies import MARKS, Original
from itn_jax.formats.recognisers.descriptions import Description
from itn_jax.formats.recognisers.pieces import SPACES, Copy, Piece, field, fields, number
from itn_jax.formats.timed_words import Merged, merge_words
from itn_jax.formats.times import time_between
from itn_jax.text.results import Result

Successors = dict[int, list[Any]]  # For the `id` of a word's record, the records that take its place.


def rewrite(
    copies: Sequence[Copy], converted: Converted, description: Description, convert: Converter
) -> Successors:
    original, successors = Original(converted.whole()), Successors()
    new_texts = []
    for copy in copies:
        result = original.carry_to(copy.spelled.text, functools.partial(_by_itself, copy, convert))
        new_texts.append(copy.joined.split(result))
    # A record that is copied takes the records inside it along, so those come first.
    for copy, texts in sorted(
        zip(copies, new_texts, strict=True), key=lambda pair: -len(pair[0].pieces[0].found.items)
    ):
        if copy.is_words:
            successors |= _rewrite_words(copy.pieces, texts, description)
        else:
            for (found, part), text in zip(copy.pieces, texts, strict=True):
                if text != part.text:
                    found.holder[found.key] = text and _between_spaces(found.value, text)
    return successors


def _by_itself(copy: Copy, convert: Converter) -> Result:
    return Converted(copy.parts, convert).whole()


def _rewrite_words(pieces: list[Piece], texts: list[str], description: Description) -> Successors:
    successors: Successors = {id(piece.record): [] for piece in pieces}
    for merged in merge_words([piece.part.text for piece in pieces], texts):
        own = pieces[merged.first : merged.last + 1]
        is_same = len(own) == 1 and merged.text == own[0].part.text
        successors[id(own[0].record)] += [own[0].record] if is_same else _records(own, merged, description)
    # A space that is a token of its own goes with the word after it.
    gone = {id(piece.record) for piece, text in zip(pieces, texts, strict=True) if not text}
    for records in {
        id(item.siblings): item.siblings for item in (p.found.items[-1] for p in pieces)
    }.values():
        kept = [
            record
            for record, following in zip(records, [*records[1:], None], strict=True)
            if not (
                description.glued
                and id(record) not in successors
                and id(following) in gone
                and _is_blank(record, pieces[0])
            )
        ]
        records[:] = [new for record in kept for new in successors.get(id(record), [record])]
    return successors


def _is_blank(record: Any, like: Piece) -> bool:
    text = record.get(like.found.key) if isinstance(record, dict) else None
    return isinstance(text, str) and not text.strip(SPACES)


def _records(pieces: list[Piece], merged: Merged, description: Description) -> Iterator[Any]:
    """Yields the record of a written word, and that of its mark where marks stand alone."""
    first, text, mark = pieces[0], merged.text, ""
    if (
        description.mark
        and len(text) > 1
        and text[-1] in MARKS
        and not pieces[-1].part.text.endswith(text[-1])
    ):
        text, mark = text[:-1], text[-1]
    record, holder = copying.deepcopy((first.record, first.found.holder))
    old, key = first.found.value, first.found.key
    holder[key] = _between_spaces(old, text)
    if merged.share[0] and first.part.joiner == "":
        holder[key] = f" {text}"
    if description.bare and description.bare != key and description.bare in holder:
        holder[description.bare] = text.rstrip(MARKS).lower() or text
    _take_times(record, pieces, merged.share)
    rated = [
        found
        for piece in pieces
        if (found := field(piece.record, "confidence")) and number(found.value) is not None
    ]
    if (confidence := field(record, "confidence")) and rated:
        confidence.holder[confidence.key] = min((found.value for found in rated), key=float)
    yield record
    if description.mark and mark:
        named = {name: value for name, value in record.items() if name == "id" or name.endswith("_label")}
        alone = named | copying.deepcopy(description.mark)
        (alone if holder is record else alone["alternatives"][0])[key] = mark
        yield alone


def _take_times(record: Any, pieces: list[Piece], share: tuple[float, float]) -> None:
    last = next((piece.record for piece in reversed(pieces) if piece.part.end_time is not None), None)
    if isinstance(record, dict) and "durations" in record and last and pieces[0].part.start_time is not None:
        record["durations"] = round(max(p.part.end_time or 0 for p in pieces) - pieces[0].part.start_time, 3)
    for start, end, last_end in zip(
        fields(record, "start"), fields(record, "end"), fields(last, "end"), strict=False
    ):
        first_time, last_time = start.value, last_end.value
        start.holder[start.key], end.holder[end.key] = (time_between(first_time, last_time, s) for s in share)


def _between_spaces(old: str, new: str) -> str:
    """Returns `new` within the spaces that `old` began and ended with."""
    return old[: len(old) - len(old.lstrip(SPACES))] + new + old[len(old.rstrip(SPACES)) :]
