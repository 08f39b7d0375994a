"""Roles: what a word can do in a compound. A language's terms.tsv gives its words theirs."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

# en/terms.tsv explains each role above its words.
# fmt: off
Role = Literal[
    "letter", "case", "as-in", "acronym", "prefix", "sign", "plain", "determiner", "small",
    "link", "number", "secret", "record", "phone", "label",
    "domain", "provider", "handle", "mail", "mailbox", "lead-in",
    "more", "age", "span", "ahead", "later", "earlier", "beyond", "short-of", "now",
    "clause", "verb", "will", "past", "ratio", "score", "saying", "sight", "singular", "larger", "numbered",
    "radio", "expiry", "until", "on", "other-day", "part", "final", "rate", "possessive", "pressure", "per",
    "per-unit", "book", "street", "monarch", "title", "roman", "highway", "short-year", "lettered",
]
# fmt: on
Roles = Mapping[Role, str]  # Each with its meaning, which most leave empty.
VERBS: frozenset[Role] = frozenset(("verb", "will", "past"))


class Term(NamedTuple):
    roles: Roles
    suffix: str = ""  # As it is written after digits, if the word has its roles only without it.


class Glossary(Protocol):
    def term(self, word: str) -> Term:
        """Looks up a form, or a few with spaces between."""

    def phrases(self, word: str) -> Sequence[Sequence[str]]:
        """Returns the rest of each phrase that starts with `word`, the longest first."""

    def letters(self, word: str) -> Sequence[str]:
        """Returns the meanings of the letters whose names make up `word`, if it is in another script."""

    def in_latin(self, word: str) -> str:
        """Returns the likeliest spelling of a name in Latin letters."""
