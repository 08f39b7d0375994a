"""Rebuilds Tables 2, 3 and 4 and Figure 2 of Zhang et al. (2021) within a budget.

    python tools/truecasing_tables.py -o tables

It trains eleven networks on `en/wiki`, and writes tables.md and figure.svg. Run it again to resume.
Students have the paper's width. Its teachers' 512 (--large-width) need a budget of days.
"""

import dataclasses
import itertools
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import jax
import typer
from matplotlib.figure import Figure
from tables import need, table

from itn_jax import files
from itn_jax.casing import loading
from itn_jax.casing.restore import Predicts, restore
from itn_jax.errors import InputError
from itn_jax.files import read_text
from itn_jax.networks import model_folder
from itn_jax.training.casing.baselines.ngram import NgramTruecaser
from itn_jax.training.casing.corpus import read_corpus
from itn_jax.training.casing.scoring import score
from itn_jax.training.casing.texts import CasedText
from itn_jax.training.distill import distill
from itn_jax.training.export import export
from itn_jax.training.launch import launch

# A budget becomes steps by arithmetic, not by the clock, so that it gives the same models anywhere.
MULTIPLICATIONS_PER_MINUTE = 1.6e11  # In forward passes, by one 2 GHz core that is training.
ROWS = 16
SENTENCES_PER_STEP = 42
PREFIXES = {"none": "", "short": "so,", "long": "it is known that"}
DATA_SHARES = (0.001, 0.01, 0.1)

# Name, encoder layers, decoder layers, and the paper's P, R, F1, speed and size.
# Its two large ones would take days.
CHARACTER_RNNS = [
    ("small, 1-layer uni-, dec.", 0, 1, "69.11 | 22.86 | 34.35 | 0.7x | 230K"),
    ("small, 1-layer bi-", 1, 1, "86.12 | 75.07 | 80.22 | 0.5x | 400K"),
    ("small, 2-layer bi-", 2, 2, "85.57 | 72.05 | 77.48 | 0.4x | 620K"),
]
NGRAMS = [("large", 1, "86.39 | 38.60 | 53.36 | 1x | 30M"), ("pruned", 3, "85.87 | 37.71 | 52.41 | 88x | 1M")]
PAPER_STUDENT = "86.95 | 79.81 | 83.23 | 2.2x | 1.3M"
PAPER_TEACHERS = {"gru": "93.69 | 92.34 | 93.01", "lstm": "94.25 | 92.40 | 93.33"}
PAPER_FIRST_WORDS = {
    "none": (16.08, 89.58, 89.25),
    "short": (89.25, 89.58, 89.67),
    "long": (90.17, 89.67, 89.92),
}


