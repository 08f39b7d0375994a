"""Measures the punctuators' marks, the case that `punctuate` gives, and the speed of `--readable`.

    python tools/punctuation_benchmark.py [marks] [case] [speed]

Speeds are by CPU time, which a busy machine changes least. No line is timed twice.
"""

import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from tables import row, table

import itn_jax
from itn_jax.pipeline import punctuation
from itn_jax.text import write
from itn_jax.text.doc import Doc
from itn_jax.training.casing import scoring as case_scoring
from itn_jax.training.casing.texts import read_text
from itn_jax.training.punctuation import scoring

TURN = 20  # Words.
_SINGLE_TURNS = 100


def _punctuated(lines: Sequence[str], lang: str) -> list[str]:
    docs = [Doc(scoring.unmarked(line).lower()) for line in lines]
    return list(map(write.text, punctuation(lang)(docs)))


def marks(data_dir: Path) -> None:
    print(table("Marks", "file | all | comma | period | question | ends"))
    for path in sorted(data_dir.glob("*/marks/*.txt")):
        gold, lang = list(read_text(path)), path.parts[-3]
        scores = scoring.score(gold, _punctuated(gold, lang))
        names = "f1", "f1/comma", "f1/period", "f1/question", "f1/ends"
        print(row(f"`{lang}/marks/{path.stem}`", *(f"{scores[name]:.1f}" for name in names)), flush=True)


def case(data_dir: Path) -> None:
    gold = list(read_text(data_dir / "en/marks/earnings_test.txt"))
    bare, truecase = list(map(scoring.unmarked, gold)), itn_jax.Truecaser().batch
    print(table("Case of `en/marks/earnings_test`", "command | given | P | R | F1"))
    for name, restored in {
        "`truecase` | the transcribers' marks": truecase(map(str.lower, gold)),
        "`truecase` | no marks": truecase(map(str.lower, bare)),
        "`punctuate` | no marks": _punctuated(gold, "en"),
    }.items():
        scores = case_scoring.score(bare, map(scoring.unmarked, restored))
        print(row(name, *(f"{share:.1f}" for share in scores[:3])), flush=True)


def _cpu_seconds(normalizer: itn_jax.Normalizer, lines: Sequence[str]) -> float:
    started = time.process_time()
    list(normalizer.batch(lines))
    return time.process_time() - started


def speed(data_dir: Path) -> None:
    normalizer = itn_jax.Normalizer(readable=True)
    print(table("`--readable`", "words of | words/s of one core | ms for a turn"))
    for name in "en/marks/earnings_recognised_dev", "ta/marks/talk_dev", "ta/marks/books_dev":
        words = scoring.unmarked(" ".join(read_text(data_dir / f"{name}.txt"))).split()
        first, *turns = (" ".join(words[at : at + TURN]) for at in range(0, len(words), TURN))
        normalizer(first)  # Loads the language's models.
        many, singles = turns[:-_SINGLE_TURNS], turns[-_SINGLE_TURNS:]
        rate = TURN * len(many) / _cpu_seconds(normalizer, many)
        latency = statistics.median(_cpu_seconds(normalizer, [turn]) for turn in singles)
        print(row(f"`{name}`", f"{rate:,.0f}", f"{1000 * latency:.1f}"), flush=True)


PARTS = {"marks": marks, "case": case, "speed": speed}


def main(
    data_dir: Annotated[Path, typer.Option(envvar="ITN_JAX_DATA", exists=True)],
    parts: Annotated[list[str] | None, typer.Argument(help=f"Some of {', '.join(PARTS)}.")] = None,
) -> None:
    """Print tables of the punctuators' accuracy and speed."""
    if unknown := set(parts or ()) - PARTS.keys():
        raise typer.BadParameter(f"{unknown.pop()} is not one of {', '.join(PARTS)}")
    for part in parts or PARTS:
        PARTS[part](data_dir)


if __name__ == "__main__":
    typer.run(main)
