"""Finding the copies of the speech in a recogniser's JSON, each as a list of pieces."""

import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from itn_jax.errors import InputError
from itn_jax.formats.copies import Spelled
from itn_jax.formats.parts import PAUSE_BETWEEN_CUES, Origin, Part, doc_of
from itn_jax.formats.recognisers import paths
from itn_jax.formats.recognisers.descriptions import Description
from itn_jax.formats.recognisers.paths import Found
from itn_jax.formats.recognisers.timing import times_of
from itn_jax.formats.times import are_milliseconds, from_milliseconds

SPACES = " \t\r\n\u00a0▁"  # The last is SentencePiece's.
Speakers = Mapping[float | None, str]  # By the start of the word.


class JsonText(NamedTuple):
    """A string of the file: a word, a token, a segment's text or the whole transcript."""

    found: Found
    part: Part

    @property
    def record(self) -> Any:
        return self.found.items[-1].value


class Copy:
    """The pieces that one path leads to. `role` is that of the path, or "words" if each piece is one."""

    def __init__(
        self, pieces: list[JsonText], description: Description, role: str, *, may_decide: bool
    ) -> None:
        self.pieces, self.description, self.may_decide = pieces, description, may_decide
        self.is_words = role in ("words", "letters")
        self.parts = [piece.part for piece in pieces]
        self.doc = doc_of(self.parts)
        self.spelled = Spelled(self.doc.text)
        self.is_timed = any(part.start_time is not None for part in self.parts)
        self.leads = False  # Whether its wording decides, though another copy is fuller.


class BadValue(InputError):
    """`index` is that of the file's value which is at fault."""

    def __init__(self, found: Found, cause: str) -> None:
        super().__init__(cause)
        self.index = found.items[0].place


def find_copies(values: list[Any], description: Description) -> list[Copy]:
    """Where there are times, each copy is read a track at a time. Else only the file's order tells."""
    speakers, read = _speakers(values, description), []
    for role in "words", "texts", "quotes":
        for path in getattr(description, role):
            own = description.of_path(path)
            read.append((role, own, *_pieces(list(_strings(values, path, own)), own, role, speakers)))
    is_timed = any(piece.part.start_time is not None for *_, pieces in read for piece in pieces)
    copies: list[Copy] = []
    for role, own, found_role, pieces in read:
        for showing in filter(None, _showings(pieces) if own.repeats and role == "words" else [pieces]):
            ordered = by_track(showing) if is_timed else showing
            copies.append(Copy(ordered, own, found_role, may_decide=role != "quotes"))
            copies[-1].leads = own.first_leads and role == "texts" and not any(c.leads for c in copies)
    spellings = (_letters(values, path, copies[0]) for path in description.letters if copies)
    return copies + [copy for copy in spellings if copy]


def undescribed_copy(found: list[Found], description: Description, *, is_timed: bool) -> Copy | None:
    role, pieces = _pieces(found, description, "quotes", {})
    ordered = by_track(pieces) if is_timed else pieces
    return Copy(ordered, description, role, may_decide=False) if pieces else None


def _pieces(
    found: list[Found], description: Description, role: str, speakers: Speakers
) -> tuple[str, list[JsonText]]:
    """Returns the role that strings turn out to have, and those of them that are not blank."""
    is_symbol = re.compile(description.symbols or "(?!)").fullmatch
    found = [one for one in found if not is_symbol(one.value.strip())]
    if len(found) > 1 and all(_is_timed_word(one, description) for one in found):
        role = "words"  # Chunks are words if word times were asked for.
    marks_spaces = (role == "words" or description.glued) and any(
        one.value[:1] in SPACES for one in found if one.value
    )
    pieces: list[JsonText] = []
    turn, after_space = 0, False
    for one in found:
        if text := _bare(one):
            start, end = _times(one, description)
            origin = _origin(one, description, speakers.get(start, ""), turn)
            goes_on = marks_spaces and not after_space and one.value[0] not in SPACES
            is_glued = (goes_on and (description.glued or one.items[-1].place > 0)) or _is_mark(
                one, description
            )
            joiner = "" if is_glued and pieces and pieces[-1].part.origin.track == origin.track else " "
            part = Part(text, joiner, start, end, _confidence(one, description), origin)
            pieces.append(
                JsonText(one, part if role == "words" else part._replace(longest_pause=PAUSE_BETWEEN_CUES))
            )
        after_space = one.value[-1:] in SPACES if one.value else after_space
        turn += bool(description.turn_after and paths.value_at(one.items[-1].value, description.turn_after))
    if description.milliseconds or are_milliseconds(piece.part for piece in pieces):
        pieces = [JsonText(piece.found, from_milliseconds(piece.part)) for piece in pieces]
    return role, _with_ends(pieces, description, role) if description.longest_word else pieces


