"""The character RNN of Susanto et al. (2016), as Zhang et al. rebuild it: one tagger over a sentence."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import flax.linen as nn
import jax
import numpy as np

from itn_jax.casing import pieces, spelling
from itn_jax.casing.character_predictor import KIND, WIDTH, join_sentences
from itn_jax.casing.features import CHARACTERS, character_ids
from itn_jax.casing.tagger import TaggerConfig
from itn_jax.training.casing.examples import Sentences
from itn_jax.training.casing.network import log_loss
from itn_jax.training.casing.packing import Layout
from itn_jax.training.casing.sampling import Noise
from itn_jax.training.casing.tagger_network import CaseTaggerNetwork
from itn_jax.training.casing.texts import TextPattern

_CHARACTERS_PER_PIECE = 5.2


class _Network(nn.Module):
    config: TaggerConfig

    @nn.compact
    def __call__(self, characters: jax.Array, capitals: jax.Array, starts: jax.Array) -> jax.Array:
        inputs = nn.Embed(
            CHARACTERS,
            self.config.input_embedding,
            embedding_init=nn.initializers.normal(1.0),
            name="characters",
        )(characters.T)
        return CaseTaggerNetwork(self.config, name="tagger")(inputs, starts.T, capitals.T, search=False)[0].T


@dataclasses.dataclass(frozen=True)
class CharacterModel:
    """The `Model` of the character RNN."""

    tagger: TaggerConfig
    positional: bool = False
    kind: ClassVar[str] = KIND

    def describe(self) -> dict[str, Any]:
        return dataclasses.asdict(self)

    def init(self, rng: jax.Array, batch: Mapping[str, Any]) -> Any:
        init = _Network(self.tagger).init
        return jax.jit(init)(rng, batch["characters"], batch["capitals"], batch["starts"])["params"]

    def loss(self, params: Any, batch: Mapping[str, Any], rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        arrays = batch["characters"], batch["capitals"], batch["starts"]
        logits: Any = _Network(self.tagger).apply({"params": params}, *arrays, rngs={"dropout": rng})
        return log_loss(logits, batch["capitals"], batch["weights"]), batch["weights"].sum()


@dataclasses.dataclass
class CharacterExamples:
    """The `BatchSource` of the character RNN."""

    model: CharacterModel
    texts: Sequence[TextPattern]
    data_dir: str | Path | None = None
    rows: int = 16
    seed: int = 0

    def __post_init__(self) -> None:
        self._sentences = Sentences(
            self.texts, self.data_dir, positional=self.model.positional, noise=Noise(), seed=self.seed
        )

    def files(self) -> Mapping[str, bytes]:
        return {}

    def batch(self, step: int, devices: int) -> dict[str, np.ndarray]:
        rows = -(-self.rows // devices) * devices
        sample = self._sentences.draw(step, int(rows * WIDTH / _CHARACTERS_PER_PIECE))[1]
        forms = [self._sentences.corpus.forms[form_id] for form_id in sample.form_ids]
        text, parts = join_sentences(forms, sample.lengths)
        layout, sizes = Layout.of(parts, WIDTH).with_rows(rows), [len(form) + 1 for form in forms]
        weights = np.repeat(sample.known, sizes) & spelling.capitals(pieces.upper(text))
        return {
            "characters": layout.spread(character_ids(pieces.lower(text))),
            "capitals": layout.spread(np.repeat(sample.other, sizes) & spelling.capitals(text)),
            "starts": layout.starts,
            "weights": layout.spread(weights.astype(np.float32)),
        }
