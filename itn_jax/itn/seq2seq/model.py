"""The seq2seq model as both launchers train it: from a line's bytes to those of its annotated markup."""

import dataclasses
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import jax
import jax.numpy as jnp
import numpy as np
import optax

from itn_jax.errors import InputError
from itn_jax.itn.seq2seq.markup import annotate
from itn_jax.networks.t5 import hub
from itn_jax.networks.t5.network import BUCKETS, T5, T5Config
from itn_jax.semiotics.entities import Entity

END = 1
FIRST_BYTE = 3  # byT5's ids: padding, the end, an unknown, then the bytes.


def byte_ids(text: str) -> list[int]:
    """Composes `text` first, or the two ways of typing ொ would be different words."""
    return [FIRST_BYTE + byte for byte in unicodedata.normalize("NFC", text).encode()]


@dataclasses.dataclass(frozen=True)
class Seq2seqModel:
    """A batch has `inputs` and `input_segments`, and `targets` and `segments`, each [rows, length].

    Args:
      input_length: the tokens of input in a training row, and so the most that serving reads at once.
      pretrained: a name on the hub, or a folder, with the weights to start from.
    """

    config: T5Config
    input_length: int = 450
    target_length: int = 450
    pretrained: str | None = None
    kind: ClassVar[str] = "seq2seq"

    @classmethod
    def from_json(cls, config: Mapping[str, Any]) -> "Seq2seqModel":
        return cls(T5Config(**config["t5"]), config["input_length"], config["target_length"])

    @property
    def network(self) -> T5:
        return T5(self.config)

    @property
    def lengths(self) -> dict[str, int]:
        return {"inputs": self.input_length, "targets": self.target_length}

    def describe(self) -> dict[str, Any]:
        sizes = {
            name: size for name, size in dataclasses.asdict(self.config).items() if name != "dropout_rate"
        }
        return {"t5": sizes, "input_length": self.input_length, "target_length": self.target_length}

    @staticmethod
    def features(text: str, entities: Sequence[Entity]) -> dict[str, np.ndarray]:
        texts = {"inputs": text, "targets": annotate(text, entities)}
        return {name: np.array([*byte_ids(text), END], np.int32) for name, text in texts.items()}

    def init(self, rng: jax.Array, batch: Any) -> Any:
        if self.pretrained:
            return hub.read_params(self.pretrained, self.config)
        ones = jnp.ones((1, 2), jnp.int32)
        params = jax.jit(lambda: self.network.init(rng, ones, ones, ones, ones, False))()["params"]
        return _ready_to_copy(params, self.config)

    def loss(self, params: Any, batch: Mapping[str, Any], rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        targets, segments = batch["targets"], batch["segments"]
        # Each example starts from token 0, as in T5X.
        shifted = jnp.pad(targets[:, :-1], ((0, 0), (1, 0)))
        previous = jnp.where(shifted == END, 0, shifted)
        arguments = batch["inputs"], batch["input_segments"], previous, segments, True
        logits: Any = self.network.apply({"params": params}, *arguments, rngs={"dropout": rng})
        losses = optax.softmax_cross_entropy_with_integer_labels(logits, targets)
        return jnp.sum(losses * (segments > 0)), jnp.sum(segments > 0, dtype=jnp.float32)


def _ready_to_copy(params: Any, config: T5Config) -> Any:
    """Rearranges random weights so that a model from scratch soon learns to find its place in the input.

    T5's cross-attention knows no positions, and must match the bytes just written with those in the input.
    So the first layers of both sides start out summing up the last few bytes in the same way, but for one
    head that looks ahead, and cross-attention starts out seeking likeness.
    """
    encoder, decoder = params["encoder"], params["decoder"]
    decoder["layers_0"]["self_attention"] = jax.tree.map(jnp.copy, encoder["layers_0"]["attention"])
    ahead, table = BUCKETS // 2, encoder["relpos_bias"]["rel_embedding"]
    table = table.at[1:, ahead:].set(-6).at[0, :ahead].set(-6)
    encoder["relpos_bias"]["rel_embedding"] = table
    for index in range(config.num_decoder_layers):
        attention = decoder[f"layers_{index}"]["encoder_decoder_attention"]
        attention["query"]["kernel"] = attention["key"]["kernel"] / config.head_dim**0.5
    return params


def pretrained(source: str, input_length: int, target_length: int, dropout: float = 0.1) -> Seq2seqModel:
    """Returns a model that starts from a byT5 on the hub or in a folder."""
    config = dataclasses.replace(hub.read_config(source), dropout_rate=dropout)
    if config.vocab_size != T5Config.vocab_size:
        raise InputError(f"{source}: it has {config.vocab_size} tokens, and a byT5 has {T5Config.vocab_size}")
    return Seq2seqModel(config, input_length, target_length, source)
