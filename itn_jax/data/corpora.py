"""The corpus folder, and the text in it of a language, such as "ta".

    ta/pool/*.txt        transcripts, one a line
    ta/written/*.txt     sentences with digits or <SLOT> marks
    ta/parallel/*.tsv    English, a tab, its translation, and any further columns

Any of the files may be compressed, as NAME.txt.xz or NAME.tsv.xz.
"""

import os
from collections.abc import Iterator
from pathlib import Path

from itn_jax.errors import InputError
from itn_jax.files import read_lines, read_text
from itn_jax.languages.language import Language

VARIABLE = "ITN_JAX_DATA"


def find_data_dir(option: str | os.PathLike[str] | None = None) -> Path | None:
    """Returns the folder that `option`, or else ITN_JAX_DATA, names. None means that neither does."""
    name = option or os.environ.get(VARIABLE)
    if name and not Path(name).is_dir():
        raise InputError(f"{name}: no such folder ({'--data-dir' if option else VARIABLE} names it)")
    return Path(name) if name else None


def corpus_files(data_dir: Path | None, folder: str, extension: str = "txt") -> list[Path]:
    """Returns the files of a part of the corpus, such as "ta/pool", in order. There is at least one."""
    if data_dir is None:
        raise InputError(
            f"{folder}/*.{extension} is needed; name the corpus folder with --data-dir or {VARIABLE}"
        )
    if not (paths := plain_or_compressed(data_dir / folder, extension)):
        raise InputError(f"{data_dir / folder}: no .{extension} or .{extension}.xz file; put the text there")
    return paths


def plain_or_compressed(folder: Path, extension: str) -> list[Path]:
    return sorted(path for end in ("", ".xz") for path in folder.glob(f"[!.]*.{extension}{end}"))


def read_sentences(path: Path) -> Iterator[str]:
    """Yields the lines of a file that are not blank, without the spaces around them."""
    return map(str.strip, read_text(path))


def written_talk(language: Language) -> list[str]:
    """Returns the model-written, punctuated turns and monologues that a language ships."""
    return [turn for name in ("turns.tsv", "monologues.tsv") for (turn,) in language.table(name, 1)]


def read_parallel(path: Path) -> Iterator[list[str]]:
    """Yields the cells of each row: English, its translation, and whatever follows."""
    for line in (line for line in read_lines(path) if line.text.strip()):
        cells = [cell.strip() for cell in line.text.split("\t")]
        if len(cells) < 2:
            raise InputError(f"{path}, line {line.number}: expected English, a tab, and its translation")
        yield cells
