"""Model folders: what `export` writes, what a training run leaves, and what `--model` reads.

model.json            the format's version, the model's kind and config, and each file's CRC-32
weights.safetensors   in an exported model; a run has checkpoint_N/ folders in its place
...                   whatever else the model needs, such as a vocabulary
"""

import dataclasses
import json
import os
import tempfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from itn_jax.errors import InputError
from itn_jax.files import check_not_input, note_input
from itn_jax.networks import checkpoints, vocabularies, weights

FORMAT = 1
DESCRIPTION = "model.json"
WEIGHTS = "weights.safetensors"
T5X_MARK = "model-info.txt"  # What every run of t5x.train has.
DRAFT = ".draft."  # A folder named so is left behind only by a kill.
_SHIPPED = Path(__file__).parent.parent / "pretrained"


@dataclasses.dataclass(frozen=True)
class StoredModel:
    """A model as read from its folder. `params` is a tree of NumPy arrays."""

    path: Path
    kind: str
    config: dict[str, Any]
    files: dict[str, bytes]
    params: Any

    def file(self, name: str) -> bytes:
        if name not in self.files:
            raise self.damaged(f"it has no {name}")
        return self.files[name]

    def damaged(self, cause: str) -> InputError:
        return _damaged(self.path, cause)


def _damaged(folder: Path, cause: str) -> InputError:
    return InputError(f"{folder}: the model is damaged ({cause}); copy or export it again")


def undescribed(run: Path) -> InputError:
    return InputError(
        f"{run}: this run of T5X's own gin files has no {DESCRIPTION}; "
        f"add one with `python -m itn_jax.training.t5x.convert {run}`"
    )


def describe(folder: Path, kind: str, config: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    """Writes `files` and model.json. A launcher calls this to make its run a model folder."""
    if not (folder / DESCRIPTION).is_file():  # Else these files are that model's own.
        for name in files:
            check_not_input(folder / name, folder / name)
    checksums = {name: zlib.crc32(data) for name, data in files.items()}
    description = {"format": FORMAT, "kind": kind, "config": config, "files": checksums}
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=DRAFT) as drafts:
        for name, data in {**files, DESCRIPTION: json.dumps(description, indent=2).encode() + b"\n"}.items():
            Path(drafts, name).write_bytes(data)
        for name in [*files, DESCRIPTION]:
            Path(drafts, name).replace(folder / name)


def read_description(folder: Path) -> dict[str, Any]:
    """Returns the checked contents of a folder's model.json."""
    try:
        description = json.loads((folder / DESCRIPTION).read_bytes())
        if description["format"] > FORMAT:
            raise InputError(
                f"{folder}: the model is in format {description['format']}, which is newer than this "
                f"itn-jax reads ({FORMAT}); run `pip install --upgrade itn-jax`"
            )
        kind, config = str(description["kind"]), dict(description["config"])
        return {
            "kind": kind,
            "config": vocabularies.completed(kind, config),
            "files": dict(description["files"]),
        }
    except InputError:
        raise
    except (ValueError, KeyError, TypeError):
        raise _damaged(folder, f"{DESCRIPTION} cannot be read") from None


def shipped() -> list[str]:
    """Returns the names of the models that come with the package."""
    return sorted(path.parent.name for path in _SHIPPED.glob(f"*/{DESCRIPTION}"))


def _locate(model: str | os.PathLike[str]) -> tuple[Path, Path | None]:
    """Returns a model's folder, and its checkpoint if one was named."""
    path = _SHIPPED / str(model) if model in shipped() else Path(model)
    if checkpoints.is_checkpoint(path) and (path.resolve().parent / DESCRIPTION).is_file():
        return path.resolve().parent, path
    if (path / DESCRIPTION).is_file():
        return path, None
    if (path / WEIGHTS).is_file():
        raise _damaged(path, f"it has no {DESCRIPTION}")
    if (run := checkpoints.run_of(path)).joinpath(T5X_MARK).is_file():
        raise undescribed(run)
    cause = f"there is no {DESCRIPTION} in it" if path.is_dir() else "no such model"
    raise InputError(
        f"{model}: {cause}; give an exported model, a run, or a shipped model ({', '.join(shipped())})"
    )


def kind_of(model: str | os.PathLike[str]) -> str:
    return str(read_description(_locate(model)[0])["kind"])


def load(model: str | os.PathLike[str]) -> StoredModel:
    """Reads a shipped model by name, an exported model, a checkpoint, or a run's newest checkpoint."""
    folder, checkpoint = _locate(model)
    description = read_description(folder)
    files = {}
    for name in DESCRIPTION, *description["files"]:
        note_input(folder / name)
    for name, checksum in description["files"].items():
        if Path(name).name != name or not (folder / name).is_file():
            raise _damaged(folder, f"it has no {name}")
        files[name] = (folder / name).read_bytes()
        if zlib.crc32(files[name]) != checksum:
            raise _damaged(folder, f"{name} has changed since it was written")
    if WEIGHTS in files:
        params = weights.from_bytes(files.pop(WEIGHTS))
    else:
        params = checkpoints.read_params(checkpoint or checkpoints.newest(folder))
    return StoredModel(folder, description["kind"], description["config"], files, params)
