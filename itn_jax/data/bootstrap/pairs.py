"""pairs.tsv: known spellings and their accepted variants, from which augmentation learns substitutions."""

import re
from collections.abc import Iterable
from pathlib import Path

from itn_jax.errors import InputError
from itn_jax.files import read_lines, write_whole
from itn_jax.text.tokeniser import clean

VERSION = 1


def write_pairs(path: Path, pairs: Iterable[tuple[str, str]]) -> None:
    with write_whole(path) as file:
        file.write(f"# itn-jax pairs {VERSION}: a known spelling and an accepted variant of it\n")
        file.writelines(f"{known}\t{variant}\n" for known, variant in pairs)


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """Returns each known spelling with its accepted variant."""
    pairs = []
    for line in read_lines(path):
        if (header := re.match(r"# itn-jax pairs (\d{1,9})", line.text)) and int(header[1]) > VERSION:
            raise InputError(f"{path}: format {header[1]} is newer than this itn-jax reads; upgrade it")
        cells = [clean(cell.strip()) for cell in line.text.strip().split("\t")]
        if cells[0] and not cells[0].startswith("#"):
            if len(cells) != 2:
                raise InputError(
                    f"{path}, line {line.number}: expected a known spelling, a tab, and its variant"
                )
            pairs.append((cells[0], cells[1]))
    return pairs
