"""The edits of units, and reading them back, with no network."""

import numpy as np

from itn_jax.data.examples import label
from itn_jax.itn.editor.edits import training_masks
from itn_jax.itn.editor.network import edited_sequence
from itn_jax.itn.editor.unit_edits import UNIT_SYMBOLS, read_unit_edits, unit_targets
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.spans.finder import read_output

RULES = lexicon_finder("ta")
TEXT = "அது முப்பத்தி ஐந்தாயிரம் ரூபாய்க்கு"  # That, for thirty-five thousand rupees.


def places():
    targets = unit_targets(TEXT, label(TEXT, RULES).morphs, UNIT_SYMBOLS, "ta")
    masks, deleted = np.divmod(targets["tags"], 2)
    blocks, letters, numbers = edited_sequence(deleted, training_masks(masks), len(targets["values"]))
    return np.stack([blocks, letters, numbers > 0, targets["values"], targets["written"], blocks > 0], axis=1)


def test_the_right_edits_give_the_lexicons_entity():
    (match,) = read_output(TEXT, read_unit_edits(places(), UNIT_SYMBOLS), RULES)
    assert match._replace(confidence=None) == RULES.read(TEXT)[0]


def test_a_morph_with_too_few_masks_leaves_its_whole_number_spoken():
    edited = places()
    spare = (edited[:, 0] == 1) & (edited[:, 2] == 1) & (edited[:, 3] == 0)
    matches = read_output(TEXT, read_unit_edits(edited[~spare], UNIT_SYMBOLS), RULES)
    assert not any(match.pieces for match in matches)
