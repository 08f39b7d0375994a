"""Replays a CTM file as a recogniser would deliver it, and shows live captions.

    python examples/live_captions.py [CALL.ctm] [--speed 4]

On a terminal, provisional text is dim and is rewritten as words come. Elsewhere only settled text is printed.
"""

import argparse
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path

import itn_jax

ENDPOINT = 0.5  # Seconds of silence after which a recogniser gives a final result.


def read_ctm(path: Path) -> list[itn_jax.Word]:
    rows = [line.split() for line in path.read_text("utf-8-sig").splitlines()]
    rows = [row for row in rows if len(row) >= 5 and not row[0].startswith(";;") and row[2] != "*"]
    words = [itn_jax.Word(r[4], float(r[2]), float(r[2]) + float(r[3]), speaker=r[1]) for r in rows]
    return sorted(words, key=lambda word: word.start)


def results(words: list[itn_jax.Word]) -> Iterator[tuple[list[itn_jax.Word], bool]]:
    """Yields a result after each word: the utterance so far, and whether it is final."""
    utterance = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        utterance = [*utterance, word]
        final = following is None or following.start - word.end >= ENDPOINT
        yield utterance, final
        if final:
            utterance = []


class Screen:
    """Prints settled text for good. Provisional text is drawn after it, and erased at the next update."""

    def __init__(self) -> None:
        self._line = ""  # The settled start of the last line.

    def show(self, settled: str, provisional: str) -> None:
        width = min(shutil.get_terminal_size().columns, 100) - 1
        *full, self._line = textwrap.wrap(self._line + settled, width, break_on_hyphens=False) or [""]
        if sys.stdout.isatty():
            rows = textwrap.wrap(self._line + provisional, width, break_on_hyphens=False) or [""]
            dim = "\n".join(rows)[len(self._line) :]
            back_up = "\x1b[A" * (len(rows) - 1)
            text = "".join(f"{line}\n" for line in full) + f"{self._line}\x1b[2m{dim}\x1b[0m"
            print(f"\r\x1b[J{text}{back_up}", end="", flush=True)
        elif full:
            print(*full, sep="\n", flush=True)

    def close(self) -> None:
        print("" if sys.stdout.isatty() else self._line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ctm", type=Path, nargs="?", default=Path(__file__).with_name("call.ctm"))
    parser.add_argument("--speed", type=float, default=1, help="times real time; 0 does not wait")
    arguments = parser.parse_args()

    live, screen = itn_jax.Normalizer(readable=True).live(), Screen()
    started = time.monotonic()
    for utterance, final in results(read_ctm(arguments.ctm)):
        if arguments.speed:
            time.sleep(max(started + utterance[-1].end / arguments.speed - time.monotonic(), 0))
        update = live.update(utterance, final=final)
        screen.show(update.settled, update.provisional)
    screen.show(live.finish().settled, "")
    screen.close()


if __name__ == "__main__":
    main()
