"""A recogniser's JSON values as a whole: all that they say, and all that must change with it."""

import dataclasses
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from itn_jax.formats.chunks import Converted, Converter
from itn_jax.formats.copies import Spelled, match_runs
from itn_jax.formats.recognisers import descriptions, paths
from itn_jax.formats.recognisers.descriptions import Description
from itn_jax.formats.recognisers.paths import Found, ListItem
from itn_jax.formats.recognisers.pieces import BadValue, Copy, find_copies, undescribed_copy
from itn_jax.formats.recognisers.references import mend_extracts, mend_references
from itn_jax.formats.recognisers.rewriting import rewrite
from itn_jax.formats.recognisers.shapes import Columns, superseded
from itn_jax.formats.recognisers.speech import spoken_parts
from itn_jax.text.doc import Doc

if TYPE_CHECKING:
    from itn_jax.formats.redaction import FileRedaction

_ALIKE = 0.8  # The share of their words that two copies have in common, at least.


class Transcript:
    """Reads `values`, and later changes them in place. With `strict`, only described fields are speech."""

    def __init__(self, values: list[Any], description: Description, *, strict: bool = False) -> None:
        self._all_values, self._description, self._strict = values, description, strict
        self._columns = Columns(values, description)
        self._others: list[Transcript] = []  # Interim results and other hypotheses, each converted alone.
        if interim := superseded(values, description):
            alone = dataclasses.replace(
                description, one_recording=False, interim=(), utterance="", columns=()
            )
            self._others.append(
                Transcript([v if n in interim else None for n, v in enumerate(values)], alone)
            )
            values = [None if place in interim else value for place, value in enumerate(values)]
        self._values, self._copies = values, find_copies(values, description)
        self.parts = spoken_parts(self._copies, apart=description.apart)
        self._hypotheses = [found for path in description.hypotheses for found in paths.find(values, path)]
        if self._hypotheses:
            guesses = [found.value for found in self._hypotheses]
            try:
                self._others.append(Transcript(guesses, descriptions.hypothesis(description), strict=True))
            except BadValue as error:
                raise BadValue(self._hypotheses[error.index], f"among its alternatives, {error}") from None

    def update(
        self, converted: Converted, convert: Converter, redaction: "FileRedaction | None" = None
    ) -> None:
        docs = [stretch.doc for stretch in converted.stretches]
        if redaction:
            convert = redaction.knowing(docs)
        values, description = self._values, self._description
        copies = self._copies + ([] if self._strict else list(self._undescribed_copies()))
        successors = rewrite(copies, converted, convert)
        if len(values) == 1:
            words = [copy for copy in self._copies if copy.is_words]
            mend_references(values[0], description, words, successors)
        mend_extracts(description, self._copies)
        others = [(other, Converted(other.parts, convert)) for other in self._others]
        docs += (stretch.doc for _, own in others for stretch in own.stretches)
        has_secret = any(span.masked for doc in docs for span in doc.spans)
        for other, own in others:
            if has_secret:
                other._erase()
            else:
                other.update(own, convert)
        if redaction:
            self._redact(redaction, docs, has_secret=has_secret)
        self._columns.restore()

    def _erase(self) -> None:
        """Takes all speech out. An interim result may hold too little of a secret for that to be found."""
        for copy in *self._copies, *self._undescribed_copies():
            for found, _ in copy.pieces:
                found.holder[found.key] = ""
                if copy.is_words and len(found.items) > 1:
                    found.items[-1].siblings.clear()

    def _undescribed_copies(self) -> Iterator[Copy]:
        """Yields the strings under any other path that spell the same words, so that no copy is missed."""
        described = {
            (id(piece.found.holder), piece.found.key) for copy in self._copies for piece in copy.pieces
        }
        left_alone = [found for path in self._description.kept for found in paths.find(self._values, path)]
        described |= {(id(found.holder), found.key) for found in left_alone}
        kept = {id(found.value) for found in (*self._hypotheses, *left_alone)}
        by_path: dict[tuple[str, ...], list[Found]] = {}
        for path, found in _scalars(self._values, (), (), kept):
            is_bare = found.key == self._description.bare
            if (
                isinstance(found.value, str)
                and (id(found.holder), found.key) not in described
                and not is_bare
            ):
                by_path.setdefault(path, []).append(found)
        spoken = Spelled(" ".join(part.text for part in self.parts)).keys
        plain = dataclasses.replace(self._description, columns=(), mark=None)
        is_timed = any(copy.is_timed for copy in self._copies)
        for strings in by_path.values():
            own = Spelled(" ".join(found.value for found in strings)).keys
            least = max(_ALIKE * max(len(own), len(spoken)), 2)
            if min(len(own), len(spoken)) >= least and len(match_runs(spoken, own)) >= least:
                yield from filter(None, [undescribed_copy(strings, plain, is_timed=is_timed)])

    def _redact(self, redaction: "FileRedaction", docs: list[Doc], *, has_secret: bool) -> None:
        description, values = self._description, self._all_values
        if has_secret:
            for path in *description.hypotheses, *description.private:
                for found in reversed(list(paths.find(values, path))):
                    del found.holder[found.key]
        speech = {
            (id(found.holder), found.key)
            for path in (*description.words, *description.texts, *description.quotes)
            for found in paths.find(values, path)
        }
        figures = {
            path.rpartition(".")[2]
            for role in ("start", "end", "duration", "confidence", "channel")
            for path in description.paths_of(role)
        }

        def skips(holder: Any, key: Any) -> bool:
            is_figure = str(key) in figures or (isinstance(holder, list) and not isinstance(holder[key], str))
            return is_figure or (id(holder), key) in speech

        redaction.in_json(values, redaction.fields(docs), has_secret=has_secret, skips=skips)


def _scalars(
    value: Any, path: tuple[str, ...], items: tuple[ListItem, ...], skipped: set[int]
) -> Iterator[tuple[tuple[str, ...], Found]]:
    """Yields all that is neither a list nor an object, after the keys that lead to it."""
    is_list = isinstance(value, list)
    for key, inner in enumerate(value) if is_list else value.items():
        deeper = (*items, ListItem(value, key, inner)) if is_list else items
        inner_path = (*path, "*" if is_list else str(key))
        if not isinstance(inner, list | dict):
            yield inner_path, Found(value, key, deeper)
        elif id(inner) not in skipped:
            yield from _scalars(inner, inner_path, deeper, skipped)
