"""Precision and recall of automatic labels at each stage of bootstrapping, as a Markdown table.

    python tools/bootstrap_stages.py $ITN_JAX_DATA/ta/labelled/dev.jsonl runs/cold runs/warm runs/human

Each run's folder is only read. A gap is the recall that a stage lacks beside the full lexicon.
"""

from collections.abc import Iterator
from pathlib import Path

import typer

from itn_jax.data.bootstrap.generated import warm_entries
from itn_jax.evaluation.entities import score_finder
from itn_jax.evaluation.labelled import read_labelled
from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages import language
from itn_jax.languages.entries import read_entries


def stages(runs: list[Path], lang: str) -> Iterator[tuple[str, LexiconFinder]]:
    seed = language.load(lang).seed_entries()
    yield "exact matching, cold seed", LexiconFinder.of(lang, seed, inflect=False)
    yield "cold seed with the sound rules", LexiconFinder.of(lang, seed)
    yield (
        "exact matching, warm seed",
        LexiconFinder.of(lang, [*warm_entries(language.load(lang)), *seed], inflect=False),
    )
    for run in runs:
        yield (
            f"bootstrapped: {run.name}",
            LexiconFinder.of(lang, [*seed, *read_entries(run / "lexicon.tsv")]),
        )
    yield "full lexicon", LexiconFinder.of(lang, language.load(lang).entries())


def main(labelled: Path, runs: list[Path], lang: str = "ta") -> None:
    sentences = read_labelled(labelled)
    scores = [(name, score_finder(finder, sentences)) for name, finder in stages(runs, lang)]
    exact, rules, full = (scores[index][1].recall for index in (0, 1, -1))
    print("| stage | P | R | F1 | gap closed, from exact matching | from the sound rules |")
    print("|---|---|---|---|---|---|")
    for name, result in scores:
        gains = ((result.recall - floor, full - floor) for floor in (exact, rules))
        closed = " | ".join(f"{gain / gap:.0%}" if gain > 0 and gap > 0 else "" for gain, gap in gains)
        print(f"| {name} | {result.precision:.1f} | {result.recall:.1f} | {result.f1:.1f} | {closed} |")


if __name__ == "__main__":
    typer.run(main)
