"""Writes the shipped Tamil punctuator's training text that is not from books, a turn on each line.

    python tools/punctuation_text.py CORPUS_FOLDER > talk.txt

It is the model-written turns of languages/ta/turns.tsv and monologues.tsv, and the Tamil of ta/parallel.
Each is repeated in new orders,
so that a turn is seen beside many others. Assistant commands come without marks: one gets a question
mark if its English is a question, and a period if that is a command or a statement.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from itn_jax import files
from itn_jax.training.punctuation.noise import LANGUAGES

_TURN_REPEATS = {"turns": 16, "monologues": 16}
_COMMAND_REPEATS = {"everyday": 4, "massive": 1}
_PROSE = ("indicvoices_wikipedia", "ntrex", "tico19")


def ended_commands(path: Path) -> Iterator[str]:
    """Leaves out a command whose first English word does not tell, as "can" does not."""
    rows = files.read_rows(Path(__file__).with_suffix(".tsv"))
    marks = {word: row.cells[0] for row in rows for word in row.cells[1].split()}
    for _, (english, tamil, *_) in files.read_rows(path, 2):
        if mark := marks.get(english.lower().partition(" ")[0].partition("'")[0]):
            yield tamil.rstrip(" .") + mark


def main() -> None:
    parallel, rng = Path(sys.argv[1], "ta/parallel"), random.Random(0)
    texts = [
        ([row.cells[0] for row in files.read_rows(LANGUAGES / f"ta/{name}.tsv")], n)
        for name, n in _TURN_REPEATS.items()
    ]
    texts += [(list(ended_commands(parallel / f"{name}.tsv.xz")), n) for name, n in _COMMAND_REPEATS.items()]
    texts += [
        ([row.cells[1] for row in files.read_rows(parallel / f"{name}.tsv.xz", 2)], 1) for name in _PROSE
    ]
    for lines, repeats in texts:
        for _ in range(repeats):
            print(*rng.sample(lines, len(lines)), sep="\n")


if __name__ == "__main__":
    main()
