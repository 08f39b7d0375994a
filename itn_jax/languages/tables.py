"""The commented TSV files in which the languages keep their words."""

from collections.abc import Iterator
from pathlib import Path

from itn_jax.files import read_lines

FOLDER = Path(__file__).parent


def read_table(name: str, columns: int) -> Iterator[list[str]]:
    """Yields the rows of a table such as "ta/sounds.tsv", each padded with empty cells to `columns`."""
    for line in read_lines(FOLDER / name):
        if line.text.strip() and not line.text.startswith("#"):
            yield [*line.text.split("\t"), *[""] * columns][:columns]


def split_cell(cell: str) -> list[str]:
    """Returns the items of a cell that lists them with commas."""
    return [item.strip() for item in cell.split(",") if item.strip()]
