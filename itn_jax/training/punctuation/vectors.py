"""Word vectors to start from: those of an uncased BERT, on the Hugging Face hub or in a folder."""

from collections.abc import Sequence

import numpy as np
import safetensors

from itn_jax.errors import InputError
from itn_jax.networks import hub_files

_TABLE = "embeddings.word_embeddings.weight"
_SIZE = 0.6  # Of a vector's items. Against smaller ones, a rare word's few updates would undo what is known.


def _pieces(source: hub_files.NameOrFolder) -> list[str]:
    return hub_files.locate(source, "vocab.txt").read_text("utf-8").split("\n")


def whole_words(source: hub_files.NameOrFolder) -> list[str]:
    return [piece for piece in _pieces(source) if piece.isascii() and piece.isalpha()]


def of_words(source: hub_files.NameOrFolder, words: Sequence[str], width: int) -> np.ndarray:
    """Returns [words, width]: the principal components of the words' vectors."""
    with safetensors.safe_open(hub_files.locate(source, "model.safetensors"), "numpy") as file:
        name = next((name for name in file.keys() if name.endswith(_TABLE)), None)  # noqa: SIM118
        if name is None or file.get_slice(name).get_shape()[1] < width:
            raise InputError(f"{source}: not a BERT with word vectors at least {width} wide")
        table = file.get_tensor(name).astype(np.float32)
    rows = {piece: row for row, piece in enumerate(_pieces(source))}
    found = table[[rows[word] for word in words]]
    found -= found.mean(axis=0)
    found /= np.linalg.norm(found, axis=1, keepdims=True)
    found = found @ np.linalg.eigh(found.T @ found).eigenvectors[:, -width:]
    return found * (_SIZE / found.std())
