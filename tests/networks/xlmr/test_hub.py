import json

import jax
import numpy as np
import pytest

from itn_jax.errors import InputError
from itn_jax.networks.xlmr import hub
from itn_jax.networks.xlmr.network import PAD, Xlmr

pytest_plugins = ["tests.tiny_xlmr"]

TEXTS = ["நாளைக்கு ஐநூறு ரூபாய் கட்டுறேன்", "call me next week", "a"]  # I will pay 500 rupees tomorrow.


def _ours(source, ids, segments):
    config = hub.read_config(source)
    variables = {"params": hub.read_params(source, config)}
    return np.asarray(jax.jit(Xlmr(config).apply)(variables, np.array(ids), np.array(segments)))


def _assert_parity(source):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    tokenizer = hub.read_tokenizer(source)
    rows = [tokenizer.encode(text).ids for text in TEXTS]
    ids = np.array([row + [PAD] * (max(map(len, rows)) - len(row)) for row in rows])
    theirs = transformers.XLMRobertaModel.from_pretrained(source, add_pooling_layer=False).eval()
    with torch.no_grad():
        expected = theirs(torch.tensor(ids), torch.tensor(ids != PAD)).last_hidden_state.numpy()
    real = ids != PAD
    np.testing.assert_allclose(_ours(source, ids, real)[real], expected[real], atol=1e-4)
    return transformers, rows


def test_a_tiny_model_agrees_with_transformers(tiny_xlmr):
    _assert_parity(tiny_xlmr)


@pytest.mark.slow
def test_the_base_model_agrees_with_transformers():
    transformers, rows = _assert_parity(hub.BASE)
    assert rows == transformers.AutoTokenizer.from_pretrained(hub.BASE)(TEXTS)["input_ids"]


def test_texts_that_share_a_row_do_not_see_each_other(tiny_xlmr):
    packed = _ours(
        tiny_xlmr, [[0, 7, 8, 2, 0, 9, 2], [0, 9, 2, 1, 1, 1, 1]], [[1] * 4 + [2] * 3, [1] * 3 + [0] * 4]
    )
    np.testing.assert_allclose(packed[0, 4:], packed[1, :3], atol=1e-5)


def test_special_tokens_in_a_text_are_text(tiny_xlmr):
    assert PAD not in hub.read_tokenizer(tiny_xlmr).encode("a <pad> b").ids


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("config.json", None, "the folder has no config.json"),
        ("config.json", b"{", "not the configuration of an XLM-R"),
        ("model.safetensors", b"junk", "not the weights of an XLM-R"),
        ("tokenizer.json", b"{}", "tokenizer.json cannot be read"),
    ],
)
def test_a_damaged_folder_is_named_with_its_cause(tiny_xlmr, tmp_path, name, data, message):
    for path in tiny_xlmr.iterdir():
        if path.name != name or data:
            (tmp_path / path.name).write_bytes(data if path.name == name else path.read_bytes())
    with pytest.raises(InputError, match=message):
        hub.read_params(tmp_path, hub.read_config(tmp_path))
        hub.read_tokenizer(tmp_path)


def test_another_architecture_or_too_many_layers_are_refused(tiny_xlmr, tmp_path):
    config = json.loads((tiny_xlmr / "config.json").read_text()) | {"model_type": "bert"}
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match="is a bert"):
        hub.read_config(tmp_path)
    with pytest.raises(InputError, match="has 2 layers"):
        hub.read_config(tiny_xlmr, 3)
