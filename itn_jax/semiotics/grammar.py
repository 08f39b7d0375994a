"""The grammar: cuts a line's morphs into runs, and gathers every parse that the rules offer for each."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from itn_jax.semiotics.amounts import keeps_word
from itn_jax.semiotics.chart import Chart, Rule
from itn_jax.semiotics.classes import RULES
from itn_jax.semiotics.habits import Conventions
from itn_jax.semiotics.lattice import Lattice
from itn_jax.semiotics.parses import Features, Offer, Parse, features
from itn_jax.semiotics.run import MARGIN
from itn_jax.text.spans import Span
from itn_jax.text.units import ENOUGH, SCALES, STOP, WORDS, CategoryName, Morph

_CACHED_RUNS = 1 << 14
_LONGEST_CACHED = 16  # Morphs.


class Offered(NamedTuple):
    """A run as it stands in its line, and its parses. The gaps at its ends are among its `morphs`."""

    morphs: Sequence[Morph]
    lattice: Lattice

    def place(self, span: Span) -> Span:
        """Turns a parse's match, which counts morphs, into one that counts the characters of the line."""
        morphs = self.morphs
        pieces = tuple(p._replace(start=morphs[p.start].start, end=morphs[p.end].end) for p in span.pieces)
        rated = (m.confidence for m in morphs[span.start : span.end + 1] if m.confidence is not None)
        return Span(
            morphs[span.start].start, morphs[span.end].end, span.value, pieces, min(rated, default=None)
        )


class Grammar:
    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions
        self._cached = functools.lru_cache(_CACHED_RUNS)(self._lattice)

    def offer(self, morphs: Iterable[Morph]) -> Iterator[Offered]:
        """Yields the runs that may hold an entity. `morphs` has a gap wherever other text stands."""
        for run in _runs(morphs):
            key = tuple([(m.units, (m.text, m.english, m.bound, m.fused, m.doubted)) for m in run])
            yield Offered(run, self._cached(key) if len(run) <= _LONGEST_CACHED else self._lattice(key))

    def _lattice(self, key: tuple[tuple[Any, ...], ...]) -> Lattice:
        morphs = [Morph(units, number, number, *facts) for number, (units, facts) in enumerate(key)]
        chart = Chart(morphs, self._conventions)
        parses: list[Parse] = []
        later: frozenset[CategoryName] = frozenset()
        for i in reversed(range(MARGIN, chart.end)):
            if i not in chart.sealed:
                parses += reversed(_parses(chart, i, _rules(chart.categories[i], later)))
            if chart.categories[i] not in later:
                later |= {chart.categories[i]}
        return Lattice(parses[::-1], MARGIN, chart.end)


@functools.lru_cache(maxsize=4096)
def _rules(category: CategoryName, later: frozenset[CategoryName]) -> list[Rule]:
    return [r for r in RULES if category in r.starts and (not r.needs or not later.isdisjoint(r.needs))]


def _runs(morphs: Iterable[Morph]) -> Iterator[list[Morph]]:
    run: list[Morph] = []
    is_enough = False
    for morph in morphs:
        run.append(morph)
        unit = morph.units[-1]
        if unit in (WORDS, STOP):
            if is_enough:
                yield run
            run, is_enough = [Morph(morph.units, morph.start, morph.end) if morph.fused else morph], False
        elif unit in ENOUGH or morph.units[0] in ENOUGH:
            is_enough = True
    if is_enough:
        yield run


def _parses(chart: Chart, i: int, rules: Sequence[Rule]) -> list[Parse]:
    """Returns what can start at unit `i`: entities, a numeral left spoken, or a step to the next unit."""
    if not rules or chart.shares_morph(i):
        return [_way_on(chart, i)]
    parses = [found for rule in rules for offer in rule.read(chart, i) if (found := _parse(chart, i, offer))]
    is_numeral = chart.is_a(i, "number") and chart.cardinals(i)
    if is_numeral:
        parses += _spoken(chart, i)
    if not (is_numeral and parses):
        parses.append(_way_on(chart, i))
    return sorted(parses, key=lambda parse: -parse.stop)


