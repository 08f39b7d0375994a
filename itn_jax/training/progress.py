"""Showing how a long job is going: on a terminal, and in the run's metrics.jsonl."""

import contextlib
import json
import statistics
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import rich.console
import rich.progress

METRICS = "metrics.jsonl"
_CONSOLE = rich.console.Console(stderr=True)


@contextlib.contextmanager
def bar(title: str, *, total: int | None, done: int = 0) -> Iterator[Callable[[str], None]]:
    """Yields a function that counts one more step and shows a note. Off a terminal, nothing shows."""
    columns = *rich.progress.Progress.get_default_columns(), rich.progress.MofNCompleteColumn()
    with rich.progress.Progress(
        *columns,
        "{task.fields[note]}",
        console=_CONSOLE,
        disable=not _CONSOLE.is_terminal,
        redirect_stdout=False,
    ) as shown:
        task = shown.add_task(title, total=total, completed=done, note="")
        yield lambda note: shown.update(task, advance=1, note=note)


def record(run_dir: Path, step: int, metrics: Mapping[str, float]) -> None:
    """Appends a step's metrics to the run's log and, as they are its results, to standard output."""
    line = json.dumps({"step": step} | {name: round(value, 4) for name, value in metrics.items()})
    with (run_dir / METRICS).open("a", encoding="utf-8") as log:
        print(line, file=log)
    if _CONSOLE.is_terminal and rich.get_console().is_terminal:
        _CONSOLE.print(line, soft_wrap=True)  # Above the bar, not through it.
    else:
        print(line, flush=True)


def dev_scores(run_dir: Path, last_step: int) -> list[float]:
    """Returns the mean dev score of each checkpoint that has any, up to `last_step`."""
    path = run_dir / METRICS
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    means = {}
    for metrics in map(json.loads, lines):
        scores = [value for name, value in metrics.items() if name not in ("step", "loss", "seconds")]
        if scores and metrics["step"] <= last_step:
            means[metrics["step"]] = statistics.fmean(scores)
    return list(means.values())
