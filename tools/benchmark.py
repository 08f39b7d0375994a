"""Prints the tables of accuracy, speed and memory that docs/results.md has.

python -m venv peers && peers/bin/pip install indic-itn nemo_text_processing text2num truecase
python tools/benchmark.py --peers peers/bin/python [PART]...
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import benchmark_marks
import benchmark_peers
import benchmark_research
import benchmark_service
import benchmark_speed
import benchmark_timed
import typer
from bench import Bench

USUAL: dict[str, Callable[[Bench], None]] = {
    "numbers": benchmark_peers.numbers,
    "case": benchmark_peers.case,
    "speed": benchmark_speed.speeds,
    "busy": benchmark_speed.busy,
    "long": benchmark_speed.long_inputs,
    "marks": benchmark_marks.marks,
    "marks-case": benchmark_marks.case,
    "live": benchmark_timed.live,
    "service": benchmark_service.service,
}
# These take long, or need an option.
PARTS = USUAL | {
    "release": benchmark_speed.beside_release,
    "service-memory": benchmark_service.memory,
    "ctm": benchmark_timed.long_ctm,
    "seq2seq": benchmark_research.seq2seq,
    "bootstrap": benchmark_research.bootstrap,
    "feeding": benchmark_research.feeding,
}


def main(
    data_dir: Annotated[Path, typer.Option(envvar="ITN_JAX_DATA", exists=True)],
    parts: Annotated[list[str] | None, typer.Argument(help=f"Some of {', '.join(PARTS)}.")] = None,
    peers: Annotated[Path | None, typer.Option(help="A Python that has the peers installed.")] = None,
    release: Annotated[Path | None, typer.Option(help="A Python that has the last release.")] = None,
    model: Annotated[str | None, typer.Option(help="For marks and seq2seq.")] = None,
    lines: Annotated[int, typer.Option(min=1, help="The size of an input.")] = 40_000,
    rounds: Annotated[int, typer.Option(min=1, help="How often each speed is measured.")] = 5,
) -> None:
    """Print tables of accuracy, speed and memory."""
    if unknown := set(parts or ()) - PARTS.keys():
        raise typer.BadParameter(f"{unknown.pop()} is not one of {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as folder:
        for part in parts or USUAL:
            PARTS[part](Bench(data_dir, Path(folder), peers, lines, rounds, release, model))


if __name__ == "__main__":
    typer.run(main)
