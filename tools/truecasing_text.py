"""Writes the generated part of the shipped truecaser's training text, one sentence a line.

    python tools/truecasing_text.py > generated.txt
    python tools/truecasing_text.py pronouns 15000 > pronouns.txt

The other corpora are older than many of today's names, and have few business calls, everyday brands or
short commands, and little of India.
This fills the model-written sentences of truecasing_text.tsv with the names and terms listed there.
"""

import collections
import random
import re
from pathlib import Path
from typing import Annotated

import typer

from itn_jax import files

_SLOT = re.compile(r"<(\w+)>")


def read_slots() -> dict[str, list[str]]:
    slots: dict[str, list[str]] = collections.defaultdict(list)
    for _, (name, fillers) in files.read_rows(Path(__file__).with_suffix(".tsv")):
        slots[name] += fillers.split("|")
    return dict(slots)


def fill(text: str, slots: dict[str, list[str]], rng: random.Random) -> str:
    return _SLOT.sub(lambda slot: fill(rng.choice(slots[slot[1]]), slots, rng), text)


def main(
    slot: Annotated[str, typer.Argument(help="The slot that gives the sentences.")] = "sentence",
    count: Annotated[int, typer.Argument(min=1)] = 60_000,
) -> None:
    slots, rng = read_slots(), random.Random(0)
    for _ in range(count):
        sentence = fill(f"<opening><{slot}>", slots, rng)
        print(sentence[0].upper() + sentence[1:])


if __name__ == "__main__":
    typer.run(main)
