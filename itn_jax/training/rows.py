"""Packing sentences into training rows of fixed lengths."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

Features = dict[str, np.ndarray]
# The features that number a row's sentences, by the feature that each is as long as.
_SEGMENTS = {
    "letters": "segments",
    "actions": "action_segments",
    "inputs": "input_segments",
    "targets": "segments",
}
_OPEN_ROWS = 8


def fits(features: Features, lengths: Mapping[str, int]) -> bool:
    return all(len(features[name]) <= length for name, length in lengths.items())


def pack_rows(sentences: Iterable[Features], lengths: Mapping[str, int]) -> Iterator[Features]:
    """Yields padded rows. A sentence goes into the first of a few rows that has room, or is left out whole.

    A feature that `lengths` does not name has an item for each of the `letters`.
    """
    rows: list[tuple[list[Features], dict[str, int]]] = []
    for features in (features for features in sentences if fits(features, lengths)):
        found = next((row for row in rows if fits(features, row[1])), None)
        if found is None:
            if len(rows) == _OPEN_ROWS:
                yield _pad(rows.pop(0)[0], lengths)
            rows.append(found := ([], dict(lengths)))
        members, room = found
        members.append(features)
        room.update({name: left - len(features[name]) for name, left in room.items()})
    yield from (_pad(members, lengths) for members, _ in rows)


def _pad(row: list[Features], lengths: Mapping[str, int]) -> Features:
    padded: Features = {}
    for name in row[0]:
        arrays = {name: np.concatenate([features[name] for features in row])}
        if name in _SEGMENTS:
            sizes = [len(features[name]) for features in row]
            arrays[_SEGMENTS[name]] = np.repeat(np.arange(1, len(row) + 1, dtype=np.int32), sizes)
        length = lengths.get(name) or lengths["letters"]
        padded |= {key: np.pad(array, (0, length - len(array))) for key, array in arrays.items()}
    return padded