def _letters(values: list[Any], path: str, words: Copy) -> Copy | None:
    """Returns a copy that does not show where words start, in the recordings where it spells `words`."""
    spelled: dict[str, list[str]] = {}
    for part in words.parts:
        spelled.setdefault(part.origin.recording, []).append(f"{part.joiner}{part.text}")
    found = [one for one in paths.find(values, path) if isinstance(one.value, str)]
    pieces: list[JsonText] = []
    all_pieces = by_track(_pieces(found, words.description, "words", {})[1])
    for recording, group in itertools.groupby(all_pieces, lambda piece: piece.part.origin.recording):
        own, texts = list(group), "".join(spelled.get(recording, ())).lower().split()
        if "".join(piece.part.text for piece in own).lower() == "".join(texts):
            starts = {0, *itertools.accumulate(map(len, texts))}
            places = itertools.accumulate((len(piece.part.text) for piece in own), initial=0)
            for (one, part), place in zip(own, places, strict=False):
                pieces.append(JsonText(one, part._replace(joiner=" " * (place in starts))))
    return Copy(pieces, words.description, "letters", may_decide=False) if pieces else None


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


def _bare(found: Found) -> str:
    return found.value.strip(SPACES).strip()


def _is_timed_word(found: Found, description: Description) -> bool:
    if len(found.items) < 2 and description.words and not description.may_be_flat:
        return False  # A whole result, however short.
    return len(found.value.split()) <= 1 and _times(found, description)[0] is not None


def _is_mark(found: Found, description: Description) -> bool:
    if not description.mark or any(map(str.isalnum, found.value)):
        return False
    kind = paths.value_at(found.items[-1].value, "type")
    return kind == description.mark["type"] or _times(found, description)[0] is None


def _times(found: Found, description: Description) -> tuple[float | None, float | None]:
    try:
        return times_of(found, description)
    except ValueError as error:
        raise BadValue(found, f"a time of item {found.items[-1].place + 1}: {error}") from None


def _confidence(found: Found, description: Description) -> float | None:
    confidence = description.field(found.items[-1].value, "confidence")
    return number(confidence.value) if confidence else None


def number(value: object) -> float | None:
    """Amazon writes numbers as strings."""
    try:
        return float(value) if isinstance(value, int | float | str) else None
    except (ValueError, OverflowError):
        return None


def _origin(found: Found, description: Description, speaker: str, turn: int) -> Origin:
    recording, channel = "" if description.one_recording else str(found.items[0].place + 1), ""
    for item in found.items:
        recording = str(item.place + 1) if item.step == "recording*" else recording
        channel = (
            str(item.place)
            if item.step == "channel*"
            else _name(item.value, "channel", description) or channel
        )
        speaker = _name(item.value, "speaker", description) or speaker
    name = _name(found.items[0].value, "name", description)
    return Origin(recording, channel, speaker, turn, identifiers=(("audio_filepath", name),) if name else ())


def _name(record: Any, role: str, description: Description) -> str:
    """Google counts its tags from 1, and may write 0 for none."""
    names = (f for f in description.fields(record, role) if isinstance(f.value, str | int) and f.value != "")
    return next((str(f.value) for f in names if f.value or not str(f.key).lower().endswith("tag")), "")


def _speakers(values: list[Any], description: Description) -> Speakers:
    found = (one for path in description.speakers for one in paths.find(values, path))
    starts = ((_times(one, description)[0], one.value) for one in found)
    return {start: _name(record, "speaker", description) for start, record in starts if start is not None}


def _with_ends(pieces: list[JsonText], description: Description, role: str) -> list[JsonText]:
    """Where only its start is known, a piece lasts until the next, but no longer than its words may."""
    ended = []
    for (found, part), following in itertools.zip_longest(pieces, pieces[1:]):
        if part.start_time is not None and part.end_time is None:
            end = part.start_time + description.longest_word * (
                1 if role == "words" else len(part.text.split())
            )
            limit = following.part.start_time if following else None
            end = limit if limit is not None and part.start_time <= limit < end else end
            part = part._replace(end_time=round(end, 3))
        ended.append(JsonText(found, part))
    return ended


def _showings(pieces: list[JsonText]) -> list[list[JsonText]]:
    """Starts another copy wherever a list of words starts with the very first word again."""

    def word(piece: JsonText) -> tuple[object, ...]:
        return piece.part.text, piece.part.start_time, piece.part.end_time, piece.part.origin.track

    starts = [
        index
        for index, piece in enumerate(pieces)
        if piece.found.items[-1].place == 0 and word(piece) == word(pieces[0]) and piece.part.end_time
    ]
    return [pieces[start:end] for start, end in itertools.pairwise(sorted({0, *starts, len(pieces)}))]


def by_track(pieces: list[JsonText]) -> list[JsonText]:
    return sorted(pieces, key=lambda piece: track_order(piece.part))


def track_order(part: Part) -> tuple[int, str]:
    return int(part.origin.recording or 0), part.origin.channel
