"""Live updates, and the memory that a long CTM takes.

Each word is given as a partial result, with a final one at each pause of half a second or 30 words. Text
without times gets an even pace. Times are CPU times.
"""

import itertools
import statistics
import sys
import time
from pathlib import Path

import measuring
from bench import Bench
from rapidfuzz.distance import Levenshtein
from tables import row, slow_milliseconds, table

import itn_jax

_ENDPOINT, _LONGEST_UTTERANCE = 0.5, 30
_CALL = "formats/earnings21_rev_kaldi.ctm"
_WORDS, _HOURS = 2000, 100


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
        "95th percentile ms": slow_milliseconds(seconds),
        "the same, in the last tenth": slow_milliseconds(seconds[-tenth:]),
        "words not shown at once": str(unseen),
        "longest wait, in words": str(max(waits, default=0)),
        "waits over 16": str(sum(wait > 16 for wait in waits)),
        "equal to the whole": f"{1 - Levenshtein.distance(written, whole) / len(whole):.2%}",
    }


def live(bench: Bench) -> None:
    normalizer = itn_jax.Normalizer(readable=True)
    for number, name in enumerate((_CALL, "en/marks/earnings_recognised_dev.txt", "ta/marks/talk_dev.txt")):
        words = read_words(bench.data_dir / name, _WORDS)
        normalizer.words(words[:20])  # Loads the models.
        figures = replay(normalizer, words)
        if not number:
            print(table("Live updates", " | ".join(["words of", *figures])))
        print(row(f"`{name}`", *figures.values()), flush=True)


def long_ctm(bench: Bench) -> None:
    """Repeats a call, without a break, as one recording."""
    words = read_words(bench.data_dir / _CALL, _WORDS)
    times = [(word.text, word.start or 0, word.end or 0) for word in words]
    first, length = times[0][1], times[-1][2] - times[0][1]
    repeats = round(_HOURS * 3600 / length)
    path = bench.write(
        f"call A {repeat * length + start - first:.2f} {end - start:.2f} {text}"
        for repeat, (text, start, end) in itertools.product(range(repeats), times)
    )
    run = measuring.run(sys.executable, "-m", "itn_jax", "normalize", "--readable", path, "-o", path)
    figures = f"{repeats * len(words):,} | {run.cpu_seconds:.0f} | {run.megabytes:.0f}"
    print(table(f"{_HOURS} hours of CTM", "words | CPU seconds | peak MB", [figures]))
