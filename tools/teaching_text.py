"""Writes a sample of the corpus for the large model to punctuate, a turn on each line.

    python tools/teaching_text.py CORPUS_FOLDER en > text.txt
    itn-jax distill text.txt --teacher encoder_en -o taught

In an hour, one core reads about a million English words, or half as many Tamil ones. So the sample is of the
text that is most like talk.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from itn_jax.data.corpora import read_sentences
from itn_jax.errors import InputError

_SHORT_TURN = {"running": 12, "pool": 4}  # Words. Shorter turns have few marks to learn from.
# Thousands of words of each file.
SAMPLES = {
    "en": {
        "running/changelog_general": 300,
        "running/rev16_podcasts": 150,
        "running/whitehouse_speeches": 150,
        "running/changelog_tech": 100,
        "running/whitehouse_briefings": 70,
        "running/meetings_ami_icsi": 60,
        "running/mts_dialog": 50,
        "running/uk_covid_inquiry": 50,
        "running/supreme_court": 40,
        "running/sgd": 30,
    },
    "ta": {
        "pool/everyday": 35,
        "pool/massive": 40,
        "pool/roleplay": 10,
        "running/storyweaver": 20,
        "running/thamizh_mann": 120,
        "running/wikisource": 120,
    },
    "hi": {
        "pool/everyday": 60,
        "pool/massive": 50,
        "pool/common_voice": 40,
        "running/stories": 140,
        "running/storyweaver": 60,
    },
    "ml": {"pool/everyday": 45, "pool/massive": 40, "pool/press": 60, "running/wikipedia": 50},
}


def sample(path: Path, words: int) -> Iterator[str]:
    turns = [line for line in read_sentences(path) if len(line.split()) >= _SHORT_TURN[path.parent.name]]
    for turn in random.Random(0).sample(turns, len(turns)):
        if words <= 0:
            break
        words -= len(turn.split())
        yield turn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("language", choices=SAMPLES)
    args = parser.parse_args()
    try:
        for name, thousands in SAMPLES[args.language].items():
            print(*sample(args.corpus / args.language / f"{name}.txt.xz", 1000 * thousands), sep="\n")
    except InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
