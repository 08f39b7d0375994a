"""A recogniser's segments of text, each of which may list its words with their times.

Where the words spell a segment's text they are what is normalized, and the text is made from them, so the
two always agree.
"""

from typing import Any, NamedTuple

from itn_jax.errors import InputError
from itn_jax.formats.parts import Part, is_pause
from itn_jax.formats.timed_words import Merged, merge_words

Record = dict[str, Any]
_CONFIDENCES = ("probability", "conf", "score", "confidence")


class _Segment(NamedTuple):
    record: Record
    words: list[Record] | None  # None if its text is one part.
    first: int  # Its parts are first:stop.
    stop: int


def checked_records(value: Any, name: str, key: str) -> list[Record]:
    """Returns `value`, which must be a list of objects with a string at `key`."""
    if not isinstance(value, list):
        raise InputError(f"`{name}` is not a list")
    for number, record in enumerate(value, 1):
        if not isinstance(record, dict) or not isinstance(record.get(key), str):
            raise InputError(f"item {number} of its {name} has no `{key}`")
        for time in ("start", "end"):
            if not isinstance(record.get(time), int | float | None) or abs(record.get(time) or 0) > 1e12:
                raise InputError(f"the `{time}` of item {number} of its {name} is not a number of seconds")
    return value


class Transcript:
    """Gathers the parts of some records, and later puts their new texts back into those."""

    def __init__(self) -> None:
        self.parts: list[Part] = []
        self._pieces: list[Record] = []  # Each part's word or segment.
        self._segments: list[_Segment] = []
        self._wholes: list[tuple[Record, list[Record]]] = []
        self._speaker: object = None

    def add_segments(self, segments: list[Record], words_key: str, *, anew: bool) -> None:
        """Adds segments in spoken order. Unless `anew`, the first may run on from the last one added."""
        unspelled = []
        for index, segment in enumerate(segments):
            words = checked_records(segment.get(words_key) or [], words_key, "word")
            is_spelled = bool(words) and _spell(words, "word", segment["text"])
            self._add(segment, words if is_spelled else None, anew=anew and index == 0)
            if not is_spelled:
                unspelled.append(words)
        for words in unspelled:
            self.add_words(words)

    def add_words(self, words: list[Record]) -> None:
        """Adds a list of words that no text is made from."""
        if words:
            self._add({"text": ""}, words, anew=True)

    def add_whole(self, record: Record, segments: list[Record]) -> None:
        """Adds a record whose text may be that of all `segments`, and which may list all the words."""
        if segments and _spell(segments, "text", record["text"]):
            self._wholes.append((record, segments))
            self.add_words(checked_records(record.get("words") or [], "words", "word"))
        else:
            self.add_segments([record], "words", anew=True)

    def _add(self, segment: Record, words: list[Record] | None, *, anew: bool) -> None:
        first, key = len(self.parts), "word" if words else "text"
        # Whisper puts a space before each word, and none before the rest of one: " twenty", "-five".
        marks_spaces = any(word["word"].startswith(" ") for word in words or ())
        for piece in words or [segment]:
            speaker, is_first = piece.get("speaker", segment.get("speaker")), len(self.parts) == first
            joiner = "" if marks_spaces and not is_first and not piece[key].startswith(" ") else " "
            breaks = not self.parts or (anew and is_first) or speaker != self._speaker
            breaks = breaks or is_pause(self.parts[-1].end_time, piece.get("start"))
            confidence = next(
                (piece[name] for name in _CONFIDENCES if isinstance(piece.get(name), float)), None
            )
            times = piece.get("start"), piece.get("end")
            self.parts.append(Part(piece[key].strip(), None if breaks else joiner, *times, confidence))
            self._pieces.append(piece)
            self._speaker = speaker
        self._segments.append(_Segment(segment, words, first, len(self.parts)))

    def update(self, texts: list[str]) -> None:
        merged: list[list[Merged]] = [[] for _ in texts]
        for word in merge_words([part.text for part in self.parts], texts):
            merged[word.first].append(word)
        before = [[segment["text"] for segment in segments] for _, segments in self._wholes]
        for record, words, first, stop in self._segments:
            if words is None:
                record["text"] = _between_spaces(record["text"], texts[first])
                continue
            new = [word for part in merged[first:stop] for word in part]
            if [word.text for word in new] != [part.text for part in self.parts[first:stop]]:
                words[:] = map(self._word, new)
                joiners = ["" if self.parts[w.first].joiner == "" and not w.share[0] else " " for w in new]
                text = "".join(joiner + word.text for joiner, word in zip(joiners, new, strict=True))
                record["text"] = _between_spaces(record["text"], text.strip())
        for (record, segments), old in zip(self._wholes, before, strict=True):
            if (new_texts := [segment["text"] for segment in segments]) != old:
                text = " ".join(filter(None, map(str.strip, new_texts)))
                record["text"] = _between_spaces(record["text"], text)

    def _word(self, merged: Merged) -> Record:
        pieces = self._pieces[merged.first : merged.last + 1]
        word: Record = pieces[0] | {"word": _between_spaces(pieces[0].get("word", " "), merged.text)}
        if pieces[-1].get("end") is not None:
            word["end"] = pieces[-1]["end"]
        if merged.share != (0, 1) and word.get("start") is not None and word.get("end") is not None:
            start, length = word["start"], word["end"] - word["start"]
            word["start"], word["end"] = (round(start + length * share, 3) for share in merged.share)
        for key in _CONFIDENCES:
            if all(isinstance(piece.get(key), int | float) for piece in pieces):
                word[key] = min(piece[key] for piece in pieces)
        return word


def _spell(records: list[Record], key: str, text: str) -> bool:
    return "".join("".join(record[key] for record in records).split()) == "".join(text.split())


def _between_spaces(old: str, new: str) -> str:
    """Returns `new` within the spaces that `old` began and ended with."""
    if not old.strip():
        return old + new
    return new and old[: len(old) - len(old.lstrip())] + new + old[len(old.rstrip()) :]
