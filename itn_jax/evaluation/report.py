"""The report of `itn-jax evaluate`: as data, and as text."""

import html
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from itn_jax.evaluation.entities import Outcome, Score, compare, score
from itn_jax.evaluation.labelled import Label, Sentence
from itn_jax.evaluation.significance import paired_tests
from itn_jax.evaluation.word_errors import word_error_rates
from itn_jax.text import review
from itn_jax.text.entities import ALL_KINDS

Predictions = Sequence[Sequence[Label]]


def build_report(
    sentences: Sequence[Sentence], systems: Sequence[tuple[str, Predictions]], *, errors: bool
) -> dict[str, Any]:
    """Scores one or two named systems, and tests the difference between two."""
    outcomes = [list(map(compare, sentences, predictions)) for _, predictions in systems]
    report: dict[str, Any] = {"sentences": len(sentences), "models": []}
    for (name, predictions), found in zip(systems, outcomes, strict=True):
        rates = word_error_rates(sentences, predictions)
        exact = [compare(*pair, exact=True) for pair in zip(sentences, predictions, strict=True)]
        entry = {
            "model": name,
            "all": _figures(score(found)),
            "classes": {kind: _figures(score(found, kind)) for kind in ALL_KINDS if any(score(found, kind))},
            "exact_spans": _figures(score(exact)),
            "i_wer": round(rates.inside, 2),
            "n_wer": round(rates.outside, 2),
        }
        report["models"].append(entry | ({"errors": _errors(sentences, found)} if errors else {}))
    if len(systems) == 2:
        report["significance"] = {name: round(x, 4) for name, x in paired_tests(*outcomes)._asdict().items()}
    return report


def report_lines(report: Mapping[str, Any]) -> Iterator[str]:
    for entry in report["models"]:
        for error in entry.get("errors", ()):
            yield error["text"]
            for verdict in ("missed", "wrong"):
                yield from (
                    f"    {verdict}: {e['spoken']}  {e['class']} {e['value']}" for e in error[verdict]
                )
        yield f"{entry['model']} on {report['sentences']:,} sentences"
        yield f"{'':9}{'labels':>8}{'P':>8}{'R':>8}{'F1':>8}"
        for name, row in (*entry["classes"].items(), ("all", entry["all"])):
            yield f"{name:9}{row['labels']:8}{row['precision']:8.2f}{row['recall']:8.2f}{row['f1']:8.2f}"
        yield f"I-WER {entry['i_wer']:.2f}  N-WER {entry['n_wer']:.2f}"
        yield f"F1 with exact spans {entry['exact_spans']['f1']:.2f}"
    if tests := report.get("significance"):
        yield (
            f"F1 difference {tests['f1_difference']:+.2f}: p = {tests['t_test_p']:.4f} by paired t-test, "
            f"{tests['permutation_p']:.4f} by permutation"
        )


def report_page(report: Mapping[str, Any], title: str) -> Iterator[str]:
    """Yields a page that shows each sentence with errors: once for the missed, once for the wrong."""
    yield review.page_start(title, ("missed", "wrong"))
    for entry in report["models"]:
        for error in entry["errors"]:
            rows = []
            for verdict in ("missed", "wrong"):
                marks = [
                    review.Highlight(
                        e["start"], e["end"], e["class"], f"{verdict}: {e['class']} {e['value']}", verdict
                    )
                    for e in error[verdict]
                ]
                rows += [review.marked_text(error["text"], marks)] if marks else []
            yield f"<li><small>{html.escape(entry['model'])}</small>\n{'<br>'.join(rows)}</li>\n"
    yield review.PAGE_END


def _figures(total: Score) -> dict[str, float]:
    rates = {"precision": total.precision, "recall": total.recall, "f1": total.f1}
    return {"labels": total.right + total.missed} | {name: round(rate, 2) for name, rate in rates.items()}


def _errors(sentences: Sequence[Sentence], outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    def describe(text: str, labels: list[Label]) -> list[dict[str, Any]]:
        return [
            {"start": start, "end": end, "spoken": text[start:end], "class": kind, "value": value}
            for start, end, kind, value, _ in labels
        ]

    return [
        {"text": text, "missed": describe(text, outcome.missed), "wrong": describe(text, outcome.wrong)}
        for (text, _), outcome in zip(sentences, outcomes, strict=True)
        if outcome.missed or outcome.wrong
    ]
