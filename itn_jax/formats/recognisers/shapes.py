"""Bringing a recogniser's values into a shape that paths can read: whole letters, records, final results."""

import codecs
from collections.abc import Iterator
from typing import Any

from itn_jax.formats.recognisers import paths
from itn_jax.formats.recognisers.descriptions import Description, has_sign


def join_cut_letters(values: list[Any], description: Description) -> None:
    """Moves the first bytes of a letter that is cut between two tokens to the token that has its last."""
    for path in *description.texts, *description.words:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        for found in paths.find(values, path):
            if isinstance(found.value, str):
                data = b"".join(_bytes(character) for character in found.value)
                found.holder[found.key] = decoder.decode(data)


def _bytes(character: str) -> bytes:
    is_bad_byte = "\udc80" <= character <= "\udcff"
    return character.encode("utf-8", "surrogateescape" if is_bad_byte else "replace")


class Columns:
    """Lists that stand side by side. Until `restore` is called, the first is a list of records."""

    def __init__(self, values: list[Any], description: Description) -> None:
        under = description.columns_under
        tables = [found.value for found in paths.find(values, under)] if under else values
        self._tables = [(table, names) for table in tables if (names := list(_columns(table, description)))]
        for table, names in self._tables:
            rows = zip(*(table[name] for name in names), strict=True)
            table[names[0]] = [dict(zip(names, row, strict=True)) for row in rows]

    def restore(self) -> None:
        for table, names in self._tables:
            if names[0] in table:  # Redaction may have dropped it.
                table.update({name: [record[name] for record in table[names[0]]] for name in names})


def _columns(table: Any, description: Description) -> Iterator[str]:
    names = description.columns
    if names and isinstance(table, dict) and isinstance(first := table.get(names[0]), list) and first:
        yield from (n for n in names if isinstance(table.get(n), list) and len(table[n]) == len(first))


def superseded(values: list[Any], description: Description) -> set[int]:
    """Returns the places of a stream's interim results. The last is none, as no result took its place."""
    if not (description.interim or description.utterance):
        return set()
    speech = [
        place
        for place, value in enumerate(values)
        if has_sign([value], description.texts or description.words)
    ]
    results = [
        place for place in speech if not description.results or has_sign([values[place]], description.results)
    ]
    found, later = set(speech) - set(results), set[str]()
    for place in reversed(results):
        channels = (found.value for found in description.fields(values[place], "channel"))
        names = [name for name in channels if isinstance(name, str | int)]
        track = repr((paths.value_at(values[place], description.utterance), *names))
        if track in later and (description.utterance or has_sign([values[place]], description.interim)):
            found.add(place)
        later.add(track)
    return found
