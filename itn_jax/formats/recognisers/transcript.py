"""A recogniser's JSON values as a whole: all that they say, and all that must change with it."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from itn_jax.formats.chunks import Converted, Converter
from itn_jax.formats.copies import Spelled, match_runs
from itn_jax.formats.recognisers import descriptions, paths
from itn_jax.formats.recognisers.descriptions import Description
from itn_jax.formats.recognisers.paths import Found, Item
from itn_jax.formats.recognisers.pieces import BadValue, Copy, find_copies, read_copies
from itn_jax.formats.recognisers.references import mend_references
from itn_jax.formats.recognisers.rewriting import rewrite
from itn_jax.formats.recognisers.speech import spoken_parts
from itn_jax.formats.redaction import Secrets, masked_prose

_ALIKE = 0.8  # The share of their words that two copies have in common, at least.


class Transcript:
    """Reads `values`, and later changes them in place. With `strict`, only described fields are speech."""

    def __init__(self, values: list[Any], description: Description, *, strict: bool = False) -> None:
        self._values, self._description = values, description
        self._columns = [_to_records(value, description) for value in values]
        self._copies = find_copies(values, description)
        self._hypotheses = [found for path in description.hypotheses for found in paths.find(values, path)]
        self.parts = spoken_parts(self._copies, apart=description.apart)
        self._strict = strict
        try:
            self._others = (
                [
                    Transcript(
                        [found.value for found in self._hypotheses], descriptions.hypothesis(), strict=True
                    )
                ]
                if self._hypotheses
                else []
            )
        except BadValue as error:
            raise BadValue(self._hypotheses[error.index], f"among its alternatives, {error}") from None

    def update(self, converted: Converted, convert: Converter, *, redact: bool = False) -> None:
        values, description = self._values, self._description
        copies = self._copies + ([] if self._strict else list(self._undescribed_copies()))
        successors = rewrite(copies, converted, description, convert)
        if len(values) == 1:
            mend_references(
                values[0], description, [copy for copy in self._copies if copy.is_words], successors
            )
        if redact:
            self._redact(converted, convert)
        else:
            for other in self._others:
                other.update(Converted(other.parts, convert), convert)
        for value, names in zip(values, self._columns, strict=False):
            if names:
                value.update({name: [record[name] for record in value[names[0]]] for name in names})

    def _undescribed_copies(self) -> Iterator[Copy]:
        """Yields the strings under any other path that spell the same words, so that no copy is missed."""
        described = {
            (id(piece.found.holder), piece.found.key) for copy in self._copies for piece in copy.pieces
        }
        kept = {id(found.value) for found in self._hypotheses}
        by_path: dict[tuple[str, ...], list[Found]] = {}
        for path, found in _scalars(self._values, (), (), kept):
            is_bare = found.key == self._description.bare or found.key == "partial"
            if (
                isinstance(found.value, str)
                and (id(found.holder), found.key) not in described
                and not is_bare
            ):
                by_path.setdefault(path, []).append(found)
        spoken = Spelled(" ".join(part.text for part in self.parts)).keys
        plain = dataclasses.replace(self._description, columns=(), mark=None)
        for strings in by_path.values():
            own = Spelled(" ".join(found.value for found in strings)).keys
            least = max(_ALIKE * max(len(own), len(spoken)), 2)
            if min(len(own), len(spoken)) >= least and len(match_runs(spoken, own)) >= least:
                try:
                    yield from read_copies(strings, plain, "quotes", {})
                except BadValue as error:
                    raise BadValue(strings[0], str(error)) from None

    def _redact(self, converted: Converted, convert: Converter) -> None:
        description = self._description
        for path in *description.hypotheses, *description.private:
            for found in reversed(list(paths.find(self._values, path))):
                del found.holder[found.key]
        speech = {
            (id(found.holder), found.key)
            for path in (*description.words, *description.texts, *description.quotes)
            for found in paths.find(self._values, path)
        }
        others = [
            found
            for _, found in _scalars(self._values, (), (), set())
            if isinstance(found.value, str) and (id(found.holder), found.key) not in speech
        ]
        prose = masked_prose((found.value for found in others), convert)
        secrets = Secrets(result for _, result in converted.pairs)
        for found in others:
            if found.key not in descriptions.keys("start") + descriptions.keys("end"):
                found.holder[found.key] = secrets.hide(prose.get(found.value, found.value))


def _to_records(value: Any, description: Description) -> list[str]:
    """Makes the first of the columns a list of records, and returns the names of the columns in those."""
    names = description.columns
    if not (names and isinstance(value, dict) and isinstance(first := value.get(names[0]), list) and first):
        return []
    own = [name for name in names if isinstance(value.get(name), list) and len(value[name]) == len(first)]
    value[names[0]] = [
        dict(zip(own, row, strict=True)) for row in zip(*(value[name] for name in own), strict=True)
    ]
    return own


def _scalars(
    value: Any, path: tuple[str, ...], items: tuple[Item, ...], skipped: set[int]
) -> Iterator[tuple[tuple[str, ...], Found]]:
    """Yields all that is neither a list nor an object, after the keys that lead to it."""
    is_list = isinstance(value, list)
    for key, inner in enumerate(value) if is_list else value.items():
        deeper = (*items, Item(value, key, inner)) if is_list else items
        inner_path = (*path, "*" if is_list else str(key))
        if not isinstance(inner, list | dict):
            yield inner_path, Found(value, key, deeper)
        elif id(inner) not in skipped:
            yield from _scalars(inner, inner_path, deeper, skipped)
