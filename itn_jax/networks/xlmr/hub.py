"""Reads a pretrained XLM-R or RoBERTa from the Hugging Face hub, or from a folder of its three files."""

import dataclasses
import json
from typing import TYPE_CHECKING, Any

import numpy as np
import safetensors

from itn_jax.errors import InputError, needs_extra
from itn_jax.networks.hub_files import NameOrFolder, locate
from itn_jax.networks.xlmr.network import XlmrConfig

if TYPE_CHECKING:
    import tokenizers

BASE = "FacebookAI/xlm-roberta-base"
_SIZES = {
    "vocabulary": "vocab_size",
    "width": "hidden_size",
    "layers": "num_hidden_layers",
    "heads": "num_attention_heads",
    "hidden": "intermediate_size",
    "positions": "max_position_embeddings",
    "epsilon": "layer_norm_eps",
}
LAYER_NAMES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "attention_out": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "mlp_in": "intermediate.dense",
    "mlp_out": "output.dense",
    "mlp_norm": "output.LayerNorm",
}


def read_config(source: NameOrFolder, layers: int | None = None) -> XlmrConfig:
    """Returns the model's sizes, with only its first `layers` layers if that is given."""
    path = locate(source, "config.json")
    try:
        stored = json.loads(path.read_bytes())
        kind, sizes = stored["model_type"], {ours: stored[theirs] for ours, theirs in _SIZES.items()}
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: not the configuration of an XLM-R ({error!r})") from None
    if kind not in ("xlm-roberta", "roberta"):
        raise InputError(f"{source}: the model is a {kind}, not an xlm-roberta or a roberta such as {BASE}")
    if layers is not None and not 1 <= layers <= sizes["layers"]:
        raise InputError(f"{source}: the model has {sizes['layers']} layers, so {layers} cannot be used")
    return dataclasses.replace(XlmrConfig(**sizes), layers=layers or sizes["layers"])


def read_params(source: NameOrFolder, config: XlmrConfig) -> dict[str, Any]:
    """Returns the parameters of `Xlmr(config)` as NumPy arrays."""
    path = locate(source, "model.safetensors")
    try:
        with safetensors.safe_open(path, "numpy") as file:
            return _convert(file, config)
    except safetensors.SafetensorError as error:
        raise InputError(f"{path}: not the weights of an XLM-R ({error})") from None


def _convert(file: Any, config: XlmrConfig) -> dict[str, Any]:
    prefix = "roberta." if "roberta.embeddings.LayerNorm.bias" in file.keys() else ""  # noqa: SIM118

    def tensor(name: str) -> np.ndarray:
        return file.get_tensor(prefix + name).astype(np.float32, copy=False)

    def module(name: str) -> dict[str, np.ndarray]:
        weight, bias = tensor(f"{name}.weight"), tensor(f"{name}.bias")
        return {"scale": weight, "bias": bias} if weight.ndim == 1 else {"kernel": weight.T, "bias": bias}

    # Every token has type 0, so that one vector is added to the positions once and for all.
    positions = (
        tensor("embeddings.position_embeddings.weight") + tensor("embeddings.token_type_embeddings.weight")[0]
    )
    layers = {
        f"layer_{index}": {
            ours: module(f"encoder.layer.{index}.{theirs}") for ours, theirs in LAYER_NAMES.items()
        }
        for index in range(config.layers)
    }
    return {
        "subwords": tensor("embeddings.word_embeddings.weight"),
        "transformer": {"positions": positions, "norm": module("embeddings.LayerNorm"), **layers},
    }


def read_tokenizer(source: NameOrFolder) -> "tokenizers.Tokenizer":
    return parse_tokenizer(locate(source, "tokenizer.json").read_bytes(), str(source))


def parse_tokenizer(data: bytes, origin: str) -> "tokenizers.Tokenizer":
    """Returns a tokenizer that neither pads nor truncates, and that reads "<pad>" in a text as text."""
    with needs_extra("hub", "a pretrained model"):
        import tokenizers
    try:
        tokenizer = tokenizers.Tokenizer.from_buffer(data)
    except ValueError as error:
        raise InputError(f"{origin}: tokenizer.json cannot be read ({error})") from None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    # The special tokens are ordinary subwords too, unless they are cut in two.
    cut = tokenizers.pre_tokenizers.Split(
        tokenizers.Regex("<(?=(/?s|pad|unk|mask)>)"), "merged_with_previous"
    )
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Sequence([tokenizer.pre_tokenizer, cut])
    return tokenizer
