"""Redacting a file: which of its passages make one call, and leaving no trace in the rest of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from itn_jax.formats.parts import Joined, Origin
from itn_jax.redaction.call import Call
from itn_jax.redaction.fields import Fields, meaning
from itn_jax.text.doc import Doc

_NAMES_A_CALL = re.compile(
    r"(?:call|conversation|session|dialog(?:ue)?|meeting|interaction)[\W_]?(?:s?id)?", re.I
)
_NAMES_A_RECORDING = re.compile(
    r"(?:recording|audio|file|wav)(?:[\W_]?(?:id|name|file|(?:file)?path))?|path", re.I
)
_NAMES_A_SPEAKER = re.compile(r"speaker|voice|display_name", re.I)
# A comment of a CTM or an STM; a WebVTT's title or note, to the end of its block; a tag of an LRC.
_NOTE = re.compile(
    r"^[ \t]*(?:;;|#).*|^\ufeff?(?:NOTE|WEBVTT)\b.*(?:\n(?!.*-->).*\S.*)*|(?<=^\[(?:ti|ar|by):).*", re.M
)
_OPEN_CALLS = 64  # The rows of so many calls may be interleaved.


class FileRedaction:
    """`convert` is one that redacts."""

    def __init__(self, convert: Callable[[Sequence[Doc]], Sequence[Doc]]) -> None:
        self._convert = convert
        self._calls: dict[object, Call] = {}
        self._speakers: dict[str, str] = {}

    def place(self, stretches: Sequence[Joined], *, is_last: bool) -> None:
        """Gives each doc its call, and its order in that. `stretches` are in the order of the file."""
        earlier, turns = set(self._calls.values()), dict[Call, list[Joined]]()
        for stretch in stretches:
            key = _call_of(stretch.origin)
            if not stretch.doc.text.strip() and stretch.origin == Origin():
                self._calls.clear()
            stretch.doc.call = self._calls[key] = self._calls.pop(key) if key in self._calls else Call()
            turns.setdefault(stretch.doc.call, []).append(stretch)
            if len(self._calls) > _OPEN_CALLS:
                del self._calls[next(iter(self._calls))]
        unfinished = earlier if is_last else earlier | set(self._calls.values())
        for call, own in turns.items():
            call.is_whole = call not in unfinished
            has_channels = len({stretch.origin.track for stretch in own}) > 1
            by_time = has_channels and all(stretch.parts[0].start_time is not None for stretch in own)
            for number, stretch in enumerate(own):
                stretch.doc.order = (stretch.parts[0].start_time or 0) if by_time else number

    def fields(self, docs: Sequence[Doc]) -> Fields:
        """Returns what hides the secrets of all `docs`."""
        first, *rest = dict.fromkeys(doc.fields for doc in docs or self._convert([Doc("")]))
        found: Fields = first.with_all_of(rest) if rest else first
        return found

    def knowing(self, docs: Sequence[Doc]) -> Callable[[Sequence[Doc]], Sequence[Doc]]:
        """Returns a converter for another copy of `docs`, which knows their secrets."""
        known = self.fields(docs).known

        def convert(others: Sequence[Doc]) -> Sequence[Doc]:
            call = Call()
            call.known = known
            for doc in others:
                doc.call = call
            return self._convert(others)

        return convert

    def speaker(self, name: str, fields: Fields) -> str:
        """Speakers whose names are masked are numbered, so that they stay apart: [NAME], [NAME] 2."""
        if name not in self._speakers:
            hidden = fields.in_markup(fields.in_prose(name))
            if hidden == name:
                return name
            count = sum(other.startswith(hidden) for other in self._speakers.values())
            self._speakers[name] = f"{hidden} {count + 1}" if count else hidden
        return self._speakers[name]

    def value(self, name: str, value: object, fields: Fields) -> object:
        is_speaker = isinstance(value, str) and value.strip() and _NAMES_A_SPEAKER.search(name)
        return self.speaker(str(value), fields) if is_speaker else fields.hide(name, value)

    def origin(self, origin: Origin, fields: Fields) -> Origin:
        speaker = origin.speaker and self.speaker(origin.speaker, fields)
        return origin._replace(
            recording=fields.in_markup(origin.recording),
            speaker=speaker,
            label=origin.label.replace(origin.speaker, speaker) if speaker else origin.label,
            identifiers=tuple((name, self.value(name, value, fields)) for name, value in origin.identifiers),
        )

    def around_speech(self, text: str, stretches: Sequence[Joined]) -> str:
        """Masks the names, identifiers, titles and tags in a stretch of a file whose speech is masked."""
        fields = self.fields([stretch.doc for stretch in stretches])
        names = dict.fromkeys(stretch.origin.speaker for stretch in stretches if stretch.origin.speaker)
        hidden = {name: new for name in names if (new := self.speaker(name, fields)) != name}
        if hidden:
            longest_first = "|".join(map(re.escape, sorted(hidden, key=len, reverse=True)))
            text = re.sub(rf"(?<!\w)(?:{longest_first})(?!\w)", lambda name: hidden[name[0]], text)
        return fields.in_markup(_NOTE.sub(lambda note: fields.in_prose(note[0]), text))

    def in_record(self, record: Any, doc: Doc) -> None:
        """Masks, in place, the other fields of the record whose text is `doc`."""
        self.in_json(
            record, doc.fields, has_secret=any(span.masked for span in doc.spans), skips=lambda *_: False
        )

    def in_json(
        self, root: Any, fields: Fields, *, has_secret: bool, skips: Callable[[Any, Any], bool]
    ) -> None:
        """Masks a list's or an object's values in place, but for those whose holder and key it `skips`."""
        by_path: dict[tuple[str, ...], list[tuple[Any, Any]]] = {}
        for path, holder, key in _leaves(root, (), drops_encoded=has_secret):
            if not skips(holder, key):
                by_path.setdefault(path, []).append((holder, key))
        for path, places in by_path.items():
            name = next((step for step in reversed(path) if step != "*"), "")
            values = [holder[key] for holder, key in places]
            are_words = len(values) > 1 and all(isinstance(v, str) and len(v.split()) < 2 for v in values)
            if are_words and has_secret and _holds_words(name, values):
                news: Sequence[object] = fields.in_words(values)
            else:
                news = [self.value(name, value, fields) for value in values]
            for (holder, key), new in zip(places, news, strict=True):
                holder[key] = new


def _holds_words(name: str, values: list[str]) -> bool:
    is_figures = all(not any(map(str.isalpha, value.rstrip("s"))) for value in values)
    return not (
        _NAMES_A_SPEAKER.search(name) or meaning(name).is_measure or (is_figures and "." in "".join(values))
    )


def _leaves(
    value: Any, path: tuple[str, ...], *, drops_encoded: bool
) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    """Yields each string or number by its path, its holder and its key. Token ids become null."""
    for key, inner in enumerate(value) if isinstance(value, list) else value.items():
        deeper = (*path, "*" if isinstance(value, list) else str(key))
        if not isinstance(inner, list | dict):
            yield deeper, value, key
        elif drops_encoded and meaning(deeper[-1]).is_encoded and set(map(type, inner)) == {int}:
            value[key] = None
        else:
            yield from _leaves(inner, deeper, drops_encoded=drops_encoded)


def _call_of(origin: Origin) -> object:
    for pattern in _NAMES_A_CALL, _NAMES_A_RECORDING:
        if named := [value for name, value in origin.identifiers if pattern.fullmatch(name)]:
            return named[0]
    return origin.recording
