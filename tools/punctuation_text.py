"""Writes a language's text for its punctuator that is not from books, a turn on each line.

    python tools/punctuation_text.py CORPUS_FOLDER ta > talk.txt

It is the model-written turns of the language's turns.tsv and monologues.tsv, and its side of the parallel
text. Each is repeated in new orders, so that a turn is seen beside many others. Assistant commands come
without marks: one gets a question mark if its English is a question, and a period if that is a command or
a statement.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from itn_jax import files
from itn_jax.data.corpora import written_talk
from itn_jax.languages import language

_TURN_REPEATS = 16
_COMMAND_REPEATS = {"everyday": 4, "massive": 1}
_PROSE = ("indicvoices", "indicvoices_wikipedia", "ntrex", "tico19")


def ended_commands(path: Path) -> Iterator[str]:
    """Leaves out a command whose first English word does not tell, as "can" does not."""
    rows = files.read_rows(Path(__file__).with_suffix(".tsv"))
    marks = {word: row.cells[0] for row in rows for word in row.cells[1].split()}
    for _, (english, command, *_) in files.read_rows(path, 2):
        if mark := marks.get(english.lower().partition(" ")[0].partition("'")[0]):
            yield command.rstrip(" .।") + mark


def texts(corpus: Path, code: str) -> Iterator[tuple[list[str], int]]:
    """Yields lines, and how often they are repeated."""
    yield written_talk(language.load(code)), _TURN_REPEATS
    for path in sorted((corpus / code / "parallel").glob("*")):
        name = path.name.partition(".")[0]
        if name in _COMMAND_REPEATS:
            yield list(ended_commands(path)), _COMMAND_REPEATS[name]
        elif name in _PROSE:
            # Some files mix commands in, which end in no mark.
            lines = (row.cells[1] for row in files.read_rows(path, 2))
            yield [line for line in lines if line.rstrip("\"”’'").endswith(tuple(".?!।"))], 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("languages", nargs="+")
    args, rng = parser.parse_args(), random.Random(0)
    for code in args.languages:
        for lines, repeats in texts(args.corpus, code):
            for _ in range(repeats):
                print(*rng.sample(lines, len(lines)), sep="\n")


if __name__ == "__main__":
    main()
