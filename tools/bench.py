"""What the parts of benchmark.py share: their inputs, and the running of a system in a process of its own."""

import dataclasses
import itertools
import json
import random
import re
import statistics
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from benchmark_systems import PEERS
from measuring import Finished, run

from itn_jax.files import read_text


@dataclasses.dataclass(frozen=True)
class Bench:
    data_dir: Path
    folder: Path
    peers: Path | None
    lines: int
    rounds: int
    release: Path | None = None
    model: str | None = None

    def systems(self, *names: str) -> list[str]:
        return [name for name in names if self.peers or name not in PEERS]

    def sample(self, pattern: str) -> list[str]:
        """Returns lines that all differ, so that remembered words help only as they would in use."""
        paths = sorted(self.data_dir.glob(pattern))
        lines = list(
            dict.fromkeys(line for path in paths for line in itertools.islice(read_text(path), 10**5))
        )
        return random.Random(0).sample(lines, len(lines))[: self.lines]

    def spoken_english(self) -> list[str]:
        return [" ".join(re.findall("[a-z']+", line.lower())) or "yes" for line in self.sample("en/speech/*")]

    def write(self, lines: Iterable[str], end: str = "\n") -> Path:
        with (self.folder / "input").open("w", encoding="utf-8") as file:
            file.writelines(line + end for line in lines)
        return self.folder / "input"

    def command(self, arguments: str, path: Path) -> Finished:
        return run(sys.executable, "-m", "itn_jax", *arguments.split(), path, "-o", self.folder / "output")

    def call(self, system: str, lang: str, action: str, lines: Iterable[str]) -> Finished:
        python = self.peers if system in PEERS else sys.executable
        return run(
            python, Path(__file__).with_name("benchmark_systems.py"), system, lang, action, self.write(lines)
        )

    def answer(self, system: str, lang: str, lines: Iterable[str]) -> list[str]:
        return json.loads(self.call(system, lang, "answer", lines).last_line)

    def medians(
        self, names: Sequence[str], measure: Callable[[str], Sequence[float]]
    ) -> dict[str, list[float]]:
        """Measures each name in turn, as a machine's speed drifts. Returns the medians of the rounds."""
        rounds = [{name: measure(name) for name in names} for _ in range(self.rounds)]
        taken = {name: zip(*(figures[name] for figures in rounds), strict=True) for name in names}
        return {name: list(map(statistics.median, taken[name])) for name in names}
