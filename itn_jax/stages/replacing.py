"""The user's own rewrites: "cube control" is kubectl. They win over every other stage."""

import bisect
import csv
import dataclasses
import os
from collections.abc import Iterator, Mapping, Sequence

from itn_jax.errors import InputError
from itn_jax.files import read_lines
from itn_jax.stages.deleting import Deletion, delete
from itn_jax.text.doc import Doc, Rewrite, Verbatim, touched
from itn_jax.text.tokeniser import SENTENCE_ENDS, clean, forms_and_marks

Replacements = str | os.PathLike[str] | Mapping[str, str]
_LONGEST = 15  # Words of a phrase. Live captions look no further ahead.


class FindReplacements:
    """A phrase is matched in any case, by whole words, and the longest first."""

    def __init__(self, replacements: Replacements) -> None:
        self._written: dict[tuple[str, ...], str] = {}
        self._starts: set[tuple[str, ...]] = set()
        for where, spoken, written in _rows(replacements):
            phrase = tuple(map(_key, forms_and_marks(spoken)))
            if not 0 < len(phrase) <= _LONGEST:
                raise InputError(f"{where}: the spoken side must have from 1 to {_LONGEST} words")
            if "\n" in written or "\r" in written:
                raise InputError(f"{where}: the written side has a line break")
            if self._written.setdefault(phrase, written) != written:
                raise InputError(f"{where}: these words were already given another written form")
            self._starts.update(phrase[:size] for size in range(1, len(phrase) + 1))

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            doc.replacements = list(self._find(doc))

    def _find(self, doc: Doc) -> Iterator[Rewrite]:
        starts, forms = doc.forms
        keys, first = tuple(map(_key, forms)), 0
        while first < len(keys):
            stop, found = first + 1, 0
            while stop <= len(keys) and keys[first:stop] in self._starts:
                found, stop = stop if keys[first:stop] in self._written else found, stop + 1
            if found:
                end = starts[found - 1] + len(forms[found - 1])
                yield Rewrite(starts[first], end, Verbatim(self._written[keys[first:found]]))
            first = found or first + 1


@dataclasses.dataclass(frozen=True)
class MakeRoom:
    """Drops the entities that touch a phrase. A secret that reaches beyond one is masked whole instead."""

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            secrets = [span for span in doc.spans if span.masked]
            doc.replacements = [
                new
                for new in doc.replacements
                if all(
                    new.start <= secrets[i].start and secrets[i].end <= new.end
                    for i in touched(secrets, *new[:2])
                )
            ]
            doc.spans = [s for s in doc.spans if s.masked or not touched(doc.replacements, s.start, s.end)]


@dataclasses.dataclass(frozen=True)
class WriteReplacements:
    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in (doc for doc in docs if doc.replacements):
            doc.rewrites = [new for new in doc.rewrites if not touched(doc.replacements, new.start, new.end)]
            deletions = {new: _whole_words(doc, new) for new in doc.replacements}
            doc.rewrite(new for new, deletion in deletions.items() if deletion is None)
            delete(doc, list(filter(None, deletions.values())))


def _whole_words(doc: Doc, new: Rewrite) -> Deletion | None:
    """Returns the words that a rewrite leaves nothing of but their commas and periods."""
    first = bisect.bisect_left(doc.words, (new.start,))
    stop = bisect.bisect_left(doc.words, (new.end,))
    if (
        new.text
        or first == stop
        or doc.words[first][0] != new.start
        or touched(doc.spans, new.start, new.end)
    ):
        return None
    offset, word = doc.words[stop - 1]
    return None if word[new.end - offset :].strip(f",{SENTENCE_ENDS}") else Deletion(first, stop)


def _key(form: str) -> str:
    return clean(form).replace("’", "'")


def _rows(replacements: Replacements) -> Iterator[tuple[str, str, str]]:
    if isinstance(replacements, Mapping):
        for spoken, written in replacements.items():
            if not (isinstance(spoken, str) and isinstance(written, str)):
                raise TypeError("replace must map each spoken str to a written str")
            yield f"replace[{spoken!r:.60}]", spoken, written
        return
    for line in read_lines(replacements):
        where = f"{os.fspath(replacements)}, line {line.number}"
        cells = [_unquoted(cell.strip(), line.text.startswith('"')) for cell in line.text.split("\t")]
        if not any(cells) or cells[0].startswith("#"):
            continue
        if len(cells) < 2 or any(cells[2:]):
            raise InputError(f"{where}: expected the spoken words, one tab, and what to write, if anything")
        yield where, cells[0], cells[1]


def _unquoted(cell: str, quotes_all: bool) -> str:
    """A spreadsheet quotes every cell, or those with a comma or a quote. Other quotes are the user's own."""
    is_needed = quotes_all or any(sign in cell[1:-1] for sign in ',"')
    is_quoted = cell.startswith('"') and cell.endswith('"') and is_needed
    return "".join(next(csv.reader([cell], delimiter="\t"))) if is_quoted else cell
