"""Results as HTML, for reviewing a transcript in a browser or a notebook. All text is escaped."""

import functools
import html
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from itn_jax.text.entities import ALL_KINDS, DOUBTFUL, Entity

PAGE_END = "</ol>\n</main>\n</html>\n"


class Highlight(NamedTuple):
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
    key = [f'<span class="{kind}">{kind.lower()}</span>' for kind in ALL_KINDS]
    key += [f'<span class="{flag}">{flag}</span>' for flag in flags]
    return (
        '<!doctype html>\n<html>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n{style()}\n"
        f'<main class="itn">\n<h1>{html.escape(title)}</h1>\n<p class="key">{" ".join(key)}</p>\n<ol>\n'
    )


def row(text: str, entities: Sequence[Entity], name: str = "", time: float | None = None) -> str:
    """Returns a line or a paragraph, after its time and its speaker or identifier, and above its doubts."""
    about = "" if time is None else f"<time>{_clock(time)}</time>"
    about += f" <b>{html.escape(name)}</b>" if name else ""
    header = f"<header>{about}</header>" if about else ""
    kind = "" if time is None else ' class="timed"'
    doubts = "".join(_doubt(entity) for entity in entities if _is_doubtful(entity))
    aside = f"<aside>{doubts}</aside>" if doubts else ""
    return f"<li{kind}>{header}{marked_text(text, entity_marks(entities))}{aside}</li>\n"


def entity_marks(entities: Iterable[Entity]) -> list[Highlight]:
    marks = []
    for entity in entities:
        notes = [entity.spoken, f"{entity.kind} {entity.value}", entity.resolved]
        if entity.start_time is not None:
            notes.append(f"at {_clock(entity.start_time)}")
        if entity.confidence is not None:
            notes.append(f"confidence {entity.confidence:.2f}")
        notes += (f"or {kind} {value} ({confidence:.2f})" for kind, value, confidence in entity.alternatives)
        note, flag = "\n".join(filter(None, notes)), "doubtful" * _is_doubtful(entity)
        marks.append(Highlight(entity.written_start, entity.written_end, entity.kind, note, flag))
    return marks


def _is_doubtful(entity: Entity) -> bool:
    return entity.confidence is not None and entity.confidence < DOUBTFUL


def _doubt(entity: Entity) -> str:
    """Returns what was said, and each way to read it with its confidence."""
    parses = [(entity.kind, entity.value, entity.confidence), *entity.alternatives]
    shown = [f'<span class="{kind}">{html.escape(value)}</span> {share:.0%}' for kind, value, share in parses]
    time = "" if entity.start_time is None else f"<time>{_clock(entity.start_time)}</time> "
    return f"<p>{time}<q>{html.escape(entity.spoken)}</q> {', or '.join(shown)}</p>"


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(round(max(seconds, 0) * 10), 600)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{tenths / 10:04.1f}"


def marked_text(text: str, marks: Iterable[Highlight]) -> str:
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
