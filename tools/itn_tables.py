"""Rebuilds Tables 3 to 6 of Singhal et al., with paired t-tests.

    python tools/itn_tables.py -o tables
    python tools/itn_tables.py -o tables --paper-sizes          # on an accelerator

It bootstraps three times, augments twice, trains some twenty networks, and writes tables.md. Run it again to
resume. Several processes can share the work once the data is made, each with its own --only.
The verdicts of the set-up with a person in the loop are those of itn_tables_decisions.tsv: model-labelled.
"""

import dataclasses
import functools
import json
import math
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from tables import need, table

from itn_jax import Normalizer, files
from itn_jax.evaluation.labelled import Label, Sentence, labels_of, read_labelled
from itn_jax.evaluation.report import build_report
from itn_jax.training.progress import METRICS


class System(NamedTuple):
    recipe: str
    at_paper_size: str | None
    column: int  # Of the paper's figures.


SYSTEMS = {
    "tagger": System("tagger/compact.gin", "tagger/xlmr.gin", 0),
    "editor": System("editor/units.gin", "editor/xlmr.gin", 1),
    "seq2seq": System("seq2seq/units.gin", "seq2seq/byt5.gin", 2),
    "seq2seq-values": System("seq2seq/values.gin", None, 2),
}
TABLE_7 = {"tagger": (80, 100), "editor": (80, 100), "seq2seq": (4, 24)}  # Epochs, and sentences in a batch.
LABELLED = "dev", "test", "recognised_dev"
AUGMENTED, BUILT_IN = "human/augmented", "built_in"
SENTENCES = {AUGMENTED: 120_000, BUILT_IN: 200_000}
PROJECTED = 40_000  # Sentence pairs: all that the corpus has.
SHORT_CYCLE, LONG_CYCLE = 500, 1500  # Steps between scores, on thousands of sentences and on the augmented.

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
    AUGMENTED: (96.07, 92.45, 98.05),
    "cold/bootstrapped": (94.49, 89.36, 92.54),
    "warm/bootstrapped": (95.63, 91.92, 95.09),
}
TABLE_5 = "human/exact", "human/bootstrapped", AUGMENTED
TABLE_6 = "human/bootstrapped", "cold/bootstrapped", "warm/bootstrapped"


@dataclasses.dataclass(frozen=True)
class Study:
    """Makes each file, model and prediction once, and keeps it in `folder`."""

    folder: Path
    data_dir: Path
    paper_sizes: bool

    @property
    def systems(self) -> list[str]:
        return [name for name, system in SYSTEMS.items() if system.at_paper_size or not self.paper_sizes]

    def command(self, *arguments: object) -> None:
        command = [sys.executable, "-m", "itn_jax", *map(str, arguments), "--data-dir", str(self.data_dir)]
        if status := subprocess.run(command, stdout=sys.stderr, check=False).returncode:
            raise typer.Exit(status)

    def data(self, name: str) -> list[Path]:
        """Returns a row's files. The augmented row adds to the bootstrapped one, with that run's lexicon."""
        path = self.folder / f"{name}.jsonl"
        earlier = self.data("human/bootstrapped") if name == AUGMENTED else []
        if name in SENTENCES and not path.exists():
            own = ("--bootstrapped", path.parent, "--own-lexicon", "--project", PROJECTED) if earlier else ()
            self.command("augment", "-o", path, "--count", SENTENCES[name], *own)
        elif name not in SENTENCES and not path.with_name("bootstrapped.jsonl").exists():
            self._bootstrap(path.parent)
        return [*earlier, path]

    def sentences(self, name: str) -> int:
        return sum(line.number > 1 for path in self.data(name) for line in files.read_lines(path))

    def _bootstrap(self, setup: Path) -> None:
        if setup.name == "human":
            setup.mkdir(exist_ok=True)
            shutil.copy(Path(__file__).with_name("itn_tables_decisions.tsv"), setup / "decisions.tsv")
        options = ("--rounds", 0) if setup.name == "human" else ("--start", setup.name)
        self.command("bootstrap", "-o", setup, *options)

    def run(self, system: str, data: str) -> Path:
        """Returns a finished run. On the built-in lexicon's data a recipe takes its own number of steps."""
        name = "_".join((system, *data.split("/")))
        run = self.folder / ("large" if self.paper_sizes else "runs") / name
        if not (run / "finished").exists():
            recipe: list[object] = [
                SYSTEMS[system].at_paper_size if self.paper_sizes else SYSTEMS[system].recipe
            ]
            if self.paper_sizes:
                epochs, batch = TABLE_7[system]
                recipe += "--set", f"STEPS={math.ceil(epochs * self.sentences(data) / batch)}"
            elif data != BUILT_IN:
                cycle = LONG_CYCLE if data == AUGMENTED else SHORT_CYCLE
                recipe += "until_level.gin", "--set", f"CHECKPOINT_EVERY={cycle}"
            self.command("train", *recipe, *(f"--file={path}" for path in self.data(data)), "-o", run)
            (run / "finished").touch()
        return run

    def training(self, system: str, data: str) -> tuple[int, float]:
        """Returns the steps that a run took, and their minutes."""
        lines = [json.loads(line.text) for line in files.read_lines(self.run(system, data) / METRICS)]
        return lines[-1]["step"], sum(line["seconds"] for line in lines) / 60

    def predictions(self, system: str, data: str, labelled: str) -> list[list[Label]]:
        path = (run := self.run(system, data)) / f"{labelled}.json"
        if not path.exists():
            results = Normalizer("ta", model=run).batch(s.text for s in _labelled(self.data_dir, labelled))
            with files.write_whole(path) as stream:
                json.dump([labels_of(result.entities) for result in results], stream)
        return [[Label(*label) for label in line] for line in json.loads(path.read_text("utf-8"))]

    def compare(self, *cells: tuple[str, str], labelled: str = "test") -> tuple[dict[str, Any], str]:
        """Returns the scores of the first cell, and the p of a t-test against the second, if any."""
        found = [("", self.predictions(*cell, labelled)) for cell in cells]
        report = build_report(_labelled(self.data_dir, labelled), found, errors=False)
        p = report.get("significance", {}).get("t_test_p")
        return report["models"][0], "" if p is None else "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


