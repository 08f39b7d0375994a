import json
import shutil

import jax
import numpy as np
import pytest
import safetensors.numpy
from flax import serialization, traverse_util

from itn_jax.errors import InputError
from itn_jax.itn.seq2seq.decoder import StepDecoder
from itn_jax.itn.seq2seq.model import pretrained
from itn_jax.networks.t5 import hub
from itn_jax.networks.t5.network import T5, config_of

pytest_plugins = ["tests.tiny_t5"]

# Long enough to reach the last bucket of relative positions.
INPUTS, PREVIOUS = np.random.default_rng(0).integers(3, 259, (2, 1, 150))
PREVIOUS[0, 0] = 0


def logits(source, inputs=INPUTS, previous=PREVIOUS, segments=None):
    config, segments = hub.read_config(source), np.ones_like(inputs) if segments is None else segments
    variables = {"params": hub.read_params(source, config)}
    return np.asarray(
        jax.jit(lambda v: T5(config).apply(v, inputs, segments, previous, segments, False))(variables)
    )


@pytest.mark.slow
def test_flan_t5_agrees_with_transformers():
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    theirs = transformers.T5ForConditionalGeneration.from_pretrained("google/flan-t5-small").eval()
    with torch.no_grad():
        expected = theirs(torch.tensor(INPUTS), decoder_input_ids=torch.tensor(PREVIOUS)).logits.numpy()
    np.testing.assert_allclose(logits("google/flan-t5-small"), expected, atol=2e-3)


@pytest.mark.parametrize("chunk", [1, 32])
def test_cached_decoding_gives_the_logits_of_training(tiny_t5, chunk):
    model = pretrained(tiny_t5, 200, 200)
    decoder = StepDecoder(model, hub.read_params(tiny_t5, model.config), chunk)
    start = decoder.start(INPUTS[0].tolist())
    decoder.read(start, [9] * 40)  # Another way on from the same prefix leaves no trace.
    found = [prefix.following for prefix in decoder.read(start, PREVIOUS[0, 1:].tolist())]
    np.testing.assert_allclose(found, jax.nn.log_softmax(logits(tiny_t5)[0]), atol=1e-4)


def test_examples_that_share_a_row_do_not_see_each_other(tiny_t5):
    packed = logits(tiny_t5, segments=np.repeat([[1, 2]], 75, axis=1))
    np.testing.assert_allclose(packed[:, 75:], logits(tiny_t5, INPUTS[:, 75:], PREVIOUS[:, 75:]), atol=1e-4)


def test_flax_weights_load_as_safetensors_do(tiny_t5, tmp_path):
    tree = {}
    for name, array in safetensors.numpy.load_file(tiny_t5 / "model.safetensors").items():
        *path, last, _ = name.split(".")
        kind = "weight" if array.ndim == 1 else "embedding" if last.endswith(("shared", "bias")) else "kernel"
        tree[*path, last, kind] = array.T.copy() if kind == "kernel" else array
    shutil.copy(tiny_t5 / "config.json", tmp_path)
    (tmp_path / "flax_model.msgpack").write_bytes(serialization.to_bytes(traverse_util.unflatten_dict(tree)))
    np.testing.assert_array_equal(logits(tmp_path), logits(tiny_t5))


def test_another_architecture_or_damaged_weights_are_refused(tiny_t5, tmp_path):
    config = json.loads((tiny_t5 / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"feed_forward_proj": "relu"}))
    with pytest.raises(InputError, match="its feed_forward_proj is 'relu'"):
        hub.read_config(tmp_path)
    (tmp_path / "model.safetensors").write_bytes(b"junk")
    with pytest.raises(InputError, match="not the weights of that T5"):
        hub.read_params(tmp_path, hub.read_config(tiny_t5))


@pytest.mark.parametrize(
    ("keys", "is_byt5"),
    [
        ({"tie_word_embeddings": True, "scale_decoder_outputs": False}, True),  # As transformers 5 saves it.
        ({"tie_word_embeddings": True, "scale_decoder_outputs": True}, False),
        ({"tie_word_embeddings": True}, False),
    ],
)
def test_it_is_the_scaling_of_outputs_that_tells_the_first_t5(tiny_t5, tmp_path, keys, is_byt5):
    (tmp_path / "config.json").write_text(
        json.dumps(json.loads((tiny_t5 / "config.json").read_text()) | keys)
    )
    if is_byt5:
        assert hub.read_config(tmp_path) == hub.read_config(tiny_t5)
    else:
        with pytest.raises(InputError, match="its scale_decoder_outputs is True"):
            hub.read_config(tmp_path)


def test_a_pickle_is_not_read(tiny_t5, tmp_path):
    (tmp_path / "pytorch_model.bin").touch()
    with pytest.raises(InputError, match="is a pickle"):
        hub.read_params(tmp_path, hub.read_config(tiny_t5))


def test_the_sizes_are_told_from_the_weights(tiny_t5):
    params = hub.read_params(tiny_t5, config := hub.read_config(tiny_t5))
    assert config_of(params) == config
    del params["decoder"]["logits_dense"]
    with pytest.raises(ValueError, match=r"not the weights of a T5 1\.1"):
        config_of(params)
