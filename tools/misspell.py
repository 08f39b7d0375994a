"""Writes a labelled file again with one misspelling like an ASR error in each entity.

    python tools/misspell.py dev.jsonl --seed 0 > dev_misspelt.jsonl
    itn-jax evaluate dev_misspelt.jsonl --against lexicon

The misspellings are edits of the written letters, by the table below. They are not drawn from the
substitution matrix that `augment` learns, nor made by its code. But both imitate mishearing, so some
are of a kind.
"""

import argparse
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# What is heard, and what may be written for it.
_MISSPELLINGS = [
    *(("ண", "ன"), ("ன", "ண"), ("ந", "ன"), ("ல", "ள"), ("ள", "ல"), ("ழ", "ல"), ("ர", "ற"), ("ற", "ர")),
    *(("த", "ட"), ("ட", "த"), ("ச", "ஷ"), ("ப", "வ"), ("வ", "ப"), ("ம", "ப"), ("க", "வ"), ("ய", "வ")),
    *(("ா", ""), ("ி", "ீ"), ("ீ", "ி"), ("ு", "ூ"), ("ூ", "ு"), ("ெ", "ே"), ("ே", "ெ"), ("ொ", "ோ"), ("ோ", "ொ")),
    *(
        ("ை", "ய்"),
        ("ை", "ே"),
        ("ு", "ி"),
        ("ி", "ு"),
        ("்", ""),
        ("^இ", "எ"),
        ("^எ", "யெ"),
        ("^ஒ", "வொ"),
        ("^ஆ", "அ"),
    ),
    (r"(.)்\1", r"\1"),  # A long consonant is cut short.
    (r"(?<=[^்\s])([கசடதப])(?!்)", r"\1்\1"),  # And the reverse.
    (r"(?<=[ா-்])[க-ஹ](?=[ா-்])", ""),  # A consonant is lost, and its sign stays.
    (r"(?<=\S)[க-ஹ][ா-ௌ]", r"\g<0>\g<0>"),  # A syllable comes twice.
    (r"[ிு](?!\S)", ""),  # A last vowel is lost.
    (r"(?<=[a-z])[aeiou]", ""),
    (r"(?<=[a-z])([b-df-hj-np-tv-z])", r"\1\1"),
]


def misspell(spoken: str, rng: random.Random) -> str:
    places = [(found, new) for old, new in _MISSPELLINGS for found in re.finditer(old, spoken)]
    if not places:
        return spoken
    found, new = rng.choice(places)
    return spoken[: found.start()] + found.expand(new) + spoken[found.end() :]


def misspelt(records: list[dict[str, Any]], seed: int, others: float = 0.0) -> Iterator[dict[str, Any]]:
    rng = random.Random(seed)

    def between(text: str) -> str:
        # A word that touches an entity may hold the rest of it.
        return re.sub(
            r"(?<= )\S+(?= )", lambda word: misspell(word[0], rng) if rng.random() < others else word[0], text
        )

    for record in records:
        text, position, entities = "", 0, []
        for entity in sorted(record["entities"], key=lambda entity: entity["start"]):
            text += between(record["text"][position : entity["start"]])
            spoken = misspell(record["text"][entity["start"] : entity["end"]], rng)
            entities.append(entity | {"start": len(text), "end": len(text) + len(spoken), "spoken": spoken})
            text, position = text + spoken, entity["end"]
        yield record | {"text": text + between(record["text"][position:]), "entities": entities}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--others", type=float, default=0.0, help="The share of other words with a misspelling too."
    )
    arguments = parser.parse_args()
    records = list(map(json.loads, arguments.labelled.read_text("utf-8").splitlines()))
    for record in misspelt(records, arguments.seed, arguments.others):
        print(json.dumps(record, ensure_ascii=False))


if __name__ == "__main__":
    main()
