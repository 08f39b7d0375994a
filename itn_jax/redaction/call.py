"""What is remembered of a call, so that a secret is known when it is answered later or comes again."""

import collections
import weakref
from collections.abc import Iterable, Sequence

from itn_jax.redaction.speech import REACH
from itn_jax.redaction.terms import Term

_MOST_KNOWN = 2000  # Of each sort. The oldest are forgotten, so an endless stream takes no more memory.
_LONGEST_NUMBER = 40  # Digits.
_SHORTEST_WORD = FEWEST_DIGITS = 3


class Known:
    """Secrets by their keys, each with its kind."""

    def __init__(self) -> None:
        self.numbers: dict[str, str] = {}  # Each of four digits or more that a number has, and all of it.
        self.words: dict[str, str] = {}  # By their letters, and by their sounds.
        self.phrases: dict[tuple[str, ...], str] = {}
        self.dates: dict[frozenset[int], str] = {}

    def copy(self) -> "Known":
        other = Known()
        other.__dict__ = {name: dict(known) for name, known in self.__dict__.items()}
        return other

    def add_number(self, digits: str, kind: str) -> None:
        digits = digits[:_LONGEST_NUMBER]
        if len(digits) >= FEWEST_DIGITS:
            for key in (*_fours(digits), digits):
                self.numbers.setdefault(key, kind)

    def number(self, digits: str) -> str:
        """Returns the kind of the secret that `digits` are, or are a part of, or else ""."""
        kinds = [self.numbers.get(four, "") for four in _fours(digits[:_LONGEST_NUMBER])]
        return self.numbers.get(digits) or (kinds[0] if kinds and all(kinds) else "")

    def add_word(self, term: Term, kind: str) -> None:
        if len(term.key) >= _SHORTEST_WORD and term.keys:
            for key in (term.keys[0],) if term.is_mixed else (term.keys[0], term.sound):
                self.words.setdefault(key, kind)

    def word(self, keys: Iterable[str]) -> str:
        return next(filter(None, map(self.words.get, keys)), "")

    def forget_oldest(self) -> None:
        for known in self.__dict__.values():
            for key in list(known)[:-_MOST_KNOWN]:
                del known[key]


def _fours(digits: str) -> list[str]:
    return [digits[start : start + 4] for start in range(len(digits) - 3)]


class Call:
    """One conversation. Give the same one with each of its turns, from either speaker, in their order.

    It holds the last words and the secrets in the clear, so keep it no longer than the call.
    """

    def __init__(self) -> None:
        self.recent: collections.deque[Term] = collections.deque(maxlen=REACH)
        self.known = Known()
        self.turns = 0
        self.open_turn: int | None = None  # The turn that the next words go on with.
        self.unsettled: weakref.WeakKeyDictionary[object, list[Term]] = (
            weakref.WeakKeyDictionary()
        )  # By `Live`.
        self.is_whole = False  # All its turns are converted at once, so that any process can do it.

    def add(self, terms: Sequence[Term], known: Known) -> None:
        self.recent += terms
        self.known, self.turns = known, max(self.turns, terms[-1].turn + 1 if terms else 0)
        known.forget_oldest()

    def copy_for(self, channel: object, turn: int | None) -> "Call":
        """Returns what a live channel has heard: the others' unsettled words too, before its own `turn`."""
        other = Call()
        other.known, other.turns, other.open_turn = self.known, self.turns, turn
        other.recent += (term for term in self.recent if term.turn != turn)
        other.recent += (t for own, terms in self.unsettled.items() if own is not channel for t in terms)
        other.recent += (term for term in self.recent if term.turn == turn)
        return other

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"unsettled": {}}

    def __repr__(self) -> str:
        return "Call()"
