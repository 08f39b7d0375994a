"""Leaving no trace of a masked entity: one that a converter wrote as its class in brackets, "[PHONE]"."""

import bisect
import dataclasses
import re
from collections.abc import Iterable, Mapping, Sequence

from itn_jax.formats.chunks import Converter, moved
from itn_jax.text.entities import Entity
from itn_jax.text.results import Result
from itn_jax.text.words import Passage


def _mask(entity: Entity) -> str | None:
    mask = f"[{entity.kind}]"
    return mask if mask in entity.written else None


def without_secrets(result: Result) -> Result:
    """Returns `result` for a report, with the mask in place of the spoken words and the value too."""
    pieces: list[str] = []
    entities = []
    position = shift = 0
    for entity in result.entities:
        entities.append(moved(entity, shift, 0))
        if mask := _mask(entity):
            pieces += result.text[position : entity.start], entity.written
            position, shift = entity.end, shift + len(entity.written) - (entity.end - entity.start)
            entities[-1] = dataclasses.replace(
                entities[-1], end=position + shift, spoken=entity.written, value=mask, alternatives=()
            )
    return dataclasses.replace(
        result, text="".join(pieces) + result.text[position:], entities=tuple(entities)
    )


def for_program(result: Result) -> Result:
    """Returns `without_secrets(result)`, with its edits too counting the characters of the masked text."""
    masked = without_secrets(result)
    ends = [entity.end for entity in result.entities]
    shifts = [0, *(new.end - old.end for old, new in zip(result.entities, masked.entities, strict=True))]

    def place(offset: int) -> int:
        return offset + shifts[bisect.bisect_right(ends, offset)]

    edits = tuple(edit._replace(start=place(edit.start), end=place(edit.end)) for edit in result.edits)
    return dataclasses.replace(masked, edits=edits)


class Secrets:
    """What some results masked, as it was spoken and as its value."""

    def __init__(self, results: Iterable[Result]) -> None:
        self._masks = {
            secret.lower(): mask
            for result in results
            for entity in result.entities
            if (mask := _mask(entity))
            for secret in (entity.spoken, entity.value)
        }
        secrets = "|".join(map(re.escape, sorted(self._masks, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![^\W_])(?:{secrets})(?![^\W_])", re.IGNORECASE) if secrets else None

    def hide(self, value: object) -> object:
        """Returns a field's string or number, with a mask for each secret that it quotes."""
        if self._pattern is None or not isinstance(value, str | int):
            return value
        text, count = self._pattern.subn(lambda found: self._masks.get(found[0].lower(), ""), str(value))
        return text if count else value


def masked_prose(values: Iterable[object], convert: Converter) -> dict[object, str]:
    """Returns each value of several words with what `convert` would mask masked, and all else as it was."""
    texts = list(dict.fromkeys(value for value in values if isinstance(value, str) and " " in value.strip()))
    results = convert([Passage(text) for text in texts])
    return {text: without_secrets(result).text for text, result in zip(texts, results, strict=True)}


def hide_in_records(
    records: Sequence[Sequence[object]], results: Sequence[Result], convert: Converter
) -> list[list[object]]:
    """Returns the values of the other fields of `records`, whose texts gave `results`."""
    prose: Mapping[object, object] = masked_prose((value for record in records for value in record), convert)
    return [
        [secrets.hide(prose.get(value, value)) for value in record]
        for record, secrets in zip(records, (Secrets([result]) for result in results), strict=True)
    ]
