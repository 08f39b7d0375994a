"""Measures the truecaser's speed and memory beside the `truecase` package and a character RNN.

    pip install truecase
    python tools/truecasing_benchmark.py TEXT

TEXT is English, a sentence a line: 20,000 lines or more, so that remembered words do not flatter.
"""

import itertools
import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer

from itn_jax.casing.texts import read_text
from itn_jax.casing.truecaser import Truecaser

One = Callable[[str], object]
Many = Callable[[list[str]], Iterable[object]]
SYSTEMS = ("itn-jax", "character RNN", "truecase")
LINES = 20_000


def _character_rnn() -> tuple[One, Many]:
    """The paper's small bidirectional one. Its speed does not depend on its weights, so they are random."""
    import jax
    import numpy as np

    from itn_jax.casing.baselines.character_rnn import CharacterModel, CharacterPredictor
    from itn_jax.casing.restore import restore
    from itn_jax.casing.tagger import TaggerConfig
    from itn_jax.networks.model_folder import StoredModel

    model, zeros = CharacterModel(TaggerConfig()), np.zeros((1, 4), int)
    params = model.init(jax.random.key(0), {"characters": zeros, "capitals": zeros > 0, "starts": zeros > 0})
    predictor = CharacterPredictor(StoredModel(Path(), model.kind, model.describe(), {}, params))
    return lambda line: restore(predictor, [line]), lambda lines: restore(predictor, lines)


def _load(system: str) -> tuple[One, Many]:
    if system == "character RNN":
        return _character_rnn()
    if system == "truecase":
        import truecase

        # Given tokens, it needs no NLTK data; its tokenizer's time is then left out, in its favour.
        peer = truecase.get_truecaser()
        one = lambda line: peer.get_true_case_from_tokens(line.split())  # noqa: E731
        return one, lambda lines: map(one, lines)
    truecaser = Truecaser()
    return truecaser, truecaser.batch


def _seconds(function: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def measure(system: str, text: Path) -> list[str]:
    lines = [line.lower() for line in itertools.islice(read_text(text), LINES)]
    one, many = _load(system)
    warm_up, singles, rest = (
        lines[:500],
        lines[500:5000],
        lines[5000 : 6000 if system == SYSTEMS[1] else None],
    )
    list(many(warm_up))
    list(map(one, warm_up[:100]))
    speed = sum(len(line.split()) for line in rest) / _seconds(lambda: list(many(rest)))
    latency = statistics.median(_seconds(one, line) for line in singles if len(line.split()) == 20)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return [system, f"{speed:,.0f}", f"{1000 * latency:.2f}", f"{megabytes:.0f}"]


def main(
    text: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    system: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Print a table of speed and memory. Each system runs in a process of its own."""
    if system:
        print(json.dumps(measure(system, text)))
        return
    print("| System | Words/s in batches | Median ms for 20 words | Peak MB |\n| --- | --- | --- | --- |")
    for name in SYSTEMS:
        row = json.loads(subprocess.check_output([sys.executable, __file__, str(text), "--system", name]))
        print(f"| {' | '.join(row)} |", flush=True)

    def start() -> None:
        subprocess.check_output([sys.executable, "-m", "itn_jax", "truecase"], input=b"she works at nasa\n")

    seconds = statistics.median(_seconds(start) for _ in range(5))
    print(f"\nA second start of `itn-jax truecase` answers in {seconds:.2f} s.")


if __name__ == "__main__":
    typer.run(main)
