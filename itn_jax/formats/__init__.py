"""Transcript files: each format is read, and written back with only its text changed."""

import importlib
from typing import NamedTuple

from itn_jax.formats.chunks import Reader


class Format(NamedTuple):
    reader: str  # A module and a function. Only the one that is needed is imported.
    extensions: tuple[str, ...]  # Those of a file that holds it.
    for_people: bool = False  # Editors, players and spreadsheets know UTF-8 by its byte order mark.
    holds_breaks: bool = False  # A dictated line break ends no row or cue: it is prose, or quotes its text.
    has_fields: bool = False  # Its records have named keys or columns.
    masks_itself: bool = False  # Its reader redacts whatever stands around the speech.

    @property
    def read(self) -> Reader:
        module, _, function = self.reader.rpartition(".")
        reader: Reader = getattr(importlib.import_module(f"{__name__}.{module}"), function)
        return reader


def _json(reader: str, *, has_fields: bool) -> Format:
    extensions = ".json", ".jsonl", ".ndjson", ".json3"
    return Format(reader, extensions, holds_breaks=True, has_fields=has_fields, masks_itself=True)


_TEXT = (".txt", ".text")
FORMATS = {
    "text": Format("lines.read_text", _TEXT, for_people=True, holds_breaks=True, masks_itself=True),
    "wrapped": Format("wrapped.read_wrapped", _TEXT, for_people=True, masks_itself=True),
    "stamped": Format("stamped.read_stamped", (*_TEXT, ".sbv", ".lrc"), for_people=True),
    "kaldi": Format("lines.read_kaldi", _TEXT),
    "trn": Format("lines.read_trn", (*_TEXT, ".trn")),
    "stm": Format("stamped.read_stm", (".stm",)),
    "ctm": Format("ctm.read_ctm", (".ctm",)),
    "csv": Format(
        "table.read_csv", (".csv",), for_people=True, holds_breaks=True, has_fields=True, masks_itself=True
    ),
    "tsv": Format("table.read_tsv", (".tsv",), for_people=True, has_fields=True, masks_itself=True),
    "srt": Format("subtitles.rewriting.read_srt", (".srt",), for_people=True),
    "vtt": Format("subtitles.rewriting.read_vtt", (".vtt",), for_people=True),
    "jsonl": _json("manifest.read_manifest", has_fields=True),
    "json": _json("recognisers.documents.read_json", has_fields=True),
    # A recogniser's JSON is told by its keys, whichever of these names it is given.
    **dict.fromkeys(("whisper", "vosk"), _json("recognisers.documents.read_recogniser", has_fields=False)),
}
