"""The user's own spellings (HDFC, iPhone, Tamil Nadu), which win over the model's."""

import os
import unicodedata
from collections.abc import Iterable

from itn_jax import files
from itn_jax.casing import pieces
from itn_jax.errors import InputError

MAX_PIECES = 20


def _plain(piece: str) -> str:
    return unicodedata.normalize("NFC", pieces.lower(piece)).replace("’", "'")


def _cased_like(word: str, form: str) -> str:
    """Gives `word` the case of `form`, though its accents or apostrophes may be encoded another way."""
    capitals = (letter != pieces.lower(letter) for letter in form if not unicodedata.combining(letter))
    return "".join(
        pieces.upper(letter) if not unicodedata.combining(letter) and next(capitals, False) else letter
        for letter in word
    )


class UserWords:
    """Spellings from a file of one a line, or from strings. Lines that start with "# " are comments."""

    def __init__(self, source: str | os.PathLike[str] | Iterable[str]) -> None:
        if isinstance(source, str | os.PathLike):
            entries = [(f"{source}, line {line.number}", line.text) for line in files.read_lines(source)]
        elif isinstance(source, Iterable) and not isinstance(source, bytes):
            entries = [(f"words, item {number}", text) for number, text in enumerate(source, 1)]
        else:
            raise TypeError(f"`words` is a list of spellings or a file's name, not {type(source).__name__}")
        self._forms: dict[tuple[str, ...], list[str]] = {}
        self._longest: dict[str, int] = {}  # By first word.
        for where, text in entries:
            if not isinstance(text, str):
                raise TypeError(f"{where}: expected a string, not {type(text).__name__}")
            forms = pieces.find(unicodedata.normalize("NFC", text))
            if not forms or text.startswith("# "):
                continue
            if len(forms) > MAX_PIECES:
                raise InputError(f"{where}: more than {MAX_PIECES} words and marks; give one spelling a line")
            words = tuple(map(_plain, forms))
            earlier = self._forms.setdefault(words, forms)
            if list(map(_cased_like, words, earlier)) != list(map(_cased_like, words, forms)):
                raise InputError(
                    f"{where}: {text.strip()} was given before in another case; keep one of them"
                )
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def apply(self, line: str) -> str:
        """Returns `line` with the spellings that fit it: the leftmost first, then the longest."""
        parts = pieces.cut(line)
        words = parts[1::2]
        plain = [word.lower() if word.isascii() else _plain(word) for word in words]
        end = 0
        for start in (place for place, word in enumerate(plain) if word in self._longest):
            if start >= end:
                for length in range(self._longest[plain[start]], 0, -1):
                    if spelling := self._forms.get(tuple(plain[start : start + length])):
                        end = start + len(spelling)
                        for place, form in enumerate(spelling, start):
                            if pieces.is_caseable(words[place]):
                                parts[2 * place + 1] = _cased_like(pieces.lower(words[place]), form)
                        break
        return "".join(parts)
