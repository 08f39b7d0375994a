"""From a recognizer's entities to those that the user asked for: compounds, masks, and only the sure ones."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from itn_jax.errors import InputError
from itn_jax.itn.recognizer import LexiconRecognizer, sure_matches
from itn_jax.itn.render import Style
from itn_jax.languages.terms import glossary
from itn_jax.semiotics.compounds.choice import choose
from itn_jax.semiotics.compounds.code import Code
from itn_jax.semiotics.compounds.house_style import in_house_style
from itn_jax.semiotics.compounds.line import Line
from itn_jax.semiotics.compounds.symbols import read_symbols
from itn_jax.semiotics.groups import names_moment
from itn_jax.semiotics.matches import Match, Piece
from itn_jax.semiotics.units import Morph
from itn_jax.text.entities import ALL_KINDS, KINDS, Kind


def read_classes(classes: str | Iterable[str] | None) -> frozenset[Kind]:
    """Reads "all", "money, phone" or a list of names."""
    if classes is None:
        return frozenset(KINDS)
    listed = classes.split(",") if isinstance(classes, str) else classes
    names = [str(name).strip().upper() for name in listed]
    if unknown := [name for name in names or [""] if name not in ("ALL", *ALL_KINDS)]:
        raise InputError(f"{unknown[0]!r:.60} is not a class; give all, or some of {', '.join(ALL_KINDS)}")
    return frozenset(ALL_KINDS if "ALL" in names else cast(list[Kind], names))


@dataclasses.dataclass(frozen=True)
class Selection:
    kinds: frozenset[Kind]
    redact: bool = False
    min_confidence: float = 0.0
    rated: bool = False  # Whether entities have confidences.

    @property
    def has_compounds(self) -> bool:
        return self.redact or not self.kinds.issubset(KINDS)

    def __call__(
        self,
        text: str,
        matches: Sequence[Match],
        rules: LexiconRecognizer,
        style: Style,
        *,
        resolves: bool = False,
        morphs: Sequence[Morph] | None = None,
    ) -> tuple[Sequence[Match], Sequence[Match]]:
        """Returns the entities to report, and the others that a date needs if it is to be resolved."""
        if not (self.has_compounds or (resolves and any(names_moment(m.value) for m in matches))):
            return [m for m in sure_matches(text, matches, self.min_confidence) if m.kind in self.kinds], ()
        # Every class is read, so that a phone number is not taken for a CODE where only codes are wanted.
        line = Line(text, morphs or rules.scan(text), matches, glossary(rules.language), rules.conventions)
        symbols = read_symbols(line)
        chosen = choose(line, symbols, rated=self.rated)
        found = [part for match in chosen for part in self._wanted(match)] if self.has_compounds else matches
        sure = {match.start for match in sure_matches(text, found, self.min_confidence)}
        shown = [m for m in found if self._is_masked(m) or (m.start in sure and m.kind in self.kinds)]
        if self.kinds.issuperset(ALL_KINDS) and rules.language.habits.house_style:
            shown = in_house_style(line, symbols, shown, style.min_number)
        reported = {(match.start, match.kind) for match in shown}
        return shown, [m for m in chosen if m.kind == "DURATION" and (m.start, m.kind) not in reported]

    def _wanted(self, match: Match) -> Iterator[Match]:
        """Yields a compound or, if it is not wanted, the entities that it took the place of."""
        if self._is_masked(match):
            suffix = match.pieces[-1].suffix if match.pieces else ""
            yield match._replace(pieces=(Piece(match.start, match.end, f"[{match.kind}]", suffix=suffix),))
        elif match.kind in self.kinds:
            yield match
        else:
            yield from match.parts

    def _is_masked(self, match: Match) -> bool:
        is_secret = isinstance(match.value, Code) and match.value.is_secret
        return self.redact and (is_secret or match.kind in ("PHONE", "ADDRESS"))
