"""Writes the generated part of the shipped truecaser's training text, one sentence a line.

    python tools/truecasing_text.py > generated.txt
    python tools/truecasing_text.py pronouns 15000 > pronouns.txt

The other corpora are older than many of today's names, and have few business calls, everyday brands or
short commands, and little of India.
This fills the model-written sentences of truecasing_text.txt with the names and terms listed there.
"""

import random
from pathlib import Path
from typing import Annotated

import typer

from itn_jax.data.templates import Templates


def main(
    slot: Annotated[str, typer.Argument(help="The slot that gives the sentences.")] = "sentence",
    count: Annotated[int, typer.Argument(min=1)] = 60_000,
) -> None:
    templates, rng = Templates([Path(__file__).with_suffix(".txt")]), random.Random(0)
    for _ in range(count):
        sentence = templates.choose(f"@opening@{slot}", rng)
        print(sentence[0].upper() + sentence[1:])


if __name__ == "__main__":
    typer.run(main)
