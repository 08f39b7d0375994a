"""Runs a trained editor."""

import functools

import jax
import numpy as np

from itn_jax.itn.blocks.annotation import Block
from itn_jax.itn.editor.edits import read_edits
from itn_jax.itn.editor.network import EditorModel
from itn_jax.networks.model_folder import StoredModel
from itn_jax.text.tokeniser import split_letters


class EditorWriter:
    window = 500  # XLM-R reads 512 subwords, and a byte is at most one.

    def __init__(self, stored: StoredModel) -> None:
        model = EditorModel.from_stored(stored)
        self._encoder, self._variables = model.encoder, jax.device_put({"params": stored.params})
        self._symbols = model.symbols
        self._predict = jax.jit(functools.partial(model.network.apply, method="predict"))

    def write(self, text: str) -> list[Block]:
        letters = split_letters(text)
        features = self._encoder.features(letters) | {"segments": np.ones(len(letters), np.int32)}
        # A line runs alone, in one of a few shapes that only its own length decides.
        size = 1 << (max(64, *map(len, features.values())) - 1).bit_length()
        batch = {name: np.pad(array, (0, size - len(array)))[None] for name, array in features.items()}
        return list(read_edits(text, np.asarray(self._predict(self._variables, batch))[0], self._symbols))
