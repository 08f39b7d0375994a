"""The tables of a language's folder that only training data is drawn from."""

from collections.abc import Iterator
from pathlib import Path

from itn_jax.files import read_rows

FOLDER = Path(__file__).parent


def read_table(name: str, columns: int) -> Iterator[list[str]]:
    """Yields the first `columns` cells of each row of a table such as "en/spoken.tsv"."""
    return (row.cells[:columns] for row in read_rows(FOLDER / name, columns))
