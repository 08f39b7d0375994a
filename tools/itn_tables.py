"""Rebuilds Tables 3 to 6 of Singhal et al. within a budget, with paired t-tests.

    python tools/itn_tables.py -o tables --cell-minutes 10 --main-minutes 20 90 90
    python tools/itn_tables.py -o tables --paper-sizes          # on an accelerator

It bootstraps three times, augments, trains eighteen networks, and writes tables.md. Run it again to resume.
The verdicts of the set-up with a person in the loop are those of itn_tables_decisions.tsv: model-labelled.
"""

import dataclasses
import functools
import itertools
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from tables import table

from itn_jax import Normalizer, files
from itn_jax.evaluation.labelled import Label, labels_of, read_labelled
from itn_jax.evaluation.report import build_report

# Each model's compact recipe, its steps in a minute of one core, the most sentences that a step reads, and
# its recipe at the paper's size.
# A budget becomes steps by arithmetic, not by the clock, so that it gives the same models anywhere.
MODELS = {
    "tagger": ("compact", 1000, 60, "xlmr"),
    "editor": ("compact", 600, 40, "xlmr"),
    "seq2seq": ("small", 625, 12, "byt5"),
}
SENTENCES = 320_000
# The paper's figures, for the tagger, the editor and seq2seq.
PAPER_OVERALL = (
    "97.46 | 94.72 | 96.07 | 5.69 | 0.42",
    "93.29 | 91.62 | 92.45 | 8.28 | 0.59",
    "98.62 | 97.48 | 98.05 | 2.46 | 0.18",
)
PAPER_CLASSES = {
    "MONEY": (92.72, 89.38, 97.13),
    "DATETIME": (96.65, 92.79, 98.81),
    "NUMBER": (96.13, 93.67, 98.63),
    "TEMPORAL": (95.59, 93.39, 97.82),
}
PAPER_DATA = {
    "human/exact": (87.39, 82.58, 81.64),
    "human/bootstrapped": (95.37, 90.28, 93.17),
    "augmented": (96.07, 92.45, 98.05),
    "cold/bootstrapped": (94.49, 89.36, 92.54),
    "warm/bootstrapped": (95.63, 91.92, 95.09),
}


