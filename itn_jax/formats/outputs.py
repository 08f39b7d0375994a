"""Takes the chunks of a file through a converter, and out in the file's own format or in another."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, Literal, TypeVar, get_args

from itn_jax.errors import InputError
from itn_jax.files import BATCH_BYTES
from itn_jax.formats import find_format, find_reader, reports
from itn_jax.formats.chunks import Chunk, Converted, Converter, Input, Pool
from itn_jax.formats.phrases import Turn
from itn_jax.formats.redaction import Secrets, without_secrets
from itn_jax.formats.subtitles.making import LINE_LENGTH, make_subtitles
from itn_jax.text.results import Result
from itn_jax.text.words import Passage

Output = Literal["markup", "jsonl", "html", "text", "srt", "vtt"]
EXTENSIONS: dict[str | None, str] = {
    output: ".txt" if output in ("markup", "text") else f".{output}" for output in get_args(Output)
}
T = TypeVar("T")
_SUBTITLES = ("srt", "vtt")
_HAVE_RECORDS = ("jsonl", "json", "csv", "tsv")


def choose_output(
    source: Path,
    destination: Path | None,
    file_format: str | None,
    output: str | None,
    line_length: int | None,
) -> str | None:
    """Returns `output`, or the subtitles that `destination` is named for. None is the input's own format.

    Subtitles keep their cues when they go to a file of their own kind, unless a `line_length` is given.
    """
    own = find_format(source.name, file_format)
    named = destination.suffix.lower()[1:] if destination else own
    if output is None and named in _SUBTITLES and (named != own or line_length is not None):
        output = named
    is_in_place = destination and destination.is_file() and source.exists() and destination.samefile(source)
    if is_in_place and output is not None and not (output == own and output in _SUBTITLES):
        raise InputError(f"{destination}: the {output} output would replace its own input; name another file")
    return output


def convert_file(
    stream: BinaryIO,
    name: str,
    convert: Converter,
    file_format: str | None = None,
    field: str = "text",
    output: str | None = None,
    *,
    line_length: int | None = None,
    now_field: str | None = None,
    redact: bool = False,
    pool: Pool | None = None,
) -> Iterator[str]:
    """Yields the output of the file `name`, a piece at a time.

    With `redact`, what `convert` writes as "[PHONE]" or the like appears nowhere else either: other copies
    of the speech are masked too, and its encodings, other hypotheses and comments are dropped.
    With a `pool`, which gives what `convert` does, the next chunk is under way while one is written. That is
    not so for a pipe, whose next chunk may be long in coming.
    """
    _check_options(find_format(name, file_format), output, line_length, now_field)

    def located(passages: Sequence[Passage]) -> Sequence[Result]:
        with _located(name):
            return convert(passages)

    def finished(results: Iterable[Result]) -> Iterator[Result]:
        with _located(name):
            yield from results

    size = BATCH_BYTES * (2 * pool.jobs if pool else 1)  # Small shares take longer for each line.
    source = Input(name, stream, field, now_field=now_field, convert=located, redact=redact, batch_bytes=size)
    read = find_reader(name, file_format)(source)
    if pool and stream.seekable():
        started = (
            (chunk, Converted(chunk.parts, lambda passages: finished(pool.start(passages)))) for chunk in read
        )
        chunks = _one_ahead(started)
    else:
        chunks = ((chunk, Converted(chunk.parts, located)) for chunk in read)
    if output is None:
        yield from (chunk.write(converted) for chunk, converted in chunks)
        return
    if redact:
        chunks = ((chunk, _redacted(converted)) for chunk, converted in chunks)
    for text in _report(name, chunks, output, line_length or LINE_LENGTH):
        yield text.encode("utf-8", "backslashreplace").decode()  # JSON can hold half a surrogate pair.


@contextlib.contextmanager
def _located(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _one_ahead(items: Iterator[T]) -> Iterator[T]:
    """Yields each item once the next is made. Those before bad input are yielded before it is refused."""
    last: list[T] = []
    try:
        for item in items:
            yield from last
            last = [item]
    except InputError:
        yield from last
        raise
    yield from last


def _check_options(
    file_format: str, output: str | None, line_length: int | None, now_field: str | None
) -> None:
    if output is not None and output not in get_args(Output):
        raise InputError(f"unknown output {output!r}; choose from {', '.join(get_args(Output))}")
    if line_length is not None and output not in _SUBTITLES:
        raise InputError("--line-length is for subtitles that are made; add --output srt or --output vtt")
    if line_length is not None and line_length < 1:
        raise InputError(f"the line length must be 1 or more, not {line_length}")
    if now_field is not None and file_format not in _HAVE_RECORDS:
        raise InputError(f"--now-field is for jsonl, csv and tsv; {file_format} has no fields")


def _redacted(converted: Converted) -> Converted:
    for number, (stretch, result) in enumerate(converted.pairs):
        secrets = Secrets([result])
        identifiers = tuple((name, secrets.hide(value)) for name, value in stretch.origin.identifiers)
        stretch.origin = stretch.origin._replace(identifiers=identifiers)
        converted.pairs[number] = stretch, without_secrets(result)
    return converted


def _report(
    name: str, chunks: Iterator[tuple[Chunk, Converted]], output: str, line_length: int
) -> Iterator[str]:
    converted = (converted for _, converted in chunks)
    if output == "jsonl":
        return ("".join(reports.json_line(s.origin, result) for s, result in one.pairs) for one in converted)
    if output == "markup":
        return (_markup(chunk, [result.markup for _, result in one.pairs]) for chunk, one in chunks)
    if output == "html":
        return reports.write_page(name, converted)
    if output == "text":
        return reports.write_text(converted)
    return make_subtitles(_one_recording(name, converted), output, line_length)


def _markup(chunk: Chunk, lines: list[str]) -> str:
    return chunk.write_lines(lines) if chunk.write_lines else "".join(f"{line}\n" for line in lines)


def _one_recording(name: str, chunks: Iterator[Converted]) -> list[Turn]:
    turns: list[Turn] = []
    for some in reports.read_turns(chunks):
        if not all(turn.is_timed for turn in some):
            raise InputError(
                f"{name}: subtitles need times, and none were found; check --format, or give --output text"
            )
        turns += some
    first, second, *_ = [*dict.fromkeys(turn.origin.recording for turn in turns), None, None]
    if second is not None:
        raise InputError(
            f"{name}: subtitles are for one recording, and it has {first!r} and {second!r}; split it"
        )
    return turns
