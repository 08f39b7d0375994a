"""`itn-jax augment` from end to end: which corpus files feed which kind of augmentation."""

import itertools
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from itn_jax.data.augment.augmenter import Augmenter, matched_pairs
from itn_jax.data.augment.spelling import SubstitutionMatrix
from itn_jax.data.bootstrap.pairs import read_pairs
from itn_jax.data.corpora import corpus_files, read_parallel, read_sentences
from itn_jax.data.examples import Example, label
from itn_jax.data.overlap import HeldOut
from itn_jax.itn.recognizer import lexicon_recognizer
from itn_jax.languages.entries import read_entries

_MAX_LENGTH = 400  # Characters. A longer sentence would fill most of a training row.


def augment(
    files: Sequence[Path],
    data_dir: Path | None,
    *,
    count: int,
    seed: int = 0,
    lexicon: Path | None = None,
    bootstrapped: Path | None = None,
    project: int = 0,
) -> Iterator[Example]:
    """Yields `count` labelled sentences. With neither `files` nor a corpus folder, all are generated."""
    recognizer = lexicon_recognizer("ta", tuple(read_entries(lexicon)) if lexicon else ())
    accepted = read_pairs(bootstrapped / "pairs.tsv") if bootstrapped else []
    held_out = HeldOut.from_corpus(data_dir)
    pairs = [
        cells[:2] for path in _files_if_any(data_dir, "ta/parallel", "tsv") for cells in read_parallel(path)
    ]
    pool = files or (corpus_files(data_dir, "ta/pool") if data_dir else ())
    spoken = itertools.chain(*map(read_sentences, pool), (tamil for _, tamil in pairs))
    texts = (text for text in dict.fromkeys(spoken) if 0 < len(text) <= _MAX_LENGTH and text not in held_out)
    real = {text: label(text, recognizer) for text in texts}
    written = [text for path in _files_if_any(data_dir, "ta/written", "txt") for text in read_sentences(path)]
    for example in (
        _project(random.Random(seed).sample(pairs, min(project, len(pairs))), held_out) if project else ()
    ):
        # The projection speaks only where the lexicon has nothing to say.
        if example.text in real and not real[example.text].entities:
            real[example.text] = example
    matrix = SubstitutionMatrix([*matched_pairs(real.values()), *accepted])
    augmenter = Augmenter(recognizer, matrix, list(real.values()), written, [english for english, _ in pairs])
    yield from augmenter.examples(count, seed, held_out)


def _files_if_any(data_dir: Path | None, folder: str, extension: str) -> list[Path]:
    return corpus_files(data_dir, folder, extension) if data_dir and (data_dir / folder).is_dir() else []


def _project(pairs: Sequence[list[str]], held_out: HeldOut) -> list[Example]:
    from itn_jax.data.projection import Projector  # It needs JAX and the `hub` extra.

    return Projector().project((english, tamil) for english, tamil in pairs if tamil not in held_out)
