"""The report of `itn-jax evaluate`: as data, and as text."""

import collections
import html
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from itn_jax.evaluation import restored
from itn_jax.evaluation.entities import Outcome, Score, compare, confusions, score
from itn_jax.evaluation.labelled import Label, Sentence
from itn_jax.evaluation.significance import paired_tests
from itn_jax.evaluation.word_errors import word_error_rates
from itn_jax.text import review
from itn_jax.text.entities import ALL_KINDS

Predictions = Sequence[Sequence[Label]]
Report = dict[str, Any]


class _Judged(NamedTuple):
    name: str
    texts: Sequence[str]
    outcomes: Sequence[Outcome]  # One for each text.
    figures: dict[str, Any]  # Those that only its task has.


def build_report(
    sentences: Sequence[Sentence], systems: Sequence[tuple[str, Predictions]], *, errors: bool
) -> Report:
    """Scores the entities of one or two named systems, and tests the difference between two."""
    judged = []
    for name, predictions in systems:
        rates = word_error_rates(sentences, predictions)
        exact = [compare(*pair, exact=True) for pair in zip(sentences, predictions, strict=True)]
        figures = {
            "exact_spans": _figures(score(exact)),
            "i_wer": round(rates.inside, 2),
            "n_wer": round(rates.outside, 2),
        }
        texts = [sentence.text for sentence in sentences]
        judged.append(_Judged(name, texts, list(map(compare, sentences, predictions)), figures))
    return _report(len(sentences), judged, ALL_KINDS, errors)


def restored_report(
    aspect: restored.Aspect,
    gold: Sequence[str],
    systems: Sequence[tuple[str, Sequence[str]]],
    *,
    errors: bool,
) -> Report:
    """The same for marks or for case, from the lines that each system wrote."""
    judged = []
    for name, lines in systems:
        figures: dict[str, Any] = (
            {"ends": _figures(restored.ENDS.score(gold, lines))}
            if aspect is restored.MARKS
            else {"first_word": round(restored.first_word_accuracy(gold, lines), 2)}
        )
        texts, outcomes = zip(*aspect.compare(gold, lines), strict=True)
        judged.append(_Judged(name, texts, outcomes, figures))
    return _report(len(gold), judged, aspect.classes, errors)


def _report(size: int, judged: Sequence[_Judged], classes: Sequence[str], errors: bool) -> Report:
    report: Report = {"sentences": size, "models": []}
    for name, texts, found, figures in judged:
        confused: dict[str, dict[str, int]] = collections.defaultdict(dict)
        for (wanted, given), count in confusions(found).most_common():
            confused[wanted or "none"][given or "none"] = count
        entry = {
            "model": name,
            "all": _figures(score(found)),
            "classes": {kind: _figures(score(found, kind)) for kind in classes if any(score(found, kind))},
            **figures,
            "confusions": dict(confused),
        }
        report["models"].append(entry | ({"errors": _errors(texts, found)} if errors else {}))
    if len(judged) == 2:
        tests = paired_tests(*(system.outcomes for system in judged))
        report["significance"] = {name: round(x, 4) for name, x in tests._asdict().items()}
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
        yield from _own_lines(entry)
        yield from _confusion_lines(entry["confusions"], [*entry["classes"], "none"])
    if tests := report.get("significance"):
        yield (
            f"F1 difference {tests['f1_difference']:+.2f}: p = {tests['t_test_p']:.4f} by paired t-test, "
            f"{tests['permutation_p']:.4f} by permutation"
        )


def _own_lines(entry: Mapping[str, Any]) -> Iterator[str]:
    if "exact_spans" in entry:
        yield f"I-WER {entry['i_wer']:.2f}  N-WER {entry['n_wer']:.2f}"
        yield f"F1 with exact spans {entry['exact_spans']['f1']:.2f}"
    elif "ends" in entry:
        yield f"F1 of sentence ends {entry['ends']['f1']:.2f}"
    else:
        yield f"Accuracy on first words {entry['first_word']:.2f}"


def _confusion_lines(counts: Mapping[str, Mapping[str, int]], classes: Sequence[str]) -> Iterator[str]:
    if counts:
        yield "Errors, by the label (down) and what was found (across):"
        yield " " * 9 + "".join(f"{name:>10}" for name in classes)
        for wanted in filter(counts.__contains__, classes):
            yield f"{wanted:9}" + "".join(f"{counts[wanted].get(given, 0):10}" for given in classes)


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


def _errors(texts: Sequence[str], outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    def describe(text: str, labels: list[Label]) -> list[dict[str, Any]]:
        return [
            {"start": start, "end": end, "spoken": text[start:end], "class": kind, "value": value}
            for start, end, kind, value, _ in labels
        ]

    return [
        {"text": text, "missed": describe(text, outcome.missed), "wrong": describe(text, outcome.wrong)}
        for text, outcome in zip(texts, outcomes, strict=True)
        if outcome.missed or outcome.wrong
    ]
