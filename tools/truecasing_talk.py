"""Parts the corpus folder's running speech into documents to train the truecaser on, and some to tune on.

    python tools/truecasing_talk.py -o talk

talk/train and talk/dev each get a file for each source. Whole documents are held out, since a talk repeats
its names.
"""

import argparse
import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from itn_jax import files

HELD_OUT_EVERY = 15
HELD_OUT_WORDS = 20_000  # No more documents of a source are held out once it has this many.


def documents(path: Path) -> Iterator[list[str]]:
    lines = (line.text for line in files.read_lines(path))
    return (list(turns) for has_text, turns in itertools.groupby(lines, bool) if has_text)


def part(source: Path, folder: Path) -> None:
    name, held_out = source.name.partition(".")[0] + ".txt", 0
    with files.write_whole(folder / "train" / name) as train, files.write_whole(folder / "dev" / name) as dev:
        for number, turns in enumerate(documents(source), 1):
            is_dev = number % HELD_OUT_EVERY == 0 and held_out < HELD_OUT_WORDS
            held_out += sum(len(turn.split()) for turn in turns) if is_dev else 0
            print(*turns, "", sep="\n", file=dev if is_dev else train)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data-dir", type=Path, default=os.environ.get("ITN_JAX_DATA", "."))
    parser.add_argument("-o", dest="folder", type=Path, required=True)
    arguments = parser.parse_args()
    for name in "train", "dev":
        (arguments.folder / name).mkdir(parents=True, exist_ok=True)
    for source in sorted(arguments.data_dir.glob("en/running/*")):
        part(source, arguments.folder)


if __name__ == "__main__":
    main()
