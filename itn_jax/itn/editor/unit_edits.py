"""The edits of an editor that writes units, and leaves values to the grammar. Each morph is a block.

    letters   ஐ  நூ  று    ␣  ரூ  பா          (five hundred rupees)
    tags      D  D   D+3   R  D   D+2

    masks     5  1C  ·        INR  ·

A mask's two symbols are a unit and a mark, where those of edits.py are of a value and a written form.
"""

import itertools
from collections.abc import Sequence

import numpy as np

from itn_jax.itn.editor.edits import SPECIAL, LetterEdit, fill_targets, read_masks, symbol_ids
from itn_jax.itn.spans.finder import Output
from itn_jax.itn.spans.morphs import MARKS, UNITS, UnitSpan, writable_spans
from itn_jax.text.tokeniser import split_letters
from itn_jax.text.units import UNJUDGED, Morph

UNIT_SYMBOLS = (*SPECIAL, *MARKS, *UNITS)


def unit_targets(
    text: str, morphs: Sequence[Morph], symbols: tuple[str, ...], language: str
) -> dict[str, np.ndarray]:
    edits = (
        LetterEdit(first, stop, symbol_ids(units, symbols), symbol_ids(marks, symbols))
        for first, stop, units, marks, _ in writable_spans(text, morphs, language)
    )
    return fill_targets(len(split_letters(text)), edits)


def read_unit_edits(places: np.ndarray, symbols: Sequence[str]) -> Output:
    """Reads an edited sequence. A block whose masks all hold units may have had more, and is garbled."""
    spans = []
    for masks in read_masks(places, symbols):
        units = tuple(itertools.takewhile(UNITS.__contains__, masks.values))
        if units or not masks.is_whole:
            marks = tuple(mark for mark in MARKS if mark in masks.written)
            units = units if masks.is_whole else UNJUDGED
            spans.append(UnitSpan(masks.first, masks.stop, units, marks, masks.confidence))
    return Output(spans)
