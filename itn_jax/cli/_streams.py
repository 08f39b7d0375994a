"""Where a command's text comes from and goes to: files or standard input, a file or standard output."""

import collections
import contextlib
import glob
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, BinaryIO, Literal, TextIO

import typer

from itn_jax.cli._workers import Workers
from itn_jax.errors import InputError
from itn_jax.files import check_not_input, note_input, write_whole
from itn_jax.files.inputs import File
from itn_jax.formats import FORMATS
from itn_jax.formats.chunks import FileOptions
from itn_jax.formats.destinations import EXTENSIONS
from itn_jax.formats.outputs import Conversion, convert_to_file
from itn_jax.formats.subtitles.making import LINE_LENGTH


def expanded(paths: list[Path] | None) -> list[Path]:
    """Expands each pattern that names no file itself, since the shells of Windows do not."""
    found: list[Path] = []
    for path in paths or ():
        matches = [] if path.exists() else sorted(glob.glob(str(path)))  # noqa: PTH207
        found += list(map(Path, matches)) or [path]
    return found


Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE]...", callback=expanded, help="Standard input without any, or for `-`."),
]
Destination = Annotated[
    str | None,  # A Path would lose the last slash, which says that a folder is meant.
    typer.Option("-o", "--out", metavar="PATH", help="Write this file, or this folder for several inputs."),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="NAME", help=f"{', '.join(FORMATS)}. By default, by the file's content and name."
    ),
]
Encoding = Annotated[
    str, typer.Option(metavar="NAME", help="Of a file without a byte order mark, such as cp1252.")
]
Field = Annotated[str, typer.Option(metavar="NAME", help="The text's key or column in jsonl, csv and tsv.")]

Readable = Annotated[
    Literal["text", "srt", "vtt"] | None,
    typer.Option("--output", help="Write paragraphs or subtitles. By default, the input's own format."),
]
LineLength = Annotated[
    int | None, typer.Option(metavar="N", help=f"Of the subtitles that are made. {LINE_LENGTH} by default.")
]
NowField = Annotated[
    str | None, typer.Option(metavar="NAME", help="The key or column that holds each record's own --now.")
]

_PROGRESS_FROM_BYTES = 1_000_000
_STANDARD = Path("-")
_STDIN, _STDOUT = 0, 1


def transcribe(
    files: Sequence[Path] | None, destination: str | None, workers: Workers, options: FileOptions
) -> None:
    """Converts every input, and writes it in its own format or as `options` say."""
    files = files or [_STANDARD]
    for path in files:
        note_input(_file(path), is_converted=True)
    pool = workers if workers.jobs > 1 else None
    line_end = ""  # What the last file on standard output lacks, should another follow.
    for path, target in zip(files, _targets(files, destination, EXTENSIONS.get(options.output)), strict=True):
        name = name_of(path)
        if target:
            convert_to_file(reading(path), _file(path), name, target, workers.convert, options, pool)
            continue
        with reading(path) as stream, _standard_output() as sink:
            sink.write(line_end)
            line_end = ""
            for text in filter(None, Conversion(stream, name, workers.convert, options, pool=pool)):
                sink.write(text)
                sink.flush()
                line_end = "" if text.endswith(("\n", "\r")) else "\n"


def name_of(path: Path) -> str:
    return "standard input" if path == _STANDARD else str(path)


def _file(path: Path) -> File:
    return _STDIN if path == _STANDARD else path


def open_output(path: str | Path | None) -> contextlib.AbstractContextManager[TextIO]:
    return _standard_output() if path is None or path == "-" else write_whole(Path(path))


def _targets(files: Sequence[Path], destination: str | None, extension: str | None) -> list[Path | None]:
    if destination is None or destination == "-":
        return [None] * len(files)
    folder = Path(destination)
    if len(files) == 1 and not (folder.is_dir() or destination.endswith(("/", os.sep))):
        return [folder]
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and several inputs need a folder")
    names = [path.stem + (extension or path.suffix) for path in files]
    if _STANDARD in files:
        raise InputError(f"{folder}: standard input has no name to be written under; name a file with -o")
    if shared := [name for name, count in collections.Counter(names).items() if count > 1]:
        raise InputError(f"{folder}: two inputs would both be written to {shared[0]}; convert them apart")
    folder.mkdir(parents=True, exist_ok=True)
    return [folder / name for name in names]


@contextlib.contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    if path == _STANDARD:
        if sys.stdin is None:
            raise InputError("standard input is closed; name a file to read")
        yield sys.stdin.buffer
    elif sys.stderr.isatty() and path.stat().st_size > _PROGRESS_FROM_BYTES:
        from rich import console, progress

        with progress.open(path, "rb", description=path.name, console=console.Console(stderr=True)) as source:
            yield source
    else:
        with path.open("rb") as source:
            yield source


@contextlib.contextmanager
def _standard_output() -> Iterator[TextIO]:
    if sys.stdout is None:
        raise InputError("standard output is closed; name a file to write with -o")
    check_not_input(_STDOUT, "standard output")
    yield sys.stdout
