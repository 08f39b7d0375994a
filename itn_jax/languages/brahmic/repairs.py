"""Undoing an ASR error in a word that is otherwise unknown, by a language's repairs.tsv."""

import functools
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from itn_jax.files import read_rows, split_cell
from itn_jax.languages.lexicon import MAX_WORD_LENGTH
from itn_jax.languages.spelling import Repair

_MOST_MISSPELLINGS = 3  # Of one kind in a word. Each is tried by itself.


class Repairs:
    def __init__(self, path: Path) -> None:
        rows = read_rows(path, 2) if path.is_file() else ()
        self._misspellings = [(re.compile(pattern), split_cell(meant)) for _, (pattern, meant, *_) in rows]
        self._any = functools.cache(self._joined)

    def has_misspelling(self, word: str, before: int = MAX_WORD_LENGTH) -> bool:
        return self._any(before).match(word) is not None

    def __call__(self, word: str) -> Iterator[Repair]:
        """Yields each way to undo one misspelling."""
        if self.has_misspelling(word):
            for pattern, replacements in self._misspellings:
                for found in itertools.islice(pattern.finditer(word), _MOST_MISSPELLINGS):
                    yield from (Repair(*found.span(), found.expand(meant)) for meant in replacements)

    def _joined(self, before: int) -> re.Pattern[str]:
        """Most words have none, and one search shows that. Joining the patterns renumbers their groups."""
        joined, groups = [], 0
        for pattern, _ in self._misspellings:
            parts = re.split(r"(?<=\\)(\d)", pattern.pattern)
            parts[1::2] = (str(int(number) + groups) for number in parts[1::2])
            joined.append("".join(parts))
            groups += pattern.groups
        return re.compile(f".{{0,{before - 1}}}?(?:{'|'.join(joined)})" if joined else "(?!)")
