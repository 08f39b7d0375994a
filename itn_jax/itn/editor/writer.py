"""Runs a trained editor."""

import functools
from collections.abc import Sequence

import jax
import numpy as np

from itn_jax.itn.blocks.annotation import Block
from itn_jax.itn.editor.edits import read_edits
from itn_jax.itn.editor.network import EditorModel
from itn_jax.itn.editor.unit_edits import read_unit_edits
from itn_jax.itn.spans.finder import Output
from itn_jax.itn.tagger.encoders import line_batch
from itn_jax.networks.model_folder import StoredModel
from itn_jax.text.tokeniser import split_letters


class _Editor:
    def __init__(self, stored: StoredModel) -> None:
        self._model, self._variables = (
            EditorModel.from_stored(stored),
            jax.device_put({"params": stored.params}),
        )
        self._predict = jax.jit(functools.partial(self._model.network.apply, method="predict"))

    def _places(self, letters: Sequence[str]) -> np.ndarray:
        return np.asarray(self._predict(self._variables, line_batch(self._model.inputs(letters))))[0]


class EditorWriter(_Editor):
    window = 500  # XLM-R reads 512 subwords, and a byte is at most one.

    def write(self, text: str) -> list[Block]:
        return list(read_edits(text, self._places(split_letters(text)), self._model.symbols))


class UnitEditorWriter(_Editor):
    def write(self, letters: Sequence[str]) -> Output:
        return read_unit_edits(self._places(letters), self._model.symbols)
