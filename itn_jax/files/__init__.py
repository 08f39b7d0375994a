"""Reading users' text files, and writing files whole or not at all."""

from itn_jax.files.decoding import UTF8, Decoded
from itn_jax.files.inputs import check_not_input, guarding_inputs, note_input
from itn_jax.files.reading import (
    MAX_LINE_LENGTH,
    Line,
    Row,
    check_length,
    check_text,
    line_batches,
    read_lines,
    read_rows,
    read_text,
    split_cell,
    split_row,
)
from itn_jax.files.writing import write_whole

__all__ = [
    "MAX_LINE_LENGTH",
    "UTF8",
    "Decoded",
    "Line",
    "Row",
    "check_length",
    "check_not_input",
    "check_text",
    "guarding_inputs",
    "line_batches",
    "note_input",
    "read_lines",
    "read_rows",
    "read_text",
    "split_cell",
    "split_row",
    "write_whole",
]
