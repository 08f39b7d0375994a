"""What a file is written as, where only the name of its destination says."""

from pathlib import PurePath
from typing import Literal, get_args

from itn_jax.errors import InputError
from itn_jax.formats import FORMATS

Output = Literal["markup", "jsonl", "html", "text", "srt", "vtt"]
SUBTITLES = ("srt", "vtt")
EXTENSIONS: dict[str | None, str] = {
    output: ".txt" if output in ("markup", "text") else f".{output}" for output in get_args(Output)
}
_NAMED = {".txt": "text", ".jsonl": "jsonl", ".ndjson": "jsonl", ".htm": "html"} | {
    f".{output}": output for output in ("html", *SUBTITLES)
}
_KNOWN = {extension for own in FORMATS.values() for extension in own.extensions} | {".xlsx", ".docx", ".pdf"}


def named_output(source: str, own: str, destination: PurePath, *, recut: bool, is_lines: bool) -> str | None:
    """Returns the output that `destination` is named for, or None for the input's `own` format.

    Args:
      recut: whether subtitles are cut anew even when they go to a file of their own kind.
      is_lines: whether JSON has a value on each line, and so may be named .jsonl.
    """
    extension = destination.suffix.lower()
    if recut and extension[1:] in SUBTITLES:
        return extension[1:]
    if extension == PurePath(source).suffix.lower():
        return None
    if extension in FORMATS[own].extensions and (is_lines or _NAMED.get(extension) != "jsonl"):
        return None
    if extension in _KNOWN and extension not in _NAMED:
        kept = FORMATS[own].extensions[0]
        choices = f"name it {kept}, or {', '.join(sorted(set(EXTENSIONS.values()) - {kept}))}"
        raise InputError(f"{destination}: {extension} cannot be made from {own}; {choices}")
    return _NAMED.get(extension)
