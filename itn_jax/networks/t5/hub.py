"""Reads a pretrained T5 1.1, such as byT5, from the Hugging Face hub or from a folder."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from flax import serialization, traverse_util

from itn_jax.errors import InputError
from itn_jax.networks.hub_files import NameOrFolder, locate
from itn_jax.networks.t5.network import BUCKETS, MAX_DISTANCE, T5Config

_SIZES = {
    "vocab_size": "vocab_size",
    "emb_dim": "d_model",
    "num_heads": "num_heads",
    "num_encoder_layers": "num_layers",
    "num_decoder_layers": "num_decoder_layers",
    "head_dim": "d_kv",
    "mlp_dim": "d_ff",
}
_ARCHITECTURE = {
    "feed_forward_proj": "gated-gelu",
    "scale_decoder_outputs": False,
    "relative_attention_num_buckets": BUCKETS,
    "relative_attention_max_distance": MAX_DISTANCE,
}
_ATTENTION = {"query": "q", "key": "k", "value": "v", "out": "o"}
_MLP = {name: name for name in ("wi_0", "wi_1", "wo")}
# The parts of a layer in the hub's order: the norm, our name, the hub's name, and the matrices.
_PARTS = {
    "encoder": [
        ("pre_attention_layer_norm", "attention", "SelfAttention", _ATTENTION),
        ("pre_mlp_layer_norm", "mlp", "DenseReluDense", _MLP),
    ],
    "decoder": [
        ("pre_self_attention_layer_norm", "self_attention", "SelfAttention", _ATTENTION),
        ("pre_cross_attention_layer_norm", "encoder_decoder_attention", "EncDecAttention", _ATTENTION),
        ("pre_mlp_layer_norm", "mlp", "DenseReluDense", _MLP),
    ],
}


def read_config(source: NameOrFolder) -> T5Config:
    path = locate(source, "config.json")
    try:
        # Older files leave the greatest distance out.
        stored = {"relative_attention_max_distance": MAX_DISTANCE} | json.loads(path.read_bytes())
        # Before transformers 5, tying meant scaling. From then on, every config says that it ties.
        stored.setdefault("scale_decoder_outputs", stored.get("tie_word_embeddings", True))
        sizes = {ours: stored[theirs] for ours, theirs in _SIZES.items()}
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: not the configuration of a T5 ({error!r})") from None
    for name, wanted in _ARCHITECTURE.items():
        if stored.get(name) != wanted:
            raise InputError(
                f"{source}: its {name} is {stored.get(name)!r}; byT5's architecture has {wanted!r}"
            )
    return T5Config(**sizes)


def read_params(source: NameOrFolder, config: T5Config) -> dict[str, Any]:
    """Returns the parameters of `T5(config)`, which are also those of T5X's network, as NumPy arrays."""
    try:
        tensors = _read_tensors(source)
        tensors.setdefault("lm_head.weight", tensors["shared.weight"])  # A tied one is not saved.
        params = {ours: tensors[f"{theirs}.weight"] for ours, theirs in _names(config).items()}
    except InputError:
        raise
    except (KeyError, ValueError, safetensors.SafetensorError) as error:
        raise InputError(f"{source}: not the weights of that T5 ({error!r})") from None
    turned = {name: np.float32(a if name.startswith("token") else a.T) for name, a in params.items()}
    return traverse_util.unflatten_dict(turned, sep="/")


def _read_tensors(source: NameOrFolder) -> dict[str, np.ndarray]:
    """Returns the weights in PyTorch's names and layout. Older models have Flax's file and no safetensors."""
    try:
        path = locate(source, "model.safetensors")
    except InputError:
        flat = traverse_util.flatten_dict(serialization.msgpack_restore(_flax_file(source).read_bytes()))
        return {
            ".".join((*path, "weight")): a.T if last == "kernel" else a for (*path, last), a in flat.items()
        }
    return safetensors.numpy.load_file(path)


def _flax_file(source: NameOrFolder) -> Path:
    try:
        return locate(source, "flax_model.msgpack")
    except InputError as error:
        raise InputError(
            f"{error}, and no model.safetensors. A pytorch_model.bin is a pickle, and is not read: "
            "convert it as docs/t5x.md shows"
        ) from None


def _names(config: T5Config) -> dict[str, str]:
    names = {"token_embedder/embedding": "shared", "decoder/logits_dense/kernel": "lm_head"}
    for stack, layers in ("encoder", config.num_encoder_layers), ("decoder", config.num_decoder_layers):
        names[f"{stack}/{stack}_norm/scale"] = f"{stack}.final_layer_norm"
        names[f"{stack}/relpos_bias/rel_embedding"] = (
            f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias"
        )
        for layer in range(layers):
            for index, (norm, part, hub_part, matrices) in enumerate(_PARTS[stack]):
                ours, theirs = f"{stack}/layers_{layer}", f"{stack}.block.{layer}.layer.{index}"
                names[f"{ours}/{norm}/scale"] = f"{theirs}.layer_norm"
                names |= {
                    f"{ours}/{part}/{a}/kernel": f"{theirs}.{hub_part}.{b}" for a, b in matrices.items()
                }
    return names
