"""The tagger's XLM-R encoder (Singhal et al., section 2.1). Each letter gets its subword's vector.

Tags belong to letters, and a unit may end inside a subword. So a letter's vector also says which letter it
is and where in the subword it stands, and one convolution lets it see the letters beside it.
"""

import dataclasses
import functools
import zlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import jax
import jax.numpy as jnp
import numpy as np
from flax import linen as nn

from itn_jax.itn.tagger.encoders import Vectorize
from itn_jax.networks.hub_files import NameOrFolder, locate
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE, NamedAxes
from itn_jax.networks.xlmr import hub
from itn_jax.networks.xlmr.network import Xlmr, XlmrConfig
from itn_jax.text.tokeniser import clean

if TYPE_CHECKING:
    import tokenizers

_TOKENIZER = "tokenizer.json"
_LETTER_BUCKETS = 2048
_PLACES = 8  # Counted from each end of a subword. Letters further in share the last.
_LETTERS_PER_SUBWORD = 3  # Tamil has a little over two, so a row's subwords run out before its letters.
_START = 0  # <s>


class XlmrModule(nn.Module):
    config: XlmrConfig
    width: int
    frozen_layers: int

    @nn.compact
    def __call__(self, batch: Mapping[str, Any], *, training: bool) -> jax.Array:
        ids, is_subword = batch["subwords"] - 1, batch["subwords"] > 0  # [rows, subwords]
        lines = jnp.cumsum(ids == _START, axis=1) * is_subword
        vectors = Xlmr(self.config, self.frozen_layers, name="xlmr")(ids * is_subword, lines, train=training)
        vectors = nn.Dense(self.width, name="projection")(vectors)

        segments = batch["segments"]  # [rows, letters]
        line_starts = (segments[:, :, None] == lines[:, None, :]).argmax(axis=-1)
        x = jnp.take_along_axis(vectors, (line_starts + batch["owners"])[..., None], axis=1)
        for name, count in (("letters", _LETTER_BUCKETS), ("places", _PLACES**2)):
            x += nn.Embed(count, self.width, embedding_init=nn.initializers.normal(0.3), name=name)(
                batch[name]
            )

        # [rows, letters, 5 * width]: a letter's neighbours, with zeros beyond the ends of its own line.
        padded, beside = jnp.pad(x, ((0, 0), (2, 2), (0, 0))), jnp.pad(segments, ((0, 0), (2, 2)))
        shifts = (slice(shift, shift + x.shape[1]) for shift in range(5))
        around = jnp.concatenate(
            [padded[:, s] * (beside[:, s] == segments)[..., None] for s in shifts], axis=-1
        )
        return nn.LayerNorm(name="norm")(x + nn.gelu(nn.Dense(self.width, name="convolution")(around)))


@dataclasses.dataclass(frozen=True, eq=False)
class XlmrEncoder:
    """Made by `pretrained` for training, and by `from_stored` for serving."""

    config: XlmrConfig
    tokenizer_json: bytes = dataclasses.field(repr=False)
    source: NameOrFolder
    width: int = 256
    length: int = 150  # The subwords in a training row.
    frozen_layers: int = 0
    language: str = DEFAULT_LANGUAGE
    window: ClassVar[tuple[int, int]] = 128, 40

    @classmethod
    def from_stored(cls, stored: StoredModel) -> "XlmrEncoder":
        config, language = stored.config["encoder"], stored.config["language"]
        sizes = XlmrConfig(**config["xlmr"])
        return cls(sizes, stored.file(_TOKENIZER), stored.path, config["width"], language=language)

    def with_vocabularies(self, config: Mapping[str, Any]) -> "XlmrEncoder":
        return self  # Letters are hashed, and the subwords are XLM-R's.

    def named_axes(self) -> NamedAxes:
        return {}

    @property
    def lengths(self) -> Mapping[str, int]:
        letters = dict.fromkeys(("letters", "owners", "places"), _LETTERS_PER_SUBWORD * self.length)
        return {"subwords": self.length, **letters}

    def describe(self) -> dict[str, Any]:
        sizes = {k: v for k, v in dataclasses.asdict(self.config).items() if k not in ("dropout", "dtype")}
        return {"name": "xlmr", "xlmr": sizes, "width": self.width}

    def files(self) -> Mapping[str, bytes]:
        return {_TOKENIZER: self.tokenizer_json}

    def features(self, letters: Sequence[str]) -> dict[str, np.ndarray]:
        """`subwords` are ids plus 1, as 0 is padding. `owners` gives each letter's subword, counting <s>."""
        letters = [clean(letter) or " " for letter in letters]
        encoding = self._tokenizer.encode("".join(letters))
        sizes = np.array([len(letter) for letter in letters], int)
        # A letter belongs to the first subword that ends after its start, so a space goes with the next word.
        ends = np.maximum.accumulate([end for _, end in encoding.offsets[:-1]])
        owners = np.searchsorted(ends, np.cumsum(sizes) - sizes, side="right")
        index = np.arange(len(letters))
        before, after = (
            index - np.searchsorted(owners, owners),
            np.searchsorted(owners, owners, "right") - index - 1,
        )
        features = {
            "subwords": np.array(encoding.ids) + 1,
            "owners": owners,
            "places": np.minimum(before, _PLACES - 1) * _PLACES + np.minimum(after, _PLACES - 1),
            "letters": [zlib.crc32(letter.encode()) % _LETTER_BUCKETS for letter in letters],
        }
        return {name: np.asarray(values, np.int32) for name, values in features.items()}

    def module(self) -> nn.Module:
        return XlmrModule(self.config, self.width, self.frozen_layers)

    def starting_params(self, random_params: Any) -> Any:
        return random_params | {"xlmr": hub.read_params(self.source, self.config)}

    def serve(self, params: Any) -> Vectorize:
        variables = jax.device_put({"params": params})
        apply = jax.jit(functools.partial(self.module().apply, training=False))

        def vectorize_one(letters: Sequence[str]) -> np.ndarray:
            # A window runs alone, in a shape that only its own length decides, so no neighbour affects it.
            features = self.features(letters) | {"segments": np.ones(len(letters), np.int32)}
            needed = max(len(features["subwords"]), -(-len(letters) // 4), 16)
            size = 1 << (needed - 1).bit_length()
            batch = {
                name: np.pad(array, (0, (size if name == "subwords" else 4 * size) - len(array)))[None]
                for name, array in features.items()
            }
            return np.asarray(apply(variables, batch))[0, : len(letters)]

        return lambda windows: np.concatenate(
            [np.zeros((0, self.width), np.float32), *map(vectorize_one, windows)]
        )

    @functools.cached_property
    def _tokenizer(self) -> "tokenizers.Tokenizer":
        tokenizer = hub.parse_tokenizer(self.tokenizer_json, str(self.source))
        # No window of real letters comes near this. If one does, its last letters get the vector of </s>.
        tokenizer.enable_truncation(self.config.max_tokens)
        return tokenizer


def pretrained(
    source: NameOrFolder = hub.BASE,
    layers: int | None = None,
    frozen_layers: int = 0,
    length: int = 150,
    dropout: float = 0.1,
    dtype: str = "float32",
    language: str = DEFAULT_LANGUAGE,
) -> XlmrEncoder:
    """Returns an encoder that starts from the first `layers` layers of a model on the hub or in a folder."""
    config = dataclasses.replace(hub.read_config(source, layers), dropout=dropout, dtype=dtype)
    tokenizer_json = locate(source, _TOKENIZER).read_bytes()
    return XlmrEncoder(
        config, tokenizer_json, source, length=length, frozen_layers=frozen_layers, language=language
    )
