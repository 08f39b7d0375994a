"""Finding the copies of the speech in a recogniser's JSON, each as a list of pieces."""

import itertools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from itn_jax.errors import InputError
from itn_jax.formats.copies import Spelled
from itn_jax.formats.parts import PAUSE_BETWEEN_CUES, Joined, Origin, Part
from itn_jax.formats.recognisers import paths
from itn_jax.formats.recognisers.descriptions import Description, keys
from itn_jax.formats.recognisers.paths import Found
from itn_jax.formats.times import are_milliseconds, from_milliseconds, read_time

SPACES = " \t\r\n\u00a0▁"  # The last is SentencePiece's.
_LONGEST_TOKEN = 0.4  # Seconds, where only its start is known.


class Piece(NamedTuple):
    """A string of the file: a word, a token, a segment's text or the whole transcript."""

    found: Found
    part: Part

    @property
    def record(self) -> Any:
        return self.found.items[-1].value


class Copy:
    """The pieces that one path leads to, a track at a time."""

    def __init__(self, pieces: list[Piece], *, is_words: bool, may_decide: bool = True) -> None:
        self.pieces, self.is_words, self.may_decide = pieces, is_words, may_decide
        self.parts = [piece.part for piece in pieces]
        self.joined = Joined(self.parts)
        self.spelled = Spelled(self.joined.passage.text)
        self.is_timed = any(part.start_time is not None for part in self.parts)


class BadValue(InputError):
    """`index` is that of the file's value which is at fault."""

    def __init__(self, found: Found, cause: str) -> None:
        super().__init__(cause)
        self.index = found.items[0].place


def find_copies(values: list[Any], description: Description) -> list[Copy]:
    copies = []
    for role in "words", "texts", "quotes":
        for path in getattr(description, role):
            found = list(_strings(values, path, description))
            copies += read_copies(found, description, role, _speakers(values, description))
    return copies


def read_copies(
    found: list[Found], description: Description, role: str, speakers: dict[float | None, str]
) -> list[Copy]:
    """Returns the copy whose strings are `found`: none if they are blank, several if it repeats itself."""
    is_symbol = re.compile(description.symbols or "(?!)").fullmatch
    found = [one for one in found if not is_symbol(one.value.strip())]
    # Chunks are words if word times were asked for.
    is_words = role == "words" or (len(found) > 1 and all(_is_timed_word(one) for one in found))
    marks_spaces = (is_words or description.glued) and any(
        one.value[:1] in SPACES for one in found if one.value
    )
    pieces: list[Piece] = []
    turn, after_space = 0, False
    for one in found:
        text = one.value.strip(SPACES).strip()
        if text:
            start, end = _time(one, "start"), _time(one, "end")
            goes_on = marks_spaces and not after_space and one.value[0] not in SPACES
            is_glued = goes_on and (description.glued or one.items[-1].place > 0)
            is_mark = description.mark and start is None and not any(map(str.isalnum, text))
            origin = _origin(one, description, speakers.get(start, ""), turn)
            is_glued = (
                bool(is_glued or is_mark) and bool(pieces) and pieces[-1].part.origin.track == origin.track
            )
            part = Part(text, "" if is_glued else " ", start, end, _confidence(one), origin)
            pieces.append(Piece(one, part if is_words else part._replace(longest_pause=PAUSE_BETWEEN_CUES)))
        after_space = one.value[-1:] in SPACES if one.value else after_space
        has_turn = description.turn_after and paths.at(one.items[-1].value, description.turn_after)
        turn += bool(has_turn and has_turn.value)
    if description.milliseconds or are_milliseconds(piece.part for piece in pieces):
        pieces = [Piece(piece.found, from_milliseconds(piece.part)) for piece in pieces]
    if description.columns and is_words:
        pieces = _with_column_times(pieces)
    showings = _showings(pieces) if description.repeats and is_words else [pieces]
    return [Copy(_by_track(own), is_words=is_words, may_decide=role != "quotes") for own in showings if own]