@dataclasses.dataclass(frozen=True)
class Study:
    """Makes each file, model and prediction once, and keeps it in `folder`."""

    folder: Path
    data_dir: Path
    cell_minutes: float
    main_minutes: tuple[float, float, float]
    paper_sizes: bool

    def run(self, *arguments: object) -> None:
        command = [sys.executable, "-m", "itn_jax", *map(str, arguments), "--data-dir", str(self.data_dir)]
        if status := subprocess.run(command, stdout=sys.stderr, check=False).returncode:
            raise typer.Exit(status)

    def data(self, name: str) -> Path:
        path = self.folder / f"{name}.jsonl"
        if name == "augmented" and not path.exists():
            self.run("augment", "-o", path, "--count", SENTENCES)
        elif name != "augmented" and not path.with_name("bootstrapped.jsonl").exists():
            setup = path.parent
            if setup.name == "human":
                setup.mkdir(exist_ok=True)
                shutil.copy(Path(__file__).with_name("itn_tables_decisions.tsv"), setup / "decisions.tsv")
            options = ("--rounds", 0) if setup.name == "human" else ("--start", setup.name)
            self.run("bootstrap", "-o", setup, *options)
        return path

    def predictions(self, model: str, data: str, *, is_main: bool = False) -> list[list[Label]]:
        minutes = self.main_minutes[list(MODELS).index(model)] if is_main else self.cell_minutes
        compact, speed, sentences, large = MODELS[model]
        steps = max(round(minutes * speed), 1)
        name = f"{model}_{data.replace('/', '_')}_{large if self.paper_sizes else steps}"
        path, run = self.folder / "predictions" / f"{name}.json", self.folder / "runs" / name
        if not path.exists():
            budget = f"STEPS={steps}", f"LIMIT={steps * sentences}"
            settings = ["DEV_FILES=[]", *(() if self.paper_sizes else budget)]
            recipe = f"{model}/{large if self.paper_sizes else compact}.gin"
            options = (word for setting in settings for word in ("--set", setting))
            if self.paper_sizes or not (run / f"checkpoint_{steps}").exists():
                self.run("train", recipe, "--file", self.data(data), "-o", run, *options)
            results = Normalizer("ta", model=run).batch(sentence.text for sentence in self.test)
            path.parent.mkdir(exist_ok=True)
            with files.write_whole(path) as stream:
                json.dump([labels_of(result.entities) for result in results], stream)
        return [[Label(*label) for label in line] for line in json.loads(path.read_text("utf-8"))]

    @functools.cached_property
    def test(self) -> Any:
        return read_labelled(self.data_dir / "ta/labelled/test.jsonl")

    def compare(self, *predictions: list[list[Label]]) -> tuple[dict[str, Any], str]:
        """Returns the scores of the first, and the p of a paired t-test against the second, if any."""
        report = build_report(self.test, [("", some) for some in predictions], errors=False)
        p = report.get("significance", {}).get("t_test_p")
        return report["models"][0], "" if p is None else "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def tables_3_and_4(study: Study) -> list[str]:
    found = [study.predictions(model, "augmented", is_main=True) for model in MODELS]
    results = [study.compare(*some) for some in ([found[0]], *([other, found[0]] for other in found[1:]))]
    overall = [
        " | ".join(
            [
                model,
                *(f"{scores['all'][name]:.2f}" for name in ("precision", "recall", "f1")),
                *(f"{scores[name]:.2f}" for name in ("i_wer", "n_wer")),
                p,
                paper,
            ]
        )
        for model, (scores, p), paper in zip(MODELS, results, PAPER_OVERALL, strict=True)
    ]
    classes = [
        " | ".join(
            [
                kind,
                *(
                    f"{s['classes'][kind]['f1']:.2f} ({f1:.2f})"
                    for (s, _), f1 in zip(results, paper, strict=True)
                ),
            ]
        )
        for kind, paper in PAPER_CLASSES.items()
    ]
    columns = "P | R | F1 | I-WER | N-WER"
    return [
        table("Table 3: overall", f"Model | {columns} | Against the tagger | Paper's {columns}", overall),
        table("Table 4: F1 by class (the paper's)", " | ".join(["Class", *MODELS]), classes),
    ]


def by_data(study: Study, title: str, *names: str) -> str:
    def row(before: str | None, name: str) -> str:
        cells = []
        for model, paper in zip(MODELS, PAPER_DATA[name], strict=True):
            scores, p = study.compare(*(study.predictions(model, data) for data in (name, before) if data))
            cells.append(f"{scores['all']['f1']:.2f} ({paper:.2f}) {p}".strip())
        return " | ".join([name, f"{sum(1 for _ in files.read_lines(study.data(name))) - 1:,}", *cells])

    rows = [row(None, names[0]), *itertools.starmap(row, itertools.pairwise(names))]
    title += ": F1 (the paper's), and a test against the row above"
    return table(title, " | ".join(["Data", "Sentences", *MODELS]), rows)


def main(
    folder: Annotated[Path, typer.Option("-o", "--out", help="Where the data, the runs and the results go.")],
    data_dir: Annotated[Path, typer.Option(envvar="ITN_JAX_DATA", exists=True)],
    cell_minutes: Annotated[float, typer.Option(min=0, help="For each network of Tables 5 and 6.")] = 10,
    main_minutes: Annotated[
        tuple[float, float, float], typer.Option(help="For Table 3's tagger, editor and seq2seq model.")
    ] = (20, 90, 90),
    paper_sizes: Annotated[
        bool, typer.Option(help="Train XLM-R and byT5 by Table 7, with no budget.")
    ] = False,
) -> None:
    """Rebuild the tables of the Tamil paper."""
    study = Study(folder.resolve(), data_dir, cell_minutes, main_minutes, paper_sizes)
    folder.mkdir(parents=True, exist_ok=True)
    tables = [
        by_data(study, "Table 5, adding data", "human/exact", "human/bootstrapped", "augmented"),
        by_data(study, "Table 6, verifiers", "human/bootstrapped", "cold/bootstrapped", "warm/bootstrapped"),
    ]
    report = "\n".join([*tables_3_and_4(study), *tables])
    (folder / "tables.md").write_text(report, "utf-8")
    print(report)


if __name__ == "__main__":
    typer.run(main)
