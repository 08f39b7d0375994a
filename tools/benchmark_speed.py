"""Speed, start and memory, beside the open peers."""

import contextlib
import functools
import itertools
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bench import Bench
from benchmark_systems import DEFAULT, ITN_PEERS, JOBS, LARGE, LEXICON, OURS, READABLE, SINGLES, TRUECASE
from measuring import run
from tables import row, table

WORDS_AN_HOUR = 9000
_HEADER = (
    "text | system | first answer, s | one line, ms | lines/s | words/s | times the peer | peak MB"
    " | a tenth: lines/s | a tenth: peak MB"
)


class Speed(NamedTuple):
    first: float  # Seconds from the start of a process to the answer to one line.
    single: float  # Seconds for a line by itself, once started.
    lines: float  # In a second.
    megabytes: float
    tenth_lines: float = 0.0  # The last two again, on a tenth of the input.
    tenth_megabytes: float = 0.0


def _texts(bench: Bench) -> Iterator[tuple[str, str, list[str], list[str]]]:
    """Yields a name, a language, lines and systems. The first system, if it is a peer, is the one to beat."""
    usual = [DEFAULT, LEXICON, JOBS, READABLE, LARGE]
    yield "Tamil", "ta", bench.sample("ta/pool/common_voice*"), [*ITN_PEERS["ta"], *usual]
    yield "Hindi", "hi", bench.sample("hi/pool/*"), [*ITN_PEERS["hi"], DEFAULT]
    yield "Malayalam", "ml", bench.sample("ml/pool/*"), [DEFAULT]
    yield "English", "en", bench.spoken_english(), [*ITN_PEERS["en"], *usual]
    wikipedia = [line.lower() for line in bench.sample("en/wiki/*00*")]
    yield "Wikipedia", "en", wikipedia, ["truecase", "character RNN", TRUECASE]


def _single(bench: Bench, lang: str, lines: list[str], system: str) -> float:
    return json.loads(bench.call(system, lang, "single", lines[: 2 * SINGLES]).last_line)


def _speed(bench: Bench, lang: str, lines: list[str], system: str) -> Speed:
    """Our rates are of the whole command, with its start. The others' leave out theirs."""
    single = _single(bench, lang, lines, system)
    if system not in OURS:
        first, many = bench.call(system, lang, "answer", lines[:1]), bench.call(system, lang, "rate", lines)
        return Speed(first.seconds, single, json.loads(many.last_line), many.megabytes)
    count = len(lines) // 10 if system == LARGE else len(lines)
    first, tenth, whole = (
        bench.command(system.removeprefix("itn-jax"), bench.write(lines[:size]))
        for size in (1, count // 10, count)
    )
    rates = count / whole.seconds, count // 10 / tenth.seconds
    return Speed(first.seconds, single, rates[0], whole.megabytes, rates[1], tenth.megabytes)


def speeds(bench: Bench) -> None:
    print(table("Speed", _HEADER))
    for name, lang, lines, systems in _texts(bench):
        words = sum(len(line.split()) for line in lines) / len(lines)
        quick = bench.systems(*(system for system in systems if system != LARGE))
        medians = bench.medians(quick, functools.partial(_speed, bench, lang, lines))
        found = {system: Speed(*figures) for system, figures in medians.items()}
        if LARGE in systems:  # It takes as long as all the rest, and so runs once.
            found[LARGE] = _speed(bench, lang, lines, LARGE)
        peer = None if systems[0] in OURS else found.get(systems[0])
        for system, speed in found.items():
            is_alike = system in OURS and system not in (READABLE, LARGE)
            times = f"{speed.lines / peer.lines:.1f}" if peer and is_alike else ""
            whole = f"{speed.lines:,.0f}", f"{speed.lines * words:,.0f}", times, f"{speed.megabytes:,.0f}"
            tenth = (f"{figure:,.0f}" if figure else "" for figure in speed[-2:])
            waits = f"{speed.first:.2f}", f"{1000 * speed.single:.2f}"
            print(row(name, f"`{system}`", *waits, *whole, *tenth), flush=True)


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
        idle = _single(bench, *models[name])
        with _every_core_busy():
            return idle, _single(bench, *models[name])

    english = bench.spoken_english()
    models = {
        "Tamil": ("ta", bench.sample("ta/pool/*"), DEFAULT),
        "English": ("en", english, DEFAULT),
        "truecaser": ("en", english, TRUECASE),
    }
    print(table("One line on a busy machine", "model | median ms, idle | with a loop on every core"))
    for name, latencies in bench.medians(list(models), idle_and_busy).items():
        print(row(name, *(f"{1000 * seconds:.2f}" for seconds in latencies)), flush=True)


def _long_inputs(bench: Bench) -> Iterator[tuple[str, str, Path]]:
    def repeat(items: list[str], count: int) -> Iterable[str]:
        return itertools.islice(itertools.cycle(items), count)

    lines, words = bench.sample("ta/pool/*"), " ".join(bench.spoken_english()).split()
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
        finished = bench.command(f"normalize {options}", path)
        print(row(name, f"`{options}`", f"{finished.seconds:.1f}", f"{finished.megabytes:.0f}"), flush=True)


def beside_release(bench: Bench) -> None:
    """Times the same commands under another Python, which has the last release."""
    if bench.release is None:
        raise SystemExit("name a Python that has the last release installed, with --release")
    pythons = {"release": bench.release, "now": Path(sys.executable)}
    print(table("Beside the last release", "lines | run as | CPU s, release | CPU s, now | times as fast"))
    for lang, lines in ("ta", bench.sample("ta/pool/*")), ("en", bench.spoken_english()):
        path = bench.write(lines)
        for how in "normalize --model lexicon", "normalize", "normalize --readable", "punctuate":

            def seconds(name: str, how: str = how, path: Path = path) -> list[float]:
                return [
                    run(pythons[name], "-Pm", "itn_jax", *how.split(), path, "-o", os.devnull).cpu_seconds
                ]

            (old,), (new,) = bench.medians(list(pythons), seconds).values()
            print(row(f"{len(lines):,} `{lang}`", f"`{how}`", f"{old:.1f}", f"{new:.1f}", f"{old / new:.2f}"))
