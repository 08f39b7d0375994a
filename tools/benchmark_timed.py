"""Measures live updates, and the memory that a long CTM takes.

    python tools/benchmark_timed.py live CALL.ctm...      # or text files, which get an even pace
    python tools/benchmark_timed.py long CALL.ctm --hours 100

`live` gives each word as a partial result, and a final one at each pause of half a second or 30 words.
Times are CPU times. `long` repeats the call, without a break, as one recording.
"""

import argparse
import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path

import measuring
from rapidfuzz.distance import Levenshtein

import itn_jax

_ENDPOINT, _LONGEST_UTTERANCE = 0.5, 30


def read_words(path: Path, limit: int) -> list[itn_jax.Word]:
    text = path.read_text("utf-8")
    if path.suffix != ".ctm":
        spoken = (word.strip(",.?!") for word in text.lower().split()[:limit])
        return [itn_jax.Word(word, n * 0.3, n * 0.3 + 0.3) for n, word in enumerate(filter(None, spoken))]
    rows = [line.split() for line in text.splitlines() if line and not line.startswith(";;")]
    return [itn_jax.Word(row[4], float(row[2]), float(row[2]) + float(row[3])) for row in rows[:limit]]


def replay(normalizer: itn_jax.Normalizer, words: list[itn_jax.Word]) -> dict[str, str]:
    live, utterance = normalizer.live(), list[itn_jax.Word]()
    seconds, waits, settled = [], [], []
    done = unseen = 0
    for count, (word, following) in enumerate(itertools.zip_longest(words, words[1:]), 1):
        utterance.append(word)
        is_pause = not following or (following.start or 0) - (word.end or 0) >= _ENDPOINT
        final = len(utterance) == _LONGEST_UTTERANCE or is_pause
        started = time.process_time()
        update = live.update(utterance, final=final)
        seconds.append(time.process_time() - started)
        utterance = [] if final else utterance
        settled.append(update.settled)
        spoken = update.settled.text
        inside = {
            place
            for entity in update.settled.entities
            for place in range(spoken.count(" ", 0, entity.start), spoken.count(" ", 0, entity.end))
        }
        waits += [count - (done + place + 1) for place in range(len(spoken.split())) if place not in inside]
        done += len(spoken.split())
        unseen += done + len(update.provisional.text.split()) != count
    written = "".join([*settled, live.finish().settled]).split()
    whole = normalizer.words(words).written.split()
    tenth = len(seconds) // 10
    return {
        "words": f"{len(words):,}",
        "median ms": f"{statistics.median(seconds) * 1000:.2f}",
        "95th percentile ms": _percentile(seconds),
        "the same, in the last tenth": _percentile(seconds[-tenth:]),
        "words not shown at once": str(unseen),
        "longest wait, in words": str(max(waits, default=0)),
        "waits over 16": str(sum(wait > 16 for wait in waits)),
        "equal to the whole": f"{1 - Levenshtein.distance(written, whole) / len(whole):.2%}",
    }


def _percentile(seconds: list[float]) -> str:
    return f"{statistics.quantiles(seconds, n=20)[-1] * 1000:.2f}"


def long_run(words: list[itn_jax.Word], hours: float, output: str) -> dict[str, str]:
    times = [(word.text, word.start or 0, word.end or 0) for word in words]
    first, length = times[0][1], times[-1][2] - times[0][1]
    repeats = round(hours * 3600 / length)
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "long.ctm").open("w", encoding="utf-8") as file:
            for repeat, (text, start, end) in itertools.product(range(repeats), times):
                file.write(f"call A {repeat * length + start - first:.2f} {end - start:.2f} {text}\n")
        command = sys.executable, "-m", "itn_jax", "normalize", "--readable", file.name
        run = measuring.run(*command, "-o", Path(folder, f"out.{output}"))
    return {
        "words": f"{repeats * len(words):,}",
        "CPU seconds": f"{run.cpu_seconds:.0f}",
        "MB": f"{run.megabytes:.0f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["live", "long"])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--words", type=int, default=10_000, help="how many to take from each file")
    parser.add_argument("--plain", action="store_true", help="live: without marks and case")
    parser.add_argument("--hours", type=float, default=100)
    parser.add_argument("--output", choices=["ctm", "srt"], default="ctm")
    arguments = parser.parse_args()
    for path in arguments.files:
        words = read_words(path, arguments.words)
        if arguments.what == "live":
            normalizer = itn_jax.Normalizer(readable=not arguments.plain)
            normalizer.words(words[:20])  # Loads the models.
            figures = replay(normalizer, words)
        else:
            figures = long_run(words, arguments.hours, arguments.output)
        print(path.name, *(f"    {name}: {figure}" for name, figure in figures.items()), sep="\n")


if __name__ == "__main__":
    main()
