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
from typing import Any, NamedTuple

import numpy as np

from itn_jax.itn.blocks.annotation import Block, annotation_of
from itn_jax.itn.spans.morphs import letter_offsets
from itn_jax.languages.language import load
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE, indices, numbered
from itn_jax.text.entities import KINDS, Entity
from itn_jax.text.tokeniser import FORM, clean, split_letters

COLUMNS = 6  # Of each place in a prediction.
SYMBOL_COLUMNS = slice(3, 5)
MOST_MASKS = 47
SPARE_MASKS = 2  # Added to a predicted K. In training there are from none to twice as many.
SPECIAL = "", "\ufffd"  # Padding, and what stands for any other symbol.
_OTHER = 1
_PUNCTUATION = " .,:-/'₹$€£¥₩"


def mask_symbols(language: str = DEFAULT_LANGUAGE) -> tuple[str, ...]:
    """Returns the symbols of a new model: the classes, and the letters of values and written forms."""
    spelling = load(language).spelling
    sounds = itertools.product(("", *spelling.consonants), ("", *spelling.vowels))
    letters = (spelling.to_letters(consonant + vowel) for consonant, vowel in sounds)
    latin = string.digits + string.ascii_letters + _PUNCTUATION
    return numbered("symbols", language, [*SPECIAL, *KINDS, *latin, *letters])


def symbol_ids(wanted: Iterable[str], symbols: tuple[str, ...]) -> list[int]:
    ids = indices(symbols)
    return [ids.get(symbol, _OTHER) for symbol in wanted]


def training_masks(masks: Any) -> Any:
    """Adds the most spare masks to each K. A training step then hides some of them, at random."""
    return masks + 2 * SPARE_MASKS * (masks > 0)


class LetterEdit(NamedTuple):
    """Letters to delete, and the ids that fill the masks after them."""

    first: int
    stop: int
    values: list[int]
    written: list[int]


class Masks(NamedTuple):
    """Letters that a network deleted, and the symbols that it put in the masks after them."""

    first: int
    stop: int
    values: list[str]
    written: list[str]
    is_whole: bool  # Both end in padding, so there were masks enough.
    confidence: float


def edit_targets(text: str, entities: Sequence[Entity], symbols: tuple[str, ...]) -> dict[str, np.ndarray]:
    offsets = letter_offsets(split_letters(text))

    def edit(entity: Entity) -> LetterEdit:
        first, stop = (bisect.bisect_left(offsets, offset) for offset in (entity.start, entity.end))
        kind, value, written = [*annotation_of(entity).split("|"), ""][:3]
        letters = [letter if letter.isascii() else clean(letter) for letter in split_letters(written)]
        return LetterEdit(first, stop, symbol_ids([kind, *value], symbols), symbol_ids(letters, symbols))

    return fill_targets(len(offsets) - 1, map(edit, entities))


def fill_targets(letters: int, edits: Iterable[LetterEdit]) -> dict[str, np.ndarray]:
    """Returns the targets of a line. An edit that needs too many masks, such as 50 digits, is left out.

    `tags` has 2K for each letter, plus 1 if it is deleted. `values` and `written` have an item for each place
    of the edited sequence, which has the `training_masks`.
    """
    tags = np.zeros(letters, np.int32)
    columns: tuple[list[int], list[int]] = [], []
    for first, stop, *fillers in edits:
        masks = max(map(len, fillers)) + 1
        if masks > MOST_MASKS:
            continue
        tags[first:stop] = 1
        tags[stop - 1] += 2 * masks
        for column, filler in zip(columns, fillers, strict=True):
            column += [*[0] * (stop - first), *filler, *[0] * (training_masks(masks) - len(filler))]
    values, written = (np.array(column, np.int32) for column in columns)
    return {"tags": tags, "values": values, "written": written}


def read_masks(places: np.ndarray, symbols: Sequence[str]) -> Iterator[Masks]:
    """Yields the blocks of an edited sequence, as `EditorNetwork.predict` gives it."""
    for _, group in itertools.groupby(places[places[:, 0] > 0].tolist(), key=lambda place: place[0]):
        _, letters, is_mask, values, written, probabilities = zip(*group, strict=True)
        first = is_mask.index(1) if 1 in is_mask else len(is_mask)
        yield Masks(
            int(letters[0]),
            int(letters[-1]) + 1,
            _until_padding(values[first:], symbols),
            _until_padding(written[first:], symbols),
            is_whole=0 in values[first:] and 0 in written[first:],
            confidence=min(probabilities),
        )


def read_edits(text: str, places: np.ndarray, symbols: Sequence[str]) -> Iterator[Block]:
    offsets, words = letter_offsets(split_letters(text)), [word.span() for word in FORM.finditer(text)]
    position = 0
    for masks in read_masks(places, symbols):
        kind, *value = [*masks.values, ""]
        start, end = offsets[masks.first], offsets[masks.stop]
        touched = [(a, b) for a, b in words if a < end and start < b]
        # A letter more or less at an edge is an error of the tagger's: the masks say what the entity is.
        if touched and touched[0][0] >= position:
            start, end = touched[0][0], min(end, touched[-1][1]) if kind == "TEMPORAL" else touched[-1][1]
            position = end
            annotation = "|".join((kind, "".join(value), "".join(masks.written)))
            yield Block(start, end, annotation if masks.is_whole else "", masks.confidence)


def _until_padding(ids: Sequence[float], symbols: Sequence[str]) -> list[str]:
    return [symbols[int(index)] for index in itertools.takewhile(bool, ids)]
