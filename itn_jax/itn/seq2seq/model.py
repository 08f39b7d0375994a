"""The seq2seq model as both launchers train it: from a line's bytes to those of its annotated markup."""

import dataclasses
import itertools
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import jax
import jax.numpy as jnp
import numpy as np
import optax

from itn_jax.errors import InputError
from itn_jax.itn.seq2seq.markup import annotate
from itn_jax.networks import model_folder
from itn_jax.networks.t5 import hub
from itn_jax.networks.t5.network import BUCKETS, MAX_DISTANCE, T5, T5Config, buckets
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE
from itn_jax.text.entities import Entity

END = 1
FIRST_BYTE = 3  # byT5's ids: padding, the end, an unknown, then the bytes.
# Where each head first looks, in bytes from its own place, and how sharply. A Tamil character is three.
_SHARED = ((-3, 3.0), (-4, 0.3))
_ENCODER_OFFSETS = (*_SHARED, (1, 3.0), (3, 3.0), (6, 3.0), (9, 1.0))
_DECODER_OFFSETS = (*_SHARED, (-1, 3.0), (-6, 3.0), (-9, 3.0), (-8, 0.05))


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
    language: str = DEFAULT_LANGUAGE
    kind: ClassVar[str] = "seq2seq"

    @classmethod
    def from_json(cls, config: Mapping[str, Any]) -> "Seq2seqModel":
        lengths, language = (config["input_length"], config["target_length"]), config.get("language")
        return cls(T5Config(**config["t5"]), *lengths, language=language or DEFAULT_LANGUAGE)

    @classmethod
    def from_stored(cls, stored: model_folder.StoredModel) -> "Seq2seqModel":
        return cls.from_json(stored.config)

    def with_vocabularies(self, config: Mapping[str, Any]) -> "Seq2seqModel":
        return self  # It reads and writes bytes.

    def files(self) -> dict[str, bytes]:
        return {}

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
        lengths = {"input_length": self.input_length, "target_length": self.target_length}
        language = {} if self.language == DEFAULT_LANGUAGE else {"language": self.language}
        return {"t5": sizes, **lengths, **language}

    @staticmethod
    def features(text: str, entities: Sequence[Entity], morphs: object = ()) -> dict[str, np.ndarray]:
        texts = {"inputs": text, "targets": annotate(text, entities)}
        return {name: np.array([*byte_ids(text), END], np.int32) for name, text in texts.items()}

    def init(self, rng: jax.Array, batch: Any) -> Any:
        if self.pretrained:
            is_run = _is_model_folder(self.pretrained)
            return (
                model_folder.load(self.pretrained).params
                if is_run
                else hub.read_params(self.pretrained, self.config)
            )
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
    """Rearranges random weights so that a model from scratch soon finds its place, and reads Tamil words.

    T5's cross-attention knows no positions, and must match the bytes just written with those in the input.
    So the first layers of both sides start out summing up the last few bytes in the same way, and
    cross-attention starts out seeking likeness. The other heads each start on one neighbouring character.
    """
    encoder, decoder = params["encoder"], params["decoder"]
    for side, offsets in (encoder, _ENCODER_OFFSETS), (decoder, _DECODER_OFFSETS):
        side["relpos_bias"]["rel_embedding"] = _aimed_bias(offsets, config.num_heads, side is encoder)
    first = encoder["layers_0"]["attention"]
    first["out"]["kernel"] = first["out"]["kernel"].at[len(_SHARED) * config.head_dim :].multiply(0.3)
    decoder["layers_0"]["self_attention"] = jax.tree.map(jnp.copy, first)
    for index in range(config.num_decoder_layers):
        attention = decoder[f"layers_{index}"]["encoder_decoder_attention"]
        attention["query"]["kernel"] = attention["key"]["kernel"] / config.head_dim**0.5
    for index in range(1, config.num_encoder_layers):
        layer = encoder[f"layers_{index}"]
        for last in layer["attention"]["out"], layer["mlp"]["wo"]:
            last["kernel"] *= 0.3
    return params


def _aimed_bias(offsets: Sequence[tuple[int, float]], heads: int, bidirectional: bool) -> jax.Array:
    """Returns [heads, BUCKETS]: each head's bias falls at its slope on either side of its offset."""
    back, of_each = np.arange(1 - MAX_DISTANCE, MAX_DISTANCE), buckets(MAX_DISTANCE, bidirectional)
    table = np.full((heads, BUCKETS), -12, np.float32)
    for row, (offset, slope) in zip(table, itertools.cycle(offsets), strict=False):
        is_same_side = back <= 0 if offset > 0 else back >= 0
        np.maximum.at(row, of_each[is_same_side], -slope * np.abs(back + offset)[is_same_side])
    return jnp.asarray(table)


def _is_model_folder(source: str) -> bool:
    return Path(source, model_folder.DESCRIPTION).is_file()


def pretrained(
    source: str, input_length: int, target_length: int, dropout: float = 0.1, language: str = DEFAULT_LANGUAGE
) -> Seq2seqModel:
    """Returns a model that starts from a byT5: on the hub, in a folder like the hub's, or converted."""
    if _is_model_folder(source):
        sizes = Seq2seqModel.from_json(model_folder.read_description(Path(source))["config"]).config
    else:
        sizes = hub.read_config(source)
    config = dataclasses.replace(sizes, dropout_rate=dropout)
    if config.vocab_size != T5Config.vocab_size:
        raise InputError(f"{source}: it has {config.vocab_size} tokens, and a byT5 has {T5Config.vocab_size}")
    return Seq2seqModel(config, input_length, target_length, source, language)
