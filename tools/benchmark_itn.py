"""Measures the speed and memory of ITN beside its peers, each in a process of its own.

    python -m venv peers && peers/bin/pip install indic-itn nemo_text_processing text2num
    python tools/benchmark_itn.py ta tamil.txt --peers peers/bin/python
    python tools/benchmark_itn.py en english.txt --peers peers/bin/python
    python tools/benchmark_itn.py scale tamil.txt english.txt

A text has a spoken sentence a line. It is read once, so remembered words help only as they would in use.
"""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

One = Callable[[str], object]
Many = Callable[[list[str]], Iterable[object]]
OURS = {"ta": ("lexicon", "default", "tagger"), "en": ("lexicon",)}
PEERS = {"ta": ("indic-itn",), "en": ("NeMo", "text2num")}
SINGLES = 200
SECONDS = 8  # A slow system gets through only the first lines.
WORDS_AN_HOUR = 9000


def _load(system: str, lang: str) -> tuple[One, Many]:
    one: One
    if system == "indic-itn":
        import indic_itn

        one = indic_itn.TamilITN().normalize
    elif system == "NeMo":
        from nemo_text_processing.inverse_text_normalization.inverse_normalize import InverseNormalizer

        nemo = InverseNormalizer(lang=lang)
        one = lambda line: nemo.inverse_normalize(line, verbose=False)  # noqa: E731
    elif system == "text2num":
        import text_to_num

        one = lambda line: text_to_num.alpha2digit(line, lang)  # noqa: E731
    else:
        import itn_jax

        normalizer = itn_jax.Normalizer(lang, model=system)
        return normalizer, normalizer.batch
    return one, lambda lines: map(one, lines)


def _seconds(function: One, line: str) -> float:
    started = time.perf_counter()
    function(line)
    return time.perf_counter() - started


def measure(system: str, lang: str, text: Path) -> tuple[float, float]:
    """Returns the sentences a second in batches, and the median seconds for one."""
    lines = text.read_text("utf-8").splitlines()
    one, many = _load(system, lang)
    one(lines[0])
    latency = statistics.median(_seconds(one, line) for line in lines[1:SINGLES])
    started, done = time.perf_counter(), 0
    for _ in many(lines[SINGLES:]):
        done += 1
        if time.perf_counter() - started > SECONDS:
            break
    return done / (time.perf_counter() - started), latency


def run(command: list[str], stdin: Path | None = None) -> tuple[str, float, float]:
    """Returns the first line that a command prints, its seconds, and its peak megabytes."""
    started = time.perf_counter()
    with (stdin or Path(os.devnull)).open("rb") as source, tempfile.TemporaryFile() as sink:
        process = subprocess.Popen(command, stdin=source, stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            raise SystemExit(f"{' '.join(command)} failed")
        sink.seek(0)
        return sink.readline(1000).decode(errors="ignore"), seconds, usage.ru_maxrss / 1024


def _normalize(*options: str) -> list[str]:
    return [sys.executable, "-m", "itn_jax", "normalize", *options]


def compare(lang: str, text: Path, peers: str | None) -> None:
    print("| system | sentences/s | ms for one | peak MB | first answer, s |\n|---|---|---|---|---|")
    for system in OURS[lang] + (PEERS[lang] if peers else ()):
        python = sys.executable if system in OURS[lang] else str(peers)
        output, _, megabytes = run([python, __file__, lang, str(text), "--system", system])
        speed, latency = json.loads(output)
        start = f"{_first_answer(system, text):.2f}" if system in OURS[lang] else ""
        print(f"| {system} | {speed:,.0f} | {1000 * latency:.2f} | {megabytes:.0f} | {start} |", flush=True)


def _first_answer(model: str, text: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        line = Path(folder, "line.txt")
        line.write_text(text.read_text("utf-8").partition("\n")[0], "utf-8")
        return statistics.median(run(_normalize("--model", model), line)[1] for _ in range(5))


def scale(tamil: Path, english: Path) -> None:
    """Times whole commands on long inputs, made by repeating the texts."""

    def repeat(items: list[str], count: int) -> Iterable[str]:
        return itertools.islice(itertools.cycle(items), count)

    lines, words = tamil.read_text("utf-8").splitlines(), english.read_text("utf-8").split()
    jobs: list[tuple[str, tuple[str, ...], Iterable[str]]] = []
    jobs.append(("1,000,000 Tamil lines", ("--model", "lexicon"), (f"{x}\n" for x in repeat(lines, 10**6))))
    for hours in (10, 100):
        timed = (
            f"call A {n * 0.4:.2f} 0.30 {w}\n" for n, w in enumerate(repeat(words, hours * WORDS_AN_HOUR))
        )
        jobs.append((f"{hours} hours of English CTM", ("--truecase", "--format", "ctm"), timed))
    for count in (10**3, 10**4):
        jobs.append((f"{count:,} Tamil sentences on one line", (), (f"{x} " for x in repeat(lines, count))))
    print("| input | options | s | peak MB |\n|---|---|---|---|")
    for name, options, content in jobs:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "input")
            with path.open("w", encoding="utf-8") as file:
                file.writelines(content)
            _, seconds, megabytes = run(_normalize(*options), path)
        print(f"| {name} | {' '.join(options)} | {seconds:.1f} | {megabytes:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("ta", "en", "scale"))
    parser.add_argument("texts", type=Path, nargs="+")
    parser.add_argument("--peers", help="a Python that has the peers installed")
    parser.add_argument("--system", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.system:
        print(json.dumps(measure(arguments.system, arguments.what, arguments.texts[0])))
    elif arguments.what == "scale":
        scale(*arguments.texts)
    else:
        compare(arguments.what, arguments.texts[0], arguments.peers)


if __name__ == "__main__":
    main()
