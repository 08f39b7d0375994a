"""Parts the corpus folder's running speech into documents to train the truecaser on, and some to tune on.

    python tools/truecasing_talk.py -o talk

Each folder under talk/ gets a file for each source. A talk repeats its names, so documents stay whole.

    train/          most documents, as they are
    restored/       others, with the punctuator's marks, and capitals where its sentences start
    dev/            those held out, as they are
    dev_restored/   the same with the punctuator's marks, and the case that people gave them
"""

import argparse
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from itn_jax import files
from itn_jax.casing import loading
from itn_jax.casing.restore import capitalise_sentences
from itn_jax.punctuation.punctuator import Punctuator
from itn_jax.text.doc import Token
from itn_jax.training.distill import relabel

EVERY = 15  # Of this many documents, one goes to dev/ and one to restored/, until they have enough words.
DEV_WORDS, RESTORED_WORDS = 20_000, 200_000
_WORD = re.compile(r"(?:[A-Za-z]\.){2,}(?!\w)|[\w$](?:\S*[\w%+#])?")


def documents(path: Path) -> Iterator[list[str]]:
    lines = (line.text for line in files.read_lines(path))
    return (list(turns) for has_text, turns in itertools.groupby(lines, bool) if has_text)


def part(source: Path) -> dict[str, list[str]]:
    """Returns the turns of a source by the folder that they go to."""
    parts: dict[str, list[str]] = {"train": [], "restored": [], "dev": []}
    room = {"dev": DEV_WORDS, "restored": RESTORED_WORDS}
    for number, turns in enumerate(documents(source), 1):
        name = {0: "dev", 1: "restored"}.get(number % EVERY, "train")
        if room.get(name, 0) > 0:
            room[name] -= sum(len(turn.split()) for turn in turns)
            parts[name] += turns
        else:
            parts["train"] += turns
    return parts


def with_restored_marks(turns: list[str], punctuator: Punctuator) -> list[str]:
    """Replaces the marks of `turns` with those that the punctuator gives their words in lower case."""
    words = list(map(_WORD.findall, turns))
    passages = [[Token(word.lower()) for word in turn] for turn in words]
    punctuator.punctuate(passages, ["en"] * len(passages))
    return [
        " ".join(word + token.mark for word, token in zip(turn, tokens, strict=True))
        for turn, tokens in zip(words, passages, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data-dir", type=Path, default=os.environ.get("ITN_JAX_DATA", "."))
    parser.add_argument("--punctuator", help="by default the shipped one")
    parser.add_argument("--truecaser", default="truecaser", help="decides the intrinsic case of first words")
    parser.add_argument("-o", dest="folder", type=Path, required=True)
    arguments = parser.parse_args()
    punctuator, teacher = Punctuator(arguments.punctuator), loading.load(arguments.truecaser)
    for source in sorted(arguments.data_dir.glob("en/running/*")):
        parts = part(source)
        intrinsic = relabel(teacher, parts["restored"], prefix="", keep_gold=True)
        parts["restored"] = list(map(capitalise_sentences, with_restored_marks(intrinsic, punctuator)))
        parts["dev_restored"] = with_restored_marks(parts["dev"], punctuator)
        for name, turns in parts.items():
            (arguments.folder / name).mkdir(parents=True, exist_ok=True)
            with files.write_whole(arguments.folder / name / f"{source.name.partition('.')[0]}.txt") as file:
                print(*turns, sep="\n", file=file)


if __name__ == "__main__":
    main()
