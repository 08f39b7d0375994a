"""The tagger in Flax, and its loss."""

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import linen as nn

from itn_jax.itn.spans.morphs import MARKS
from itn_jax.itn.tagger.encoders import LetterEncoder, stored_encoder
from itn_jax.itn.tagger.labels import IGNORED, TAGS, letter_targets, unit_labels
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.vocabularies import NamedAxes, output_axes, under
from itn_jax.text.entities import Entity
from itn_jax.text.tokeniser import split_letters
from itn_jax.text.units import Morph

Batch = Mapping[str, Any]


class TaggerNetwork(nn.Module):
    encoder: nn.Module
    labels: int

    @nn.compact
    def __call__(self, batch: Batch, *, training: bool = False) -> dict[str, jax.Array]:
        vectors = self.encoder(batch, training=training).astype(jnp.float32)  # [rows, letters, width]
        sizes = {"tags": len(TAGS), "units": self.labels, "marks": len(MARKS)}
        return {name: nn.Dense(size, name=name)(vectors) for name, size in sizes.items()}


@dataclasses.dataclass(frozen=True)
class TaggerModel:
    """The tagger as both launchers train it.

    A batch has the encoder's features, and `tags`, `units`, `marks` and `segments`, each [rows, letters].
    `segments` numbers the lines of a row from 1, and is 0 on padding.

    Args:
      in_default: as `--model`, it takes the shipped tagger's place in the default, and is not run alone.
    """

    encoder: LetterEncoder
    stored_labels: tuple[str, ...] = ()  # A new model has the language's.
    in_default: bool = False
    kind: ClassVar[str] = "tagger"

    @classmethod
    def from_stored(cls, stored: StoredModel) -> "TaggerModel":
        return cls(
            stored_encoder(stored), in_default=stored.config.get("in_default", False)
        ).with_vocabularies(stored.config)

    def with_vocabularies(self, config: Mapping[str, Any]) -> "TaggerModel":
        encoder = self.encoder.with_vocabularies(config["encoder"])
        return dataclasses.replace(self, encoder=encoder, stored_labels=tuple(config["labels"]))

    @functools.cached_property
    def labels(self) -> tuple[str, ...]:
        return self.stored_labels or unit_labels(self.encoder.language)

    @property
    def network(self) -> TaggerNetwork:
        return TaggerNetwork(self.encoder.module(), len(self.labels))

    @property
    def lengths(self) -> Mapping[str, int]:
        return self.encoder.lengths

    def describe(self) -> dict[str, Any]:
        return {
            "language": self.encoder.language,
            "encoder": self.encoder.describe(),
            "labels": list(self.labels),
            **({"in_default": True} if self.in_default else {}),
        }

    def files(self) -> dict[str, bytes]:
        return dict(self.encoder.files())

    def named_axes(self) -> NamedAxes:
        return {**under("encoder", self.encoder.named_axes()), **output_axes("units", self.labels)}

    def features(
        self, text: str, entities: Sequence[Entity], morphs: Sequence[Morph]
    ) -> dict[str, np.ndarray]:
        ends = [entity.end for entity in entities]
        targets = letter_targets(text, morphs, ends, self.labels, self.encoder.language)
        return self.encoder.features(split_letters(text)) | targets

    def init(self, rng: jax.Array, batch: Batch) -> Any:
        params = jax.jit(self.network.init)(rng, {name: array[:1] for name, array in batch.items()})["params"]
        return params | {"encoder": self.encoder.starting_params(params["encoder"])}

    def loss(self, params: Any, batch: Batch, rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        logits: Any = self.network.apply({"params": params}, batch, training=True, rngs={"dropout": rng})
        is_letter, in_morph = (batch["segments"] > 0) & (batch["marks"] < IGNORED), batch["tags"] > 0
        bits = (batch["marks"][..., None] >> jnp.arange(len(MARKS))) & 1
        tags = optax.softmax_cross_entropy_with_integer_labels(logits["tags"], batch["tags"])
        units = optax.softmax_cross_entropy_with_integer_labels(logits["units"], batch["units"])
        marks = optax.sigmoid_binary_cross_entropy(logits["marks"], bits).sum(axis=-1)
        return jnp.sum(tags * is_letter + (units + 0.5 * marks) * in_morph), jnp.sum(
            is_letter, dtype=jnp.float32
        )
