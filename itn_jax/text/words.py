"""A timed word, as a program gives it and gets it back."""

import dataclasses


@dataclasses.dataclass(frozen=True, slots=True)
class Word:
    """A word and, where they are known, its times in seconds, its speaker and a confidence from 0 to 1."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | int | None = None
    confidence: float | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"a Word's text must be a str, not {self.text!r:.60}")
        for number in self.start, self.end, self.confidence:
            if number is not None and not hasattr(number, "__float__"):
                raise TypeError(f"a Word's times and confidence must be numbers or None, not {number!r:.60}")
