"""The files of a pretrained model: on the Hugging Face hub, or in a folder."""

import os
from pathlib import Path

from itn_jax.errors import InputError, needs_extra

NameOrFolder = str | os.PathLike[str]  # A folder, or a name on the hub, which may end in "@" and a revision.


def locate(source: NameOrFolder, name: str) -> Path:
    """Returns a file of the model. One from the hub is downloaded the first time."""
    if Path(source).is_dir():
        if not Path(source, name).is_file():
            raise InputError(f"{source}: the folder has no {name}")
        return Path(source, name)
    with needs_extra("hub", "a pretrained model"):
        import huggingface_hub
    repository, _, revision = str(source).partition("@")
    try:
        return Path(huggingface_hub.hf_hub_download(repository, name, revision=revision or None))
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        advice = f"without a network, copy the files of {repository} to a folder, and name that"
        raise InputError(f"{source}: not a folder, and the hub gave no {name} ({cause}); {advice}") from None
