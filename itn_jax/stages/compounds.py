"""From the first pass's entities to those that the user asked for: compounds, and only the sure ones."""

import dataclasses
import functools
from collections.abc import Iterable, Sequence
from typing import cast

from itn_jax.errors import InputError
from itn_jax.itn.finder import LexiconFinder, Rules, sure_spans
from itn_jax.languages.terms import glossary
from itn_jax.semiotics.compounds.choice import choose
from itn_jax.semiotics.compounds.glance import Glance
from itn_jax.semiotics.compounds.house_style import in_house_style
from itn_jax.semiotics.compounds.layouts import laid_out
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.plain import as_plain_numbers
from itn_jax.semiotics.groups import names_moment
from itn_jax.text.doc import Doc, touched
from itn_jax.text.entities import ALL_KINDS, KINDS, Kind
from itn_jax.text.spans import Span

_ARTICLE = 4  # Characters, at most.


def read_classes(classes: str | Iterable[str] | None) -> frozenset[Kind]:
    """Reads "all", "money, phone" or a list of names."""
    if classes is None:
        return frozenset(KINDS)
    listed = classes.split(",") if isinstance(classes, str) else classes
    names = [str(name).strip().upper() for name in listed]
    if unknown := [name for name in names or [""] if name not in ("ALL", *ALL_KINDS)]:
        raise InputError(f"{unknown[0]!r:.60} is not a class; give all, or some of {', '.join(ALL_KINDS)}")
    return frozenset(ALL_KINDS if "ALL" in names else cast(list[Kind], names))


def line_of(doc: Doc, rules: Rules) -> ItemLine:
    """Returns the compounds' view of a doc, as the first pass left it."""
    if doc.line is None:
        own = rules(doc.lang)
        doc.line = ItemLine(doc, own.morphs(doc), glossary(own.language), own.conventions)
    return doc.line


@dataclasses.dataclass(frozen=True)
class FindCompounds:
    """Reads every class, so that a phone number is not taken for a CODE where only codes are wanted.

    Args:
      rated: whether entities have confidences.
      is_wanted: whether any compound is. If not, they are read only where the first pass may have
        misread a part of one, or a date may need an offset: a week from tomorrow.
    """

    rules: Rules
    rated: bool
    is_wanted: bool = True

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            changes_spans = self._may_hold_one(doc)
            if changes_spans or (doc.now and any(names_moment(span.value) for span in doc.spans)):
                found = choose(line_of(doc, self.rules), rated=self.rated)
                doc.unreported = [span for span in found if span.kind == "DURATION"]
                doc.spans = found if changes_spans else doc.spans

    def _may_hold_one(self, doc: Doc) -> bool:
        if not self.is_wanted:
            return bool(doc.spans) and _glance(self.rules(doc.lang)).may_hold_code(doc)
        return bool(doc.spans or doc.morphs) or _glance(self.rules(doc.lang)).may_hold_compound(doc.spoken)


@functools.lru_cache(maxsize=16)
def _glance(rules: LexiconFinder) -> Glance:
    def is_measure(form: str) -> bool:
        """Of a language with long words to analyse, only the article is looked up: ஒரு மைல் (a mile)."""
        morphs = rules.scanner.lexicon.analyse(form).morphs if form.isascii() or len(form) <= _ARTICLE else ()
        return any(m.category.name == "measure" if m.english else m.units == ("a",) for m in morphs)

    return Glance(glossary(rules.language), is_measure)


@dataclasses.dataclass(frozen=True)
class Select:
    """A compound that is not wanted gives way to the entities that it took the place of."""

    kinds: frozenset[Kind]
    min_confidence: float = 0.0

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            if doc.spans:
                found = [part for span in doc.spans for part in self._wanted(doc, span)]
                sure = sure_spans(doc.text, found, self.min_confidence)
                doc.spans = [span for span in sure if self._is_wanted(doc, span)]

    def _is_wanted(self, doc: Doc, span: Span) -> bool:
        return span.masked or span.kind in self.kinds or bool(doc.answers and touched(doc.answers, *span[:2]))

    def _wanted(self, doc: Doc, span: Span) -> Sequence[Span]:
        if self._is_wanted(doc, span):
            return (span,)
        return as_plain_numbers(doc.line, span) if span.parts else ()


@dataclasses.dataclass(frozen=True)
class HouseStyle:
    """Writes English as an editor would (24/7, type 2), and dates and codes as they are printed anywhere."""

    rules: Rules
    min_number: int | None = None

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            if doc.spans and (own := self.rules(doc.lang).language).habits.house_style:
                small = own.min_number if self.min_number is None else self.min_number
                # An answer is already as it is to be written.
                answers = (
                    [span for span in doc.spans if touched(doc.answers, *span[:2])] if doc.answers else []
                )
                others = (
                    [span for span in doc.spans if not touched(answers, *span[:2])] if answers else doc.spans
                )
                styled = in_house_style(line_of(doc, self.rules), others, small)
                doc.spans = sorted([*styled, *answers], key=lambda span: span.start)
            elif doc.spans:
                doc.spans = [laid_out(line_of(doc, self.rules), span) for span in doc.spans]
