"""Takes the chunks of a file through a converter, and out in the file's own format or in another."""

import json
from collections.abc import Callable, Iterable, Iterator

from itn_jax.errors import InputError
from itn_jax.formats.parts import Chunk, passages
from itn_jax.itn import review
from itn_jax.itn.render import Result

Converter = Callable[[list[str]], Iterable[Result]]
EXTENSIONS: dict[str | None, str] = {"markup": ".txt", "jsonl": ".jsonl", "html": ".html"}


def convert_chunks(
    chunks: Iterable[Chunk], convert: Converter, output: str | None, name: str
) -> Iterator[str]:
    """Yields the output of the file `name`, a chunk at a time. Other formats have a line for each passage."""
    if output == "html":
        yield review.page_start(name)
    for chunk in chunks:
        spoken = passages(chunk.parts)
        try:
            pairs = list(zip(spoken, convert([passage.text for passage in spoken]), strict=True))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if output is None:
            yield chunk.write([text for passage, result in pairs for text in passage.split(result)])
        elif output == "markup" and chunk.is_plain:
            yield chunk.write([result.markup for _, result in pairs])
        else:
            lines = "".join(_LINES[output](passage.with_times(result)) + "\n" for passage, result in pairs)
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
