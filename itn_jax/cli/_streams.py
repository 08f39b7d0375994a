"""Where a command's text comes from and goes to: files or standard input, a file or standard output."""

import contextlib
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, BinaryIO, TextIO

import typer

from itn_jax.errors import InputError
from itn_jax.files import decode_batches, write_whole

Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE]...", help="UTF-8 files. Standard input without any, or for `-`."),
]
Destination = Annotated[
    Path | None,
    typer.Option("-o", "--out", metavar="PATH", help="Write this file, or this folder for several inputs."),
]

_PROGRESS_FROM_BYTES = 1_000_000


def rewrite(
    files: Sequence[Path] | None, destination: Path | None, convert: Callable[[list[str]], Iterable[str]]
) -> None:
    """Writes every input with its lines replaced by `convert`, which gets them in batches."""
    for name, source, sink in open_each(files, destination):
        for lines in decode_batches(source, name):
            texts = convert([line.text for line in lines])
            sink.writelines(line.bom + text + line.end for line, text in zip(lines, texts, strict=True))
            sink.flush()


def open_each(
    files: Sequence[Path] | None, destination: Path | None
) -> Iterator[tuple[str, BinaryIO, TextIO]]:
    """Yields each input's name, its bytes, and the stream that takes its result."""
    files = files or [Path("-")]
    for path, target in zip(files, _targets(files, destination), strict=True):
        with _reading(path) as source, open_output(target) as sink:
            yield "standard input" if str(path) == "-" else str(path), source, sink


def open_output(path: Path | None) -> contextlib.AbstractContextManager[TextIO]:
    return write_whole(path) if path else _standard_output()


def _targets(files: Sequence[Path], destination: Path | None) -> list[Path | None]:
    if destination is None or (len(files) == 1 and not destination.is_dir()):
        return [destination] * len(files)
    names = [path.name for path in files]
    if "-" in names or len(set(names)) < len(names):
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
