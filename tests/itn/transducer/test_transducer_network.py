import jax
import numpy as np

from itn_jax.data.examples import label
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.tagger.encoders import CompactEncoder, line_batch
from itn_jax.itn.transducer.actions import COPY
from itn_jax.itn.transducer.network import TransducerModel
from itn_jax.text.tokeniser import split_letters
from itn_jax.training.rows import pack_rows

MODEL = TransducerModel(CompactEncoder(8, (1, 2), 64, length=160), width=8, layers=1, values=True)


def test_decoding_a_line_has_the_chances_that_training_gives_it_in_a_packed_row():
    other = MODEL.features(*label("ஐநூறு ரூபா", lexicon_finder("ta"))[:3])  # ₹500.
    (row,) = pack_rows([other], MODEL.lengths)
    params = MODEL.init(jax.random.key(0), jax.tree.map(lambda array: array[None], row))
    params["actions"]["bias"] = params["actions"]["bias"].at[2].set(5.0).at[COPY].set(3.5)  # It must move.

    inputs = MODEL.inputs(split_letters("அது ஐந்து நாள் ஆகும்"))  # That takes five days.
    written = np.asarray(jax.jit(MODEL.predict)(params, line_batch(inputs)))[0]
    actions, chances = written[written[:, 0] > 0].T
    places, cursor, behind = [], 0, 0
    for action in actions.astype(int):
        places.append((action, cursor, behind))
        if action <= COPY:
            behind, cursor = cursor, cursor + (inputs["steps"][cursor] if action == COPY else action)
    assert cursor == len(inputs["letters"]) and len(actions) > 1

    targets = dict(zip(("actions", "cursors", "behind"), np.array(places, np.int32).T, strict=True))
    (row,) = pack_rows([other, inputs | targets], MODEL.lengths)
    logits = jax.jit(MODEL.network.apply)({"params": params}, jax.tree.map(lambda array: array[None], row))[0]
    taught = np.asarray(jax.nn.softmax(logits))[row["action_segments"] == 2]
    np.testing.assert_allclose(taught[np.arange(len(actions)), targets["actions"]], chances, atol=1e-4)
