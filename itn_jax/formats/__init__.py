"""Transcript files: each format is read, and written back with only its text changed."""

import importlib
from pathlib import PurePath

from itn_jax.errors import InputError
from itn_jax.formats.parts import Reader

# Each format's module and reader. "json" is Whisper's or Vosk's, whichever the file turns out to be.
_READERS = {
    "text": ("lines", "read_text"),
    "kaldi": ("lines", "read_kaldi"),
    "jsonl": ("manifest", "read_manifest"),
    "csv": ("table", "read_csv"),
    "tsv": ("table", "read_tsv"),
    "srt": ("subtitles", "read_srt"),
    "vtt": ("subtitles", "read_vtt"),
    "ctm": ("ctm", "read_ctm"),
    "whisper": ("recogniser_json", "read_whisper"),
    "vosk": ("recogniser_json", "read_vosk"),
    "json": ("recogniser_json", "read_json"),
}
FORMATS = tuple(name for name in _READERS if name != "json")
_EXTENSIONS = {".text": "kaldi", ".ndjson": "jsonl"} | {
    f".{name}": name for name in ("jsonl", "csv", "tsv", "srt", "vtt", "ctm", "json")
}


def find_reader(file_name: str, chosen: str | None) -> Reader:
    """Returns the reader of the `chosen` format or, without one, of the file's extension."""
    if chosen is not None and chosen not in FORMATS:
        raise InputError(f"unknown format {chosen!r}; choose from {', '.join(FORMATS)}")
    module, function = _READERS[chosen or _EXTENSIONS.get(PurePath(file_name).suffix.lower(), "text")]
    reader: Reader = getattr(importlib.import_module(f"{__name__}.{module}"), function)
    return reader
