"""Reads the bare numbers of a turn as what it was asked for: "twelve fifty" is 12.50, 12:50 or 1250."""

import dataclasses
import math
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from itn_jax.errors import InputError
from itn_jax.itn.finder import LexiconFinder, Rules
from itn_jax.semiotics import answers
from itn_jax.semiotics.classes.number import Number
from itn_jax.semiotics.compounds.layouts import laid_out
from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.symbols import Stretch, Symbol, runs_of, symbols_of
from itn_jax.semiotics.lattice import hand_weights
from itn_jax.stages.compounds import line_of
from itn_jax.text.doc import Doc, touched
from itn_jax.text.entities import MOST_ALTERNATIVES, Alternative
from itn_jax.text.spans import Span

Expected = Literal["amount", "date", "time", "digits", "phone", "expiry"]
_WORTH_NAMING = 0.02


def read_expected(expect: object) -> str:
    if expect is not None and expect not in get_args(Expected):
        raise InputError(f"{expect!r:.60} cannot be expected; choose from {', '.join(get_args(Expected))}")
    return str(expect or "")


@dataclasses.dataclass(frozen=True)
class ReadAnswers:
    rules: Rules
    rated: bool

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            if doc.expect:
                found: list[Span] = []
                for span in self._answers(doc, line_of(doc, self.rules)):
                    if not found or found[-1].end <= span.start:
                        found.append(span if self.rated else span._replace(confidence=None, alternatives=()))
                others = [span for span in doc.spans if not touched(found, span.start, span.end)]
                doc.answers, doc.spans = found, sorted([*others, *found], key=lambda span: span.start)

    def _answers(self, doc: Doc, line: ItemLine) -> Iterator[Span]:
        parses = _parses(doc, line, self.rules(doc.lang))
        for stretch in _bare(doc, line):
            start, end = line.extent(stretch.start, stretch.stop)
            own = [it for i in range(stretch.start, stretch.stop) for it in parses.get(i, ())]
            whole = [(span, score) for span, score in own if span.start <= start and end <= span.end]
            span = _likeliest(whole) if whole else answers.from_digits(doc.expect, line, stretch)
            around = [doc.spans[i] for i in touched(doc.spans, span.start, span.end)] if span else []
            if span and all(span.start <= other.start and other.end <= span.end for other in around):
                yield laid_out(line, span)


def _parses(doc: Doc, line: ItemLine, rules: LexiconFinder) -> dict[int, list[tuple[Span, float]]]:
    """Returns the parses of the expected kind with their scores, by each item that they cover."""
    found: dict[int, list[tuple[Span, float]]] = {}
    for run in rules.offer(doc.text, line.morphs):
        for _, _, span, features in run.lattice.parses:
            if span and answers.is_of_kind(doc.expect, span.value):
                score = sum(map(hand_weights().__getitem__, features))
                score += answers.lean(doc.expect, features, line.conventions.locale)
                placed = answers.in_digits(run.place(span))
                for i in range(line.at(placed.start), line.stop(placed.end)):
                    found.setdefault(i, []).append((placed, score))
    return found


def _bare(doc: Doc, line: ItemLine) -> Iterator[Stretch]:
    """Yields the numbers that count nothing. One that other words follow must be the longest."""
    stretches = [
        stretch
        for run in runs_of(line, symbols_of(line))
        for stretch in answers.digit_stretches(doc.expect, line, run)
    ]
    # A fraction has no digits of its own, and may be a time: அஞ்சரை is 5½, or 5:30.
    fractions = (span for span in doc.spans if isinstance(span.value, Number) and span.value.amount % 1)
    if doc.expect == "time":
        places = ((line.at(span.start), line.stop(span.end)) for span in fractions)
        stretches += (Stretch([Symbol("word", [""], *place)], None, None) for place in places)
    stretches = sorted((it for it in stretches if not line.is_counted(it.stop)), key=lambda it: it.start)
    longest = max((stretch.stop - stretch.start for stretch in stretches), default=0)
    for stretch in stretches:
        is_word = all(symbol.may_be_word for symbol in stretch.symbols)
        is_last = not line.items[stretch.stop].is_word or line.has(stretch.stop, "until", "link")
        is_pronoun = is_word and (line.has(stretch.start - 1, "determiner") or not is_last)  # That one.
        if not is_pronoun and (is_last or stretch.stop - stretch.start == longest):
            yield stretch


def _likeliest(parses: Sequence[tuple[Span, float]]) -> Span:
    """The longest is taken, as "half past" is a part of the answer too. Its rivals are those as long."""
    longest = max(span.end - span.start for span, _ in parses)
    scores = {span: score for span, score in parses if span.end - span.start == longest}
    best, top = max(scores.items(), key=lambda item: item[1])
    chances: dict[str, float] = {}
    for span, score in scores.items():
        chances[str(span.value)] = chances.get(str(span.value), 0) + math.exp(score - top)
    total, own = sum(chances.values()), chances.pop(str(best.value))
    likeliest = sorted(chances.items(), key=lambda item: -item[1])[:MOST_ALTERNATIVES]
    others = (
        Alternative(best.kind, value, round(p / total, 3))
        for value, p in likeliest
        if p / total > _WORTH_NAMING
    )
    return best._replace(confidence=(best.confidence or 1) * own / total, alternatives=tuple(others))
