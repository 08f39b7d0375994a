"""`itn-jax distill`: text that a teacher has labelled, for a student of its kind.

A punctuator gives its chances of each mark: see punctuation/taught.py. A truecaser does prefix distillation
(Zhang et al., section 4), and cases text as if no sentence started where it does. It reads
"so, the train left salem", and the student is taught "the train left Salem".
"""

import functools
import itertools
import os
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

from itn_jax import files
from itn_jax.casing import loading, pieces
from itn_jax.casing.restore import Predicts, first_word, restore
from itn_jax.casing.sentences import split_sentences
from itn_jax.errors import InputError
from itn_jax.files import read_text
from itn_jax.networks import model_folder, weights
from itn_jax.punctuation import punctuator
from itn_jax.training import progress
from itn_jax.training.casing import shards
from itn_jax.training.punctuation import taught
from itn_jax.training.punctuation.noise import marked_words

SHARD_LINES = 10_000
_PUNCTUATORS = ("encoder", "punctuator")


def _with_first_word(gold: str, taught: str) -> str:
    """Lowers the first word of `gold` if only its first letter is a capital, and the teacher has none."""
    parts = pieces.cut(gold)
    if (first := first_word(parts[1::2])) is not None:
        form, taught_form = parts[2 * first + 1], pieces.find(taught)[first]
        if pieces.shape(form) == pieces.CaseShape.TITLE and taught_form == pieces.lower(form):
            parts[2 * first + 1] = taught_form
    return "".join(parts)


def relabel(teacher: Predicts, lines: Sequence[str], *, prefix: str, keep_gold: bool) -> list[str]:
    """Returns `lines` in the teacher's case. With `keep_gold` it decides first words only."""
    taught = restore(teacher, lines, prefix=prefix)
    if not keep_gold:
        return taught
    return [
        "".join(map(_with_first_word, split_sentences(gold), split_sentences(line)))
        for gold, line in zip(lines, taught, strict=True)
    ]


def _teaching(
    stored: model_folder.StoredModel, *, prefix: str, keep_gold: bool
) -> tuple[Callable[[list[str]], list[str]], int]:
    """Returns what labels a shard's lines, and how many a shard has."""
    if stored.kind not in _PUNCTUATORS:
        return functools.partial(
            relabel, loading.predictor_of(stored), prefix=prefix, keep_gold=keep_gold
        ), SHARD_LINES
    teacher = punctuator.load(stored)

    def teach(lines: list[str]) -> list[str]:
        turns = [turn for line in lines if (turn := [key for key, _ in marked_words(line)])]
        return taught.teach(teacher, turns) if turns else []

    return teach, SHARD_LINES // 10  # A large model is slow, and a run may be stopped at any time.


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def distill(
    teacher: str | os.PathLike[str],
    inputs: Sequence[Path],
    folder: Path,
    *,
    prefix: str,
    keep_gold: bool = False,
) -> None:
    """Writes the relabelled lines of `inputs` to `folder`, skipping the shards that are already there."""
    for path in inputs:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: not a plain file, which could be read again to resume")
    stored = model_folder.load(teacher)
    teach, size = _teaching(stored, prefix=prefix, keep_gold=keep_gold)
    settings: dict[str, object] = {
        "teacher": zlib.crc32(weights.to_bytes(stored.params, int8=False)),
        "inputs": list(map(_checksum, inputs)),
        "prefix": prefix,
        "keep_gold": keep_gold,
        "shard_lines": size,
    }
    if stored.kind in _PUNCTUATORS:  # Its biases and styles change what it teaches.
        settings["config"] = stored.config
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / shards.MANIFEST).exists():
        earlier = shards.read_manifest(folder)[0]
        if changed := [name for name in settings if earlier.get(name) != settings[name]]:
            raise InputError(
                f"{folder}: was distilled with other settings ({', '.join(changed)}); name a new folder"
            )
    elif any(folder.glob("[!.]*")):
        raise InputError(f"{folder}: the folder holds other files; name a new one")
    else:
        shards.write_manifest(folder, settings, None)

    lines, number = itertools.chain.from_iterable(map(read_text, inputs)), 0
    with progress.bar("distilling", total=None) as advance:
        while some := list(itertools.islice(lines, size)):
            if not (path := shards.shard_path(folder, number)).exists():
                with files.write_whole(path) as stream:
                    stream.writelines(f"{line}\n" for line in teach(some))
            advance(path.name)
            number += 1
    shards.write_manifest(folder, settings, number)
