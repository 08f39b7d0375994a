"""Takes the chunks of a file through a converter, and out in the file's own format or in another."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, TypeVar, get_args

from itn_jax.errors import InputError
from itn_jax.files import write_whole
from itn_jax.files.decoding import CHUNK_BYTES
from itn_jax.files.inputs import File
from itn_jax.formats import FORMATS, reports
from itn_jax.formats.chunks import Chunk, Converted, Converter, FileOptions, Input, Pool
from itn_jax.formats.destinations import SUBTITLES, Output, named_output
from itn_jax.formats.detection import find_format
from itn_jax.formats.phrases import Turn
from itn_jax.formats.subtitles.making import LINE_LENGTH, make_subtitles
from itn_jax.text import write
from itn_jax.text.doc import Doc

T = TypeVar("T")
_QUOTED = re.compile(r"""(?<!\w)(['"])(?:\\.|(?!\1).)*+(?:\1|$)""")


class Conversion:
    """One file on its way through a converter. Iterating gives its output, a piece at a time.

    Args:
      destination: its name says what to write, if `options` do not.
      pool: it gives what `convert` does, and the next chunk is under way while one is written. That is not
        so for a pipe, whose next chunk may be long in coming.
    """

    def __init__(
        self,
        stream: BinaryIO,
        name: str,
        convert: Converter,
        options: FileOptions,
        destination: Path | None = None,
        pool: Pool | None = None,
    ) -> None:
        self._convert, self._options = convert, options
        self._is_file = stream.seekable()
        self._pool = pool if pool and self._is_file else None
        size = CHUNK_BYTES * (2 * pool.jobs if pool else 1)  # Small shares take longer for each line.
        self.source = source = Input(name, stream, options, self._located, size)
        with self._errors():
            self.format = find_format(source)
        if destination and options.output is None:
            recut, is_lines = options.line_length is not None, _is_json_lines(source)
            source.output = named_output(name, self.format, destination, recut=recut, is_lines=is_lines)
        _check_options(self.format, source.output, options.line_length, options.now_field)

    @property
    def keeps_format(self) -> bool:
        output = self.source.output
        return output is None or (output == self.format and output in SUBTITLES)

    def __iter__(self) -> Iterator[str]:
        source = self.source
        with self._errors():
            chunks = self._converted(chunks_of(source, self.format))
            if source.output is None:
                yield from (chunk.write(converted) for chunk, converted in chunks)
                return
            for text in _report(source.name, chunks, source.output, self._options.line_length or LINE_LENGTH):
                yield text.encode(
                    "utf-8", "backslashreplace"
                ).decode()  # JSON can hold half a surrogate pair.

    def _converted(self, read: Iterator[Chunk]) -> Iterator[tuple[Chunk, Converted]]:
        if self._options.redact:
            from itn_jax.formats.redacted_chunks import redacted  # A quick start does without its rules.

            return redacted(self.source, read, self.format, looks_back=self._is_file)
        if self._pool:
            return _one_ahead((chunk, Converted(chunk.parts, self._started)) for chunk in read)
        return ((chunk, Converted(chunk.parts, self._located)) for chunk in read)

    @contextlib.contextmanager
    def _errors(self) -> Iterator[None]:
        """With redaction, a message quotes only the names that the user gave."""
        try:
            yield
        except InputError as error:
            if not self._options.redact:
                raise
            given = self._options.field, self._options.now_field, *",;|"
            message = _QUOTED.sub(lambda found: found[0] if found[0][1:-1] in given else "…", str(error))
            raise InputError(re.sub("…(?:, …)+", "…", message)) from None

    def _located(self, docs: Sequence[Doc]) -> Sequence[Doc]:
        with _located(self.source.name):
            return self._convert(self._told(docs))

    def _started(self, docs: Sequence[Doc]) -> Iterator[Doc]:
        assert self._pool
        return _finished(self.source.name, self._pool.start(self._told(docs)))

    def _told(self, docs: Sequence[Doc]) -> Sequence[Doc]:
        output = self.source.output
        if output in SUBTITLES or (output is None and not FORMATS[self.format].holds_breaks):
            for doc in docs:
                doc.holds_breaks = False
        return docs


def convert_to_file(
    opened: contextlib.AbstractContextManager[BinaryIO],
    file: File,
    name: str,
    destination: Path,
    convert: Converter,
    options: FileOptions,
    pool: Pool | None = None,
) -> None:
    """Writes the conversion of `file`, whole or not at all. In its own format it keeps its encoding."""
    # The input is closed before the destination is replaced, as Windows replaces no file that is open.
    with contextlib.ExitStack() as last, opened as stream:
        conversion = Conversion(stream, name, convert, options, destination, pool)
        writing = write_whole(destination)
        if conversion.keeps_format:
            is_copy = conversion.source.output is None
            encoding = conversion.source.decoded.encoding if is_copy else "utf-8"
            marked = FORMATS[conversion.format].for_people
            writing = write_whole(destination, encoding, marked=marked, conversion_of=file)
        sink = last.enter_context(writing)
        for text in conversion:
            sink.write(text)
            sink.flush()


def chunks_of(source: Input, file_format: str) -> Iterator[Chunk]:
    """Yields what a format's reader does, and refuses a file that has words where it found none."""
    has_speech = False
    for chunk in FORMATS[file_format].read(source):
        has_speech = has_speech or any(part.text.strip() for part in chunk.parts)
        yield chunk
    if source.prose_line and not has_speech:
        cause = f"there are words here, but read as {file_format} the file has no speech"
        has_fields = FORMATS[file_format].has_fields
        advice = "name their key or column with --field" if has_fields else "check --format"
        raise source.error(source.prose_line, f"{cause}; {advice}")


def _is_json_lines(source: Input) -> bool:
    """Whether it is a manifest, or has several values a line each. One value alone is a document."""
    first, _, rest = source.head().strip().partition("\n")
    is_record = source.format == "jsonl" or '"audio_filepath"' in first or not source.name.endswith("json")
    return first.rstrip().endswith("}") and (bool(rest) or is_record)


def _finished(name: str, docs: Iterable[Doc]) -> Iterator[Doc]:
    with _located(name):
        yield from docs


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
    if line_length is not None and output not in SUBTITLES:
        raise InputError("--line-length is for subtitles that are made; add --output srt or --output vtt")
    if line_length is not None and line_length < 1:
        raise InputError(f"the line length must be 1 or more, not {line_length}")
    if now_field is not None and not FORMATS[file_format].has_fields:
        raise InputError(f"--now-field is for jsonl, csv and tsv; {file_format} has no fields")


def _report(
    name: str, chunks: Iterator[tuple[Chunk, Converted]], output: str, line_length: int
) -> Iterator[str]:
    converted = (converted for _, converted in chunks)
    if output == "jsonl":
        return (
            "".join(reports.json_line(s.origin, write.result(s.doc)) for s in one.stretches)
            for one in converted
        )
    if output == "markup":
        return (_markup(chunk, [write.result(s.doc).markup for s in one.stretches]) for chunk, one in chunks)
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
