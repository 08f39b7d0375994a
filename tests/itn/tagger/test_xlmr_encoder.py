import unicodedata

import jax
import numpy as np
import pytest

from itn_jax import Normalizer
from itn_jax.cli import main
from itn_jax.data.examples import label, write_examples
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.tagger.network import TaggerModel
from itn_jax.itn.tagger.xlmr_encoder import pretrained
from itn_jax.networks import model_folder
from itn_jax.networks.xlmr import hub
from itn_jax.text.tokeniser import split_letters
from itn_jax.training.itn_sources import example_features
from itn_jax.training.rows import pack_rows

pytest_plugins = ["tests.tiny_xlmr"]

TEXTS = ["ஐநூறு ரூபாய்", "the next week", "கொடு"]  # 500 rupees; give.


def test_each_letter_belongs_to_the_subword_in_which_it_starts(tiny_xlmr):
    encoder = pretrained(tiny_xlmr)
    # The subwords are <s>, ▁ஐந, ூறு, ▁ரூபாய் and </s>; the letters ஐ, நூ, று, a space, ரூ, பா and ய்.
    assert encoder.features(split_letters(TEXTS[0]))["owners"].tolist() == [1, 1, 2, 3, 3, 3, 3]
    composed, other = (
        encoder.features(split_letters(t)) for t in ("கொடு a", unicodedata.normalize("NFD", "கொடு A"))
    )
    jax.tree.map(np.testing.assert_array_equal, composed, other)


def test_serving_gives_the_vectors_of_a_packed_training_row(tiny_xlmr):
    encoder = pretrained(tiny_xlmr, length=32)
    examples = [label(text, lexicon_finder("ta", ())) for text in TEXTS]
    (row,) = pack_rows((example_features(e, TaggerModel(encoder)) for e in examples), encoder.lengths)
    batch, module = {name: array[None] for name, array in row.items()}, encoder.module()
    trained, variables = jax.jit(lambda: module.init_with_output(jax.random.key(0), batch, training=False))()
    serve = encoder.serve(variables["params"])
    served = serve([split_letters(text) for text in TEXTS])
    np.testing.assert_allclose(served, trained[0, : len(served)], atol=1e-4)
    # Spaces alone have no subword, and these marks have more than the model has positions.
    assert np.isfinite(serve([[" "] * 200, ["க" + "்" * 999, "a"]])).all()


def run(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(list(map(str, arguments)))
    assert stopped.value.code == 0


@pytest.mark.slow
def test_it_trains_from_pretrained_weights_and_serves_without_them(tiny_xlmr, tmp_path, monkeypatch):
    monkeypatch.delenv("ITN_JAX_DATA", raising=False)
    write_examples(tmp_path / "examples.jsonl", (label(text, lexicon_finder("ta", ())) for text in TEXTS))
    settings = f"XLMR='{tiny_xlmr}'", "LAYERS=2", "FROZEN_LAYERS=1", "LENGTH=32", "STEPS=150", "ROWS=1"
    options = "--file", tmp_path / "examples.jsonl", *(f"--set={setting}" for setting in settings)
    run("train", "tagger/xlmr_cpu.gin", "-o", tmp_path / "run", *options)
    run("export", tmp_path / "run", "-o", tmp_path / "model")

    start = hub.read_params(tiny_xlmr, hub.read_config(tiny_xlmr))
    same = jax.tree.map(np.array_equal, start, model_folder.load(tmp_path / "run").params["encoder"]["xlmr"])
    assert same["subwords"] and all(jax.tree.leaves(same["transformer"]["layer_0"]))
    assert not same["transformer"]["layer_1"]["mlp_in"]["kernel"]
    monkeypatch.delattr(hub, "locate")
    assert Normalizer(model=tmp_path / "model")(TEXTS[0]).written == "₹500"