def _way_on(chart: Chart, i: int) -> Parse:
    """Steps to the next place where a parse may start, so that every run has a path to its end."""
    stop = i + 1
    while stop in chart.sealed:
        stop += 1
    return Parse(i, stop, None, ())


def _parse(chart: Chart, i: int, offer: Offer) -> Parse | None:
    if offer.stop in chart.sealed:
        return None
    if offer.value is None:
        return Parse(i, offer.stop, None, offer.features)
    stop = chart.with_suffix(offer.stop)
    if chart.shares_morph(stop):  # The rest of the morph would be lost: the rupees of நூறுவா (₹100).
        return None
    kind = offer.value.kind
    evidence = features(
        starts_inside_number=i in chart.joints,
        ends_inside_number=offer.stop in chart.joints,
        across_filler=chart.after_filler and not chart.after_filler.isdisjoint(range(i + 1, offer.stop)),
        homograph=kind in ("NUMBER", "TEMPORAL") and _is_doubted(chart, i, stop),
    )
    if chart.has_doubts and not _is_doubted(chart, i, stop):
        last = chart.morphs[offer.stop - 1]
        evidence += features(opens_with_homograph=chart.morphs[i].doubted, ends_in_homograph=last.doubted)
    evidence += _incomplete(chart, i, offer.stop)
    if chart.naughts and not chart.naughts.isdisjoint(range(i, offer.stop)):
        is_announced = chart.has(i - 1, "code") or (kind == "MONEY" and chart.has(offer.stop - 1, "INR"))
        evidence += features(zero_is_not=True, zero_is_not_announced=is_announced and i not in chart.naughts)
    return Parse(i, stop, chart.span(i, stop, offer.value, offer.pieces), offer.features + evidence)


def _incomplete(chart: Chart, start: int, stop: int) -> Features:
    """Names what shows that a number is a part of one that cannot be read whole."""
    evidence: Features = ()
    if chart.is_a(start - 1, "number", "numeric", "trigger"):
        is_scale = chart.has(start, "1C") or chart.units[start] in SCALES
        evidence += features(
            starts_with_bare_scale=is_scale and chart.is_a(start - 1, "number"),
            after_vague=(is_scale or chart.has(start, "point")) and chart.has(start - 1, "vague", "figure"),
            beside_garbled=chart.has(start - 1 - chart.has(start - 1, "point"), "garbled")
            and chart.is_a(start, "number", "numeric"),
        )
    if chart.conventions.native.articles:
        evidence += features(scale_without_count=keeps_word(chart, start) and start + 1 not in chart.joints)
    if chart.is_a(stop - 1, "number"):
        evidence += features(
            beside_garbled=chart.has(chart.skip(stop, "point"), "garbled"),
            breaks_off=chart.morphs[stop - 1].bound and chart.has(stop, WORDS),
        )
    return evidence


def _spoken(chart: Chart, i: int) -> Iterator[Parse]:
    """A number is converted whole or left alone: only a doubted word may stay beside its other half."""
    for stop in dict.fromkeys(numeral.stop for numeral in chart.cardinals(i)):
        if _is_doubted(chart, i, stop):
            evidence = features(
                starts_inside_number=i in chart.joints, ends_inside_number=stop in chart.joints
            )
            yield Parse(i, chart.with_suffix(stop), None, ("spoken", "homograph_stays", *evidence))
        elif i not in chart.joints and stop not in chart.joints:
            yield Parse(i, chart.with_suffix(stop), None, ("spoken",))


def _is_doubted(chart: Chart, start: int, stop: int) -> bool:
    """Whether the units are all in one word, of which its neighbours say that it is no entity by itself."""
    return chart.morphs[start].doubted and all(
        chart.shares_morph(i) or chart.morphs[i].fused for i in range(start + 1, stop)
    )
