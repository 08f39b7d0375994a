import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from itn_jax import Normalizer
from itn_jax.itn.blocks.annotation import annotation_of
from itn_jax.itn.editor.edits import edit_targets, mask_symbols, read_edits, training_masks
from itn_jax.itn.editor.network import edited_sequence

RULES = Normalizer("ta", model="lexicon")
SYMBOLS = mask_symbols()
# Five, for five hundred rupees, tomorrow, at five o'clock, that.
WORDS = ["ஐந்து", "ஐநூறு ரூபாய்க்கு", "நாளைக்கு", "அஞ்சு மணிக்கு", "அது", "ten", "{a}"]


def perfect_places(targets):
    masks, deleted = np.divmod(np.pad(targets["tags"], (0, 128 - len(targets["tags"]))), 2)
    edited = edited_sequence(deleted, training_masks(masks), 256)
    symbols = (np.pad(targets[name], (0, 256 - len(targets[name]))) for name in ("values", "written"))
    return np.column_stack([edited.blocks, edited.letters, edited.masks > 0, *symbols, np.ones(256)])


def test_the_editor_deletes_an_entity_and_inserts_after_it():
    targets = edit_targets("அது ஐந்து", RULES("அது ஐந்து").entities, SYMBOLS)  # That is five.
    assert targets["tags"].tolist() == [0, 0, 0, 1, 1, 1 + 2 * 3]
    assert [SYMBOLS[index] for index in targets["values"][3:6]] == ["NUMBER", "5", ""]
    assert [SYMBOLS[index] for index in targets["written"][3:6]] == ["5", "", ""]


@settings(max_examples=50)
@given(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join))
def test_the_targets_give_the_entities_back(text):
    entities = RULES(text).entities
    blocks = read_edits(text, perfect_places(edit_targets(text, entities, SYMBOLS)), SYMBOLS)
    assert [(start, end, note.rstrip("|")) for start, end, note, _ in blocks] == [
        (e.start, e.end, annotation_of(e)) for e in entities
    ]


def test_masks_that_run_out_give_no_shortened_number():
    places = perfect_places(edit_targets("nine hundred", RULES("nine hundred").entities, SYMBOLS))
    (block,) = read_edits("nine hundred", places[: len("nine hundred") + 2], SYMBOLS)
    assert block.annotation == ""
