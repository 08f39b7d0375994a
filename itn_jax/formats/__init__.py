"""Transcript files: each format is read, and written back with only its text changed."""

import importlib
from pathlib import PurePath

from itn_jax.errors import InputError
from itn_jax.formats.chunks import Reader

# Each format's module and reader. A recogniser's JSON is told by its keys, whichever name it is given.
_READERS = {
    "text": ("lines", "read_text"),
    "kaldi": ("lines", "read_kaldi"),
    "jsonl": ("manifest", "read_manifest"),
    "csv": ("table", "read_csv"),
    "tsv": ("table", "read_tsv"),
    "srt": ("subtitles.rewriting", "read_srt"),
    "vtt": ("subtitles.rewriting", "read_vtt"),
    "ctm": ("ctm", "read_ctm"),
    "json": ("recognisers.documents", "read_json"),
    "whisper": ("recognisers.documents", "read_recogniser"),
    "vosk": ("recognisers.documents", "read_recogniser"),
}
FORMATS = tuple(_READERS)
_EXTENSIONS = {".text": "kaldi", ".ndjson": "jsonl"} | {
    f".{name}": name for name in ("jsonl", "csv", "tsv", "srt", "vtt", "ctm", "json")
}


def find_format(file_name: str, chosen: str | None) -> str:
    """Returns the `chosen` format or, without one, that of the file's extension."""
    if chosen is not None and chosen not in FORMATS:
        raise InputError(f"unknown format {chosen!r}; choose from {', '.join(FORMATS)}")
    return chosen or _EXTENSIONS.get(PurePath(file_name).suffix.lower(), "text")


def find_reader(file_name: str, chosen: str | None) -> Reader:
    name = find_format(file_name, chosen)
    is_guessed = name == "jsonl" and not chosen  # Recognisers write a result a line too.
    module, function = ("recognisers.documents", "read_json_lines") if is_guessed else _READERS[name]
    reader: Reader = getattr(importlib.import_module(f"{__name__}.{module}"), function)
    return reader
