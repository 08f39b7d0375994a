"""The files that a truecaser learns from, and the lines of them that it never sees."""

import dataclasses
import glob
from collections.abc import Iterator, Sequence
from pathlib import Path

from itn_jax import files
from itn_jax.errors import InputError
from itn_jax.training.casing import shards

TextPattern = str | Path | tuple[str | Path, float] | list["TextPattern"]

# Every hundredth line of a file is held out for scoring, up to 500 of them.
_HELD_OUT = range(100, 50_001, 100)


@dataclasses.dataclass(frozen=True)
class CasedText:
    """Cased text, with a sentence or a paragraph on each line."""

    # A file, a glob of files, or a folder made by `distill`; under the data folder if it is relative.
    pattern: str | Path
    repeats: float = 1  # How often a pass over the data trains on it. Its cases are counted once.

    def is_distilled(self, data_dir: str | Path | None) -> bool:
        """Whether a teacher has cased it, so that its first words are to be learned as they are."""
        return Path(data_dir or "", self.pattern).is_dir()

    def paths(self, data_dir: str | Path | None) -> list[Path]:
        whole = Path(data_dir or "", self.pattern)
        if whole.is_dir():
            return shards.finished(whole)
        found = [whole] if whole.is_file() else sorted(map(Path, glob.glob(str(whole))))  # noqa: PTH207
        if not found:
            hint = (
                ""
                if data_dir or whole.is_absolute()
                else "; name the corpus folder with --data-dir or ITN_JAX_DATA"
            )
            raise InputError(f"{whole}: no such file{hint}")
        return found

    def lines(self, data_dir: str | Path | None, *, held_out: bool = False) -> Iterator[str]:
        for path in self.paths(data_dir):
            for number, line in enumerate(files.read_text(path), 1):
                if (number in _HELD_OUT) == held_out:
                    yield line
                elif held_out and number > _HELD_OUT[-1]:
                    break


def as_texts(texts: Sequence[TextPattern]) -> list[CasedText]:
    """Reads the short forms that gin files use: a pattern, a (pattern, repeats) pair, or a list of these."""
    found = []
    for text in texts:
        if isinstance(text, list):
            found += as_texts(text)
        else:
            found.append(CasedText(*text) if isinstance(text, tuple) else CasedText(text))
    return found
