"""Groups the entities that name one moment, and resolves each group against the time of speaking."""

import dataclasses
from collections.abc import Sequence

from itn_jax.languages import language
from itn_jax.languages.terms import glossary
from itn_jax.semiotics.groups import Clauses, find_groups, names_moment
from itn_jax.semiotics.resolving import Preference, Reference, resolve
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span


@dataclasses.dataclass(frozen=True)
class Resolve:
    prefer: Preference | None = None

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            if doc.spans and (timed := [span for span in doc.spans if names_moment(span.value)]):
                self._resolve(doc, timed)

    def _resolve(self, doc: Doc, reported: list[Span]) -> None:
        shown = {(span.start, span.kind) for span in reported}
        others = [s for s in doc.unreported if (s.start, s.kind) not in shown and names_moment(s.value)]
        timed, own = sorted([*reported, *others], key=lambda span: span.start), language.load(doc.lang)
        groups = (
            find_groups(doc.text, timed, Clauses(glossary(own), own.habits.verb_last))
            if timed[1:]
            else [timed]
        )
        groups = [group for group in groups if any((span.start, span.kind) in shown for span in group)]
        grouped: dict[int, Span] = {}
        for number, group in enumerate(groups):
            resolved = (
                resolve([span.value for span in group], Reference(doc.now, self.prefer)) if doc.now else None
            )
            grouped |= {id(span): span._replace(group=number, resolved=resolved) for span in group}
        doc.spans = [grouped.get(id(span), span) for span in doc.spans]
