"""Putting new text into the records of a recogniser's JSON."""

import copy as copying
import functools
from collections.abc import Iterator, Sequence
from typing import Any

from itn_jax.formats.chunks import Converted, Converter
from itn_jax.formats.copies import MARKS, Original
from itn_jax.formats.recognisers import paths
from itn_jax.formats.recognisers.descriptions import Description
from itn_jax.formats.recognisers.pieces import SPACES, Copy, JsonText, number
from itn_jax.formats.recognisers.timing import take_times
from itn_jax.text import write
from itn_jax.text.doc import Doc
from itn_jax.text.tokeniser import SENTENCE_ENDS

Successors = dict[int, list[Any]]  # For the `id` of a word's record, the records that take its place.


def rewrite(copies: Sequence[Copy], converted: Converted, convert: Converter) -> Successors:
    original, successors = Original(converted.whole()), Successors()
    docs = [original.carry_to(c.doc, c.spelled, functools.partial(_by_itself, c, convert)) for c in copies]
    # A record that is copied takes the records inside it along, so those come first.
    for copy, doc in sorted(
        zip(copies, docs, strict=True), key=lambda pair: -len(pair[0].pieces[0].found.items)
    ):
        if copy.is_words:
            successors |= _rewrite_words(copy.pieces, doc, copy.description)
        else:
            for (found, part), text in zip(copy.pieces, write.shares(doc), strict=True):
                if text != part.text:
                    found.holder[found.key] = text and _between_spaces(found.value, text)
    return successors


def _by_itself(copy: Copy, convert: Converter) -> Doc:
    return Converted(copy.parts, convert).whole()


def _rewrite_words(pieces: list[JsonText], doc: Doc, description: Description) -> Successors:
    successors: Successors = {id(piece.record): [] for piece in pieces}
    for merged in write.timed_words(doc):
        own = pieces[merged.first : merged.last + 1]
        is_same = len(own) == 1 and merged.text == own[0].part.text
        successors[id(own[0].record)] += [own[0].record] if is_same else _records(own, merged, description)
    # A space that is a record of its own goes with the word after it.
    gone = {record for record, new in successors.items() if not new}
    has_spaces = description.glued or description.space
    for records in {
        id(item.siblings): item.siblings for item in (p.found.items[-1] for p in pieces)
    }.values():
        kept = [
            record
            for record, following in zip(records, [*records[1:], None], strict=True)
            if not (has_spaces and id(following) in gone and _is_blank(record, pieces[0]))
        ]
        records[:] = [new for record in kept for new in successors.get(id(record), [record])]
    return successors


def _is_blank(record: Any, like: JsonText) -> bool:
    text = record.get(like.found.key) if isinstance(record, dict) else None
    return isinstance(text, str) and not text.strip(SPACES)


def _records(pieces: list[JsonText], merged: write.TimedWord, description: Description) -> Iterator[Any]:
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
    if merged.share[0] and description.space:
        yield dict(description.space)
    elif merged.share[0] and first.part.joiner == "":
        holder[key] = f" {text}"
    if description.bare and description.bare != key and description.bare in holder:
        holder[description.bare] = text.rstrip(MARKS).lower() or text
    take_times(record, [piece.record for piece in pieces], merged.share, description)
    confidences = (description.field(piece.record, "confidence") for piece in pieces)
    rated = [found.value for found in confidences if found and number(found.value) is not None]
    if (confidence := description.field(record, "confidence")) and rated:
        confidence.holder[confidence.key] = min(rated, key=float)
    yield record
    if mark:
        alone = _mark_record(record, mark, description)
        (alone if holder is record else alone["alternatives"][0])[key] = mark
        yield alone


def _mark_record(word: Any, mark: str, description: Description) -> Any:
    """Returns the record of a mark after `word`, but for its text."""
    record: Any = copying.deepcopy(description.mark)
    for path in description.mark_takes:
        if (value := paths.value_at(word, path)) is not None:
            paths.put(record, path, value)
    if description.mark_is_timed and (end := description.field(word, "end")):
        record |= {description.paths_of(role)[0]: end.value for role in ("start", "end")}
    if description.mark_ends:
        record[description.mark_ends] = mark in SENTENCE_ENDS
    return record


def _between_spaces(old: str, new: str) -> str:
    """Returns `new` within the spaces that `old` began and ended with."""
    return old[: len(old) - len(old.lstrip(SPACES))] + new + old[len(old.rstrip(SPACES)) :]
