"""The folder that `distill` writes: shard-00000.txt and so on, with a manifest.

The manifest holds the format's version, the settings that made the shards and, once all are
written, their number.
"""

import json
from pathlib import Path
from typing import Any

from itn_jax import files
from itn_jax.errors import InputError

FORMAT = 1
MANIFEST = "manifest.json"


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"shard-{number:05}.txt"


def write_manifest(folder: Path, settings: dict[str, Any], shards: int | None) -> None:
    with files.write_whole(folder / MANIFEST) as stream:
        print(json.dumps({"format": FORMAT, "settings": settings, "shards": shards}, indent=2), file=stream)


def read_manifest(folder: Path) -> tuple[dict[str, Any], int | None]:
    """Returns the settings, and the number of shards or None if some are still to be written."""
    if not (folder / MANIFEST).is_file():
        raise InputError(
            f"{folder}: not a folder made by `itn-jax distill`; name its files, as in {folder}/*.txt"
        )
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] <= FORMAT:
            return manifest["settings"], manifest["shards"]
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{folder / MANIFEST}: the file is damaged; distil into a new folder") from None
    raise InputError(
        f"{folder}: format {manifest['format']} is newer than this itn-jax reads ({FORMAT}); "
        "run `pip install --upgrade itn-jax`"
    )


def finished(folder: Path) -> list[Path]:
    """Returns the shards of a folder whose distillation is complete."""
    shards = read_manifest(folder)[1]
    paths = [shard_path(folder, number) for number in range(shards or 0)]
    if shards is None or not all(path.is_file() for path in paths):
        raise InputError(f"{folder}: some shards are missing; run the same `itn-jax distill` again to finish")
    return paths
