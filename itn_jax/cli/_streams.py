"""Where a command's text comes from and goes to: files or standard input, a file or standard output."""

import contextlib
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, BinaryIO, TextIO

import typer

from itn_jax.errors import InputError
from itn_jax.files import write_whole
from itn_jax.formats import FORMATS
from itn_jax.formats.outputs import EXTENSIONS, Converter, convert_file
from itn_jax.text.results import Result
from itn_jax.text.words import Passage

Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE]...", help="UTF-8 files. Standard input without any, or for `-`."),
]
Destination = Annotated[
    Path | None,
    typer.Option("-o", "--out", metavar="PATH", help="Write this file, or this folder for several inputs."),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="NAME", help=f"{', '.join(FORMATS)}. By default, by the file's extension."
    ),
]
Field = Annotated[str, typer.Option(metavar="NAME", help="The text's key or column in jsonl, csv and tsv.")]

_PROGRESS_FROM_BYTES = 1_000_000


def rewrite(
    files: Sequence[Path] | None,
    destination: Path | None,
    convert: Callable[[list[str]], Iterable[str]],
    file_format: str | None = None,
    field: str = "text",
) -> None:
    """Writes every input with its text replaced by `convert`, which keeps the length of each line."""

    def results(passages: Sequence[Passage]) -> list[Result]:
        lines = [passage.text for passage in passages]
        return list(map(Result, lines, convert(lines)))

    transcribe(files, destination, results, file_format, field)


def transcribe(
    files: Sequence[Path] | None,
    destination: Path | None,
    convert: Converter,
    file_format: str | None,
    field: str,
    output: str | None = None,
) -> None:
    """Converts every input, and writes it in its own format or as `output`."""
    files = files or [Path("-")]
    for path, target in zip(files, _targets(files, destination, EXTENSIONS.get(output)), strict=True):
        name = "standard input" if str(path) == "-" else str(path)
        with _reading(path) as stream, open_output(target) as sink:
            for text in convert_file(stream, name, convert, file_format, field, output):
                sink.write(text)
                sink.flush()


def open_output(path: Path | None) -> contextlib.AbstractContextManager[TextIO]:
    return write_whole(path) if path else _standard_output()


def _targets(files: Sequence[Path], destination: Path | None, extension: str | None) -> list[Path | None]:
    if destination is None or (len(files) == 1 and not destination.is_dir()):
        return [destination] * len(files)
    names = [path.stem + (extension or path.suffix) for path in files]
    if Path("-") in files or len(set(names)) < len(names):
        raise InputError(
            f"{destination}: to be written into one folder, the inputs need different file names"
        )
    destination.mkdir(parents=True, exist_ok=True)
    return [destination / name for name in names]


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[BinaryIO]:
    if str(path) == "-":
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
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(encoding="utf-8", newline="")
    yield sys.stdout
