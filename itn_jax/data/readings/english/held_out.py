"""The English sentences on which ITN is scored."""

import json
import sys
from pathlib import Path

from itn_jax.data.corpora import plain_or_compressed, read_sentences
from itn_jax.data.overlap import HeldOut


def held_out(data_dir: Path, *, longest: int = sys.maxsize) -> HeldOut:
    """Holds out the spoken side of `en/labelled/*.jsonl` and `en/itn/*.tsv`, if there are any.

    Of the second, which are mostly earnings calls, only sentences of up to `longest` characters are held out.
    """
    records = [
        row for path in plain_or_compressed(data_dir / "en/labelled", "jsonl") for row in read_sentences(path)
    ]
    pairs = [row for path in plain_or_compressed(data_dir / "en/itn", "tsv") for row in read_sentences(path)]
    spoken = [text for row in pairs if len(text := row.partition("\t")[0]) <= longest]
    return HeldOut([*(json.loads(row)["text"] for row in records), *spoken])
