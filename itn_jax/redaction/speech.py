"""The terms of a call, end to end. A secret may be asked for in one turn and said over the next few."""

from collections.abc import Iterator
from typing import NamedTuple

from itn_jax.redaction.phrases import Role
from itn_jax.redaction.terms import Term
from itn_jax.text import tokeniser

REACH = 60  # Terms. No word leads to a secret that is further on.
_TURNS = 3  # Nor across more turns, of those that say something.
_EDGE = Term()
SENTENCE_ENDS = tuple(tokeniser.SENTENCE_ENDS)


class Lead(NamedTuple):
    """A word that may say what a later one is."""

    role: Role
    place: int
    turns: int  # That say something, from its own to the later word's. 0 is the same turn.
    is_linked: bool  # Only words such as "is" and "sure" stand between the two.


class Speech:
    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms

    def __getitem__(self, i: int) -> Term:
        return self.terms[i] if 0 <= i < len(self.terms) else _EDGE

    def places(self) -> range:
        return range(len(self.terms))

    def next_to(self, i: int, step: int = 1) -> Term:
        """Returns a neighbour in the same turn."""
        return self[i + step] if self[i + step].turn == self[i].turn else _EDGE

    def mask(self, first: int, stop: int, kind: str) -> None:
        for term in self.terms[first:stop]:
            term.secret = term.secret or kind

    def before(self, i: int) -> Iterator[Lead]:
        """Yields the words within reach of term `i`, the nearest first, each as a lead of the role "link"."""
        turns, is_linked, counted = 0, True, self[i].turn
        for place in range(i - 1, max(i - REACH, 0) - 1, -1):
            term = self.terms[place]
            if not term.is_word:
                continue
            says_nothing = term.has("link", "filler", "pause") and not term.secret
            if term.turn != counted and not says_nothing:
                turns, counted = turns + 1, term.turn
            if turns > _TURNS:
                return
            yield Lead("link", place, turns, is_linked)
            is_linked = is_linked and (says_nothing or term.has("number"))

    def lead(self, i: int, *roles: Role) -> Lead | None:
        """Returns the nearest word before `i` that has one of `roles`, and the first of them that it has."""
        for lead in self.before(i):
            own = self.terms[lead.place].roles
            if own and (role := next((role for role in roles if role in own), None)):
                return lead._replace(role=role)
        return None

    def last_secret(self, i: int, *kinds: str) -> Lead | None:
        return next((lead for lead in self.before(i) if self[lead.place].secret in kinds), None)

    def is_answer(self, i: int) -> bool:
        """Whether no more than "yes, it's" or another secret goes before term `i` in its sentence."""
        for place in range(i - 1, max(i - REACH, 0) - 1, -1):
            term = self.terms[place]
            if term.turn != self[i].turn or term.text in SENTENCE_ENDS or term.secret:
                return True
            if term.is_word and not term.has("link", "filler", "pause"):
                return False
        return i < REACH

    def ends_clause(self, stop: int) -> bool:
        after = self.next_to(stop - 1)
        return not after.is_word or after.has("link", "filler", "pause")
