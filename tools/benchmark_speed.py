"""Accuracy, throughput, latency, start-up, memory and size, beside the open peers.

Each measurement has a process of its own. No line is timed twice, so remembered words help only as they
would in use. A shared machine's speed drifts, so the systems run in turn for some rounds, and each figure
is a median.
"""

import contextlib
import dataclasses
import functools
import itertools
import json
import os
import random
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import benchmark_numbers
from benchmark_systems import PEERS, SINGLES
from measuring import Finished, run
from tables import row, table

from itn_jax.evaluation.labelled import read_labelled
from itn_jax.files import read_text
from itn_jax.training.casing.scoring import score

WORDS_AN_HOUR = 9000
_COMMAND = sys.executable, "-m", "itn_jax"
_SPEED = "sentences/s | 40,000 lines | words/s | ms for one | start, s | peak MB | 40,000 lines | package MB"
_SPEED_FORMATS = ",.0f", ",.0f", ",.0f", ".2f", ".2f", ".0f", ".0f", ".1f"


def _show(*cells: object) -> None:
    print(row(*cells), flush=True)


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
        paths = sorted(self.data_dir.glob(pattern))
        lines = list(
            dict.fromkeys(line for path in paths for line in itertools.islice(read_text(path), 10**5))
        )
        return random.Random(0).sample(lines, len(lines))[: 10 * self.lines + 3 * SINGLES]

    def write(self, lines: Iterable[str], end: str = "\n") -> Path:
        with (self.folder / "input").open("w", encoding="utf-8") as file:
            file.writelines(line + end for line in lines)
        return self.folder / "input"

    def call(self, system: str, lang: str, action: str, lines: Iterable[str]) -> Finished:
        python = self.peers if system in PEERS else sys.executable
        return run(
            python, Path(__file__).with_name("benchmark_systems.py"), system, lang, action, self.write(lines)
        )

    def answer(self, system: str, lang: str, lines: Iterable[str]) -> Any:
        return json.loads(self.call(system, lang, "answer", lines).last_line)

    def measure(self, system: str, lang: str, lines: Iterable[str]) -> dict[str, float]:
        return json.loads(self.call(system, lang, "measure", lines).last_line)

    def medians(
        self, names: Sequence[str], measure: Callable[[str], Sequence[float]]
    ) -> dict[str, list[float]]:
        """Measures each name in every round, and returns the median of each of its figures."""
        rounds = [{name: measure(name) for name in names} for _ in range(self.rounds)]
        taken = {name: zip(*(figures[name] for figures in rounds), strict=True) for name in names}
        return {name: list(map(statistics.median, taken[name])) for name in names}

    def start(self, system: str, lang: str, line: str) -> float:
        """Times a start: of the command for our models, and of a bare script for the others."""
        if system in (*PEERS, "character RNN"):
            return self.call(system, lang, "answer", [line]).seconds
        arguments = ("truecase",) if system == "sentence" else ("normalize", "--model", system)
        return run(*_COMMAND, *arguments, self.write([line])).seconds

    def speed(self, lang: str, lines: list[str], system: str) -> list[float]:
        runs = [
            self.call(system, lang, "measure", some) for some in (lines[: self.lines + 2 * SINGLES], lines)
        ]
        usual, large = (json.loads(finished.last_line) for finished in runs)
        return [
            *(usual["sentences"], large["sentences"], large["words"]),
            1000 * large["latency"],
            self.start(system, lang, lines[0]),
            *(finished.megabytes for finished in runs),
            large["bytes"] / 1e6,
        ]

    def speeds(self, systems: Sequence[str], lang: str, lines: list[str]) -> dict[str, list[str]]:
        medians = self.medians(self.systems(*systems), functools.partial(self.speed, lang, lines))
        return {system: list(map(format, figures, _SPEED_FORMATS)) for system, figures in medians.items()}


def indian(lang: str, systems: Sequence[str], bench: Bench) -> None:
    test = read_labelled(bench.data_dir / f"{lang}/labelled/test.jsonl")
    print(table(f"ITN: {lang}", f"system | numbers F1 | {_SPEED}"))
    for system, speed in bench.speeds(systems, lang, bench.sample(f"{lang}/pool/*")).items():
        written = bench.answer(system, lang, (sentence.text for sentence in test))
        f1 = benchmark_numbers.f1(map(benchmark_numbers.from_labels, test), written)
        _show(system, f"{f1:.1f}", *speed)


def _spoken_english(bench: Bench) -> list[str]:
    return [" ".join(re.findall("[a-z']+", line.lower())) or "yes" for line in bench.sample("en/speech/*")]


def english(bench: Bench) -> None:
    test = [line.split("\t") for line in read_text(bench.data_dir / "en/itn/earnings_test.tsv")]
    systems = "default", "lexicon", "NeMo", "text2num"
    print(table("English ITN", f"system | numbers F1 | {_SPEED}"))
    for system, speed in bench.speeds(systems, "en", _spoken_english(bench)).items():
        written = bench.answer(system, "en", (pair[0] for pair in test))
        f1 = benchmark_numbers.f1((benchmark_numbers.from_written(pair[1]) for pair in test), written)
        _show(system, f"{f1:.1f}", *speed)


