"""Measures the punctuators' marks, and the case that `punctuate` gives."""

from bench import Bench
from tables import row, table

import itn_jax
from itn_jax.cli.evaluate import repunctuated
from itn_jax.evaluation.restored import unmarked
from itn_jax.files import read_text
from itn_jax.training.casing import scoring as case_scoring
from itn_jax.training.punctuation import scoring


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
