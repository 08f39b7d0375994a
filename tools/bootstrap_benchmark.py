"""Time and memory of one whole round of `itn-jax bootstrap`, from reading the transcripts to labelling them.

    python tools/bootstrap_benchmark.py $ITN_JAX_DATA 20000 200000 2000000

The transcripts are distinct. Up to a third are the corpus's own. The rest are those with a generated entity
put in, and one in ten of these has a slip, so that the vocabulary keeps growing as that of real text does.
"""

import random
import sys
import tempfile
from pathlib import Path

import typer
from measuring import run

from itn_jax.data import corpora
from itn_jax.data.bootstrap.generated import phrases


def transcripts(real: list[str], count: int) -> list[str]:
    rng = random.Random(0)
    lines = dict.fromkeys(rng.sample(real, min(len(real), count // 3)))
    entities = phrases(rng)
    while len(lines) < count:
        words = rng.choice(real).split()
        words.insert(rng.randint(0, len(words)), next(entities)[0])
        line = " ".join(words)
        slip = rng.randrange(len(line)) if rng.random() < 0.1 else len(line)
        lines[line[:slip] + line[slip + 1 :]] = None
    return list(lines)


def main(data_dir: Path, counts: list[int]) -> None:
    paths = corpora.corpus_files(data_dir, "ta/pool")
    real = [sentence for path in paths for sentence in corpora.read_sentences(path)]
    print("| transcripts | CPU seconds | wall seconds | peak MB |\n|---|---|---|---|", flush=True)
    for count in counts:
        with tempfile.TemporaryDirectory() as folder:
            text = Path(folder, "transcripts.txt")
            text.write_text("\n".join(transcripts(real, count)), encoding="utf-8")
            options = "--start", "cold", "--rounds", "1", "--data-dir", str(data_dir), "-o", f"{folder}/run"
            _, wall, cpu, megabytes = run(sys.executable, "-m", "itn_jax", "bootstrap", text, *options)
            print(f"| {count:,} | {cpu:.0f} | {wall:.0f} | {megabytes:,.0f} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
