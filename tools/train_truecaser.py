"""Makes the shipped truecaser. Run it again to resume.

    python tools/train_truecaser.py -o DIR

The model goes to DIR/model and its run to DIR/run. The texts that it adds to the corpus go to DIR/talk:

    train/          most documents of running speech, as they are, and the model-written turns and monologues
    restored/       others, with the punctuator's marks, and capitals where its sentences start
    dev/            those held out. A talk repeats its names, so documents stay whole
    generated.txt   the sentences of train_truecaser.txt, for the business calls, brands and Indian names
                    that the corpus has few of, and for the pronoun in "it cost us $50"
"""

import itertools
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from itn_jax import files
from itn_jax.casing import loading
from itn_jax.casing.restore import capitalise_sentences
from itn_jax.data.corpora import corpus_files, written_talk
from itn_jax.data.templates import Templates
from itn_jax.languages import language
from itn_jax.punctuation.punctuator import Punctuator
from itn_jax.text.doc import Token
from itn_jax.training.distill import relabel
from itn_jax.training.export import export
from itn_jax.training.launch import launch

GENERATED = {"sentence": 60_000, "pronouns": 8_000, "lists": 1_000}  # Sentences of each slot.
EVERY = 15  # Of this many documents, one goes to dev/ and one to restored/, until they have enough words.
DEV_WORDS, RESTORED_WORDS = 20_000, 200_000
_WORD = re.compile(r"(?:[A-Za-z]\.){2,}(?!\w)|[\w$](?:\S*[\w%+#])?")


def documents(path: Path) -> Iterator[list[str]]:
    lines = (line.text for line in files.read_lines(path))
    return (list(turns) for has_text, turns in itertools.groupby(lines, bool) if has_text)


def part(source: Iterable[list[str]]) -> dict[str, list[str]]:
    """Returns the turns of a source by the folder that they go to."""
    parts: dict[str, list[str]] = {"train": [], "restored": [], "dev": []}
    room = {"dev": DEV_WORDS, "restored": RESTORED_WORDS}
    for number, turns in enumerate(source, 1):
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


def generated() -> Iterator[str]:
    templates, rng = Templates([Path(__file__).with_suffix(".txt")]), random.Random(0)
    for slot, count in GENERATED.items():
        for _ in range(count):
            sentence = templates.choose(f"@opening@{slot}", rng)
            yield sentence[0].upper() + sentence[1:]


def texts(data_dir: Path) -> Iterator[tuple[str, Iterable[str]]]:
    """Yields each file's name and lines. Of the present truecaser, only the case of first words is asked."""
    punctuator, teacher = Punctuator(), loading.load("truecaser")
    for source in corpus_files(data_dir, "en/running"):
        parts = part(documents(source))
        intrinsic = relabel(teacher, parts["restored"], prefix="", keep_gold=True)
        parts["restored"] = list(map(capitalise_sentences, with_restored_marks(intrinsic, punctuator)))
        yield from ((f"{name}/{source.name.partition('.')[0]}", turns) for name, turns in parts.items())
    turns = written_talk(language.load("en"))
    yield "dev/turns", turns[::EVERY]
    yield "train/turns", (turn for number, turn in enumerate(turns) if number % EVERY)
    yield "generated", generated()


def main(
    data_dir: Annotated[Path, typer.Option(envvar="ITN_JAX_DATA", exists=True, file_okay=False)],
    folder: Annotated[Path, typer.Option("-o")],
    bindings: Annotated[list[str] | None, typer.Option("--set", help="As for `itn-jax train`.")] = None,
) -> None:
    if not (folder / "en").exists():  # The link is made last.
        for name, lines in texts(data_dir):
            (path := folder / "talk" / f"{name}.txt").parent.mkdir(parents=True, exist_ok=True)
            with files.write_whole(path) as file:
                file.writelines(f"{line}\n" for line in lines)
        (folder / "en").symlink_to(data_dir.absolute() / "en", target_is_directory=True)
    launch(["truecaser/shipped.gin"], folder / "run", {"DATA_DIR": str(folder)}, bindings or [])
    export(folder / "run", folder / "model")


if __name__ == "__main__":
    typer.run(main)
