"""The editor's two networks, and their losses. See edits.py for what they predict."""

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from flax import linen as nn

from itn_jax.itn.editor.edits import MOST_MASKS, SPARE_MASKS, edit_targets, mask_symbols, training_masks
from itn_jax.itn.editor.unit_edits import UNIT_SYMBOLS, unit_targets
from itn_jax.itn.tagger.encoders import LetterEncoder, stored_encoder
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.t5 import network as t5
from itn_jax.networks.vocabularies import NamedAxes, output_axes, under
from itn_jax.text.entities import Entity
from itn_jax.text.tokeniser import split_letters
from itn_jax.text.units import Morph

Batch = Mapping[str, Any]
_PLACES = 64


class Edited(NamedTuple):
    """Each entity's deleted letters and then its masks, end to end. Each field is [rows, length]."""

    blocks: jax.Array  # Numbered from 1, and 0 on padding.
    letters: jax.Array  # The letter that a place is, or that its mask follows.
    masks: jax.Array  # Numbered from 1 in each block, and 0 on a letter.


def edited_sequence(deleted: jax.Array, masks: jax.Array, length: int) -> Edited:
    """Lays out the tags of one row. Only a deleted letter has masks, and they end its block."""
    ends, places = jnp.cumsum(deleted + masks), jnp.arange(length)
    letters = jnp.minimum(jnp.searchsorted(ends, places, side="right"), len(ends) - 1)
    blocks = 1 + jnp.cumsum(masks > 0) - (masks > 0)
    is_real = places < ends[-1]
    return Edited(blocks[letters] * is_real, letters, (places - (ends - masks - deleted)[letters]) * is_real)


class Tagging(nn.Module):
    encoder: nn.Module

    @nn.compact
    def __call__(self, batch: Batch, training: bool) -> tuple[jax.Array, jax.Array]:
        """Returns each letter's logit of being deleted, and its logits of K."""
        vectors = self.encoder(batch, training=training).astype(jnp.float32)
        return nn.Dense(1, name="deleted")(vectors)[..., 0], nn.Dense(MOST_MASKS + 1, name="masks")(vectors)


class Insertion(nn.Module):
    """Reads the line with an encoder of its own, then each block's letters and masks with a transformer."""

    encoder: nn.Module
    config: t5.T5Config
    symbols: int

    @nn.compact
    def __call__(self, batch: Batch, edited: Edited, training: bool) -> tuple[jax.Array, jax.Array]:
        width = self.config.emb_dim
        vectors = self.encoder(batch, training=training).astype(jnp.float32)
        vectors = nn.Dense(width, name="projection")(nn.LayerNorm(name="norm")(vectors))
        x = jnp.take_along_axis(vectors, edited.letters[..., None], axis=1)
        places = nn.Embed(_PLACES, width, embedding_init=nn.initializers.normal(1), name="places")
        x += places(jnp.minimum(edited.masks, _PLACES - 1))
        x = t5.Encoder(self.config, name="transformer")(x, edited.blocks, training)
        return nn.Dense(self.symbols, name="values")(x), nn.Dense(self.symbols, name="written")(x)


class EditorNetwork(nn.Module):
    """The two share no parameter, and insertion learns from the true tags: they train independently."""

    encoder: LetterEncoder
    config: t5.T5Config
    symbols: int
    room: int  # The most places that a prediction has for each letter.

    def setup(self) -> None:
        def module() -> nn.Module:
            return self.encoder.module().clone(parent=None)

        self.tagging, self.insertion = Tagging(module()), Insertion(module(), self.config, self.symbols)

    def __call__(self, batch: Batch, *, training: bool = False) -> jax.Array:
        """Returns the summed losses."""
        entropy, is_letter = optax.softmax_cross_entropy_with_integer_labels, batch["segments"] > 0
        masks, deleted = jnp.divmod(batch["tags"], 2)
        deleted_logits, mask_logits = self.tagging(batch, training)
        # K is often one off, which spare masks forgive; whether there are any masks matters more.
        ends = jax.nn.logsumexp(mask_logits[..., 1:], axis=-1) - mask_logits[..., 0]
        tagging = optax.sigmoid_binary_cross_entropy(deleted_logits, deleted) * is_letter
        tagging += (
            optax.sigmoid_binary_cross_entropy(ends, masks > 0) + entropy(mask_logits, masks) / 2
        ) * deleted

        edited = jax.vmap(edited_sequence, (0, 0, None))(
            deleted, training_masks(masks), batch["values"].shape[1]
        )
        if training:
            shown = masks + jax.random.randint(self.make_rng("dropout"), masks.shape, 0, 2 * SPARE_MASKS + 1)
            is_shown = edited.masks <= jnp.take_along_axis(shown, edited.letters, axis=1)
            edited = edited._replace(blocks=edited.blocks * is_shown, masks=edited.masks * is_shown)
        values, written = self.insertion(batch, edited, training)
        insertion = (entropy(values, batch["values"]) + entropy(written, batch["written"])) * (
            edited.masks > 0
        )
        return tagging.sum() + insertion.sum()

    def predict(self, batch: Batch) -> jax.Array:
        """Returns [rows, places, COLUMNS]: block, letter, whether a mask, two symbols, probability."""
        deleted_logits, mask_logits = self.tagging(batch, False)
        deleted = (deleted_logits > 0) & (batch["segments"] > 0)
        goes_on = jnp.pad(deleted[:, 1:], ((0, 0), (0, 1))) & (jax.nn.softmax(mask_logits)[..., 0] > 0.5)
        masks = (1 + mask_logits[..., 1:].argmax(axis=-1) + SPARE_MASKS) * (deleted & ~goes_on)
        length = self.room * deleted.shape[1] + MOST_MASKS
        edited = jax.vmap(edited_sequence, (0, 0, None))(deleted.astype(jnp.int32), masks, length)
        values, written = map(jax.nn.softmax, self.insertion(batch, edited, False))
        of_tags = jnp.take_along_axis(jax.nn.sigmoid(deleted_logits), edited.letters, axis=1)
        is_mask = edited.masks > 0
        probabilities = jnp.where(is_mask, values.max(axis=-1) * written.max(axis=-1), of_tags)
        columns = edited.blocks, edited.letters, is_mask, values.argmax(-1), written.argmax(-1), probabilities
        return jnp.stack(columns, axis=-1, dtype=jnp.float32)


