"""Scores on the test sets, beside the open peers."""

import benchmark_numbers
from bench import Bench
from benchmark_systems import DEFAULT, INTRINSIC, ITN_PEERS, LEXICON, TRUECASE
from tables import row, table

from itn_jax.evaluation.labelled import read_labelled
from itn_jax.files import read_text
from itn_jax.training.casing.scoring import score

_CASE_SETS = "intrinsic", "simplification", "earnings"


def _numbers_test(bench: Bench, lang: str) -> tuple[list[str], list[benchmark_numbers.Expected]]:
    if lang == "en":
        pairs = [line.split("\t") for line in read_text(bench.data_dir / "en/itn/earnings_test.tsv")]
        return [pair[0] for pair in pairs], [benchmark_numbers.from_written(pair[1]) for pair in pairs]
    test = read_labelled(bench.data_dir / f"{lang}/labelled/test.jsonl")
    return [sentence.text for sentence in test], list(map(benchmark_numbers.from_labels, test))


def numbers(bench: Bench) -> None:
    print(table("Numbers", "language | system | F1"))
    for lang, peers in ITN_PEERS.items():
        spoken, expected = _numbers_test(bench, lang)
        for system in bench.systems(DEFAULT, LEXICON, *peers):
            f1 = benchmark_numbers.f1(expected, bench.answer(system, lang, spoken))
            print(row(lang, f"`{system}`", f"{f1:.1f}"), flush=True)


def case(bench: Bench) -> None:
    def f1(system: str, name: str) -> str:
        system = INTRINSIC if (system, name) == (TRUECASE, "intrinsic") else system
        return f"{score(sets[name], bench.answer(system, 'en', map(str.lower, sets[name]))).f1:.1f}"

    sets = {name: list(read_text(bench.data_dir / f"en/case/{name}_test.txt")) for name in _CASE_SETS}
    print(table("Truecasing", f"system | {' | '.join(sets)}"))
    for system in bench.systems(TRUECASE, "truecase"):
        print(row(f"`{system}`", *(f1(system, name) for name in sets)), flush=True)
