"""Markdown tables, as the manual shows them."""

from collections.abc import Iterable


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def table(title: str, header: str, rows: Iterable[str] = ()) -> str:
    """`header` and each of `rows` have a bar between their cells."""
    rule = " | ".join(["---"] * (header.count("|") + 1))
    return "\n".join([f"\n### {title}\n", *map(row, (header, rule, *rows))])