def truecasing(bench: Bench) -> None:
    def f1(system: str, name: str) -> str:
        if system == "character RNN":
            return ""
        gold = list(read_text(bench.data_dir / f"en/case/{name}_test.txt"))
        mode = name if (system, name) == ("sentence", "intrinsic") else system
        return f"{score(gold, bench.answer(mode, 'en', (line.lower() for line in gold))).f1:.1f}"

    names = "intrinsic", "simplification", "earnings"
    lines = [line.lower() for line in bench.sample("en/wiki/*00*")]
    singles = list(itertools.islice((line for line in lines if len(line.split()) == 20), SINGLES))
    lines = list(dict.fromkeys([*singles, *lines]))
    print(table("Truecasing", f"system | {' | '.join(names)} | {_SPEED}"))
    for system, speed in bench.speeds(("sentence", "character RNN", "truecase"), "en", lines).items():
        scores = [f1(system, name) for name in names]
        _show("truecaser" if system == "sentence" else system, *scores, *speed)


def _file_speed(bench: Bench, lang: str, lines: list[str], how: str) -> tuple[float, float]:
    """Returns the seconds to a first line and the lines a second, of a peer or of the command's options."""
    if how in PEERS:
        rate = bench.measure(how, lang, lines)["sentences"]
        return bench.start(how, lang, lines[0]), rate
    command = *_COMMAND, "normalize", *how.split()
    first = run(*command, bench.write(lines[:1])).seconds
    return first, len(lines) / run(*command, bench.write(lines), "-o", bench.folder / "output").seconds


def whole_files(bench: Bench) -> None:
    """Times the command on a file, its start included. A peer's rate leaves out its start."""
    tamil_lines = [line for path in bench.data_dir.glob("ta/pool/common_voice*") for line in read_text(path)]
    options = "--model default", "--model lexicon", "--jobs 2", "--readable", "--readable --jobs 2"
    print(table("Whole files", "lines | run as | first line, s | sentences/s | times the peer's"))
    for lang, peer, lines in ("ta", "indic-itn", tamil_lines), ("en", "NeMo", _spoken_english(bench)):
        speeds = bench.medians(
            bench.systems(peer, *options), functools.partial(_file_speed, bench, lang, lines)
        )
        for how, (first, rate) in speeds.items():
            times = f"{rate / speeds[peer][1]:.0f}" if bench.peers and "--readable" not in how else ""
            _show(f"{len(lines):,} `{lang}`", f"`{how}`", f"{first:.2f}", f"{rate:,.0f}", times)


@contextlib.contextmanager
def _every_core_busy() -> Iterator[None]:
    command = sys.executable, "-c", "while True: pass"
    loops = [subprocess.Popen(command) for _ in range(os.cpu_count() or 1)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def busy(bench: Bench) -> None:
    def idle_and_busy(name: str) -> tuple[float, float]:
        idle = bench.measure(*models[name])["latency"]
        with _every_core_busy():
            return idle, bench.measure(*models[name])["latency"]

    english_lines = _spoken_english(bench)[: 3 * SINGLES]
    models = {
        "Tamil": ("default", "ta", bench.sample("ta/pool/*")[: 3 * SINGLES]),
        "English": ("default", "en", english_lines),
        "truecaser": ("sentence", "en", english_lines),
    }
    print(table("One line on a busy machine", "model | median ms, idle | with a loop on every core"))
    for name, latencies in bench.medians(list(models), idle_and_busy).items():
        _show(name, *(f"{1000 * seconds:.2f}" for seconds in latencies))


def _long_inputs(bench: Bench) -> Iterator[tuple[str, str, Path]]:
    def repeat(items: list[str], count: int) -> Iterable[str]:
        return itertools.islice(itertools.cycle(items), count)

    lines, words = bench.sample("ta/pool/*"), " ".join(_spoken_english(bench)).split()
    for count in 10**5, 10**6:
        yield f"{count:,} Tamil lines", "--model lexicon", bench.write(repeat(lines, count))
    for count in 10**3, 10**4:
        yield (
            f"{count:,} Tamil sentences on one line",
            "--model default",
            bench.write(repeat(lines, count), " "),
        )
    for count in 10**4, 10**5:
        yield f"{count:,} digit words in a row", "--lang en", bench.write(repeat(["four", "two"], count), " ")
    for hours in 10, 100:
        timed = (f"a A {n * 0.4:.2f} 0.30 {w}" for n, w in enumerate(repeat(words, hours * WORDS_AN_HOUR)))
        yield f"{hours} hours of English with word times", "--truecase --format ctm", bench.write(timed)


def long_inputs(bench: Bench) -> None:
    print(table("Long inputs", "input | `itn-jax normalize` | s | peak MB"))
    for name, options, path in _long_inputs(bench):
        command = *_COMMAND, "normalize", *options.split(), path
        finished = run(*command, "-o", bench.folder / "output")
        _show(name, f"`{options}`", f"{finished.seconds:.1f}", f"{finished.megabytes:.0f}")


def beside_release(bench: Bench) -> None:
    """Times the same commands under another Python, which has the last release."""
    if bench.release is None:
        raise SystemExit("name a Python that has the last release installed, with --release")
    pythons = {"release": bench.release, "now": Path(sys.executable)}
    print(table("Beside the last release", "lines | run as | CPU s, release | CPU s, now | times as fast"))
    for lang, lines in ("ta", bench.sample("ta/pool/*")), ("en", _spoken_english(bench)):
        path = bench.write(lines)
        for how in "normalize --model lexicon", "normalize", "normalize --readable", "punctuate":

            def seconds(name: str, how: str = how, path: Path = path) -> list[float]:
                return [
                    run(pythons[name], "-Pm", "itn_jax", *how.split(), path, "-o", os.devnull).cpu_seconds
                ]

            (old,), (new,) = bench.medians(list(pythons), seconds).values()
            _show(f"{len(lines):,} `{lang}`", f"`{how}`", f"{old:.1f}", f"{new:.1f}", f"{old / new:.2f}")
