"""Prints the manual's tables of entity F1 and confidence, and draws precision against coverage.

python tools/accuracy.py [--test] [--plot docs/confidence.svg]
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from matplotlib.figure import Figure
from scipy import stats
from tables import table

import itn_jax
from itn_jax.evaluation.entities import compare, score
from itn_jax.evaluation.labelled import labels_of, read_labelled
from itn_jax.text.entities import DOUBTFUL

_TAMIL = ("recognised_dev", "talk_dev", "dev", "calls_dev")
_CALLS = {lang: f"{lang}/labelled/calls_all_dev.jsonl" for lang in ("ta", "en")}
_RATED = {
    "Tamil, a recogniser's output": "ta/labelled/recognised_dev.jsonl",
    "Tamil, talk": "ta/labelled/talk_dev.jsonl",
    "English, calls": _CALLS["en"],
}
_BINS = 10


def _normalizer(name: str, **options: object) -> itn_jax.Normalizer:
    classes = "all" if "calls_all" in name else None
    return itn_jax.Normalizer(name[:2], classes=classes, **options)  # type: ignore[arg-type]


def f1_rows(data_dir: Path, stems: Sequence[str]) -> Iterator[str]:
    for name in *(f"ta/labelled/{stem}.jsonl" for stem in stems), *_CALLS.values():
        sentences, cells = read_labelled(data_dir / name), []
        for model in "default", "lexicon":
            results = _normalizer(name, model=model).batch(sentence.text for sentence in sentences)
            outcomes = list(map(compare, sentences, (labels_of(result.entities) for result in results)))
            total, money = score(outcomes), score(outcomes, "MONEY")
            cells += [f"{total.f1:.1f}"]
            cells += [f"{total.precision:.1f}", f"{money.precision:.1f}"] * (model == "default")
        yield " | ".join((f"`{name}`", *cells))


def rated(data_dir: Path, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Returns the confidence of each entity that is scored, the surest first, and whether it is right."""
    sentences, found = read_labelled(data_dir / name), []
    for sentence, result in zip(sentences, _normalizer(name).batch(s.text for s in sentences), strict=True):
        outcome = compare(sentence, labels := labels_of(result.entities))
        scored = zip(labels, result.entities, strict=True)
        found += [
            (e.confidence, it in outcome.right) for it, e in scored if it in outcome.right + outcome.wrong
        ]
    confidences, right = np.array(sorted(found, key=lambda pair: -(pair[0] or 0))).T
    return confidences, right > 0


def confidence_row(title: str, confidences: np.ndarray, right: np.ndarray) -> str:
    ranked = stats.mannwhitneyu(confidences[right], confidences[~right]).statistic
    bins = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    error = np.abs(np.bincount(bins, confidences - right)).sum() / len(right)
    sure = confidences >= DOUBTFUL
    figures = 100 * ranked / right.sum() / (~right).sum(), 100 * sure.mean(), 100 * right[sure].mean()
    return " | ".join(
        (title, str(len(right)), str((~right).sum()), *(f"{f:.1f}" for f in figures), f"{error:.3f}")
    )


def draw(curves: Sequence[tuple[str, np.ndarray]], path: Path) -> None:
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    for title, right in curves:
        kept = np.arange(1, len(right) + 1)
        axes.plot(100 * kept / len(right), 100 * right.cumsum() / kept, label=title)
    axes.set(
        xlabel="entities kept, the surest first (%)", ylabel="precision (%)", xlim=(20, 100), ylim=(94, 100.2)
    )
    axes.legend(loc="lower left")
    figure.savefig(path, metadata={"Date": None})


def main(
    data_dir: Annotated[Path, typer.Option(envvar="ITN_JAX_DATA")],
    plot: Path | None = None,
    test: bool = False,
) -> None:
    stems = (*_TAMIL, "test") if test else _TAMIL
    print(
        table("F1", "set | `default` | its precision | that of MONEY | `lexicon`", f1_rows(data_dir, stems))
    )
    found = {title: rated(data_dir, name) for title, name in _RATED.items()}
    header = "set | entities | wrong | ranked rightly | kept at 0.9 | their precision | calibration error"
    print(table("Confidence", header, (confidence_row(title, *pair) for title, pair in found.items())))
    if plot:
        draw([(title, right) for title, (_, right) in found.items()], plot)


if __name__ == "__main__":
    typer.run(main)