def field(record: Any, role: str) -> Found | None:
    """Returns where `record` has its start, end, confidence, speaker or channel."""
    return next(fields(record, role), None)


def fields(record: Any, role: str) -> Iterator[Found]:
    for path in keys(role):
        first = path.partition(".")[0]
        if (first in record if isinstance(record, dict) else first.isdecimal()) and (
            found := paths.at(record, path)
        ):
            yield found


def _strings(values: list[Any], path: str, description: Description) -> Iterator[Found]:
    *_, name, last = [
        "",
        *(step for step in path.split(".") if not step.endswith("*") and not step.isdecimal()),
    ]
    for found in paths.find(values, path, missing=not description.sparse):
        if found.key is None or not isinstance(found.value, str):
            where = f"item {found.items[-1].place + 1} of its {name.partition('|')[0]}" if name else "it"
            raise BadValue(found, f"{where} has no `{last.partition('|')[0]}` that is a string")
        yield found


def _is_timed_word(found: Found) -> bool:
    return len(found.value.split()) <= 1 and field(found.items[-1].value, "start") is not None


def _time(found: Found, role: str) -> float | None:
    time = field(found.items[-1].value, role)
    try:
        return read_time(time.value) if time else None
    except ValueError as error:
        raise BadValue(found, f"the {role} of {found.value[:40]!r}: {error}") from None


def _confidence(found: Found) -> float | None:
    confidence = field(found.items[-1].value, "confidence")
    return number(confidence.value) if confidence else None


def number(value: object) -> float | None:
    """Amazon writes numbers as strings."""
    try:
        return float(value) if isinstance(value, int | float | str) else None
    except (ValueError, OverflowError):
        return None


def _origin(found: Found, description: Description, speaker: str, turn: int) -> Origin:
    channel = ""
    for item in found.items:
        channel = str(item.place) if item.is_channel else _name(item.value, "channel") or channel
        speaker = _name(item.value, "speaker") or speaker
    return Origin("" if description.one_recording else str(found.items[0].place + 1), channel, speaker, turn)


def _name(record: Any, role: str) -> str:
    """Google counts its tags from 1, and may write 0 for none."""
    names = (f for f in fields(record, role) if isinstance(f.value, str | int) and f.value != "")
    return next((str(f.value) for f in names if f.value or not str(f.key).lower().endswith("tag")), "")


def _speakers(values: list[Any], description: Description) -> dict[float | None, str]:
    found = (one for path in description.speakers for one in paths.find(values, path))
    return {start: _name(one.value, "speaker") for one in found if (start := _time(one, "start")) is not None}


def _with_column_times(pieces: list[Piece]) -> list[Piece]:
    """A token starts at its timestamp, and lasts for its duration or else until the next."""
    starts = [number(piece.record.get("timestamps")) for piece in pieces]
    timed = []
    for piece, start, following in zip(pieces, starts, [*starts, None][1:], strict=True):
        if start is not None and abs(start) < 1e9:
            until_next = following - start if following and following >= start else _LONGEST_TOKEN
            duration = number(piece.record.get("durations")) or 0
            length = duration if 0 < duration < 1e9 else min(until_next, _LONGEST_TOKEN)
            piece = Piece(
                piece.found, piece.part._replace(start_time=start, end_time=round(start + length, 3))
            )
        timed.append(piece)
    return timed


def _showings(pieces: list[Piece]) -> list[list[Piece]]:
    """Starts another copy wherever a list of words starts with the very first word again."""

    def word(piece: Piece) -> tuple[object, ...]:
        return piece.part.text, piece.part.start_time, piece.part.end_time, piece.part.origin.track

    starts = [
        index
        for index, piece in enumerate(pieces)
        if piece.found.items[-1].place == 0 and word(piece) == word(pieces[0]) and piece.part.end_time
    ]
    return [pieces[start:end] for start, end in itertools.pairwise(sorted({0, *starts, len(pieces)}))]


def _by_track(pieces: list[Piece]) -> list[Piece]:
    return sorted(
        pieces, key=lambda piece: (int(piece.part.origin.recording or 0), piece.part.origin.channel)
    )
