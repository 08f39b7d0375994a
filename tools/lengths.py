"""Says how many training sentences a seq2seq model's length leaves out. A Tamil character is three bytes.

python tools/lengths.py examples.jsonl 450 512 768
"""

from pathlib import Path

import numpy as np
import typer

from itn_jax.data.examples import read_examples
from itn_jax.itn.seq2seq.model import Seq2seqModel


def main(examples: Path, lengths: list[int]) -> None:
    features = (Seq2seqModel.features(example.text, example.entities) for example in read_examples(examples))
    inputs, targets = np.array([(len(f["inputs"]), len(f["targets"])) for f in features]).T
    print("| length | inputs too long | targets too long |\n|---|---|---|")
    for length in lengths:
        print(f"| {length} | {np.mean(inputs > length):.1%} | {np.mean(targets > length):.1%} |")


if __name__ == "__main__":
    typer.run(main)
