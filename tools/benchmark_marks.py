"""Measures the punctuators' marks, the case that `punctuate` gives, and the speed of `--readable`.

Speeds are by CPU time, which a busy machine changes least. No line is timed twice.
"""

import statistics
import time
from collections.abc import Sequence

from benchmark_speed import Bench
from tables import row, table

import itn_jax
from itn_jax.cli.evaluate import repunctuated
from itn_jax.evaluation.restored import unmarked
from itn_jax.files import read_text
from itn_jax.training.casing import scoring as case_scoring
from itn_jax.training.punctuation import scoring

TURN = 20  # Words.
_SINGLE_TURNS = 100


def marks(bench: Bench) -> None:
    print(table("Marks", "file | all | comma | period | question | ends"))
    for path in sorted(bench.data_dir.glob("*/marks/*.txt")):
        gold, lang = list(read_text(path)), path.parts[-3]
        scores = scoring.score(gold, repunctuated(gold, lang, bench.model))
        names = "f1", "f1/comma", "f1/period", "f1/question", "f1/ends"
        print(row(f"`{lang}/marks/{path.stem}`", *(f"{scores[name]:.1f}" for name in names)), flush=True)


def case(bench: Bench) -> None:
    gold = list(read_text(bench.data_dir / "en/marks/earnings_test.txt"))
    bare, truecase = list(map(unmarked, gold)), itn_jax.Truecaser().batch
    print(table("Case of `en/marks/earnings_test`", "command | given | P | R | F1"))
    for name, restored in {
        "`truecase` | the transcribers' marks": truecase(map(str.lower, gold)),
        "`truecase` | no marks": truecase(map(str.lower, bare)),
        "`punctuate` | no marks": repunctuated(gold, "en", bench.model),
    }.items():
        scores = case_scoring.score(bare, map(unmarked, restored))
        print(row(name, *(f"{share:.1f}" for share in scores[:3])), flush=True)


def _cpu_seconds(normalizer: itn_jax.Normalizer, lines: Sequence[str]) -> float:
    started = time.process_time()
    list(normalizer.batch(lines))
    return time.process_time() - started


def speed(bench: Bench) -> None:
    normalizer = itn_jax.Normalizer(readable=True, model=bench.model)
    print(table("`--readable`", "words of | words/s of one core | ms for a turn"))
    for name in "en/marks/earnings_recognised_dev", "ta/marks/talk_dev", "ta/marks/books_dev":
        words = unmarked(" ".join(read_text(bench.data_dir / f"{name}.txt"))).split()
        first, *turns = (" ".join(words[at : at + TURN]) for at in range(0, len(words), TURN))
        normalizer(first)  # Loads the language's models.
        many, singles = turns[:-_SINGLE_TURNS], turns[-_SINGLE_TURNS:]
        rate = TURN * len(many) / _cpu_seconds(normalizer, many)
        latency = statistics.median(_cpu_seconds(normalizer, [turn]) for turn in singles)
        print(row(f"`{name}`", f"{rate:,.0f}", f"{1000 * latency:.1f}"), flush=True)
