"""Keeping true what a file says about its words elsewhere, once those are merged: ids, places and offsets."""

import itertools
from collections.abc import Sequence
from typing import Any

from itn_jax.formats.copies import MARKS, Spelled, match_runs
from itn_jax.formats.recognisers import paths
from itn_jax.formats.recognisers.descriptions import Description
from itn_jax.formats.recognisers.pieces import Copy
from itn_jax.formats.recognisers.rewriting import Successors


def mend_references(
    value: Any, description: Description, copies: Sequence[Copy], successors: Successors
) -> None:
    """`copies` are the lists of words of the file's `value`. References are to the first."""
    old = [[piece.record for piece in copy.pieces] for copy in copies]
    new = [[record for before in records for record in successors[id(before)]] for records in old]
    if not old or old[0] == new[0]:
        return
    _mend_places(value, description, [len(successors[id(record)]) for record in old[0]])
    _mend_speakers(value, description, new[0])
    if description.id_lists:
        _renumber(value, description, new)


def mend_extracts(description: Description, copies: Sequence[Copy]) -> None:
    """Makes each extract quote what has become of its stretch of the text: all between its neighbours."""
    for piece in (piece for copy in copies if not copy.is_words for piece in copy.pieces):
        extracts = [found.value for found in paths.find([piece.found.holder], description.extracts)]
        if not extracts:
            continue
        old, new = Spelled(piece.part.text), Spelled(piece.found.value)
        places = match_runs(old.keys, new.keys)
        for extract in extracts:
            start, end = (paths.value_at(extract, key) for key in description.extract_keys)
            if isinstance(start, int) and isinstance(end, int) and (runs := old.touched(start, end)):
                before = next((places[run] for run in reversed(range(runs[0])) if run in places), None)
                after = next((places[run] for run in range(runs.stop, len(old.keys)) if run in places), None)
                first = 0 if before is None else new.ends[before]
                between = new.text[first : None if after is None else new.starts[after]]
                text = between.strip(f" {MARKS}")
                start = first + between.find(text)
                extract.update(
                    zip(description.extract_keys, (start, start + len(text)), strict=True), text=text
                )


def _mend_places(value: Any, description: Description, counts: list[int]) -> None:
    """`counts` says how many written words start at each spoken one."""
    before = [0, *itertools.accumulate(counts)]
    for path, key in itertools.product(description.places, description.place_keys):
        for found in paths.find([value], f"{path}.{key}"):
            if isinstance(found.value, int) and 0 <= found.value <= len(counts):
                is_absorbed = found.value < len(counts) and not counts[found.value]
                found.holder[found.key] = max(before[found.value] - is_absorbed, 0)
    start = 0
    for found in (found for path in description.lengths for found in paths.find([value], path)):
        if isinstance(found.value, int) and start <= (end := start + found.value) <= len(counts):
            found.holder[found.key], start = before[end] - before[start], end


def _mend_speakers(value: Any, description: Description, words: list[Any]) -> None:
    ends = {
        str(start.value): description.field(word, "end")
        for word in words
        if (start := description.field(word, "start"))
    }
    for path in description.speakers:
        for found in reversed(list(paths.find([value], path))):
            start, end = description.field(found.value, "start"), description.field(found.value, "end")
            if start and str(start.value) not in ends:
                del found.holder[found.key]
            elif start and end and (word_end := ends[str(start.value)]):
                end.holder[end.key] = word_end.value


def _renumber(value: Any, description: Description, word_lists: list[list[Any]]) -> None:
    """An id is a word's place, which readers rely on. So far each record has that of the one it came from."""
    new_ids: dict[int, list[int]] = {}
    for place, word in enumerate(word_lists[0]):
        if isinstance(word.get("id"), int):
            new_ids.setdefault(word["id"], []).append(place)
    for words in word_lists:
        remaining = {old: iter(ids) for old, ids in new_ids.items()}
        for word in words:
            if isinstance(word.get("id"), int) and word["id"] in remaining:
                word["id"] = next(remaining[word["id"]], new_ids[word["id"]][-1])
    for found in (found for path in description.id_lists for found in paths.find([value], path)):
        if new_ids and isinstance(found.value, list):
            ids = (old for old in found.value if isinstance(old, int))
            found.holder[found.key] = [new for old in ids for new in new_ids.get(old, ())]
