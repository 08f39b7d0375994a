"""The character RNN of Susanto et al. (2016), as Zhang et al. rebuild it: one `Tagger` over a sentence."""

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import flax.linen as nn
import jax
import numpy as np

from itn_jax.casing import spelling, tokens
from itn_jax.casing.examples import Sentences
from itn_jax.casing.features import CHARACTERS, Layout, character_ids
from itn_jax.casing.network import log_loss
from itn_jax.casing.predictor import run_rows
from itn_jax.casing.sampling import Noise
from itn_jax.casing.tagger import Tagger, TaggerConfig
from itn_jax.casing.texts import TextLike
from itn_jax.networks.model_folder import StoredModel

KIND = "character truecaser"
_WIDTH = 256  # Longer sentences are read in parts.
_CHARACTERS_PER_TOKEN = 5.2


class _Network(nn.Module):
    config: TaggerConfig

    @nn.compact
    def __call__(
        self, characters: jax.Array, given: jax.Array, starts: jax.Array, *, search: bool
    ) -> jax.Array:
        inputs = nn.Embed(
            CHARACTERS,
            self.config.input_embedding,
            embedding_init=nn.initializers.normal(1.0),
            name="characters",
        )(characters.T)
        return Tagger(self.config, name="tagger")(inputs, starts.T, given.T, search=search)[0].T


def _lay_out(words: Sequence[str], lengths: np.ndarray) -> tuple[str, Layout]:
    """Returns the words with a space after each, and the layout of those characters."""
    sizes = np.add.reduceat(np.fromiter(map(len, words), int) + 1, np.cumsum(lengths) - lengths)
    parts = [min(size - done, _WIDTH) for size in sizes.tolist() for done in range(0, size, _WIDTH)]
    return " ".join(words) + " ", Layout.of(np.array(parts), _WIDTH)


@dataclasses.dataclass(frozen=True)
class CharacterModel:
    """The `Model` of the character RNN."""

    tagger: TaggerConfig
    positional: bool = False
    kind: ClassVar[str] = KIND

    def describe(self) -> dict[str, Any]:
        return dataclasses.asdict(self)

    def init(self, rng: jax.Array, batch: Mapping[str, Any]) -> Any:
        init = functools.partial(_Network(self.tagger).init, search=False)
        return jax.jit(init)(rng, batch["characters"], batch["capitals"], batch["starts"])["params"]

    def loss(self, params: Any, batch: Mapping[str, Any], rng: jax.Array) -> tuple[jax.Array, jax.Array]:
        arrays = batch["characters"], batch["capitals"], batch["starts"]
        logits: Any = _Network(self.tagger).apply(
            {"params": params}, *arrays, search=False, rngs={"dropout": rng}
        )
        return log_loss(logits, batch["capitals"], batch["weights"]), batch["weights"].sum()


@dataclasses.dataclass
class CharacterExamples:
    """The `Source` of the character RNN."""

    model: CharacterModel
    texts: Sequence[TextLike]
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
        sample = self._sentences.draw(step, int(rows * _WIDTH / _CHARACTERS_PER_TOKEN))[1]
        forms = [self._sentences.corpus.forms[form_id] for form_id in sample.form_ids]
        text, layout = _lay_out(forms, sample.lengths)
        layout, sizes = layout.with_rows(rows), [len(form) + 1 for form in forms]
        weights = np.repeat(sample.known, sizes) & spelling.capitals(tokens.upper(text))
        return {
            "characters": layout.spread(character_ids(tokens.lower(text))),
            "capitals": layout.spread(np.repeat(sample.other, sizes) & spelling.capitals(text)),
            "starts": layout.starts,
            "weights": layout.spread(weights.astype(np.float32)),
        }


@functools.partial(jax.jit, static_argnums=0)
def _search(config: TaggerConfig, params: Any, *arrays: jax.Array) -> Any:
    return _Network(config).apply({"params": params}, *arrays, search=True)


class CharacterPredictor:
    def __init__(self, model: StoredModel) -> None:
        try:
            config = TaggerConfig(**model.config["tagger"])
        except (KeyError, TypeError, ValueError) as error:
            raise model.damaged(f"its config is not a character truecaser's: {error}") from None
        self._search = functools.partial(_search, config, jax.device_put(model.params))

    def predict(self, words: Sequence[str], lengths: np.ndarray) -> list[str]:
        text, layout = _lay_out(words, lengths)
        caseable = np.repeat(list(map(tokens.is_caseable, words)), [len(word) + 1 for word in words])
        free = caseable & spelling.capitals(tokens.upper(text))
        capitals = run_rows(self._search, layout, character_ids(tokens.lower(text)), free)
        return spelling.raise_where(text, capitals).split(" ")[:-1]
