"""Markdown tables, as the manual shows them, and a check for the files that one is made from."""

import statistics
from collections.abc import Iterable
from pathlib import Path


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def table(title: str, header: str, rows: Iterable[str] = ()) -> str:
    """`header` and each of `rows` have a bar between their cells."""
    rule = " | ".join(["---"] * (header.count("|") + 1))
    return "\n".join([f"\n### {title}\n", *map(row, (header, rule, *rows))])


def slow_milliseconds(seconds: list[float]) -> str:
    """Returns a cell with the 95th percentile."""
    return f"{statistics.quantiles(seconds, n=20)[-1] * 1000:,.1f}"


def need(data_dir: Path, *patterns: str) -> None:
    """Stops before hours of training, if the corpus folder lacks a file that will be read after them."""
    if lacking := [pattern for pattern in patterns if not any(data_dir.glob(pattern))]:
        raise SystemExit(
            f"{data_dir} lacks {', '.join(lacking)}; docs/training.md says where each comes from"
        )