@dataclasses.dataclass(frozen=True)
class EditorModel:
    """The editor as both launchers train it. `width` and `layers` size the insertion's transformer.

    A batch has the encoder's features, `segments`, and the targets of edits.py.

    Args:
      units: its masks hold units, for the grammar to compose, and not values. See unit_edits.py.
    """

    encoder: LetterEncoder
    width: int = 128
    layers: int = 2
    stored_symbols: tuple[str, ...] = ()  # A new model has the language's.
    units: bool = False
    kind: ClassVar[str] = "editor"

    @classmethod
    def from_stored(cls, stored: StoredModel) -> "EditorModel":
        config = stored.config
        model = cls(
            stored_encoder(stored), config["width"], config["layers"], units=config.get("units", False)
        )
        return model.with_vocabularies(config)

    def with_vocabularies(self, config: Mapping[str, Any]) -> "EditorModel":
        encoder = self.encoder.with_vocabularies(config["encoder"])
        return dataclasses.replace(self, encoder=encoder, stored_symbols=tuple(config["symbols"]))

    @functools.cached_property
    def symbols(self) -> tuple[str, ...]:
        return self.stored_symbols or (UNIT_SYMBOLS if self.units else mask_symbols(self.encoder.language))

    @property
    def network(self) -> EditorNetwork:
        sizes = {"emb_dim": self.width, "head_dim": self.width // 4, "mlp_dim": 2 * self.width}
        config = t5.T5Config(num_heads=4, num_encoder_layers=self.layers, dropout_rate=0, **sizes)
        return EditorNetwork(self.encoder, config, len(self.symbols), room=3 if self.units else 2)

    @property
    def lengths(self) -> dict[str, int]:
        return {
            **self.encoder.lengths,
            **dict.fromkeys(("values", "written"), self.encoder.lengths["letters"]),
        }

    def describe(self) -> dict[str, Any]:
        return {
            "language": self.encoder.language,
            "encoder": self.encoder.describe(),
            "width": self.width,
            "layers": self.layers,
            "symbols": list(self.symbols),
            **({"units": True} if self.units else {}),
        }

    def files(self) -> dict[str, bytes]:
        return dict(self.encoder.files())

    def named_axes(self) -> NamedAxes:
        return {
            **under("tagging/encoder", self.encoder.named_axes()),
            **under("insertion/encoder", self.encoder.named_axes()),
            **output_axes("insertion/values", self.symbols),
            **output_axes("insertion/written", self.symbols),
        }

    def inputs(self, letters: Sequence[str]) -> dict[str, np.ndarray]:
        return self.encoder.features(letters)

    def features(
        self, text: str, entities: Sequence[Entity], morphs: Sequence[Morph]
    ) -> dict[str, np.ndarray]:
        if self.units:
            targets = unit_targets(text, morphs, self.symbols, self.encoder.language)
        else:
            targets = edit_targets(text, entities, self.symbols)
        return self.inputs(split_letters(text)) | targets

    def init(self, rng: jax.Array, batch: Batch) -> Any:
        params = jax.jit(self.network.init)(rng, {name: array[:1] for name, array in batch.items()})["params"]
        return {
            name: half | {"encoder": self.encoder.starting_params(half["encoder"])}
            for name, half in params.items()
        }

    def loss(self, params: Any, batch: Batch, rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        loss: Any = self.network.apply({"params": params}, batch, training=True, rngs={"dropout": rng})
        return loss, jnp.sum(batch["segments"] > 0, dtype=jnp.float32)