@functools.cache
def _labelled(data_dir: Path, name: str) -> list[Sentence]:
    return read_labelled(data_dir / f"ta/labelled/{name}.jsonl")


def _figures(scores: dict[str, Any]) -> list[str]:
    rates = [
        *(scores["all"][name] for name in ("precision", "recall", "f1")),
        scores["i_wer"],
        scores["n_wer"],
    ]
    return [f"{rate:.2f}" for rate in (*rates, scores["exact_spans"]["f1"])]


def table_3(study: Study) -> str:
    def row(system: str) -> str:
        scores, p = study.compare(*((name, AUGMENTED) for name in dict.fromkeys((system, "tagger"))))
        return " | ".join([system, *_figures(scores), p, PAPER_OVERALL[SYSTEMS[system].column]])

    columns = "P | R | F1 | I-WER | N-WER"
    header = f"Model | {columns} | Exact spans | Against the tagger | Paper's {columns}"
    return table("Table 3: overall", header, map(row, study.systems))


def table_4(study: Study) -> str:
    classes = {system: study.compare((system, AUGMENTED))[0]["classes"] for system in study.systems}
    rows = (
        " | ".join(
            [kind, *(f"{of[kind]['f1']:.2f} ({paper[SYSTEMS[s].column]:.2f})" for s, of in classes.items())]
        )
        for kind, paper in PAPER_CLASSES.items()
    )
    return table("Table 4: F1 by class (the paper's)", " | ".join(["Class", *classes]), rows)


def by_data(study: Study, title: str, names: Sequence[str], systems: Sequence[str], labelled: str) -> str:
    def cell(system: str, name: str, before: Sequence[str]) -> str:
        scores, p = study.compare(*((system, data) for data in (name, *before)), labelled=labelled)
        paper = f"({PAPER_DATA[name][SYSTEMS[system].column]:.2f})" if labelled == "test" else ""
        return " ".join(filter(None, (f"{scores['all']['f1']:.2f}", paper, p)))

    def row(index: int, name: str) -> str:
        sentences = study.sentences(name)
        return " | ".join([name, f"{sentences:,}", *(cell(s, name, names[:index][-1:]) for s in systems)])

    header = " | ".join(["Data", "Sentences", *systems])
    return table(f"{title}, on `{labelled}`", header, (row(*pair) for pair in enumerate(names)))


def steps(study: Study) -> str:
    def row(name: str) -> str:
        return " | ".join([name, *("{:,} ({:.0f})".format(*study.training(s, name)) for s in study.systems)])

    return table("Table 5's steps (minutes)", " | ".join(["Data", *study.systems]), map(row, TABLE_5))


def recipes(study: Study, systems: Sequence[str]) -> str:
    def row(system: str) -> str:
        recognised = study.compare((system, BUILT_IN), labelled="recognised_dev")[0]["all"]["f1"]
        costs = "{:,} | {:.0f}".format(*study.training(system, BUILT_IN))
        return " | ".join(
            [system, *_figures(study.compare((system, BUILT_IN))[0]), f"{recognised:.2f}", costs]
        )

    header = "Model | P | R | F1 | I-WER | N-WER | Exact spans | `recognised_dev` | Steps | Minutes"
    return table("The recipes, on the built-in lexicon's data", header, map(row, systems))


def main(
    folder: Annotated[Path, typer.Option("-o", "--out", help="Where the data, the runs and the results go.")],
    data_dir: Annotated[Path, typer.Option(envvar="ITN_JAX_DATA", exists=True)],
    paper_sizes: Annotated[bool, typer.Option(help="Train XLM-R and byT5 by the paper's Table 7.")] = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="MODEL:DATA", help="Train and score this cell, and no more.")
    ] = None,
) -> None:
    """Rebuild the tables of the Tamil paper."""
    need(data_dir, "ta/pool/*", "ta/parallel/*", *(f"ta/labelled/{name}.jsonl" for name in LABELLED))
    study = Study(folder.resolve(), data_dir, paper_sizes)
    folder.mkdir(parents=True, exist_ok=True)
    for system, _, data in (cell.partition(":") for cell in only or ()):
        if system not in study.systems or data not in (*PAPER_DATA, BUILT_IN):
            raise typer.BadParameter(
                f"a cell is one of {study.systems}, a colon, and one of {[*PAPER_DATA, BUILT_IN]}"
            )
        print(system, data, *_figures(study.compare((system, data))[0]), flush=True)
    if only:
        return
    tables = [
        table_3(study),
        table_4(study),
        *(by_data(study, "Table 5", TABLE_5, study.systems, name) for name in ("test", "recognised_dev")),
        steps(study),
        *(by_data(study, "Table 6", TABLE_6, study.systems[:3], name) for name in ("test", "recognised_dev")),
        recipes(study, study.systems[1:]),
    ]
    (folder / "tables.md").write_text(report := "\n".join(tables), "utf-8")
    print(report)


if __name__ == "__main__":
    typer.run(main)
