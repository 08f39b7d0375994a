"""What a reader is given, and what it yields: stretches of a file that can be converted by themselves."""

import dataclasses
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import BinaryIO, NamedTuple, Protocol

from itn_jax.errors import InputError
from itn_jax.files import BATCH_BYTES, Line, decode_batches
from itn_jax.formats.parts import Joined, Part, joined
from itn_jax.text.entities import Entity
from itn_jax.text.results import Edit, Result
from itn_jax.text.words import Passage

Converter = Callable[[Sequence[Passage]], Sequence[Result]]


class Pool(Protocol):
    """Processes that convert side by side."""

    jobs: int

    def start(self, passages: Sequence[Passage]) -> Iterable[Result]:
        """Returns at once. Each result comes when it is ready."""


def unchanged(passages: Sequence[Passage]) -> list[Result]:
    return [Result(passage.text, passage.text) for passage in passages]


class Converted:
    """Parts that went through a converter, or are going through one."""

    def __init__(
        self, parts: Sequence[Part], convert: Callable[[Sequence[Passage]], Iterable[Result]]
    ) -> None:
        self._stretches, self._count = joined(parts), len(parts)
        self._results = convert([stretch.passage for stretch in self._stretches])

    @functools.cached_property
    def pairs(self) -> list[tuple[Joined, Result]]:
        """Each passage with its result, in the order of the file."""
        return sorted(zip(self._stretches, self._results, strict=True), key=lambda pair: pair[0].indices[0])

    def texts(self) -> list[str]:
        """Returns each part's new text."""
        texts = [""] * self._count
        for stretch, result in self.pairs:
            for index, text in zip(stretch.indices, stretch.split(result), strict=True):
                texts[index] = text
        return texts

    def whole(self) -> Result:
        """Returns one result, whose text has a space between each two passages."""
        entities: list[Entity] = []
        edits: list[Edit] = []
        at = written_at = groups = 0
        for _, result in self.pairs:
            entities += (moved(entity, at, written_at, groups) for entity in result.entities)
            edits += (Edit(at + a, at + b, written_at + c, written_at + d) for a, b, c, d in result.edits)
            groups += len({entity.group for entity in result.entities} - {None})
            at, written_at = at + len(result.text) + 1, written_at + len(result.written) + 1
        text = " ".join(result.text for _, result in self.pairs)
        written = " ".join(result.written for _, result in self.pairs)
        return Result(text, written, tuple(entities), tuple(edits))


def moved(entity: Entity, by: int, written_by: int, groups: int = 0) -> Entity:
    return dataclasses.replace(
        entity,
        start=entity.start + by,
        end=entity.end + by,
        written_start=entity.written_start + written_by,
        written_end=entity.written_end + written_by,
        group=None if entity.group is None else entity.group + groups,
    )


class Chunk(NamedTuple):
    """A stretch of a file. Once its parts are converted, `write` returns that stretch as it now reads."""

    parts: list[Part]
    write: Callable[[Converted], str]
    # Where each part is a line's text: writes the stretch with other texts, such as markup, in their place.
    write_lines: Callable[[list[str]], str] | None = None


class Input:
    """A file, and how it is to be read.

    Attributes:
      convert: for a reader that must convert more than its parts, or see where it may cut them.
      redact: whether writing back must leave no trace of what `convert` masks.
      arrivals: how many batches of lines have been read.
    """

    def __init__(
        self,
        name: str,
        stream: BinaryIO,
        field: str = "text",
        *,
        now_field: str | None = None,
        convert: Converter = unchanged,
        redact: bool = False,
        batch_bytes: int = BATCH_BYTES,
    ) -> None:
        self.name, self.field, self.now_field = name, field, now_field
        self.convert, self.redact, self.arrivals = convert, redact, 0
        self._batches = decode_batches(stream, name, batch_bytes)

    def batches(self) -> Iterator[list[Line]]:
        for batch in self._batches:
            self.arrivals += 1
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

    def whole(self) -> tuple[str, str]:
        """Returns the byte-order mark, if there is one, and all the text after it."""
        text = "".join([line.bom + line.text + line.end for line in self.lines()])
        return ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}")


Reader = Callable[[Input], Iterator[Chunk]]
