"""Results as HTML, for reviewing a transcript in a browser or a notebook. All text is escaped."""

import functools
import html
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from itn_jax.text.entities import DOUBTFUL, KINDS, Entity

PAGE_END = "</ol>\n</main>\n</html>\n"


class Mark(NamedTuple):
    """A span to colour. `flag` is "doubtful", "missed" or "wrong", and `note` shows on hover."""

    start: int
    end: int
    kind: str
    note: str
    flag: str = ""


@functools.cache
def style() -> str:
    return f"<style>\n{Path(__file__).with_suffix('.css').read_text('utf-8')}</style>"


def page_start(title: str, flags: Iterable[str] = ("doubtful",)) -> str:
    """Returns the page up to its first line. It loads nothing and runs no script."""
    key = [f'<span class="{kind}">{kind.lower()}</span>' for kind in KINDS]
    key += [f'<span class="{flag}">{flag}</span>' for flag in flags]
    return (
        '<!doctype html>\n<html>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n{style()}\n"
        f'<main class="itn">\n<h1>{html.escape(title)}</h1>\n<p class="key">{" ".join(key)}</p>\n<ol>\n'
    )


def entity_marks(entities: Iterable[Entity]) -> list[Mark]:
    marks = []
    for entity in entities:
        notes = [entity.spoken, f"{entity.kind} {entity.value}", entity.resolved]
        if entity.start_time is not None:
            notes.append(f"at {entity.start_time:.2f} s")
        if entity.confidence is not None:
            notes.append(f"confidence {entity.confidence:.2f}")
        flag = "doubtful" if entity.confidence is not None and entity.confidence < DOUBTFUL else ""
        note = "\n".join(filter(None, notes))
        marks.append(Mark(entity.written_start, entity.written_end, entity.kind, note, flag))
    return marks


def marked_text(text: str, marks: Iterable[Mark]) -> str:
    """Returns `text` with its marks, which are in order. One that overlaps the last is cut short."""
    pieces: list[str] = []
    position = 0
    for mark in marks:
        start, end = max(mark.start, position), max(mark.end, position)
        attributes = (
            f'class="{f"{mark.kind} {mark.flag}".strip()}" tabindex="0" data-note="{html.escape(mark.note)}"'
        )
        pieces += (
            html.escape(text[position:start]),
            f"<span {attributes}>{html.escape(text[start:end])}</span>",
        )
        position = end
    return "".join(pieces) + html.escape(text[position:])
