"""Times a seq2seq model on one sentence at a time: with copied bytes read in chunks, and one by one.

python tools/seq2seq_benchmark.py run $ITN_JAX_DATA/ta/labelled/dev.jsonl
"""

import statistics
import time
from pathlib import Path

import typer

from itn_jax.evaluation.labelled import read_labelled
from itn_jax.itn.blocks.recognizer import BlockRecognizer
from itn_jax.itn.recognizer import lexicon_recognizer
from itn_jax.itn.seq2seq.search import Seq2seqWriter
from itn_jax.networks import model_folder
from itn_jax.text.doc import Doc


def main(model: Path, labelled: Path, sentences: int = 100) -> None:
    texts = [Doc(sentence.text) for sentence in read_labelled(labelled)[:sentences]]
    print("| bytes read at once | median seconds | mean seconds |\n|---|---|---|")
    for chunk in 32, 1:
        recognizer = BlockRecognizer(Seq2seqWriter(model_folder.load(model), chunk), lexicon_recognizer("ta"))
        recognizer.recognize(texts[:3])  # This compiles.
        seconds = []
        for text in texts:
            started = time.perf_counter()
            recognizer.recognize([text])
            seconds.append(time.perf_counter() - started)
        print(f"| {chunk} | {statistics.median(seconds):.3f} | {statistics.mean(seconds):.3f} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
