"""What a file can be written as, besides itself: a line for each passage, paragraphs, or the review page."""

import html
import itertools
import json
from collections.abc import Iterable, Iterator

from itn_jax.formats.chunks import Converted
from itn_jax.formats.parts import Origin
from itn_jax.formats.phrases import TimedPhrase, Turn, in_order, paragraphs, turn_of
from itn_jax.text import review, write
from itn_jax.text.results import Result


def json_line(origin: Origin, result: Result) -> str:
    """Returns a passage's object, after the fields that say which record or speaker it is."""
    named = {"recording": origin.recording, "channel": origin.channel, "speaker": origin.speaker}
    fields = dict(origin.identifiers) or {name: value for name, value in named.items() if value}
    return json.dumps(fields | result.to_dict(), ensure_ascii=False) + "\n"


def read_turns(chunks: Iterable[Converted]) -> Iterator[list[Turn]]:
    """Yields turns as soon as their order is known. With times, a later channel may yet have spoken first."""
    held: list[Turn] = []
    is_timed = False
    for converted in chunks:
        passages = list(map(turn_of, converted.stretches))
        is_timed = is_timed or any(passage.is_timed for passage in passages)
        if is_timed:
            held += passages
        else:
            yield in_order(passages)
    yield in_order(held)


def write_text(chunks: Iterable[Converted]) -> Iterator[str]:
    """Yields paragraphs with an empty line between, each speaker's first after their name."""
    between = ""
    for turns in read_turns(chunks):
        for heading, turn in _with_headings(turns):
            lead = f"{turn.speaker}: " if turn.speaker else turn.origin.label
            lead = f"{heading}\n\n{lead}" if heading else lead
            for paragraph in paragraphs(turn):
                yield f"{between}{lead}{' '.join(phrase.text for phrase in paragraph)}\n"
                between, lead = "\n", ""


def write_page(name: str, chunks: Iterable[Converted]) -> Iterator[str]:
    """Yields the review page: a row for each line or record or, with times or speakers, each paragraph."""
    yield review.page_start(name)
    held: list[Turn] = []
    for converted in chunks:
        rows = []
        for stretch in converted.stretches:
            if held or stretch.origin.speaker or any(part.start_time is not None for part in stretch.parts):
                held.append(turn_of(stretch))
            else:
                result = write.result(stretch.doc)
                identifier = next((str(value) for _, value in stretch.origin.identifiers), "")
                rows.append(review.row(result.written, result.entities, identifier))
        yield "".join(rows)
    for heading, turn in _with_headings(in_order(held)):
        yield f'<li class="heading">{html.escape(heading)}</li>\n' if heading else ""
        yield from (_paragraph_row(turn, paragraph) for paragraph in paragraphs(turn))
    yield review.PAGE_END


def _with_headings(turns: list[Turn]) -> Iterator[tuple[str, Turn]]:
    """Where there are several timed recordings, each one's first turn comes with its name."""
    has_several = len({turn.origin.recording for turn in turns if turn.is_timed}) > 1
    recording = None
    for turn in turns:
        is_new = has_several and turn.origin.recording != recording
        recording = turn.origin.recording
        yield f"[{recording}]" if is_new else "", turn


def _paragraph_row(turn: Turn, paragraph: list[TimedPhrase]) -> str:
    starts = itertools.accumulate((len(phrase.text) + 1 for phrase in paragraph), initial=0)
    entities = [
        e.shifted(start) for phrase, start in zip(paragraph, starts, strict=False) for e in phrase.entities
    ]
    text = " ".join(phrase.text for phrase in paragraph)
    return review.row(text, entities, turn.speaker, paragraph[0].start if turn.is_timed else None)
