"""The shape of a punctuator, as its model.json holds it."""

import dataclasses
from collections.abc import Mapping
from typing import Any

KIND = "punctuator"
WORDS = "words.txt"  # The listed words, in the order of their rows.


@dataclasses.dataclass(frozen=True)
class Config:
    """The defaults are those of the shipped English model."""

    width: int = 128
    hidden: int = 192  # Channels inside a block.
    pooled: int = 64  # Those of them that are gathered from other words.
    # For each block, how many words it gathers from: ahead, or behind if negative.
    reaches: tuple[int, ...] = (3, -15, 3, -31, -15)
    buckets: int = 16384  # Rows for hashed words and parts of words.
    endings: tuple[int, ...] = (2, 4)  # The lengths of a word's hashed endings.
    beginnings: tuple[int, ...] = ()
    pair_buckets: int = 65536  # Rows for hashed pairs of neighbouring words.
    pair_width: int = 32
    # Added to scores in serving, and chosen on dev files: the likeliest label gives too few marks.
    comma_bias: float = 0.2
    end_bias: float = 0.6
    question_bias: float = -0.2  # On top of `end_bias`.

    def __post_init__(self) -> None:
        if any(abs(reach) & (abs(reach) + 1) for reach in self.reaches):
            raise ValueError(f"reaches is {self.reaches}; each must be 0, 1, 3, 7, 15... or minus that")

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Config":
        tupled: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()}
        return cls(**tupled)

    @property
    def lookahead(self) -> int:
        """Each block also reads the next word, and a word knows whether it is the last."""
        return sum(max(reach, 0) + 1 for reach in self.reaches) + 1

    @property
    def lookback(self) -> int:
        """Each block also reads the word before, and so does a word's pair."""
        return sum(max(-reach, 0) + 1 for reach in self.reaches) + 1
