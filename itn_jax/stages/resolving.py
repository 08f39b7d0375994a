"""Groups the entities that name one moment, and resolves each group against the time of speaking."""

import dataclasses
from collections.abc import Sequence

from itn_jax.itn.finder import Rules, lexicon_finder
from itn_jax.languages import language
from itn_jax.languages.terms import glossary
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.groups import Clauses, find_groups, names_moment
from itn_jax.semiotics.qualifiers import read_now, said_by
from itn_jax.semiotics.ranges import resolve_range
from itn_jax.semiotics.resolving import Preference, Reference, resolve
from itn_jax.stages.compounds import line_of
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span


@dataclasses.dataclass(frozen=True)
class FindNow:
    """ "Now" is an entity only where the time of speaking is known, as it says nothing else."""

    rules: Rules

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            if doc.now and self._says_now(doc):
                taken = [span[:2] for span in doc.spans]
                found = read_now(line_of(doc, self.rules))
                free = (now for now in found if not any(start <= now.start < end for start, end in taken))
                doc.spans = sorted([*doc.spans, *free], key=lambda span: span.start)

    def _says_now(self, doc: Doc) -> bool:
        term = glossary(self.rules(doc.lang).language).term
        return any("now" in term(form).roles for form in doc.forms.texts)


@dataclasses.dataclass(frozen=True)
class Resolve:
    rules: Rules = lexicon_finder
    prefer: Preference | None = None

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            if doc.spans and (timed := [span for span in doc.spans if names_moment(span.value)]):
                groups = _groups(doc, timed)
                resolved: Sequence[str | None] = [None] * len(groups)
                if doc.now:
                    resolved = _resolve(line_of(doc, self.rules), groups, Reference(doc.now, self.prefer))
                grouped = {
                    id(span): span._replace(group=number, resolved=resolved[number])
                    for number, group in enumerate(groups)
                    for span in group
                }
                doc.spans = [grouped.get(id(span), span) for span in doc.spans]


def _groups(doc: Doc, reported: list[Span]) -> list[list[Span]]:
    shown = {(span.start, span.kind) for span in reported}
    others = [s for s in doc.unreported if (s.start, s.kind) not in shown and names_moment(s.value)]
    timed, own = sorted([*reported, *others], key=lambda span: span.start), language.load(doc.lang)
    if len(timed) == 1:
        return [timed]
    groups = find_groups(doc.text, timed, Clauses(glossary(own), own.habits.verb_last))
    return [group for group in groups if any((span.start, span.kind) in shown for span in group)]


def _resolve(line: ItemLine, groups: list[list[Span]], reference: Reference) -> list[str | None]:
    said = [said_by(line, group) for group in groups]
    resolved = [resolve(values, reference) if values else None for values in said]
    ends_range = False
    for n in range(len(groups) - 1):
        first, second = said[n : n + 2]
        joint = None if ends_range else _joint(line, groups[n], groups[n + 1])
        ends_range = joint is not None
        if first and second and ends_range:
            resolved[n : n + 2] = resolve_range(first, second, reference, is_list=joint == "list")
    return resolved


def _joint(line: ItemLine, first: list[Span], second: list[Span]) -> str | None:
    """Returns the meaning of the word that makes two groups the ends of a range or a list, if one does."""
    between = range(line.stop(first[-1].end), line.at(second[0].start))
    words = [i for i in between if not (line.has(i, "determiner", "on") or line.is_filler(i))]
    # In Tamil the word for "from" may be a suffix of the first end.
    word = words[0] if words else between.start - 1
    if len(words) > 1 or not line.has(word, "until"):
        return None
    opening = line.at(first[0].start)
    is_between = any(line.has_unit(i, "between") for i in range(opening - 2, line.at(first[-1].start)))
    return "" if is_between else line.meaning(word, "until")
