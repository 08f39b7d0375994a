"""What the editor learns: a tag for each letter, and the symbols that fill the masks which the tags ask for.

    letters   அ  து  ␣  ஐ  ந்  து          (that is five)
    tags      R  R   R  D  D   D+3         R retains a letter and D deletes it; +K inserts K masks after it

    edited    ஐ  ந்  து  MASK     MASK  MASK       the deleted letters stay in view, as in FELIX
    value                NUMBER   5     ·
    written              5        ·     ·

Each mask holds one symbol of the value and one of the written form, so neither has to wait for the other's
length. As in FELIX's infilling, masks to spare hold padding (·), and K need only be large enough.
"""

import bisect
import itertools
import string
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from itn_jax.itn.blocks.annotation import Block, annotation_of
from itn_jax.languages.language import load
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE, indices, numbered
from itn_jax.text.entities import KINDS, Entity
from itn_jax.text.tokeniser import FORM, clean, split_letters

COLUMNS = 6  # Of each place in a prediction.
SYMBOL_COLUMNS = slice(3, 5)
MOST_MASKS = 47
SPARE_MASKS = 2  # Added to a predicted K. In training there are from none to twice as many.
_SPECIAL = "", "\ufffd"  # Padding, and what stands for any other symbol.
_OTHER = 1
_PUNCTUATION = " .,:-/'₹$€£¥₩"


def mask_symbols(language: str = DEFAULT_LANGUAGE) -> tuple[str, ...]:
    """Returns the symbols of a new model: the classes, and the letters of values and written forms."""
    spelling = load(language).spelling
    sounds = itertools.product(("", *spelling.consonants), ("", *spelling.vowels))
    letters = (spelling.to_letters(consonant + vowel) for consonant, vowel in sounds)
    latin = string.digits + string.ascii_letters + _PUNCTUATION
    return numbered("symbols", language, [*_SPECIAL, *KINDS, *latin, *letters])


def symbol_ids(wanted: Iterable[str], symbols: tuple[str, ...]) -> list[int]:
    ids = indices(symbols)
    return [ids.get(symbol, _OTHER) for symbol in wanted]


def training_masks(masks: Any) -> Any:
    """Adds the most spare masks to each K. A training step then hides some of them, at random."""
    return masks + 2 * SPARE_MASKS * (masks > 0)


def edit_targets(text: str, entities: Sequence[Entity], symbols: tuple[str, ...]) -> dict[str, np.ndarray]:
    """Returns the targets of a line. An entity that needs too many masks, such as 50 digits, is retained.

    `tags` has 2K for each letter, plus 1 if it is deleted. `values` and `written` have an item for each place
    of the edited sequence, which has the `training_masks`.
    """
    offsets = _offsets(text)
    tags = np.zeros(len(offsets) - 1, np.int32)
    columns: tuple[list[int], list[int]] = [], []
    for entity in entities:
        first, stop = (bisect.bisect_left(offsets, offset) for offset in (entity.start, entity.end))
        kind, value, written = [*annotation_of(entity).split("|"), ""][:3]
        fillers = (
            [kind, *value],
            [letter if letter.isascii() else clean(letter) for letter in split_letters(written)],
        )
        masks = max(map(len, fillers)) + 1
        if masks > MOST_MASKS:
            continue
        tags[first:stop] = 1
        tags[stop - 1] += 2 * masks
        for column, filler in zip(columns, fillers, strict=True):
            padding = [0] * (training_masks(masks) - len(filler))
            column += [*[0] * (stop - first), *symbol_ids(filler, symbols), *padding]
    values, written_ids = (np.array(column, np.int32) for column in columns)
    return {"tags": tags, "values": values, "written": written_ids}


def read_edits(text: str, places: np.ndarray, symbols: Sequence[str]) -> Iterator[Block]:
    """Yields the blocks of an edited sequence, as `EditorNetwork.predict` gives it."""
    offsets, words = _offsets(text), [word.span() for word in FORM.finditer(text)]
    position = 0
    for _, group in itertools.groupby(places[places[:, 0] > 0].tolist(), key=lambda place: place[0]):
        _, letters, is_mask, values, written, probabilities = zip(*group, strict=True)
        first = is_mask.index(1) if 1 in is_mask else len(is_mask)
        kind, *value = [*_until_padding(values[first:], symbols), ""]
        fields = kind, "".join(value), "".join(_until_padding(written[first:], symbols))
        start, end = offsets[int(letters[0])], offsets[int(letters[-1]) + 1]
        touched = [(a, b) for a, b in words if a < end and start < b]
        # A letter more or less at an edge is a slip of the tagger's: the masks say what the entity is.
        if touched and touched[0][0] >= position:
            start, end = touched[0][0], min(end, touched[-1][1]) if kind == "TEMPORAL" else touched[-1][1]
            is_whole = 0 in values[first:] and 0 in written[first:]
            position = end
            yield Block(start, end, "|".join(fields) if is_whole else "", min(probabilities))


def _until_padding(ids: Sequence[float], symbols: Sequence[str]) -> list[str]:
    return [symbols[int(index)] for index in itertools.takewhile(bool, ids)]


def _offsets(text: str) -> list[int]:
    return list(itertools.accumulate(map(len, split_letters(text)), initial=0))
