"""Tokens: the written words that the renderer makes, and that later stages give marks and case."""

import dataclasses


@dataclasses.dataclass(slots=True)
class Token:
    """A written word, with the marks that it came with: "sir,". It holds no space.

    "twenty five dollars, sir" has the tokens "$25," (from characters 0 to 20) and "sir" (21 to 24).
    """

    text: str
    start: int = 0  # Of the spoken words that it stands for, in the text of their passage.
    end: int = 0
    kind: str = ""  # The class of its entity, if it is in one.
    continued: bool = False  # The next token is in the same entity, so no mark may come between them.
    pause: float | None = None  # The seconds of silence after it, where times are known.
    mark: str = ""  # What the punctuator adds after it.
