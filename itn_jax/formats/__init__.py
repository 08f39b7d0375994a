"""Transcript files: each format is read, and written back with only its text changed."""

import importlib
from typing import NamedTuple

from itn_jax.formats.chunks import Reader


class Format(NamedTuple):
    reader: str  # A module and a function. Only the one that is needed is imported.
    extensions: tuple[str, ...]  # Those of a file that holds it.
    for_people: bool = False  # Editors, players and spreadsheets know UTF-8 by its byte order mark.

    @property
    def read(self) -> Reader:
        module, _, function = self.reader.rpartition(".")
        reader: Reader = getattr(importlib.import_module(f"{__name__}.{module}"), function)
        return reader


_JSON = (".json", ".jsonl", ".ndjson", ".json3")
FORMATS = {
    "text": Format("lines.read_text", (".txt", ".text"), for_people=True),
    "wrapped": Format("wrapped.read_wrapped", (".txt", ".text"), for_people=True),
    "stamped": Format("stamped.read_stamped", (".txt", ".text", ".sbv", ".lrc"), for_people=True),
    "kaldi": Format("lines.read_kaldi", (".txt", ".text")),
    "trn": Format("lines.read_trn", (".txt", ".text", ".trn")),
    "stm": Format("stamped.read_stm", (".stm",)),
    "ctm": Format("ctm.read_ctm", (".ctm",)),
    "csv": Format("table.read_csv", (".csv",), for_people=True),
    "tsv": Format("table.read_tsv", (".tsv",), for_people=True),
    "srt": Format("subtitles.rewriting.read_srt", (".srt",), for_people=True),
    "vtt": Format("subtitles.rewriting.read_vtt", (".vtt",), for_people=True),
    "jsonl": Format("manifest.read_manifest", _JSON),
    "json": Format("recognisers.documents.read_json", _JSON),
    # A recogniser's JSON is told by its keys, whichever of these names it is given.
    "whisper": Format("recognisers.documents.read_recogniser", _JSON),
    "vosk": Format("recognisers.documents.read_recogniser", _JSON),
}
