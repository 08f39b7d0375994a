"""Leaving no trace of a masked entity in the rest of a file."""

import re
from collections.abc import Iterable, Mapping, Sequence

from itn_jax.formats.chunks import Converter
from itn_jax.text import write
from itn_jax.text.doc import Doc


class Secrets:
    """What some results masked, as it was spoken and as its value."""

    def __init__(self, docs: Iterable[Doc]) -> None:
        self._masks = {
            secret.lower(): span.mask
            for doc in docs
            for span in doc.spans
            if span.masked
            for secret in (doc.text[span.start : span.end], str(span.value))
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
    results = convert([Doc(text) for text in texts])
    return {text: write.result(result).text for text, result in zip(texts, results, strict=True)}


def hide_in_records(
    records: Sequence[Sequence[object]], results: Sequence[Doc], convert: Converter
) -> list[list[object]]:
    """Returns the values of the other fields of `records`, whose texts gave `results`."""
    prose: Mapping[object, object] = masked_prose((value for record in records for value in record), convert)
    return [
        [secrets.hide(prose.get(value, value)) for value in record]
        for record, secrets in zip(records, (Secrets([result]) for result in results), strict=True)
    ]
