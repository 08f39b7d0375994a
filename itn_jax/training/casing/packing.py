"""Packing: laying sequences end to end in rows of one length, with a flag where each starts.

A network then sees one array shape, whatever the lengths of the sentences.
"""

from typing import NamedTuple

import numpy as np


def pack(lengths: np.ndarray, width: int) -> np.ndarray:
    """Returns where each sequence starts in rows of `width` laid end to end. None crosses a row's end.

    Each goes to the fullest row that has room for it, so earlier rows end up nearly full.
    """
    rows_with_room: list[list[int]] = [[] for _ in range(width + 1)]
    rooms = 0  # Bit r is set when some row has exactly r places left.
    places, rows = [], 0
    for length in lengths.tolist():
        if enough := rooms >> length:
            room = length + (enough & -enough).bit_length() - 1
            row = rows_with_room[room].pop()
            if not rows_with_room[room]:
                rooms ^= 1 << room
        else:
            room, row, rows = width, rows, rows + 1
        places.append((row + 1) * width - room)
        rows_with_room[room - length].append(row)
        rooms |= 1 << (room - length)
    return np.array(places, np.int64)


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Joins many ranges: starts 5, 0 and lengths 2, 3 give 5, 6, 0, 1, 2."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1] if len(ends) else 0)


class Layout(NamedTuple):
    """Where the items of some sequences lie once packed."""

    places: np.ndarray  # [items], into the rows laid end to end.
    starts: np.ndarray  # [rows, width]: true where a sequence starts, and on padding.

    @classmethod
    def of(cls, lengths: np.ndarray, width: int) -> "Layout":
        firsts = pack(lengths, width)
        places = ranges(firsts, lengths)
        starts = np.ones((int(firsts.max(initial=0)) // width + 1) * width, bool)
        starts[places] = False
        starts[firsts] = True
        return cls(places, starts.reshape(-1, width))

    def with_rows(self, rows: int) -> "Layout":
        """Pads or cuts to `rows` rows. What lay in later rows is then dropped by `spread`."""
        starts = np.ones((rows, self.starts.shape[1]), bool)
        starts[: len(self.starts)] = self.starts[:rows]
        return Layout(np.minimum(self.places, starts.size), starts)

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Lays [items, ...] out as [rows, width, ...], with zeros for padding."""
        flat = np.zeros((self.starts.size + 1, *values.shape[1:]), values.dtype)
        flat[self.places] = values
        return flat[:-1].reshape(*self.starts.shape, *values.shape[1:])
