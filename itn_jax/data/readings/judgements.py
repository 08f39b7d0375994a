"""Real sentences in which parses compete, with the labels that a model gave them on reading each.

The corpora are not ours to ship, so a language's judged.tsv knows a sentence only by its file and its hash.
"""

import collections
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from itn_jax.data.corpora import read_parallel, read_sentences
from itn_jax.data.overlap import HeldOut
from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.errors import InputError
from itn_jax.evaluation.labelled import Sentence
from itn_jax.files import Row, read_lines, read_rows

FILE = "judged.tsv"
_HEADER = "# itn-jax judged sentences 1"
# The hashes are of sentences cut in just this way, so another way needs another version.
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
_SPAN = re.compile(r"([0-9]+):([0-9]+) (.+)")


def judged(data_dir: Path, path: Path) -> Iterator[Sentence]:
    """Yields the sentences that `path` judges, less any that the corpus folder lacks or holds out."""
    for source, rows in _read_judgements(path).items():
        held_out = HeldOut.from_corpus(data_dir, Path(source).parts[0])
        for text in _texts(data_dir / source):
            row = rows.pop(sentence_hash(text), None)
            if row is None or text in held_out:
                continue
            try:
                yield _labelled(text, row.cells[2:])
            except InputError as error:
                raise InputError(f"{path}, line {row.line}: {error}") from None


def sentence_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _read_judgements(path: Path) -> dict[str, dict[str, Row]]:
    """Returns the rows by their source file and their hash."""
    if next((line.text for line in read_lines(path)), "") != _HEADER:
        raise InputError(f"{path}, line 1: expected {_HEADER!r}")
    rows: dict[str, dict[str, Row]] = collections.defaultdict(dict)
    for row in read_rows(path, 2):
        rows[row.cells[0]][row.cells[1]] = row
    return rows


def _texts(source: Path) -> Iterator[str]:
    """Yields each line of a corpus file, compressed or not, and then the sentences in it."""
    for path in filter(Path.is_file, (source, source.with_name(f"{source.name}.xz"))):
        lines = (row[1] for row in read_parallel(path)) if source.suffix == ".tsv" else read_sentences(path)
        for line in lines:
            yield line
            yield from _SENTENCE_END.split(line)


def _labelled(text: str, spans: list[str]) -> Sentence:
    marked, done = "", 0
    for cell in spans:
        span = _SPAN.fullmatch(cell)
        if not span or not done <= int(span[1]) < int(span[2]) <= len(text):
            raise InputError(f"{cell!r} is not a span such as '4:7 N 6', in order and inside its sentence")
        start, end = int(span[1]), int(span[2])
        marked += f"{text[done:start]}{{{text[start:end]}|{span[3]}}}"
        done = end
    return parse_marked(marked + text[done:])
