"""Takes the chunks of a file through a converter, and out in the file's own format or in another."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO

from itn_jax.errors import InputError
from itn_jax.formats import find_reader
from itn_jax.formats.parts import Input, joined
from itn_jax.text import review
from itn_jax.text.results import Result
from itn_jax.text.words import Passage

Converter = Callable[[Sequence[Passage]], Sequence[Result]]
EXTENSIONS: dict[str | None, str] = {"markup": ".txt", "jsonl": ".jsonl", "html": ".html"}


def convert_file(
    stream: BinaryIO, name: str, convert: Converter, file_format: str | None, field: str, output: str | None
) -> Iterator[str]:
    """Yields the output of the file `name`, a chunk at a time. Other formats have a line for each passage."""
    if output is not None and output not in _LINES:
        raise InputError(f"unknown output {output!r}; choose from {', '.join(_LINES)}")
    read = find_reader(name, file_format)
    if output == "html":
        yield review.page_start(name)
    for chunk in read(Input(name, stream, field)):
        spoken = joined(chunk.parts)
        try:
            results = convert([stretch.passage for stretch in spoken])
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if output is None:
            pairs = zip(spoken, results, strict=True)
            yield chunk.write([text for stretch, result in pairs for text in stretch.split(result)])
        elif output == "markup" and chunk.is_plain:
            yield chunk.write([result.markup for result in results])
        else:
            lines = "".join(_LINES[output](result) + "\n" for result in results)
            yield lines.encode("utf-8", "backslashreplace").decode()  # JSON can hold half a surrogate pair.
    if output == "html":
        yield review.PAGE_END


_LINES: dict[str, Callable[[Result], str]] = {
    "markup": lambda result: result.markup,
    "jsonl": lambda result: json.dumps(result.to_dict(), ensure_ascii=False),
    "html": lambda result: (
        f"<li>{review.marked_text(result.written, review.entity_marks(result.entities))}</li>"
    ),
}
