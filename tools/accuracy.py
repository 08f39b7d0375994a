"""Prints the manual's tables of entity F1 and confidence, and draws precision against coverage.

python tools/accuracy.py [--test] [--plot docs/confidence.svg]
"""

from collections.abc import Iterable, Iterator, Sequence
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

_TAMIL = ("recognised_dev", "recognisers_dev", "talk_dev", "dev", "calls_dev")
_DEV = (
    *(f"ta/labelled/{stem}.jsonl" for stem in (*_TAMIL, "calls_all_dev")),
    *(f"en/labelled/{stem}.jsonl" for stem in ("talk_dev", "calls_all_dev")),
    *(f"{lang}/labelled/{stem}dev.jsonl" for lang in ("hi", "ml") for stem in ("", "calls_", "commands_")),
)
_TEST = (
    *("ta/labelled/recognised_test.jsonl", "ta/labelled/test.jsonl", "en/labelled/talk_test.jsonl"),
    *("hi/labelled/test.jsonl", "ml/labelled/test.jsonl"),
)
_RATED = {
    "Tamil, recognisers' output": ("ta/labelled/recognised_dev.jsonl", "ta/labelled/recognisers_dev.jsonl"),
    "Tamil, talk": ("ta/labelled/talk_dev.jsonl",),
    "English, talk": ("en/labelled/talk_dev.jsonl",),
}
_BINS = 10


def _normalizer(name: str, **options: object) -> itn_jax.Normalizer:
    classes = "all" if "calls_all" in name or name.startswith("en") else None
    return itn_jax.Normalizer(name[:2], classes=classes, **options)  # type: ignore[arg-type]


def f1_rows(data_dir: Path, names: Sequence[str]) -> Iterator[str]:
    for name in names:
        sentences, cells = read_labelled(data_dir / name), []
        for model in "default", "lexicon":
            results = _normalizer(name, model=model).batch(sentence.text for sentence in sentences)
            outcomes = list(map(compare, sentences, (labels_of(result.entities) for result in results)))
            total, money = score(outcomes), score(outcomes, "MONEY")
            cells += [f"{total.f1:.1f}"]
            of_money = f"{money.precision:.1f}" if money.right + money.wrong else "none found"
            cells += [f"{total.precision:.1f}", of_money] * (model == "default")
        yield " | ".join((f"`{name}`", *cells))


def rated(data_dir: Path, name: str) -> list[tuple[float | None, bool]]:
    """Returns the confidence of each entity that is scored, and whether it is right."""
    sentences, found = read_labelled(data_dir / name), []
    for sentence, result in zip(sentences, _normalizer(name).batch(s.text for s in sentences), strict=True):
        outcome = compare(sentence, labels := labels_of(result.entities))
        scored = zip(labels, result.entities, strict=True)
        found += [
            (e.confidence, it in outcome.right) for it, e in scored if it in outcome.right + outcome.wrong
        ]
    return found


def surest_first(found: Iterable[tuple[float | None, bool]]) -> tuple[np.ndarray, np.ndarray]:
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
    rows = f1_rows(data_dir, (*_TEST, *_DEV) if test else _DEV)
    print(table("F1", "set | `default` | its precision | that of MONEY | `lexicon`", rows))
    each = {title: [it for name in names for it in rated(data_dir, name)] for title, names in _RATED.items()}
    each["all"] = [it for own in each.values() for it in own]
    found = {title: surest_first(own) for title, own in each.items()}
    header = "set | entities | wrong | ranked rightly | kept at 0.9 | their precision | calibration error"
    print(table("Confidence", header, (confidence_row(title, *pair) for title, pair in found.items())))
    if plot:
        draw([(title, right) for title, (_, right) in found.items()], plot)


if __name__ == "__main__":
    typer.run(main)
