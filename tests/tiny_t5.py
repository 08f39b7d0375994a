"""A byT5 of random weights, in the hub's layout."""

import json

import numpy as np
import pytest
import safetensors.numpy

CONFIG = {
    "model_type": "t5", "vocab_size": 384, "d_model": 16, "d_kv": 4, "d_ff": 24, "num_heads": 3,
    "num_layers": 2, "num_decoder_layers": 1, "feed_forward_proj": "gated-gelu", "tie_word_embeddings": False,
    "relative_attention_num_buckets": 32, "decoder_start_token_id": 0,
}  # fmt: skip


@pytest.fixture(scope="session")
def tiny_t5(tmp_path_factory):
    attention = {"q": (12, 16), "k": (12, 16), "v": (12, 16), "o": (16, 12)}
    parts = {"SelfAttention": attention, "EncDecAttention": attention}
    parts["DenseReluDense"] = {"wi_0": (24, 16), "wi_1": (24, 16), "wo": (16, 24)}
    shapes = {"shared": (384, 16), "lm_head": (384, 16)}
    for stack, layers in ("encoder", 2), ("decoder", 1):
        shapes[f"{stack}.final_layer_norm"] = (16,)
        shapes[f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias"] = (32, 3)
        for layer in range(layers):
            for index, part in enumerate(p for p in parts if stack == "decoder" or p != "EncDecAttention"):
                prefix = f"{stack}.block.{layer}.layer.{index}"
                shapes[f"{prefix}.layer_norm"] = (16,)
                shapes |= {f"{prefix}.{part}.{name}": shape for name, shape in parts[part].items()}
    rng, folder = np.random.default_rng(0), tmp_path_factory.mktemp("t5")
    tensors = {f"{name}.weight": np.float32(rng.normal(0, 0.4, shape)) for name, shape in shapes.items()}
    safetensors.numpy.save_file(tensors, folder / "model.safetensors", {"format": "pt"})
    (folder / "config.json").write_text(json.dumps(CONFIG))
    return folder
