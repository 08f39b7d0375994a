"""Running a trained character RNN, the paper's baseline: one tagger over a sentence's characters."""

from collections.abc import Sequence

import numpy as np

from itn_jax.casing import pieces, spelling
from itn_jax.casing.features import CHARACTERS, character_ids
from itn_jax.casing.tagger import CaseTagger, TaggerConfig, shaped
from itn_jax.networks import blas
from itn_jax.networks.model_folder import StoredModel

KIND = "character truecaser"
WIDTH = 256  # Longer sentences are read in parts.


def join_sentences(words: Sequence[str], lengths: np.ndarray) -> tuple[str, np.ndarray]:
    """Returns the words with a space after each, and the lengths of the parts that are read together."""
    sizes = np.add.reduceat(np.fromiter(map(len, words), int) + 1, np.cumsum(lengths) - lengths)
    parts = [min(size - done, WIDTH) for size in sizes.tolist() for done in range(0, size, WIDTH)]
    return " ".join(words) + " ", np.array(parts)


class CharacterPredictor:
    def __init__(self, model: StoredModel) -> None:
        try:
            config = TaggerConfig(**model.config["tagger"])
            self._characters = shaped(
                model.params["characters"]["embedding"], CHARACTERS, config.input_embedding
            )
            self._tagger = CaseTagger(config, model.params["tagger"], config.input_embedding)
        except (KeyError, TypeError, ValueError) as error:
            raise model.damaged(f"its weights do not fit its config: {error}") from None

    def predict(self, words: Sequence[str], lengths: np.ndarray) -> list[str]:
        text, parts = join_sentences(words, lengths)
        caseable = np.repeat(list(map(pieces.is_caseable, words)), [len(word) + 1 for word in words])
        free = caseable & spelling.capitals(pieces.upper(text))
        with blas.one_thread():
            capitals = self._tagger(self._characters[character_ids(pieces.lower(text))], parts, free)[0]
        return spelling.raise_where(text, capitals).split(" ")[:-1]
