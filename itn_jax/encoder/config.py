"""The shape of a large model, as its model.json holds it."""

import dataclasses
from collections.abc import Mapping

from itn_jax.errors import InputError
from itn_jax.networks.model_folder import StoredModel

KIND = "encoder"


@dataclasses.dataclass(frozen=True)
class EncoderConfig:
    """Transcribers differ most in how freely they write commas, so each training file can be a *style*.

    A style has its own correction to the punctuation head. A model that had none would learn to guess the
    style from the topic, and give a talk on politics the few commas of the White House's transcripts.
    """

    base: str  # A name on the hub with "@" and a revision, or a folder.
    subwords: int | None = None  # The size of its vocabulary, by which a wrong base is known.
    rank: int = 32  # Of the adapters.
    frozen_layers: int = 3  # The lower layers, which have no adapters.
    length: int = 192  # Subwords in a row.
    # Each style's share in the mixture that is served, and that any other file trains.
    styles: Mapping[str, float] = dataclasses.field(default_factory=dict)
    # Added to scores in serving, as the punctuator's are.
    comma_bias: float = 0.0
    end_bias: float = 0.0
    question_bias: float = 0.0
    # The head that scores the grammar's parses: its width, and the language that it has learned them in.
    parse_width: int = 0
    parse_language: str = ""
    parse_share: float = 0.5  # Of a parse's score. The chooser gives the rest.

    @classmethod
    def from_stored(cls, stored: StoredModel) -> "EncoderConfig":
        if stored.kind != KIND:
            raise InputError(f"{stored.path}: this model is of the kind {stored.kind!r}, not an {KIND}")
        try:
            return cls(**stored.config)
        except TypeError as error:
            raise stored.damaged(f"its config is not an {KIND}'s: {error}") from None

    @property
    def lookahead(self) -> int:
        """Words, each of which has at least one subword."""
        return self.length

    @property
    def lookback(self) -> int:
        return self.length

    def mixture(self, source: str = "") -> list[float]:
        """Returns each style's share in text from the named file."""
        if source in self.styles:
            return [float(style == source) for style in self.styles]
        return list(self.styles.values())