@dataclasses.dataclass(frozen=True)
class Study:
    """Trains and measures each model once, keeping the result in `folder`."""

    folder: Path
    data_dir: Path
    minutes: float
    small_width: int
    teacher_width: int

    def steps(self, share: float, width: int, encoders: int, decoders: int, positions: float) -> int:
        """Returns how many steps of `positions` a GRU tagger can take in a share of the budget."""
        per_position = 3 * width**2 * (4 * encoders + 2 * decoders + bool(encoders))
        return max(int(share * self.minutes * MULTIPLICATIONS_PER_MINUTE / (per_position * positions)), 1)

    def hierarchical_steps(self, share: float, width: int, layers: int) -> int:
        return self.steps(share, width, layers, layers, ROWS * 64 * 2.25)  # Words, and their characters.

    def text(self, sentences: int) -> Path:
        path = self.folder / f"text_{sentences}.txt"
        if not path.exists():
            with files.write_whole(path) as stream:
                lines = itertools.islice(CasedText("en/wiki/*").lines(self.data_dir), max(sentences, 10))
                stream.writelines(f"{line}\n" for line in lines)
        return path

    def lines(self, name: str) -> list[str]:
        return list(read_text(self.data_dir / "en" / "case" / f"{name}.txt"))

    def once(self, name: str, measure: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        path = self.folder / f"{name}.json"
        if not path.exists():
            started = time.process_time()
            result = measure() | {"cpu_seconds": time.process_time() - started}
            with files.write_whole(path) as stream:
                json.dump(result, stream)
        return json.loads(path.read_text("utf-8"))

    def train(self, name: str, recipe: str, text: Path, **macros: Any) -> Path:
        exported = self.folder / "models" / name
        if not (exported / model_folder.DESCRIPTION).exists():
            settings = {"FILES": [str(text)], "ROWS": ROWS, "SCORER": None, "CHECKPOINT_EVERY": 500}
            launch(
                [f"truecaser/{recipe}.gin", "truecaser/muon.gin"],
                self.folder / "runs" / name,
                settings | macros,
                [],
            )
            export(self.folder / "runs" / name, exported)
        return exported

    @property
    def teacher_steps(self) -> int:
        return self.hierarchical_steps(0.2, self.teacher_width, 2)

    def teacher(self, cell: str = "gru", data_share: float = 1) -> Path:
        """Every teacher takes the same steps, so that in Figure 2 only the data differs."""
        text = self.text(int(self.teacher_steps * SENTENCES_PER_STEP * data_share))
        rate = 0.5 / max(self.teacher_width, 100)
        name = f"teacher_{cell}_{data_share}"
        return self.train(
            name,
            "teacher",
            text,
            STEPS=self.teacher_steps,
            CELL=cell,
            WIDTH=self.teacher_width,
            LEARNING_RATE=rate,
        )

    @property
    def student_steps(self) -> int:
        return self.hierarchical_steps(0.05, self.small_width, 1)

    def distilled(self, prefix: str) -> Path:
        folder = self.folder / f"distilled_{prefix}"
        text = self.text(self.student_steps * SENTENCES_PER_STEP // 2)  # A student reads it twice.
        distill(self.teacher(), [text], folder, prefix=PREFIXES[prefix])
        return folder

    def student(self, prefix: str) -> Path:
        text = self.distilled(prefix)
        return self.train(
            f"student_{prefix}", "student", text, STEPS=self.student_steps, WIDTH=self.small_width
        )

    def character_rnn(self, encoders: int, decoders: int) -> Path:
        width = self.small_width
        return self.train(
            f"characters_{width}_{encoders}_{decoders}",
            "character_rnn",
            self.distilled("short"),
            STEPS=self.steps(0.05 if encoders else 0.015, width, encoders, decoders, ROWS * 256),
            WIDTH=width,
            LAYERS=decoders,
            ENCODER_LAYERS=encoders,
            LEARNING_RATE=0.5 / max(width, 100),
        )

    def scores(self, model: Predicts, name: str, prefix: str = "") -> dict[str, Any]:
        gold = self.lines(name)
        return score(gold, restore(model, gold, prefix=prefix))._asdict()

    def table_3_row(self, model: Predicts, size: int, prefix: str = "") -> dict[str, Any]:
        lines = self.lines("simplification_dev")[:200]
        for _ in range(2):  # The first round compiles.
            started = time.process_time()
            for line in lines:
                restore(model, [line], prefix=prefix)
        speed = sum(len(line.split()) for line in lines) / (time.process_time() - started)
        return self.scores(model, "intrinsic_test", prefix) | {"size": size, "speed": speed}

    def network_row(self, folder: Path) -> dict[str, Any]:
        size = sum(leaf.size for leaf in jax.tree.leaves(model_folder.load(folder).params))
        return self.table_3_row(loading.load(folder), size)

    def ngram_row(self, min_count: int) -> dict[str, Any]:
        text = self.text(self.teacher_steps * SENTENCES_PER_STEP)
        model = NgramTruecaser(read_corpus([read_text(text)]), min_count=min_count)
        return self.table_3_row(model, model.size, PREFIXES["short"])


def _prf(result: dict[str, Any]) -> str:
    return " | ".join(f"{result[name]:.2f}" for name in ("precision", "recall", "f1"))


def table_2(study: Study) -> str:
    def row(cell: str) -> str:
        result = study.once(
            f"table_2_{cell}", lambda: study.scores(loading.load(study.teacher(cell)), "simplification_test")
        )
        return f"{cell.upper()} | {_prf(result)} | {PAPER_TEACHERS[cell]}"

    header = "Cell | P | R | F1 | Paper's P | R | F1"
    return table("Table 2: teachers on `simplification_test`", header, list(map(row, PAPER_TEACHERS)))


def table_3(study: Study) -> str:
    def row(name: str, paper: str, measure: Callable[[], dict[str, Any]]) -> str:
        result = study.once(f"table_3_{'_'.join(name.replace(',', '').split())}", measure)
        return f"{name} | {_prf(result)} | {result['speed']:,.0f} | {result['size'] / 1e6:.2f}M | {paper}"

    def ngram(name: str, min_count: int, paper: str) -> str:
        return row(f"5-gram, {name}", paper, lambda: study.ngram_row(min_count))

    def characters(name: str, encoders: int, decoders: int, paper: str) -> str:
        return row(
            f"char RNN, {name}",
            paper,
            lambda: study.network_row(study.character_rnn(encoders, decoders)),
        )

    student = row("hierarchical student", PAPER_STUDENT, lambda: study.network_row(study.student("short")))
    rows = [*itertools.starmap(ngram, NGRAMS), *itertools.starmap(characters, CHARACTER_RNNS), student]
    header = "System | P | R | F1 | Words/s | Size | Paper's P | R | F1 | Speed | Size"
    return table("Table 3: students and baselines on `intrinsic_test`, at batch 1", header, rows)


def table_4(study: Study) -> str:
    def rows(taught: str) -> list[str]:
        def measure() -> dict[str, Any]:
            model = loading.load(study.student(taught))
            return {name: study.scores(model, "intrinsic_test", prefix) for name, prefix in PREFIXES.items()}

        result = study.once(f"table_4_{taught}", measure)
        return [
            f"{PREFIXES[taught] or '-'} | {prefix or '-'} | {result[name]['first_word']:.2f} | {paper:.2f}"
            for (name, prefix), paper in zip(PREFIXES.items(), PAPER_FIRST_WORDS[taught], strict=True)
        ]

    header = "Distillation prefix | Inference prefix | Accuracy | Paper's"
    return table(
        "Table 4: first words of `intrinsic_test`", header, [row for name in PREFIXES for row in rows(name)]
    )


def figure_2(study: Study) -> str:
    def measure(share: float) -> dict[str, Any]:
        return study.once(
            f"figure_2_{share}",
            lambda: study.scores(loading.load(study.teacher(data_share=share)), "simplification_dev"),
        )

    results = {
        max(int(study.teacher_steps * SENTENCES_PER_STEP * share), 10): measure(share)
        for share in (*DATA_SHARES, 1)
    }
    figure = Figure(figsize=(5, 3), layout="tight")
    axes = figure.subplots()
    for name, label in ("precision", "Precision"), ("recall", "Recall"), ("f1", "F1"):
        axes.plot(list(results), [result[name] for result in results.values()], marker="o", label=label)
    axes.set(xscale="log", xlabel="Training sentences", ylabel="Percent")
    axes.legend()
    figure.savefig(study.folder / "figure.svg", metadata={"Date": None})
    rows = [f"{sentences:,} | {_prf(result)}" for sentences, result in results.items()]
    return table("Figure 2: the GRU teacher on `simplification_dev`", "Sentences | P | R | F1", rows)


def main(
    folder: Annotated[Path, typer.Option("-o", "--out", help="Where the runs and the results go.")],
    data_dir: Annotated[Path, typer.Option(envvar="ITN_JAX_DATA", exists=True)],
    minutes: Annotated[
        float, typer.Option(min=0, help="Of training, on one core. Figure 2 and scoring add half.")
    ] = 180,
    small_width: Annotated[int, typer.Option(min=1, help="Of students and character RNNs.")] = 128,
    large_width: Annotated[int, typer.Option(min=1, help="Of teachers.")] = 128,
) -> None:
    """Rebuild the tables and the figure of the truecasing paper."""
    sets = "intrinsic_test", "simplification_dev", "simplification_test"
    need(data_dir, "en/wiki/*", *(f"en/case/{name}.txt" for name in sets))
    study = Study(folder.resolve(), data_dir, minutes, small_width, large_width)
    folder.mkdir(parents=True, exist_ok=True)
    budget = {"minutes": minutes, "small_width": small_width, "teacher_width": large_width}
    if not budget.items() <= study.once("budget", lambda: budget).items():
        raise typer.BadParameter(f"{folder} was started with another budget (see its budget.json)")
    try:
        report = "\n".join(part(study) for part in (table_2, table_3, table_4, figure_2))
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    seconds = sum(json.loads(path.read_text("utf-8"))["cpu_seconds"] for path in folder.glob("*.json"))
    report += f"\n\nMade in {seconds / 60:.0f} CPU minutes, with {json.dumps(budget)}.\n"
    (folder / "tables.md").write_text(report, "utf-8")
    print(report)


if __name__ == "__main__":
    typer.run(main)
