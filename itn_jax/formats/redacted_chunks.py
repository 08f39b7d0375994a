"""Redacting the chunks of a file: many at once, so that a secret is known before it is said."""

import functools
import itertools
from collections.abc import Iterator

from itn_jax.errors import InputError
from itn_jax.formats import FORMATS
from itn_jax.formats.chunks import Chunk, Converted, Input, unchanged
from itn_jax.formats.parts import Joined
from itn_jax.formats.redaction import FileRedaction

_LOOK_BACK = 500_000  # Characters of speech: about nine hours.


def redacted(
    source: Input, chunks: Iterator[Chunk], file_format: str, *, looks_back: bool
) -> Iterator[tuple[Chunk, Converted]]:
    """A pipe is not read ahead, as its next chunk may be long in coming."""
    source.redaction = redaction = FileRedaction(source.convert)
    for group, is_last in _groups(chunks, _LOOK_BACK if looks_back else 0):
        waiting = [Converted(chunk.parts, unchanged) for chunk in group]
        in_order = [sorted(one.given, key=lambda stretch: stretch.indices[0]) for one in waiting]
        redaction.place(list(itertools.chain(*in_order)), is_last=is_last)
        docs = iter(source.convert([stretch.doc for one in waiting for stretch in one.given]))
        for chunk, converted in zip(group, waiting, strict=True):
            converted.docs = list(itertools.islice(docs, len(converted.given)))
            if not FORMATS[file_format].masks_itself:
                chunk = _around_speech(chunk, converted, redaction)
            if source.output:
                converted.stretches = [_with_hidden_origin(s, redaction) for s in converted.stretches]
            yield chunk, converted


def _groups(chunks: Iterator[Chunk], size: int) -> Iterator[tuple[list[Chunk], bool]]:
    """Yields chunks of about `size` characters in all, and whether they are the last."""
    group: list[Chunk] = []
    held = 0
    try:
        for chunk in chunks:
            group.append(chunk)
            if (held := held + sum(len(part.text) + 1 for part in chunk.parts)) >= size:
                yield group, False
                group, held = [], 0
    except InputError:  # What came before bad input is written before that is refused.
        yield group, True
        raise
    yield group, True


def _around_speech(chunk: Chunk, converted: Converted, redaction: FileRedaction) -> Chunk:
    hide = functools.partial(redaction.around_speech, stretches=converted.stretches)
    lines = chunk.write_lines
    return Chunk(
        chunk.parts, lambda done: hide(chunk.write(done)), lines and (lambda texts: hide(lines(texts)))
    )


def _with_hidden_origin(stretch: Joined, redaction: FileRedaction) -> Joined:
    origin = redaction.origin(stretch.origin, stretch.doc.fields)
    return stretch._replace(parts=[part._replace(origin=origin) for part in stretch.parts])
