"""Scores on the test sets, beside the open peers."""

import benchmark_numbers
from bench import Bench
from tables import row, table

from itn_jax.evaluation.labelled import read_labelled
from itn_jax.files import read_text
from itn_jax.training.casing.scoring import score

_PEERS = {"ta": ["indic-itn"], "hi": ["indic-itn"], "ml": [], "en": ["NeMo", "text2num"]}
_CASE_SETS = "intrinsic", "simplification", "earnings"


def _numbers_test(bench: Bench, lang: str) -> tuple[list[str], list[benchmark_numbers.Expected]]:
    if lang == "en":
        pairs = [line.split("\t") for line in read_text(bench.data_dir / "en/itn/earnings_test.tsv")]
        return [pair[0] for pair in pairs], [benchmark_numbers.from_written(pair[1]) for pair in pairs]
    test = read_labelled(bench.data_dir / f"{lang}/labelled/test.jsonl")
    return [sentence.text for sentence in test], list(map(benchmark_numbers.from_labels, test))


def numbers(bench: Bench) -> None:
    print(table("Numbers", "language | system | F1"))
    for lang, peers in _PEERS.items():
        spoken, expected = _numbers_test(bench, lang)
        for system in bench.systems("itn-jax normalize", "itn-jax normalize --model lexicon", *peers):
            f1 = benchmark_numbers.f1(expected, bench.answer(system, lang, spoken))
            print(row(lang, f"`{system}`", f"{f1:.1f}"), flush=True)


def case(bench: Bench) -> None:
    def f1(system: str, name: str) -> str:
        gold = list(read_text(bench.data_dir / f"en/case/{name}_test.txt"))
        mode = " --mode intrinsic" if (system, name) == ("itn-jax truecase", "intrinsic") else ""
        return f"{score(gold, bench.answer(system + mode, 'en', map(str.lower, gold))).f1:.1f}"

    print(table("Truecasing", f"system | {' | '.join(_CASE_SETS)}"))
    for system in bench.systems("itn-jax truecase", "truecase"):
        print(row(f"`{system}`", *(f1(system, name) for name in _CASE_SETS)), flush=True)
