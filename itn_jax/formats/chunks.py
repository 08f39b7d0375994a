"""What a reader is given, and what it yields: stretches of a file that can be converted by themselves."""

import dataclasses
import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, Protocol

import regex

from itn_jax.errors import InputError
from itn_jax.files import UTF8, Decoded, Line, line_batches
from itn_jax.files.decoding import BAD_BYTE, BOM, CHUNK_BYTES
from itn_jax.formats.parts import Joined, Part, joined
from itn_jax.text import write
from itn_jax.text.doc import Doc

if TYPE_CHECKING:
    from itn_jax.formats.redaction import FileRedaction

Converter = Callable[[Sequence[Doc]], Sequence[Doc]]  # It gives the docs back, or copies of them.
_ENCODING_ADVICE = "name the file's encoding, as in --encoding cp1252 or --encoding utf-16le"
_LINE_END = re.compile(r"\r\n?|\n")
_LONGEST_HEAD = 1 << 20  # Characters.
_PROSE = regex.compile(r"(?:\b[\p{L}\p{M}]++,? ){2}[\p{L}\p{M}]++\b(?![.\-_/]\w)")


class Pool(Protocol):
    """Processes that convert side by side."""

    jobs: int

    def start(self, docs: Sequence[Doc]) -> Iterable[Doc]:
        """Returns at once. Each doc comes back when it is ready."""


def unchanged(docs: Sequence[Doc]) -> Sequence[Doc]:
    return docs


class Converted:
    """Parts that went through a converter, or are going through one."""

    def __init__(self, parts: Sequence[Part], convert: Callable[[Sequence[Doc]], Iterable[Doc]]) -> None:
        self.given, self._count = joined(parts), len(parts)
        self.docs = convert([stretch.doc for stretch in self.given])

    @functools.cached_property
    def stretches(self) -> list[Joined]:
        """Those of the converted docs, in the order of the file."""
        pairs = zip(self.given, self.docs, strict=True)
        done = (stretch if doc is stretch.doc else stretch._replace(doc=doc) for stretch, doc in pairs)
        return sorted(done, key=lambda stretch: stretch.indices[0])

    def texts(self) -> list[str]:
        """Returns each part's new text."""
        texts = [""] * self._count
        for _, indices, doc in self.stretches:
            for index, text in zip(indices, write.shares(doc), strict=True):
                texts[index] = text
        return texts

    def whole(self) -> Doc:
        return write.joined([stretch.doc for stretch in self.stretches])


class Chunk(NamedTuple):
    """A stretch of a file. Once its parts are converted, `write` returns that stretch as it now reads."""

    parts: list[Part]
    write: Callable[[Converted], str]
    # Where each part is a line's text: writes the stretch with other texts, such as markup, in their place.
    write_lines: Callable[[list[str]], str] | None = None


@dataclasses.dataclass(frozen=True)
class FileOptions:
    """How a file is to be read and written. The fields are those of `itn-jax normalize`.

    With `redact`, writing back leaves no trace of what the converter masks.
    """

    format: str | None = None
    field: str = "text"
    encoding: str = UTF8
    output: str | None = None
    line_length: int | None = None
    now_field: str | None = None
    redact: bool = False


class Input:
    """A file, and how it is to be read.

    Attributes:
      convert: for a reader that must convert more than its parts, or see where it may cut them.
      output: what it will be written as, or None for its own format.
      redaction: with it, writing back leaves no trace of a secret.
      arrivals: how many batches of lines have been read.
      prose_line: the first line so far that has three words in a row.
    """

    def __init__(
        self,
        name: str,
        stream: BinaryIO,
        options: FileOptions,
        convert: Converter = unchanged,
        chunk_bytes: int = CHUNK_BYTES,
    ) -> None:
        self.name, self.convert, self.arrivals = name, convert, 0
        self.format, self.field, self.output = options.format, options.field, options.output
        self.now_field = options.now_field
        self.redaction: FileRedaction | None = None
        self.prose_line: int | None = None
        self.decoded = Decoded(stream, options.encoding, chunk_bytes)
        self._head: str | None = None
        self._batches = line_batches(self.decoded, name, _ENCODING_ADVICE)

    @property
    def needs_times(self) -> bool:
        return self.output in ("srt", "vtt")

    def head(self) -> str:
        """Returns the start of the text, and leaves it to be read. It must be asked for before any line.

        That is whatever has arrived once one line has, or two if the first is the "1" that starts an SRT.
        """
        if self._head is None:
            read = ""
            for piece in self.decoded.pieces:
                read += piece
                lines = read[: max(read.rfind("\n"), read.rfind("\r")) + 1]
                if (lines and lines.strip(f"{BOM} \r\n") != "1") or len(read) > _LONGEST_HEAD:
                    break
            self.decoded.pieces = itertools.chain([read], self.decoded.pieces)
            self._head = read.removeprefix(BOM)
        return self._head

    def batches(self) -> Iterator[list[Line]]:
        for batch in self._batches:
            self.arrivals += 1
            if self.prose_line is None:
                self.prose_line = next((line.number for line in batch if _PROSE.search(line.text)), None)
            yield batch

    def lines(self) -> Iterator[Line]:
        return itertools.chain.from_iterable(self.batches())

    def peek(self, count: int) -> list[str]:
        """Returns the first `count` lines that are not empty, and leaves them to be read."""
        read: list[list[Line]] = []
        texts: list[str] = []
        while len(texts) < count and (batch := next(self._batches, None)) is not None:
            read.append(batch)
            texts += (line.text for line in batch if line.text.strip())
        self._batches = itertools.chain(read, self._batches)
        return texts[:count]

    def whole(self, most_bytes: int | None = None, *, checked: bool = True) -> tuple[str, str]:
        """Returns the byte order mark, if there is one, and all the text after it, however long its lines."""
        pieces = []
        for piece in self.decoded.pieces:
            pieces.append(piece)
            if most_bytes and self.decoded.size > most_bytes:
                raise InputError(f"{self.name}: it has over {most_bytes:,} bytes, too many to hold; split it")
        text = "".join(pieces)
        if checked:
            self.check_bytes(text)
        if prose := _PROSE.search(text):
            self.prose_line = _line_at(text, prose.start())
        return (BOM, text[1:]) if text.startswith(BOM) else ("", text)

    def check_bytes(self, text: str) -> None:
        if bad := BAD_BYTE.search(text):
            raise self.error(_line_at(text, bad.start()), f"{self.decoded.cause(bad[0])}; {_ENCODING_ADVICE}")

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}")


def _line_at(text: str, offset: int) -> int:
    return sum(1 for _ in _LINE_END.finditer(text, 0, offset)) + 1


Reader = Callable[[Input], Iterator[Chunk]]
